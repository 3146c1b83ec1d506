use super::color::Color;

/// How a surface of a structure looks, for whatever draws or exports it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_enums, reason = "what draws or exports must not miss a new one")]
pub enum Finish<'a> {
    /// A duct's cloth, in a gradient from its start to its end.
    Fabric([Color; 2]),
    /// Painted metal.
    Steel(Color),
    /// A cable's twisted skin.
    Strands(Color),
    /// Like the block of this name, or of this `#rrggbb`.
    Block(&'a str),
    /// A door leaf.
    Door,
    /// A laneway's floor.
    Floor,
    /// Sprayed concrete.
    Shotcrete,
    /// Cast concrete.
    Concrete,
}
