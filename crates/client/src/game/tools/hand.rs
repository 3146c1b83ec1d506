//! Breaking and placing single blocks.

use adit_sim::command::Set;
use adit_world::{BlockId, Shape, TerrainKind, blocks};
use glam::IVec3;

use super::stroke::Beat;
use super::{Scene, aim};
use crate::input::Action;
use crate::render::Pen;

/// In metres.
const REACH: f64 = 32.0;
/// How far ahead a block goes in a world with no ground to put it on.
const MID_AIR: f64 = 4.0;
const OUTLINE: Pen = Pen::new([10, 10, 14, 215]);

/// What a newcomer's hints and the renderer's chips want to know of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::game) enum Deed {
    Broke(IVec3, BlockId),
    Placed,
}

pub(super) fn use_hand(scene: &mut Scene<'_>, block: &str, beat: Option<Beat>) -> Option<Deed> {
    let deed = beat.filter(|beat| beat.is_due).and_then(|beat| match beat.button {
        Action::Break => dig(scene),
        _ => place(scene, block),
    });
    if let Some(cell) = target(scene).map(|hit| hit.cell).or_else(|| mid_air(scene)) {
        let (min, max) = aim::corners(cell.into());
        scene.overlay.wire_box(min, max, OUTLINE);
    }
    deed
}

pub(super) fn target(scene: &Scene<'_>) -> Option<adit_world::RayHit> {
    aim::block(scene.sim.world(), scene.camera, REACH, aim::is_tangible)
}

fn mid_air(scene: &Scene<'_>) -> Option<IVec3> {
    (scene.sim.world().terrain().kind() == TerrainKind::Empty).then(|| aim::air(scene.camera, MID_AIR))
}

fn is_plant(scene: &Scene<'_>, cell: IVec3) -> bool {
    let world = scene.sim.world();
    world.get(cell).is_ok_and(|id| world.registry().block(id).shape() == Shape::Cross)
}

fn dig(scene: &mut Scene<'_>) -> Option<Deed> {
    let hit = target(scene)?;
    scene.sim.submit(Set::new(hit.cell, blocks::AIR));
    if is_plant(scene, hit.cell + IVec3::Y) {
        scene.sim.submit(Set::new(hit.cell + IVec3::Y, blocks::AIR));
    }
    Some(Deed::Broke(hit.cell, hit.block))
}

fn place(scene: &mut Scene<'_>, block: &str) -> Option<Deed> {
    let cell = match target(scene) {
        Some(hit) if is_plant(scene, hit.cell) => hit.cell,
        Some(hit) => hit.cell + hit.normal?,
        None => mid_air(scene)?,
    };
    if scene.is_solid(block) && scene.sim.player().overlaps(cell) {
        return None;
    }
    scene.sim.submit(Set::new(cell, block));
    Some(Deed::Placed)
}
