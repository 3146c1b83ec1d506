//! How handles look.

use std::f64::consts::TAU;

use glam::DVec3;

use super::grip::{Grip, Guide, Handle, Role};
use super::screen::{Body, scale};
use crate::render::{Camera, Depth, Overlay, Pen};

const AXIS_COLORS: [[u8; 4]; 3] = [[240, 66, 76, 255], [104, 214, 48, 255], [48, 120, 255, 255]];
const PICKED: [u8; 4] = [255, 224, 32, 255];
const HOVERED: [u8; 4] = [255, 255, 255, 255];

/// Draws handles over the scene, the far ones first.
pub(in crate::editor) fn paint(
    overlay: &mut Overlay,
    (camera, zoom): (&Camera, f64),
    handles: &[Handle],
    hovered: Option<&Grip>,
    is_picked: impl Fn(&Grip) -> bool,
) {
    let mut handles: Vec<_> = handles.iter().collect();
    let depth = |handle: &Handle| (handle.at - camera.eye).dot(camera.forward());
    handles.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    for handle in handles {
        let color = match handle.grip {
            _ if is_picked(&handle.grip) => PICKED,
            _ if hovered == Some(&handle.grip) => HOVERED,
            Grip::Axis(axis) => AXIS_COLORS[axis],
            Grip::Level => [104, 214, 48, 150],
            Grip::On(_, Role::Insert(_)) => [170, 215, 255, 220],
            Grip::On(_, Role::OpeningEdge(..) | Role::Hanger(_)) => [64, 208, 232, 255],
            Grip::On(..) => AXIS_COLORS[2],
        };
        let pen = Pen::new(color).depth(Depth::OnTop).width(3.0);
        match handle.body(camera, zoom) {
            Body::Box(bounds) => overlay.solid_box(bounds.min(), bounds.max(), pen),
            Body::Arrow(ends) => arrow(overlay, ends, pen),
        }
    }
}

/// Draws the line along which a handle is being dragged.
pub(in crate::editor) fn paint_guide(overlay: &mut Overlay, camera: &Camera, handle: &Handle) {
    let Guide::Line(rail) = handle.guide else { return };
    let color = if let Grip::Axis(axis) = handle.grip { AXIS_COLORS[axis] } else { HOVERED };
    let reach = rail.direction * scale(camera, handle.at) * 100.0;
    overlay.line(handle.at - reach, handle.at + reach, Pen::new(color).width(1.0).depth(Depth::Faded));
}

fn arrow(overlay: &mut Overlay, [tail, tip]: [DVec3; 2], pen: Pen) {
    const SIDES: u32 = 12;
    let neck = tail.lerp(tip, 0.74);
    let (u, v) = (tip - tail).normalize().any_orthonormal_pair();
    let rim = |side: u32| {
        let (sin, cos) = (TAU * f64::from(side) / f64::from(SIDES)).sin_cos();
        neck + (u * cos + v * sin) * tail.distance(tip) * 0.09
    };
    overlay.line(tail, neck, pen);
    for side in 0..SIDES {
        overlay.triangle([rim(side), rim(side + 1), tip], pen);
        overlay.triangle([rim(side + 1), rim(side), neck], pen);
    }
}
