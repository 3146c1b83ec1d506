use std::fmt;
use std::ops::BitOr;

use serde::{Deserialize, Serialize};

/// What sort of thing a structure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A ventilation duct.
    Duct,
    /// A mine tunnel.
    Laneway,
    /// A pipe, post or beam.
    Cylinder,
    /// A hanging cable.
    Cable,
    /// A wall with doors and windows.
    Wall,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Kind] = &[Kind::Duct, Kind::Laneway, Kind::Cylinder, Kind::Cable, Kind::Wall];

    /// The lower-case name that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Duct => "duct",
            Kind::Laneway => "laneway",
            Kind::Cylinder => "cylinder",
            Kind::Cable => "cable",
            Kind::Wall => "wall",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of kinds that a query looks at, such as `Kind::Duct | Kind::Wall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KindMask(u32);

impl KindMask {
    /// Every kind.
    pub const ALL: Self = Self(u32::MAX);
    /// No kind.
    pub const NONE: Self = Self(0);

    /// Whether the set holds `kind`.
    pub fn contains(self, kind: Kind) -> bool {
        self.0 & Self::from(kind).0 != 0
    }

    /// The set without `kind`.
    #[must_use]
    pub fn without(self, kind: Kind) -> Self {
        Self(self.0 & !Self::from(kind).0)
    }
}

impl From<Kind> for KindMask {
    fn from(kind: Kind) -> Self {
        Self(1 << kind as u32)
    }
}

impl BitOr<Kind> for KindMask {
    type Output = Self;

    fn bitor(self, kind: Kind) -> Self {
        Self(self.0 | Self::from(kind).0)
    }
}

impl BitOr for Kind {
    type Output = KindMask;

    fn bitor(self, other: Kind) -> KindMask {
        KindMask::from(self) | other
    }
}
