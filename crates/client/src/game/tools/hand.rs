//! Breaking and placing single blocks, opening doors and switching fans.

use adit_sim::command::{Fill, Set, Toggle, ToggleDoor, Update};
use adit_sim::structure::{Door, FanState};
use adit_sim::{Hit, Player};
use adit_world::{Block, BlockId, RayHit, Shape, TerrainKind, blocks};
use glam::{DVec3, IVec3};

use super::aim;
use super::scene::Scene;
use super::stance::{self, Click};
use super::stroke::Beat;
use crate::input::Action;
use crate::render::Pen;

/// In metres.
pub(super) const REACH: f64 = 32.0;
/// A fan is switched from nearer, so that digging past one does not stop it.
const FAN_REACH: f64 = 8.0;
/// How far ahead a block goes in a world with no ground to put it on.
const MID_AIR: f64 = 4.0;
/// A block that is no higher than this may be laid under the feet.
const UNDERFOOT: f64 = 0.2;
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
    /// A fan, a pump or a cart was switched.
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
        let (forward, normal) = (scene.camera.forward(), hit.normal?);
        let point = scene.camera.eye + forward * hit.distance;
        let cell = (point + normal * 0.5).floor().as_ivec3();
        return put(scene, block, Click { cell, normal: aim::main_axis(normal), point, forward });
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
        let (min, max) = outline(scene, cell);
        scene.overlay.wire_box(min, max, OUTLINE);
    }
    deed
}

pub(super) fn target(scene: &Scene<'_>) -> Option<RayHit> {
    aim::block(scene.sim.world(), scene.camera, REACH, aim::is_tangible)
}

/// The door, trapdoor or gate in view. One who sneaks builds on it, as on any block.
pub(super) fn door_block(scene: &Scene<'_>) -> Option<RayHit> {
    let opens = |hit: &RayHit| scene.sim.world().registry().block(hit.block).shape().opens();
    target(scene).filter(opens).filter(|_| !scene.input.held(Action::Sink))
}

pub(super) fn swing(scene: &mut Scene<'_>, door: RayHit) -> Deed {
    let opens = !scene.sim.world().registry().block(door.block).pose().is_open;
    scene.sim.submit(Toggle::new(door.cell));
    Deed::Swung { at: door.cell.as_dvec3() + 0.5, opens }
}

/// The corners of the box round what is in `cell`.
fn outline(scene: &Scene<'_>, cell: IVec3) -> (DVec3, DVec3) {
    let boxes = scene.sim.world().form(cell).map(|form| form.outline()).unwrap_or_default();
    let all = boxes.iter().map(|it| it.corners(cell)).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    all.map_or(aim::corners(cell.into()), |[min, max]| (min - 0.004, max + 0.004))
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
    // A door goes whole.
    let cells = Toggle::new(hit.cell).cells(scene.sim.world()).ok()?;
    scene.sim.submit(Fill::new(cells.min(), cells.max(), blocks::AIR));
    if is_plant(scene, hit.cell + IVec3::Y) {
        scene.sim.submit(Set::new(hit.cell + IVec3::Y, blocks::AIR));
    }
    Some(Deed::Broke(hit.cell, hit.block))
}

fn place(scene: &mut Scene<'_>, block: &str) -> Option<Deed> {
    let hit = target(scene);
    let (cell, normal) = match hit {
        Some(hit) if is_plant(scene, hit.cell) => (hit.cell, IVec3::Y),
        Some(hit) => (hit.cell + hit.normal?, hit.normal?),
        None => (mid_air(scene)?, IVec3::Y),
    };
    let forward = scene.camera.forward();
    let point = scene.camera.eye + forward * hit.map_or(MID_AIR, |hit| hit.distance);
    put(scene, block, Click { cell, normal, point, forward })
}

fn put(scene: &mut Scene<'_>, block: &str, click: Click) -> Option<Deed> {
    if stance::would_float(scene.sim.world(), block, click) {
        scene.notices.info("A lantern stands on a block or hangs under one");
        return None;
    }
    let blocks = stance::placed(scene.sim.world(), block, click);
    if blocks.is_empty() || blocks.iter().any(|(cell, block)| is_in_the_way(scene, *cell, block)) {
        return None;
    }
    for (cell, block) in blocks {
        scene.sim.submit(Set::new(cell, block.name()));
    }
    Some(Deed::Placed)
}

/// Whether the player's body is where `block` would be.
fn is_in_the_way(scene: &Scene<'_>, cell: IVec3, block: &Block) -> bool {
    let (player, half) = (scene.sim.player(), Player::WIDTH / 2.0 - 1e-4);
    if !block.is_shaped() {
        return block.is_solid() && player.overlaps(cell);
    }
    let low = player.position() + DVec3::new(-half, UNDERFOOT, -half);
    let high = player.position() + DVec3::new(half, Player::HEIGHT, half);
    let boxes = scene.sim.world().form_of(block, cell).collision();
    boxes.iter().map(|it| it.corners(cell)).any(|[min, max]| min.cmplt(high).all() && max.cmpgt(low).all())
}
