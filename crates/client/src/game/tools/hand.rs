//! Breaking and placing single blocks, opening doors and switching fans.

use adit_sim::Hit;
use adit_sim::command::{Set, ToggleDoor, Update};
use adit_sim::structure::{Door, FanState};
use adit_world::{BlockId, Shape, TerrainKind, blocks};
use glam::{DVec3, IVec3};

use super::stroke::Beat;
use super::{Scene, aim};
use crate::input::Action;
use crate::render::Pen;

/// In metres.
const REACH: f64 = 32.0;
/// A fan is switched from nearer, so that digging past one does not stop it.
const FAN_REACH: f64 = 8.0;
/// How far ahead a block goes in a world with no ground to put it on.
const MID_AIR: f64 = 4.0;
const OUTLINE: Pen = Pen::new([10, 10, 14, 215]);

/// What a newcomer's hints and the player's senses want to know of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::game) enum Deed {
    Broke(IVec3, BlockId),
    Placed,
    /// A door was opened or closed.
    Swung {
        at: DVec3,
        opens: bool,
    },
    /// A fan was switched.
    Switched,
    Blasted {
        centre: DVec3,
        radius: f64,
    },
}

/// The structure in the way, if there is one.
pub(super) fn structure(scene: &Scene<'_>) -> Option<Hit> {
    aim::structure(scene.sim, scene.camera, REACH, aim::is_tangible)
}

/// The command that switches the fan in view, if there is one.
pub(super) fn fan_switch(scene: &Scene<'_>) -> Option<(Update, FanState)> {
    let (eye, forward) = (scene.camera.eye, scene.camera.forward());
    let (built, distance) = scene.sim.structures().fan_along(eye, forward, FAN_REACH)?;
    if scene.sim.raycast(eye, forward, distance, aim::is_tangible).ok()?.is_some() {
        return None;
    }
    let mut structure = built.structure().clone();
    let state = structure.shape.fan_state_mut()?;
    *state = state.next();
    let state = *state;
    Some((Update::new(structure), state))
}

pub(super) fn switch_fan(scene: &mut Scene<'_>, (update, state): (Update, FanState)) {
    scene.sim.submit(update);
    scene.notices.info(match state {
        FanState::On => "The fan is on",
        FanState::Off => "The fan is off",
        FanState::Reversed => "The fan runs in reverse",
    });
}

pub(super) fn use_on_structure(scene: &mut Scene<'_>, block: &str, hit: Hit, button: Action) -> Option<Deed> {
    let id = hit.id?;
    if let Some(opening) = hit.door {
        let door = scene.sim.structures().get(&id)?.wall()?.openings.get(opening)?.door;
        scene.sim.submit(ToggleDoor::new(id, opening));
        let at = scene.camera.eye + scene.camera.forward() * hit.distance;
        return Some(Deed::Swung { at, opens: door == Some(Door::Closed) });
    } else if button == Action::Place {
        let point = scene.camera.eye + scene.camera.forward() * hit.distance + hit.normal? * 0.5;
        let cell = point.floor().as_ivec3();
        let world = scene.sim.world();
        if !world.registry().block(world.get(cell).ok()?).is_solid() {
            return put(scene, block, cell);
        }
    } else {
        let kind = scene.sim.structures().get(&id)?.structure().kind().name();
        let key = scene.input.bindings().name(Action::EditMode);
        scene.notices.info(format!("Press {key} to reshape or remove this {kind}"));
    }
    None
}

pub(super) fn use_on_blocks(scene: &mut Scene<'_>, block: &str, beat: Option<Beat>) -> Option<Deed> {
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
    put(scene, block, cell)
}

fn put(scene: &mut Scene<'_>, block: &str, cell: IVec3) -> Option<Deed> {
    if scene.is_solid(block) && scene.sim.player().overlaps(cell) {
        return None;
    }
    scene.sim.submit(Set::new(cell, block));
    Some(Deed::Placed)
}
