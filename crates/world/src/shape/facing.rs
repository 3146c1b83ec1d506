//! The four level directions.

use glam::IVec3;

/// A level direction. North is -z and east is +x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, missing_docs, reason = "the points of the compass")]
pub enum Facing {
    North,
    East,
    South,
    West,
}

impl Facing {
    /// Clockwise, as seen from above.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Its word in a block's state.
    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// The direction with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|facing| facing.name() == name)
    }

    /// The step to the neighbour in this direction.
    #[inline]
    pub fn step(self) -> IVec3 {
        [IVec3::NEG_Z, IVec3::X, IVec3::Z, IVec3::NEG_X][self as usize]
    }

    /// The direction of a level [`step`](Self::step).
    pub fn from_step(step: IVec3) -> Option<Self> {
        Self::ALL.into_iter().find(|facing| facing.step() == step)
    }

    /// The direction to the right of one who looks in this one.
    #[must_use]
    #[inline]
    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The direction behind.
    #[must_use]
    #[inline]
    pub fn opposite(self) -> Self {
        self.right().right()
    }

    /// The direction to the left.
    #[must_use]
    #[inline]
    pub fn left(self) -> Self {
        self.opposite().right()
    }

    #[inline]
    pub(crate) fn is_across(self, other: Self) -> bool {
        self as u8 % 2 != other as u8 % 2
    }
}
