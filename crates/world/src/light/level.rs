//! The light of one cell.

/// The light in a cell. Each kind loses 1 for each step between faces, and only what is opaque stops it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Light {
    sky: u8,
    lamp: u8,
}

impl Light {
    /// The level of open sky, and of the built-in lamp.
    pub const MAX: u8 = 15;

    /// No light at all.
    pub const DARK: Self = Self { sky: 0, lamp: 0 };

    /// Open sky, and no lamp near.
    pub const OPEN_SKY: Self = Self { sky: Self::MAX, lamp: 0 };

    /// Light from the sky, 0 to 15, at any hour. It is 15 where nothing opaque is overhead.
    pub fn sky(self) -> u8 {
        self.sky
    }

    /// Light from lamps, 0 to 15.
    pub fn lamp(self) -> u8 {
        self.lamp
    }

    pub(super) fn to_byte(self) -> u8 {
        self.sky << 4 | self.lamp
    }

    /// Whether the two could be the light of neighbours with an open way between them.
    pub(super) fn is_within_a_step_of(self, other: Self) -> bool {
        self.sky.abs_diff(other.sky) <= 1 && self.lamp.abs_diff(other.lamp) <= 1
    }

    pub(super) fn from_byte(byte: u8) -> Self {
        Self { sky: byte >> 4, lamp: byte & 15 }
    }
}
