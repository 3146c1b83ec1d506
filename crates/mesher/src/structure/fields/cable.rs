//! The fields of a cable.

use super::{FromFields, StructureFields, required, take};
use crate::structure::cable::Cable;
use crate::structure::error::{Result, StructureError};

impl FromFields for Cable {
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
}
