//! What the kinds share that run through a chain of nodes or along laneways: ducts, pipes, rails and cables.

use std::collections::BTreeSet;

use adit_mesher::structure::{DuctPath, Hanging, Order, RouteLeg};
use glam::DVec3;

use super::Editable;
use super::editable::move_points;
use crate::editor::commit;
use crate::editor::handle::{Layout, Role};
use crate::editor::panels::{Fields, METRES, THIN_METRES, Unit};

/// Where something runs.
#[derive(Clone, Copy)]
pub(in crate::editor) enum Course<'a> {
    Nodes(&'a [DVec3]),
    Route {
        legs: &'a [RouteLeg],
        hanging: Hanging,
        /// Metres from the roof, unless it lies on the floor.
        height: Option<f64>,
    },
}

/// A [`Course`], to change.
pub(in crate::editor) enum CourseMut<'a> {
    Nodes(&'a mut Vec<DVec3>),
    Route {
        legs: &'a mut [RouteLeg],
        hanging: &'a mut Hanging,
        /// Its `vertical_offset`, if it can leave the floor.
        height: Option<&'a mut Option<f64>>,
    },
}

impl<'a> Course<'a> {
    pub fn of(path: &'a DuctPath, hanging: Hanging, height: Option<f64>) -> Self {
        match path {
            DuctPath::Nodes(nodes) => Self::Nodes(nodes),
            _ => Self::Route { legs: path.route(), hanging, height },
        }
    }
}

impl<'a> CourseMut<'a> {
    pub fn of(
        path: &'a mut DuctPath,
        hanging: &'a mut Hanging,
        height: Option<&'a mut Option<f64>>,
    ) -> Option<Self> {
        match path {
            DuctPath::Nodes(nodes) => Some(Self::Nodes(nodes)),
            DuctPath::Route(legs) => Some(Self::Route { legs, hanging, height }),
            _ => None,
        }
    }

    /// Swaps its first and its last node.
    pub fn turn_round(self) {
        match self {
            Self::Nodes(nodes) => nodes.reverse(),
            Self::Route { legs, hanging, .. } => {
                legs.reverse();
                for leg in legs {
                    leg.order = leg.order.reversed();
                }
                *hanging = hanging.reversed();
            }
        }
    }
}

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
        CourseMut::Route { legs: &mut self.route, hanging: &mut self.hanging, height: None }.turn_round();
    }
}

/// The two ends of a loop move as one.
pub(super) fn move_nodes(nodes: &mut [DVec3], indices: &BTreeSet<usize>, offset: DVec3) {
    let (ends, mut indices) = ([0, nodes.len() - 1], indices.clone());
    if nodes[0] == nodes[ends[1]] && ends.iter().any(|end| indices.contains(end)) {
        indices.extend(ends);
    }
    move_points(nodes, &indices, offset);
}

/// The inspector's rows for its nodes or its route. `usual_height` is from the roof.
pub(super) fn fields(shape: &mut dyn Editable, fields: &mut Fields, usual_height: f64) {
    match shape.course_mut() {
        Some(CourseMut::Nodes(nodes)) => {
            if let Some((index, at)) = fields.node_position(nodes) {
                nodes[index] = at;
                fields.node_buttons(shape, index);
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

/// For a route: a box that slides at each end and, if it has a height, one that raises it. Else a box on each part.
pub(super) fn handles(shape: &(impl Editable + ?Sized), layout: &mut Layout) {
    let Some(Course::Route { hanging, height, .. }) = shape.course() else {
        return layout.nodes(shape, false);
    };
    let path = layout.built.path();
    let last = path.len() - 1;
    for (end, [at, inner]) in [[path[0], path[1]], [path[last], path[last - 1]]].into_iter().enumerate() {
        layout.on_line(Role::Slide(end), at, (at - inner).normalize(), hanging.extend[end]);
    }
    if let Some(height) = height {
        layout.on_line(Role::Hanger(0), path[last / 2].midpoint(path[last / 2 + 1]), DVec3::Y, height);
    }
}
