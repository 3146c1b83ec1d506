//! The fields of a cylinder.

use super::{FromFields, StructureFields, required, take};
use crate::structure::cylinder::Cylinder;
use crate::structure::error::Result;

impl FromFields for Cylinder {
    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        let (start, end) = (required("start", fields.start)?, required("end", fields.end)?);
        Ok(Self::new(start, end, required("radius", fields.radius)?))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        take!(fields => self: start, end, radius, sides, roll, color);
        Ok(())
    }
}
