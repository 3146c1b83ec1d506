//! The lamps of laneways, as small boxes.

use adit_assets::Side;
use adit_mesher::structure::{Bounds, Kind, Scene};
use adit_world::blocks::LAMP;

use super::cube::Cube;
use super::frame::Frame;
use super::looks::Looks;

/// In metres. Further off, a lamp is smaller than a pixel.
const RANGE: f64 = 150.0;
const EDGE: f32 = 0.3;

pub(super) fn cubes(scene: &Scene, looks: &Looks, frame: &Frame) -> Vec<Cube> {
    let (eye, paint) = (frame.view.camera.eye, looks.get(LAMP).paint(Side::Side));
    let near = scene.in_box(Bounds::around([eye]).grown(RANGE), Kind::Laneway);
    let laneways = near.into_iter().filter_map(|built| built.structure().shape.as_laneway());
    let lamps =
        laneways.flat_map(|laneway| laneway.lamp_positions()).filter(|lamp| lamp.distance(eye) < RANGE);
    lamps.map(|lamp| Cube::new(frame.relative(lamp), EDGE, paint, 0.0)).collect()
}
