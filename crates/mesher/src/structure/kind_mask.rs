use std::ops::BitOr;

use super::kind::Kind;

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
