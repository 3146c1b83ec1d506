//! The inspector's rows for a chain of nodes or a route.

use adit_mesher::structure::Order;

use super::course::{Course, CourseMut};
use super::{Editable, Fields};
use crate::editor::commit;
use crate::editor::form::{METRES, THIN_METRES, Unit};

/// The inspector's rows for its nodes or its route. `usual_height` is from the roof.
pub(super) fn show(shape: &mut dyn Editable, fields: &mut Fields, usual_height: f64) {
    match shape.course_mut() {
        Some(CourseMut::Nodes(nodes)) => {
            if let Some((index, at)) = fields.node_position(nodes) {
                nodes[index] = at;
                node_buttons(shape, fields, index);
            }
        }
        Some(CourseMut::Route { legs, hanging, height }) => {
            let form = &mut *fields.form;
            form.section("Route");
            if let Some(height) = height {
                form.optional("From roof", height, usual_height, THIN_METRES);
            }
            if form.number("Side", &mut hanging.side, Unit("", 0.01)) {
                hanging.side = hanging.side.clamp(-1.0, 1.0);
            }
            form.number("Past the start", &mut hanging.extend[0], METRES);
            form.number("Past the end", &mut hanging.extend[1], METRES);
            for leg in legs.iter() {
                let name =
                    fields.scene.get(&leg.laneway).map_or("", |built| commit::title(built.structure()));
                form.note(if leg.order == Order::Forward { "Along" } else { "Back along" }, name);
            }
        }
        None => return,
    }
    let buttons = [(true, "Turn round"), (false, "Set free")];
    let is_routed = matches!(shape.course(), Some(Course::Route { .. }));
    match (fields.form.buttons(&buttons[..1 + usize::from(is_routed)]), shape.course_mut()) {
        (Some(true), Some(course)) => course.turn_round(),
        (Some(false), _) => fields.is_set_free = true,
        _ => {}
    }
}

/// The buttons that insert a node after the one at `index`, and that delete it.
pub(super) fn node_buttons(chain: &mut dyn Editable, fields: &mut Fields, index: usize) {
    match fields.form.buttons(&[(true, "Insert node"), (false, "Delete node")]) {
        Some(true) => {
            let nodes = chain.parts();
            let new = (index + 1).min(nodes.len() - 1);
            chain.insert_node(new, nodes[new - 1].midpoint(nodes[new]));
            *fields.part = Some(new);
        }
        Some(false) if !chain.remove_part(index) => {
            fields.form.complaint.replace(Some("Two nodes must be left".into()));
        }
        _ => {}
    }
}
