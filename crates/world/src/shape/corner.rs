//! The corners that stairs turn.

/// How stairs turn. Left and right are as seen when going up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "there are no other ways to turn")]
pub enum Corner {
    /// The upper step is half of the cell.
    Straight,
    /// It is three quarters, and also runs along the left side.
    InnerLeft,
    /// It is three quarters, and also runs along the right side.
    InnerRight,
    /// It is the quarter on the left.
    OuterLeft,
    /// It is the quarter on the right.
    OuterRight,
}

impl Corner {
    pub(super) const ALL: [Self; 5] =
        [Self::Straight, Self::InnerLeft, Self::InnerRight, Self::OuterLeft, Self::OuterRight];
    pub(super) const NAMES: [&str; 5] =
        ["straight", "inner_left", "inner_right", "outer_left", "outer_right"];

    /// Its word in a block's state.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
