//! Falling blocks and flying debris, as cubes.

use adit_assets::Side;
use adit_sim::{Body, Motion};
use glam::Vec3;

use super::cubes::Cube;
use super::frame::Frame;
use super::looks::Looks;
use super::view::Extent;

/// Of more bodies in sight, the nearest are drawn.
const MAX_BODIES: usize = 30_000;

/// The bodies in sight, between their last two ticks.
pub(super) fn cubes(entities: &hecs::World, looks: &Looks, frame: &Frame) -> Vec<Cube> {
    let mut query = entities.query::<(hecs::Entity, &Body, &Motion)>();
    let cubes = query.iter().filter_map(|(entity, body, motion)| {
        let position = motion.previous().lerp(motion.position(), frame.view.scenery.tick_fraction);
        let centre = frame.relative(position);
        let spin = frame.view.scenery.seconds * f64::from(entity.id() % 7 + 2) + f64::from(entity.id());
        let (edge, tumble) =
            if body.is_debris() { (0.62, spin % std::f64::consts::TAU) } else { (0.998, 0.0) };
        let is_seen = frame.lens.sees(Extent { min: centre - Vec3::ONE, max: centre + Vec3::ONE });
        is_seen.then(|| Cube::new(centre, edge, looks.get(body.block()).paint(Side::Side), tumble as f32))
    });
    let mut cubes: Vec<_> = cubes.collect();
    if cubes.len() > MAX_BODIES {
        cubes.select_nth_unstable_by_key(MAX_BODIES, |cube| cube.range_squared().to_bits());
        cubes.truncate(MAX_BODIES);
    }
    cubes
}
