//! The fields of a laneway.

use super::node::Node;
use super::{FromFields, StructureFields, required, take};
use crate::structure::error::Result;
use crate::structure::laneway::{Laneway, LanewayNode};

impl FromFields for Laneway {
    fn from_required(fields: &mut StructureFields) -> Result<Self> {
        Ok(Self::new(required("nodes", take_nodes(fields)?)?))
    }

    fn take_fields(&mut self, fields: &mut StructureFields) -> Result<()> {
        if let Some(nodes) = take_nodes(fields)? {
            self.nodes = nodes;
        }
        take!(fields => self: profile, lining, lamps, carving);
        take!(fields => self: fan, fan_at, fan_state, friction, shock, resistance, portal);
        Ok(())
    }
}

fn take_nodes(fields: &mut StructureFields) -> Result<Option<Vec<LanewayNode>>> {
    let survey = |node| if let Node::Survey(node) = node { Some(node) } else { None };
    fields.take_nodes(survey, "must be an object with `at`, `left`, `right` and `height` in a laneway")
}
