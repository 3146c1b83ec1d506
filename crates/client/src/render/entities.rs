//! Entities with a place and a shape: falling blocks, flying debris, machines and a user's own.

use adit_assets::Side;
use adit_sim::{Cuboid, Paint, Sim, Transform};
use glam::{Quat, Vec4};

use super::cube::{Cube, tumbled};
use super::frame::Frame;
use super::looks::Looks;
use super::machines;
use super::textures::PLAIN_LAYER;
use super::view::Extent;

/// Of more entities in sight, the nearest are drawn.
const MAX_ENTITIES: usize = 30_000;

/// The entities in sight, between their last two ticks.
pub(super) fn cubes(sim: &Sim, looks: &Looks, frame: &Frame) -> Vec<Cube> {
    let scenery = frame.view.scenery;
    let mut cubes = Vec::new();
    let machines = machines::boxes(sim, &frame.view);
    let machines = machines.iter().map(|(transform, cuboid)| (hecs::Entity::DANGLING, transform, cuboid));
    let mut entities = sim.entities().query::<(hecs::Entity, &Transform, &Cuboid)>();
    for (entity, transform, cuboid) in entities.iter().chain(machines) {
        let centre = frame.relative(transform.interpolated(scenery.tick_fraction));
        let (size, radius) = (cuboid.size.abs(), cuboid.size.length() / 2.0);
        let is_sound = centre.is_finite() && radius.is_finite();
        if !is_sound || !frame.lens.sees(Extent { min: centre - radius, max: centre + radius }) {
            continue;
        }
        let mut rotation = Quat::from_vec4(Vec4::from(transform.rotation).normalize_or(Vec4::W));
        if cuboid.tumbles {
            let spin = scenery.seconds * f64::from(entity.id() % 7 + 2) + f64::from(entity.id());
            rotation *= tumbled((spin % std::f64::consts::TAU) as f32);
        }
        let paint = match cuboid.paint {
            Paint::Block(block) => looks.get(block).paint(Side::Side),
            Paint::Color([r, g, b]) => [r, g, b, PLAIN_LAYER],
        };
        cubes.push(Cube::turned(centre, size, rotation, paint));
    }
    if cubes.len() > MAX_ENTITIES {
        cubes.select_nth_unstable_by_key(MAX_ENTITIES, |cube| cube.range_squared().to_bits());
        cubes.truncate(MAX_ENTITIES);
    }
    cubes
}
