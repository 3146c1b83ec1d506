//! The six directions in which a face can point.

use glam::IVec3;

/// The direction in which a face points, out of its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_enums, reason = "a cube has six faces")]
pub enum Face {
    /// East.
    PosX,
    /// West.
    NegX,
    /// Up.
    PosY,
    /// Down.
    NegY,
    /// South.
    PosZ,
    /// North.
    NegZ,
}

impl Face {
    /// All six, each at the index `face as usize`.
    pub const ALL: [Self; 6] = [Self::PosX, Self::NegX, Self::PosY, Self::NegY, Self::PosZ, Self::NegZ];

    /// The outward unit normal.
    #[inline]
    pub const fn normal(self) -> IVec3 {
        [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z][self as usize]
    }

    /// The axis of the normal: 0 for x, 1 for y and 2 for z.
    #[inline]
    pub const fn axis(self) -> usize {
        self as usize / 2
    }

    /// Whether the normal points towards rising coordinates.
    #[inline]
    pub const fn is_positive(self) -> bool {
        (self as usize).is_multiple_of(2)
    }

    /// The unit vectors that point right and up for someone who looks at the face from outside.
    /// Up is +y on the four sides, north on top and south underneath.
    #[inline]
    pub const fn tangents(self) -> [IVec3; 2] {
        match self {
            Self::PosX => [IVec3::NEG_Z, IVec3::Y],
            Self::NegX => [IVec3::Z, IVec3::Y],
            Self::PosY => [IVec3::X, IVec3::NEG_Z],
            Self::NegY => [IVec3::X, IVec3::Z],
            Self::PosZ => [IVec3::X, IVec3::Y],
            Self::NegZ => [IVec3::NEG_X, IVec3::Y],
        }
    }
}

/// Runs `$body` with `$face` as a constant, so that every axis and offset in it is one. A debug
/// build has a single copy, which compiles sooner.
macro_rules! for_face {
    ($face:ident = $value:expr => $body:expr) => {
        if cfg!(debug_assertions) {
            let $face = $value;
            $body
        } else {
            for_face!($face = $value => $body; PosX NegX PosY NegY PosZ NegZ)
        }
    };
    ($face:ident = $value:expr => $body:expr; $($name:ident)*) => {
        match $value {
            $(Face::$name => {
                let $face = Face::$name;
                $body
            })*
        }
    };
}
pub(crate) use for_face;
