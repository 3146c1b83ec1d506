//! What ducts, pipes and cables share when they run along laneways.

use adit_mesher::structure::{Hanging, Order, RouteLeg};
use glam::DVec3;

use crate::editor::commit;
use crate::editor::handle::{Layout, Role};
use crate::editor::marks::Marks;
use crate::editor::panels::{Fields, METRES, THIN_METRES, Unit};
use crate::render::Pen;

/// A place along laneways.
#[derive(Clone)]
pub(in crate::editor) struct Hung {
    pub route: Vec<RouteLeg>,
    pub hanging: Hanging,
    pub vertical_offset: f64,
    /// Whether it was drawn on the floor.
    pub is_low: bool,
}

impl Hung {
    pub fn turn_round(&mut self) {
        turn_round(&mut self.route, &mut self.hanging);
    }
}

fn turn_round(route: &mut [RouteLeg], hanging: &mut Hanging) {
    route.reverse();
    for leg in route {
        leg.order = leg.order.reversed();
    }
    *hanging = hanging.reversed();
}

/// The inspector's rows for a route.
pub(super) fn fields(
    fields: &mut Fields,
    route: &mut [RouteLeg],
    hanging: &mut Hanging,
    vertical_offset: &mut Option<f64>,
    usual_offset: f64,
) {
    let form = &mut *fields.form;
    form.section("Route");
    form.optional("From roof", vertical_offset, usual_offset, THIN_METRES);
    if form.number("Side", &mut hanging.side, Unit("", 0.01)) {
        hanging.side = hanging.side.clamp(-1.0, 1.0);
    }
    form.number("Past the start", &mut hanging.extend[0], METRES);
    form.number("Past the end", &mut hanging.extend[1], METRES);
    for leg in route.iter() {
        let name = fields.scene.get(&leg.laneway).map_or("", |built| commit::title(built.structure()));
        form.note(if leg.order == Order::Forward { "Along" } else { "Back along" }, name);
    }
    match form.buttons(&[(true, "Turn round"), (false, "Set free")]) {
        Some(true) => turn_round(route, hanging),
        Some(false) => fields.is_set_free = true,
        None => {}
    }
}

/// A box that slides at each end and, if it has an `offset` from the roof, one that raises it.
pub(super) fn handles(layout: &mut Layout, hanging: Hanging, offset: Option<f64>) {
    let path = layout.built.path();
    let last = path.len() - 1;
    for (end, [at, inner]) in [[path[0], path[1]], [path[last], path[last - 1]]].into_iter().enumerate() {
        layout.on_line(Role::Slide(end), at, (at - inner).normalize(), hanging.extend[end]);
    }
    if let Some(offset) = offset {
        layout.on_line(Role::Hanger(0), path[last / 2].midpoint(path[last / 2 + 1]), DVec3::Y, offset);
    }
}

pub(super) fn drag_reading(role: Role, hanging: Hanging, offset: f64) -> Option<String> {
    match role {
        Role::Hanger(_) => Some(format!("{offset:+.2} m from the roof")),
        Role::Slide(end) => Some(format!("{:+.2} m past the laneway's end", hanging.extend[end])),
        _ => None,
    }
}

/// The floor lines of a route.
pub(super) fn outline(route: &[RouteLeg], marks: &mut Marks, pen: Pen) {
    for laneway in route.iter().filter_map(|leg| marks.scene.get(&leg.laneway)) {
        marks.overlay.path(laneway.path(), pen);
    }
}
