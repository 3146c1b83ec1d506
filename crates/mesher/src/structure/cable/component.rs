use glam::DVec3;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::structure::check::{self, SAME_NODE};
use crate::structure::color::Color;
use crate::structure::error::StructureError;
use crate::structure::limits::MIN_SIZE;
use crate::structure::route::{Hanging, RouteLeg};

/// A flexible cable, pinned at both ends or hung on hooks along laneways.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cable {
    /// One pinned end.
    pub start: DVec3,
    /// The other.
    pub end: DVec3,
    /// The length along the cable in metres, at least the distance between the ends.
    pub length: f64,
    /// Radius in metres; 0.02 by default.
    pub radius: f64,
    /// The number of rigid links, 2 to 1,024; 32 by default.
    pub links: u32,
    /// The colour; near black by default.
    pub color: Color,
    /// The laneways that it is hung along. If there are any, `start`, `end`, `length` and `links` have no
    /// effect, and it does not swing.
    pub route: Vec<RouteLeg>,
    /// Metres from the roof up to a routed cable's hooks. `None` means -0.2.
    pub vertical_offset: Option<f64>,
    /// Where along and across its laneways a routed cable runs; at the left wall by default.
    pub hanging: Hanging,
}

impl Cable {
    /// A cable of `length` metres.
    pub fn new(start: impl Into<DVec3>, end: impl Into<DVec3>, length: f64) -> Self {
        let color = Color::rgb(38, 38, 42);
        Self {
            start: start.into(),
            end: end.into(),
            length,
            radius: 0.02,
            links: 32,
            color,
            route: Vec::new(),
            vertical_offset: None,
            hanging: Hanging::at_side(-1.0),
        }
    }

    /// A cable on hooks along the top of the left wall of laneways.
    pub fn routed(route: impl IntoIterator<Item = RouteLeg>) -> Self {
        Self { route: route.into_iter().collect(), ..Self::new(DVec3::ZERO, DVec3::X, 1.0) }
    }

    /// Whether it hangs between its two ends, and so moves as a [`CableChain`](super::CableChain).
    pub fn swings(&self) -> bool {
        self.route.is_empty()
    }

    /// The vertical offset in force, in metres.
    pub fn offset(&self) -> f64 {
        self.vertical_offset.unwrap_or(-0.2)
    }

    pub(in crate::structure) fn check(&self) -> Result<(), StructureError> {
        check::point("start", self.start)?;
        check::point("end", self.end)?;
        check::length("length", self.length)?;
        check::section("radius", self.radius, MIN_SIZE)?;
        check::divisions("links", self.links, 2)?;
        check::finite("vertical_offset", self.offset())?;
        self.hanging.check()?;
        let gap = self.start.distance(self.end);
        if self.length < gap - SAME_NODE {
            let reason = format!("is {} m, but the ends are {gap:.3} m apart", self.length);
            return Err(StructureError::invalid("length", reason));
        }
        Ok(())
    }
}

impl Serialize for Cable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        if self.swings() {
            fields.serialize_entry("start", &self.start)?;
            fields.serialize_entry("end", &self.end)?;
            fields.serialize_entry("length", &self.length)?;
        } else {
            fields.serialize_entry("route", &self.route)?;
            fields.serialize_entry("vertical_offset", &self.vertical_offset)?;
            fields.serialize_entry("side", &self.hanging.side)?;
            fields.serialize_entry("extend", &self.hanging.extend)?;
        }
        fields.serialize_entry("radius", &self.radius)?;
        fields.serialize_entry("links", &self.links)?;
        fields.serialize_entry("color", &self.color)?;
        fields.end()
    }
}
