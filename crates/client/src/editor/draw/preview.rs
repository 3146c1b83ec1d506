//! Showing what a drawing would build.

use std::f64::consts::TAU;

use adit_mesher::structure::{Built, FanState, Shape, Structure, StructureId};
use glam::{DVec2, DVec3};

use crate::editor::commit;
use crate::editor::frame::Frame;
use crate::editor::kinds::{editable, length_of};
use crate::editor::leg::Leg;
use crate::editor::marks::{Marks, PLANNED, SELECTED};
use crate::render::Depth;
use crate::ui::theme;

/// Ghosts of structures, built again only when those change.
#[derive(Default)]
pub(super) struct Preview {
    structures: Vec<Structure>,
    ghosts: Vec<Built>,
    refusal: Option<String>,
}

impl Preview {
    /// Draws the shapes, in red if they cannot be built.
    pub fn show(&mut self, frame: &mut Frame, shapes: Vec<Shape>) {
        if !self.structures.iter().map(|structure| &structure.shape).eq(&shapes) {
            let scene = frame.scene();
            self.structures = shapes.into_iter().map(|shape| Structure::new("drawing", shape)).collect();
            let built: Result<_, _> =
                self.structures.iter().map(|structure| scene.preview(structure.clone())).collect();
            self.refusal = built.as_ref().err().map(|error| commit::explain(error, scene));
            self.ghosts = built.unwrap_or_default();
        }
        let mut marks = frame.marks();
        for ghost in &self.ghosts {
            marks.ghost(ghost);
            if let Some(label) = editable(&ghost.structure().shape).preview_label(ghost) {
                marks.label(ghost.path()[0], &label);
            }
        }
        if let Some((reason, last)) = self.refusal.as_ref().zip(self.structures.last()) {
            let end = last.shape.clone().points_mut().pop().copied();
            marks.refusal(&self.structures, end.unwrap_or(marks.camera.eye), reason);
        }
    }
}

/// Marks where the fan of `structure` would stand, and says what a click does to it.
pub(super) fn fan(frame: &mut Frame, structure: &Structure) {
    let Some(built) = frame.scene().get(&structure.id) else { return };
    let (before, Some(fan)) = (built.fan(), built.fan_of(&structure.shape)) else { return };
    let (right, up) = fan.axis.any_orthonormal_pair();
    let spoke = |step: u8| DVec2::from_angle(f64::from(step) / 24.0 * TAU) * fan.radius * 1.2;
    let ring: Vec<_> = (0..=24).map(spoke).map(|spoke| fan.centre + right * spoke.x + up * spoke.y).collect();
    let marks = frame.marks();
    marks.overlay.path(&ring, PLANNED.depth(Depth::OnTop).width(3.0));
    let text = match (before.map(|before| before.state), fan.state) {
        (None, _) => "Put a fan here",
        (Some(before), state) if before == state => "Move the fan here",
        (_, FanState::On) => "Switch on",
        (_, FanState::Off) => "Switch off",
        (_, FanState::Reversed) => "Run in reverse",
    };
    marks.label(fan.centre, text);
}

/// The laneways picked for a duct; the last in red if they make no route.
pub(super) fn route(marks: &mut Marks, laneways: &[StructureId], refusal: Option<&String>) {
    let picked: Vec<_> = laneways.iter().filter_map(|id| marks.scene.get(id)).collect();
    picked.iter().for_each(|built| marks.trace(built, SELECTED));
    if let Some((reason, last)) = refusal.zip(picked.last()) {
        marks.refusal(std::slice::from_ref(last.structure()), last.bounds().centre(), reason);
    }
}

/// The points, with their last leg and the length of all. The tape also gives that leg's run and rise.
pub(super) fn points(marks: &mut Marks, points: &[DVec3], is_tape: bool) {
    points.iter().for_each(|&point| marks.dot(point, theme::TEXT));
    let Some(&[from, to]) = points.last_chunk() else { return };
    let mut text = Leg::between(from, to).to_string();
    if points.len() > 2 {
        text += &format!("   {:.2} m in all", length_of(points));
    }
    if is_tape {
        marks.overlay.path(points, SELECTED.depth(Depth::OnTop));
        text += &format!(
            "\n{:.2} m on the level, {:+.2} m in height",
            from.distance(to.with_y(from.y)),
            to.y - from.y
        );
    }
    marks.label(to, &text);
}
