//! What one kind of block is.

use std::borrow::Cow;

/// A block's number in a [`Registry`](crate::Registry). 0 is air.
pub type BlockId = u16;

/// The form that a block takes in its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Nothing: air.
    Empty,
    /// Fills the cell and stops bodies.
    Cube,
    /// Fills the cell from the bottom up to its level.
    Liquid,
    /// Two crossed sheets, as for a flower.
    Cross,
}

/// How much a block hides of what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opacity {
    /// Hides every face that touches it, and stops light.
    Opaque,
    /// Blended with what is behind, like glass and water.
    SeeThrough,
    /// Has holes, like leaves.
    CutOut,
}

/// A kind of block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub(crate) name: Cow<'static, str>,
    pub(crate) state: u8,
    pub(crate) shape: Shape,
    pub(crate) opacity: Opacity,
    pub(crate) cull_group: BlockId,
    pub(crate) color: [u8; 3],
    pub(crate) look: Option<BlockId>,
    pub(crate) emission: u8,
    pub(crate) falls: bool,
}

impl Block {
    /// The longest name, in bytes.
    pub const MAX_NAME_BYTES: usize = 1024;

    /// An opaque cube of one sRGB colour, named `#rrggbb`.
    pub fn colored(color: [u8; 3]) -> Self {
        let [r, g, b] = color;
        Self::named(format!("#{r:02x}{g:02x}{b:02x}"), color)
    }

    /// An opaque cube of one sRGB colour with a name of your choice, such as `mymod:marble`.
    pub fn named(name: impl Into<String>, color: [u8; 3]) -> Self {
        Self {
            name: Cow::Owned(name.into()),
            state: 0,
            shape: Shape::Cube,
            opacity: Opacity::Opaque,
            cull_group: 0,
            color,
            look: None,
            emission: 0,
            falls: false,
        }
    }

    /// The same block, giving lamp light of this level. Over 15 is 15.
    #[must_use]
    pub fn glowing(self, emission: u8) -> Self {
        Self { emission: emission.min(15), ..self }
    }

    /// The same block, falling when nothing holds it up.
    #[must_use]
    pub fn falling(self) -> Self {
        Self { falls: true, ..self }
    }

    /// Its name. The levels of water share one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What tells blocks of one name apart: the level of a liquid, 1 to 8 eighths. Otherwise 0.
    #[inline]
    pub fn state(&self) -> u8 {
        self.state
    }

    /// Its form.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How much it hides. Air is see-through.
    #[inline]
    pub fn opacity(&self) -> Opacity {
        self.opacity
    }

    /// Blocks of one group show no faces to each other, even if they are see-through.
    #[inline]
    pub fn cull_group(&self) -> u16 {
        self.cull_group
    }

    /// Its sRGB colour; for a textured block, about the mean of the texture.
    pub fn color(&self) -> [u8; 3] {
        self.color
    }

    /// The built-in block whose texture it wears. `None` is plain [`color`](Self::color).
    pub fn look(&self) -> Option<BlockId> {
        self.look
    }

    /// The lamp light that it gives, 0 to 15.
    #[inline]
    pub fn emission(&self) -> u8 {
        self.emission
    }

    /// Whether it falls when nothing holds it up.
    #[inline]
    pub fn falls(&self) -> bool {
        self.falls
    }

    /// Whether it stops bodies.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.shape == Shape::Cube
    }

    /// Whether it stops light and hides the faces that touch it.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.opacity == Opacity::Opaque
    }
}

/// The colour that `#rrggbb` names.
pub(crate) fn parse_color(name: &str) -> Option<[u8; 3]> {
    let digits =
        name.strip_prefix('#').filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([r, g, b])
}
