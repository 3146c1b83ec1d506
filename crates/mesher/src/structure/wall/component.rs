use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::structure::door::Door;

/// An upright wall with doors and windows. Lengths are metres.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Wall {
    /// The bottom left corner, in the middle of the thickness.
    pub origin: DVec3,
    /// Degrees about the vertical: at 0 the wall runs along +x, at 90 along -z.
    pub yaw: f64,
    /// 10 by default.
    pub length: f64,
    /// 4 by default.
    pub height: f64,
    /// 0.2 by default; 0 gives a single sheet.
    pub thickness: f64,
    /// Doors and windows, in any order. They may overlap each other and the wall's edge.
    pub openings: Vec<Opening>,
    /// The name of the block that the wall looks like, or `#rrggbb`; `brick` by default.
    pub material: String,
    /// Texture repeats a metre; 1 by default.
    pub uv_scale: f64,
}

impl Wall {
    /// A solid brick wall of the default size.
    pub fn new(origin: impl Into<DVec3>) -> Self {
        Self {
            origin: origin.into(),
            yaw: 0.0,
            length: 10.0,
            height: 4.0,
            thickness: 0.2,
            openings: Vec::new(),
            material: "brick".to_owned(),
            uv_scale: 1.0,
        }
    }

    /// The unit vector along the wall, from its left edge to its right.
    pub fn direction(&self) -> DVec3 {
        // Whole quarter turns are taken out first, so that they are exact.
        let quarters = (self.yaw / 90.0).round();
        let (sin, cos) = libm::sincos((self.yaw - 90.0 * quarters).to_radians());
        match quarters.rem_euclid(4.0) as u8 {
            0 => DVec3::new(cos, 0.0, -sin),
            1 => DVec3::new(-sin, 0.0, -cos),
            2 => DVec3::new(-cos, 0.0, sin),
            _ => DVec3::new(sin, 0.0, cos),
        }
    }

    /// The unit normal of the front face: +z at yaw 0.
    pub fn normal(&self) -> DVec3 {
        self.direction().cross(DVec3::Y)
    }

    /// The world point at `local`: x along the wall, y up and z out of the front, from the origin.
    pub fn to_world(&self, local: DVec3) -> DVec3 {
        self.origin + self.direction() * local.x + DVec3::Y * local.y + self.normal() * local.z
    }

    /// The inverse of [`Wall::to_world`].
    pub fn to_local(&self, point: DVec3) -> DVec3 {
        let offset = point - self.origin;
        DVec3::new(offset.dot(self.direction()), offset.y, offset.dot(self.normal()))
    }
}

/// A rectangular hole in a wall. Its edges are metres from the wall's origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Opening {
    /// The edge nearer the origin.
    pub left: f64,
    /// The edge further from the origin.
    pub right: f64,
    /// The lower edge; 0 for a doorway.
    pub bottom: f64,
    /// The upper edge.
    pub top: f64,
    /// The door leaf in it, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub door: Option<Door>,
}

impl Opening {
    /// An opening with no door leaf.
    pub fn new(left: f64, right: f64, bottom: f64, top: f64) -> Self {
        Self { left, right, bottom, top, door: None }
    }

    /// The same opening with a door leaf.
    #[must_use]
    pub fn with_door(self, door: Door) -> Self {
        Self { door: Some(door), ..self }
    }
}
