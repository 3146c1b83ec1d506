//! A cable as a kind of structure.

use glam::DVec3;

use super::catenary::hang;
use super::component::Cable;
use crate::structure::buildable::{BuildContext, Buildable};
use crate::structure::built::Built;
use crate::structure::error::{Result, StructureError};
use crate::structure::fields::{StructureFields, required, take};
use crate::structure::finish::Finish;
use crate::structure::geometry::Geometry;
use crate::structure::id::StructureId;
use crate::structure::kind::Shape;
use crate::structure::measures::Measures;
use crate::structure::mesh::Surface;

impl Buildable for Cable {
    fn example() -> Self {
        Self::new([0.0, 4.0, 0.0], [8.0, 4.0, 0.0], 8.4)
    }

    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        if fields.route.is_some() {
            return Ok(Self::routed([]));
        }
        let (start, end) = (required("start", fields.start)?, required("end", fields.end)?);
        Ok(Self::new(start, end, 1.05 * start.distance(end)))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        let is_pinned = fields.start.is_some() || fields.end.is_some() || fields.length.is_some();
        match &fields.route {
            Some(route) if route.is_empty() => {
                return Err(StructureError::malformed("route", "must hold at least one laneway"));
            }
            Some(_) if is_pinned => {
                return Err(StructureError::malformed(
                    "route",
                    "cannot be given with `start`, `end` or `length`",
                ));
            }
            None if is_pinned && !self.swings() => {
                *self = Self {
                    radius: self.radius,
                    links: self.links,
                    color: self.color,
                    ..Self::from_required(fields)?
                };
            }
            _ => {}
        }
        take!(fields => self: start, end, length, radius, links, color, route);
        if !self.swings() {
            take!(fields => self: vertical_offset);
            let hanging = &mut self.hanging;
            take!(fields => hanging: side, extend);
        }
        Ok(())
    }

    fn check_fields(&self) -> Result<()> {
        self.check()
    }

    fn has_geometry_of(&self, other: &Shape) -> bool {
        other.as_cable().is_some_and(|other| *self == Self { color: self.color, ..other.clone() })
    }

    fn build(&self, context: &BuildContext) -> Result<Geometry> {
        if !self.swings() {
            return self.festoon(context);
        }
        Ok(self.posed(hang(self).iter().map(|&joint| self.start + joint).collect()))
    }

    fn laneways(&self) -> Vec<&StructureId> {
        self.route.iter().map(|leg| &leg.laneway).collect()
    }

    fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        self.route.iter_mut().map(|leg| &mut leg.laneway).collect()
    }

    fn detach(&mut self, built: &Built) {
        let path = built.path();
        let length = built.measures().length.unwrap_or(self.length);
        let free = Self::new(path[0], path[path.len() - 1], length);
        *self = Self { radius: self.radius, links: self.links, color: self.color, ..free };
    }

    fn points_mut(&mut self) -> Vec<&mut DVec3> {
        if self.swings() { vec![&mut self.start, &mut self.end] } else { Vec::new() }
    }

    fn finish(&self, _: Surface) -> Finish<'_> {
        Finish::Strands(self.color)
    }
}

impl Cable {
    /// Its geometry with its joints at `points`.
    pub(in crate::structure) fn posed(&self, points: Vec<DVec3>) -> Geometry {
        let measures = Measures {
            sag: Some(self.sag(&points)),
            lowest_y: points.iter().map(|point| point.y).reduce(f64::min),
            ..Measures::round(self.radius, self.length)
        };
        let mesh = self.mesh(&points);
        Geometry::meshed(points, measures, mesh)
    }
}
