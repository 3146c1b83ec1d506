use glam::DVec3;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::fit::Fit;
use crate::structure::door::Door;
use crate::structure::fan::{Fan, FanState};
use crate::structure::id::StructureId;

/// A wall with doors and windows: an upright rectangle, or a stopping across a laneway. Lengths are metres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wall {
    /// The section that it seals. `origin`, `yaw`, `length` and `height` then follow from the laneway:
    /// read them from [`Built::wall`](crate::structure::Built::wall).
    pub across: Option<Across>,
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
    /// A fan that blows through it, from the front out of the back.
    pub fan: Option<Fan>,
    /// How the fan is switched.
    pub fan_state: FanState,
    /// Only a stopping as it was built has one.
    pub(super) fit: Option<Box<Fit>>,
}

impl Wall {
    /// A solid brick wall of the default size.
    pub fn new(origin: impl Into<DVec3>) -> Self {
        Self {
            across: None,
            origin: origin.into(),
            yaw: 0.0,
            length: 10.0,
            height: 4.0,
            thickness: 0.2,
            openings: Vec::new(),
            material: "brick".to_owned(),
            uv_scale: 1.0,
            fan: None,
            fan_state: FanState::On,
            fit: None,
        }
    }

    /// A solid brick stopping, `at` metres along `laneway`. Its front faces the laneway's first node.
    pub fn stopping(laneway: impl Into<StructureId>, at: f64) -> Self {
        Self { across: Some(Across::new(laneway, at)), ..Self::new(DVec3::ZERO) }
    }

    pub(super) fn fit(&self) -> Option<&Fit> {
        self.across.as_ref().and(self.fit.as_deref())
    }

    /// The unit vector along the wall, from its left edge to its right.
    pub fn direction(&self) -> DVec3 {
        if let Some(fit) = self.fit() {
            return fit.right;
        }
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

    /// The unit vector from its bottom edge to its top: +y, but for a stopping in a shaft or a steep raise.
    pub fn up(&self) -> DVec3 {
        self.fit().map_or(DVec3::Y, |fit| fit.up)
    }

    /// The unit normal of the front face: +z at yaw 0.
    pub fn normal(&self) -> DVec3 {
        self.direction().cross(self.up())
    }

    /// The world point at `local`: x along the wall, y up and z out of the front, from the origin.
    pub fn to_world(&self, local: DVec3) -> DVec3 {
        self.origin + self.direction() * local.x + self.up() * local.y + self.normal() * local.z
    }

    /// The inverse of [`Wall::to_world`].
    pub fn to_local(&self, point: DVec3) -> DVec3 {
        let offset = point - self.origin;
        DVec3::new(offset.dot(self.direction()), offset.dot(self.up()), offset.dot(self.normal()))
    }
}

/// What a stopping takes from its laneway is no part of its value.
impl PartialEq for Wall {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            across,
            origin,
            yaw,
            length,
            height,
            thickness,
            openings,
            material,
            uv_scale,
            fan,
            fan_state,
            fit: _,
        } = self;
        let is_in_place =
            (*origin, *yaw, *length, *height) == (other.origin, other.yaw, other.length, other.height);
        (is_in_place || across.is_some())
            && (across, openings, material, fan)
                == (&other.across, &other.openings, &other.material, &other.fan)
            && (*thickness, *uv_scale, *fan_state) == (other.thickness, other.uv_scale, other.fan_state)
    }
}

impl Serialize for Wall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        if let Some(across) = &self.across {
            fields.serialize_entry("across", across)?;
        } else {
            fields.serialize_entry("origin", &self.origin)?;
            fields.serialize_entry("yaw", &self.yaw)?;
            fields.serialize_entry("length", &self.length)?;
            fields.serialize_entry("height", &self.height)?;
        }
        fields.serialize_entry("thickness", &self.thickness)?;
        fields.serialize_entry("openings", &self.openings)?;
        fields.serialize_entry("material", &self.material)?;
        fields.serialize_entry("uv_scale", &self.uv_scale)?;
        fields.serialize_entry("fan", &self.fan)?;
        fields.serialize_entry("fan_state", &self.fan_state)?;
        fields.end()
    }
}

/// The section of a laneway that a stopping seals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Across {
    /// The laneway's id.
    pub laneway: StructureId,
    /// Metres along its floor line from the first node.
    pub at: f64,
}

impl Across {
    /// The section `at` metres along `laneway`.
    pub fn new(laneway: impl Into<StructureId>, at: f64) -> Self {
        Self { laneway: laneway.into(), at }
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
