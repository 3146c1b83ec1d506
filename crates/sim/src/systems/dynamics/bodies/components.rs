//! What a body in flight is made of.

use adit_world::glam::DVec3;
use adit_world::{BlockId, Region, Result, blocks};

use crate::systems::dynamics::cause::Cause;

/// A block in flight: falling sand or gravel, or debris from a blast. Its entity also has a
/// [`Motion`], a [`Transform`](crate::Transform) and a [`Cuboid`](crate::Cuboid), and is despawned when it lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub(in crate::systems::dynamics) block: BlockId,
    pub(in crate::systems::dynamics) is_debris: bool,
    /// Counts bodies as they are launched. It gives the order that queries do not.
    pub(in crate::systems::dynamics) serial: u64,
    pub(in crate::systems::dynamics) cause: Cause,
}

impl Body {
    /// The block that it was, and should look like.
    pub fn block(&self) -> BlockId {
        self.block
    }

    /// Whether a blast threw it. Debris tumbles, and lands as gravel, or as loose ore.
    pub fn is_debris(&self) -> bool {
        self.is_debris
    }

    pub(super) fn lands_as(&self) -> BlockId {
        if self.is_debris { blocks::blasted(self.block) } else { self.block }
    }
}

/// How a [`Body`] moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub(super) velocity: DVec3,
}

impl Motion {
    /// The greatest speed along an axis, in m/s. It is under a cell a tick, so no wall is skipped.
    pub(super) const MAX_SPEED: f64 = 50.0;

    /// In metres a second.
    pub fn velocity(&self) -> DVec3 {
        self.velocity
    }
}

/// The sphere that a piece of debris came from, where there is always room for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::systems::dynamics) struct Crater {
    pub centre: DVec3,
    pub radius: f64,
}

impl Crater {
    pub const MAX_RADIUS: u64 = 64;

    pub fn region(self) -> Result<Region> {
        let region = Region::sphere(self.centre, self.radius)?;
        adit_world::Error::check_limit(
            "metres of blast radius",
            self.radius.ceil() as u64,
            Self::MAX_RADIUS,
        )?;
        Ok(region)
    }
}
