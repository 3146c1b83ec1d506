//! The fields of the kinds that run through nodes or along a route: ducts, pipes and rails.

use super::node::Node;
use super::{FromFields, StructureFields, required, take};
use crate::structure::duct::Duct;
use crate::structure::error::{Result, StructureError};
use crate::structure::pipe::Pipe;
use crate::structure::rail::Rail;
use crate::structure::route::{DuctPath, Hanging};

impl FromFields for Duct {
    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        Ok(Self::along(required_path(fields)?, required("radius", fields.radius)?))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        take_place(fields, &mut self.path, &mut self.hanging)?;
        take!(fields => self: radius, vertical_offset, ends, corner, sides, bend_steps, caps);
        take!(fields => self: start_color, end_color, show_arrows, arrow_speed, arrow_direction);
        take!(fields => self: fan, fan_at, fan_state, friction, shock, leakage);
        Ok(())
    }
}

impl FromFields for Pipe {
    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        Ok(Self::along(required_path(fields)?, required("radius", fields.radius)?))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        take_place(fields, &mut self.path, &mut self.hanging)?;
        take!(fields => self: radius, vertical_offset, sides, color, pump);
        Ok(())
    }
}

impl FromFields for Rail {
    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        required_path(fields).map(Self::along)
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        take_place(fields, &mut self.path, &mut self.hanging)
    }
}

fn required_path(fields: &mut StructureFields) -> Result<DuctPath> {
    required("nodes` or `route", take_path(fields)?)
}

/// Takes the fields that say where it runs.
fn take_place(fields: &mut StructureFields, path: &mut DuctPath, hanging: &mut Hanging) -> Result<()> {
    if let Some(given) = take_path(fields)? {
        *path = given;
    }
    take!(fields => hanging: side, extend);
    Ok(())
}

/// Takes `nodes` or `route`, if either is given.
fn take_path(fields: &mut StructureFields) -> Result<Option<DuctPath>> {
    let point = |node| if let Node::Point(point) = node { Some(point) } else { None };
    let nodes = fields.take_nodes(point, "must be [x, y, z] in a duct, a pipe or a rail")?;
    match (nodes, fields.route.take()) {
        (Some(_), Some(_)) => {
            Err(StructureError::malformed("route", "cannot be given together with `nodes`"))
        }
        (nodes, route) => Ok(nodes.map(DuctPath::Nodes).or(route.map(DuctPath::Route))),
    }
}
