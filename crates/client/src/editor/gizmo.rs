//! Which handles a selection has: the gizmo that moves it, and the boxes of each structure.

use adit_mesher::structure::Scene;
use glam::DVec3;

use super::handle::{EDGE_ON, Grip, Guide, Handle, Layout, Rail, facing};
use super::kinds::editable;
use super::selection::Selection;
use crate::render::Camera;

/// A larger selection has only the gizmo.
const MOST_STRUCTURES: usize = 16;

/// The gizmo's X, Y and Z, its square, and then the boxes of each structure.
pub(super) fn handles(scene: &Scene, selection: &Selection, camera: &Camera, zoom: f64) -> Vec<Handle> {
    let mut handles = gizmo(scene, selection, camera);
    let shown = selection.structures(scene).filter(|built| !built.structure().hidden);
    for built in shown.filter(|_| selection.len() <= MOST_STRUCTURES) {
        let mut layout = Layout {
            built,
            picked: selection.picked_parts(built.id()),
            is_alone: selection.len() == 1,
            camera,
            zoom,
            handles: &mut handles,
        };
        editable(&built.standing().shape).handles(&mut layout);
    }
    handles
}

/// The arrows and the square that do not lie along the line of sight.
fn gizmo(scene: &Scene, selection: &Selection, camera: &Camera) -> Vec<Handle> {
    let has_inner_parts =
        |id| scene.get(id).is_some_and(|built| editable(&built.structure().shape).has_inner_parts());
    let on_inner_parts = selection.has_picked() && selection.picked().all(|(id, _)| has_inner_parts(id));
    let Some(at) = selection.centre(scene).filter(|&at| !on_inner_parts && camera.project(at).is_some())
    else {
        return Vec::new();
    };
    // It is the first point that lands on the grid, not the middle.
    let first = selection.points(scene)[0];
    let sight = facing(camera, at);
    let axes = (0..3).filter(|&axis| sight.cross(DVec3::AXES[axis]).length() > 2.0 * EDGE_ON);
    let arrows = axes.map(|axis| (Grip::Axis(axis), Guide::Line(Rail::through(first, DVec3::AXES[axis]))));
    let square = (sight.y.abs() > EDGE_ON).then(|| (Grip::Level, Guide::level(first)));
    arrows.chain(square).map(|(grip, guide)| Handle { grip, at, guide }).collect()
}
