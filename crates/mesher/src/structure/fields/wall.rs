//! The fields of a wall.

use super::{FromFields, StructureFields, required, take};
use crate::structure::error::{Result, StructureError};
use crate::structure::wall::Wall;

impl FromFields for Wall {
    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        match &fields.across {
            Some(Some(across)) => Ok(Self::stopping(&across.laneway, across.at)),
            _ => Ok(Self::new(required("origin` or `across", fields.origin)?)),
        }
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        if fields.origin.is_some() {
            self.across = None;
        }
        take!(fields => self: across);
        let placing = [
            ("origin", fields.origin.is_some()),
            ("yaw", fields.yaw.is_some()),
            ("length", fields.length.is_some()),
            ("height", fields.height.is_some()),
        ];
        if let Some((field, _)) = placing.iter().find(|(_, is_given)| *is_given && self.across.is_some()) {
            return Err(StructureError::malformed(field, "follows from the laneway in a wall with `across`"));
        }
        take!(fields => self: origin, yaw, length, height, thickness, openings, material, uv_scale);
        take!(fields => self: fan, fan_state);
        Ok(())
    }
}
