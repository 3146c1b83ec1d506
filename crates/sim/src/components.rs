//! The components that place, stop and show an entity. Falling bodies have them, and so may yours.

use adit_mesher::structure::Bounds;
use adit_world::BlockId;
use glam::{DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// Where an entity is, and how it is turned. It is registered, as [`Transform::KIND`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Pose", into = "Pose")]
pub struct Transform {
    /// Its centre, in metres.
    pub position: DVec3,
    /// Its turn about that centre.
    pub rotation: Quat,
    /// Its position before the last tick.
    pub(crate) previous: DVec3,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pose {
    position: DVec3,
    #[serde(default)]
    rotation: Quat,
}

impl Transform {
    /// Its name in the world file and in [`Insert`](crate::command::Insert).
    pub const KIND: &str = "transform";

    /// At `position`, and not turned.
    pub fn at(position: DVec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, previous: position }
    }

    /// Where to draw it, `fraction` of the way from the tick before to the last one.
    pub fn interpolated(&self, fraction: f64) -> DVec3 {
        self.previous.lerp(self.position, fraction)
    }
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Self {
        Self { rotation: pose.rotation, ..Self::at(pose.position) }
    }
}

impl From<Transform> for Pose {
    fn from(transform: Transform) -> Self {
        Self { position: transform.position, rotation: transform.rotation }
    }
}

/// The upright box with which an entity meets blocks and structures, as it
/// [slides](crate::Surroundings::slide). It is registered, as [`Collider::KIND`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Collider {
    /// The lengths of its edges, in metres.
    pub size: DVec3,
}

impl Collider {
    /// Its name in the world file and in [`Insert`](crate::command::Insert).
    pub const KIND: &str = "collider";

    /// A box with edges of these lengths, in metres.
    pub const fn new(size: DVec3) -> Self {
        Self { size }
    }

    /// The box with its middle at `centre`.
    pub fn at(&self, centre: DVec3) -> Bounds {
        Bounds::around([centre - self.size / 2.0, centre + self.size / 2.0])
    }
}

/// A box that the game draws at the entity's [`Transform`]. It is registered, as [`Cuboid::KIND`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cuboid {
    /// The lengths of its edges, in metres.
    pub size: Vec3,
    /// What covers it.
    pub paint: Paint,
    /// Whether it is drawn turning over and over, as thrown rock is.
    #[serde(default)]
    pub tumbles: bool,
}

/// What covers a [`Cuboid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::exhaustive_enums, reason = "a renderer must draw every kind")]
pub enum Paint {
    /// The texture of this block.
    Block(BlockId),
    /// One sRGB colour.
    Color([u8; 3]),
}

impl Cuboid {
    /// Its name in the world file and in [`Insert`](crate::command::Insert).
    pub const KIND: &str = "cuboid";

    /// A box with edges of these lengths, in metres.
    pub fn new(size: Vec3, paint: Paint) -> Self {
        Self { size, paint, tumbles: false }
    }
}
