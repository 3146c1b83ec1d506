//! Moves every body by one tick. Bodies meet voxels and structures, and never each other.
//!
//! A body ends as the block of a cell, so it goes from cell to cell and is not swept against blocks' boxes: that
//! takes one lookup for each cell that it enters.

use std::sync::Mutex;
use std::thread;

use adit_mesher::structure::{Kind, KindMask, Scene};
use adit_world::glam::{DVec3, IVec3};
use adit_world::{CellBox, Chunk, ChunkPos, World};
use hecs::Entity;

use super::{Bodies, Body, Motion};
use crate::systems::dynamics::cells::Cells;
use crate::systems::dynamics::walls::Walls;
use crate::{Collider, TICK_SECONDS, Transform};

/// In m/s². Twice the real value, because blocks of a metre look slow at 9.8.
pub(super) const GRAVITY: f64 = 20.0;

/// The share of its sideways speed that a body keeps each tick.
const GLIDE: f64 = 0.985;

/// The share of its speed with which a body comes off a wall.
const BOUNCE: f64 = 0.3;

/// The box with which debris meets structures.
const DEBRIS: Collider = Collider::new(DVec3::splat(0.6));

/// Bodies that a thread takes at a time. One batch is not worth a second thread.
const BATCH: usize = 8192;

/// A body that has met the ground in `cell`, or is buried there. Lower ones sort first.
#[derive(Clone, Copy, Debug)]
pub(in crate::systems::dynamics) struct Contact {
    pub(super) cell: IVec3,
    pub(super) serial: u64,
    pub(super) entity: Entity,
}

type Flier<'a> = (Entity, &'a Body, &'a mut Transform, &'a mut Motion);

/// All that can stop a body, beside blocks.
struct Obstacles<'a> {
    world: &'a World,
    structures: &'a Scene,
    walls: Walls,
}

#[derive(Default)]
struct Outcome {
    contacts: Vec<Contact>,
    /// Bodies that need a chunk which is not loaded.
    stalled: Vec<Entity>,
    moved: bool,
}

/// Gives the bodies that should land, in no particular order.
pub(in crate::systems::dynamics) fn fly(
    entities: &mut hecs::World,
    bodies: &mut Bodies,
    cells: &mut Cells,
    structures: &Scene,
) -> Vec<Contact> {
    let mut outcome = fly_in_loaded_chunks(entities, cells.world(), structures);
    let stalled = std::mem::take(&mut outcome.stalled);
    if !stalled.is_empty() {
        // `cells` is busy loading chunks, and walls are the same in a snapshot.
        let snapshot = cells.world().clone();
        let mut obstacles = Obstacles { world: &snapshot, structures, walls: Walls::default() };
        for entity in stalled {
            if let Ok(flier) = entities.query_one_mut::<Flier>(entity) {
                outcome.advance(flier, &mut obstacles, |cell| cells.is_solid(cell));
            }
        }
    }
    bodies.have_changed |= outcome.moved;
    outcome.contacts
}

/// Runs on threads of its own, since rayon's may be busy with chunks for longer than a tick lasts.
fn fly_in_loaded_chunks(entities: &mut hecs::World, world: &World, structures: &Scene) -> Outcome {
    let batch_count = super::count(entities).div_ceil(BATCH);
    let batches = Mutex::new(entities.query_mut::<Flier>().into_iter_batched(BATCH as u32));
    let next_batch = || batches.lock().ok()?.next();
    let work = || {
        let mut outcome = Outcome::default();
        let mut ground = Ground { world, last: None };
        let mut obstacles = Obstacles { world, structures, walls: Walls::default() };
        for flier in std::iter::from_fn(next_batch).flatten() {
            outcome.advance(flier, &mut obstacles, |cell| ground.is_solid(cell));
        }
        outcome
    };
    if batch_count <= 1 {
        return work();
    }
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let helpers: Vec<_> = (1..batch_count.min(rayon::current_num_threads()))
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut outcome = work();
        for helper in helpers {
            let part = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            outcome.contacts.extend(part.contacts);
            outcome.stalled.extend(part.stalled);
            outcome.moved |= part.moved;
        }
        outcome
    })
}

impl Outcome {
    #[inline]
    fn advance(
        &mut self,
        (entity, body, transform, motion): Flier<'_>,
        obstacles: &mut Obstacles<'_>,
        is_solid: impl FnMut(IVec3) -> Option<bool>,
    ) {
        transform.previous = transform.position;
        let Some((position, velocity, contact)) =
            step(transform.position, motion.velocity, obstacles, is_solid)
        else {
            return self.stalled.push(entity);
        };
        transform.position = position;
        motion.velocity = velocity;
        self.moved = true;
        self.contacts.extend(contact.map(|cell| Contact { cell, serial: body.serial, entity }));
    }
}

/// The position and velocity a tick later, and the cell in which it ends if it does. `None` if a cell is unknown.
#[inline]
fn step(
    mut position: DVec3,
    mut velocity: DVec3,
    Obstacles { world, structures, walls }: &mut Obstacles<'_>,
    mut is_solid: impl FnMut(IVec3) -> Option<bool>,
) -> Option<(DVec3, DVec3, Option<IVec3>)> {
    let mut cell = IVec3::from(position.to_array().map(floor));
    if is_solid(cell)? {
        return Some((position, DVec3::ZERO, Some(cell)));
    }
    velocity *= DVec3::new(GLIDE, 1.0, GLIDE);
    velocity.y = (velocity.y - GRAVITY * TICK_SECONDS).max(-Motion::MAX_SPEED);
    // One axis at a time, so that nothing slips between diagonal blocks.
    for axis in [0, 2, 1] {
        if axis == 1 && velocity.y < 0.0 {
            position.y += velocity.y * TICK_SECONDS;
            for y in (floor(position.y - 0.5)..cell.y).rev() {
                if is_solid(cell.with_y(y))? || walls.hold(world, structures, cell.with_y(y + 1)) {
                    return Some((
                        position.with_y(f64::from(y) + 1.5),
                        DVec3::ZERO,
                        Some(cell.with_y(y + 1)),
                    ));
                }
            }
        } else if velocity[axis] != 0.0 {
            let (coordinate, mut ahead) = (position[axis] + velocity[axis] * TICK_SECONDS, cell);
            ahead[axis] = floor(coordinate);
            let travel = DVec3::AXES[axis] * (coordinate - position[axis]);
            if (ahead != cell && (is_solid(ahead)? || walls.stop(world, cell, ahead - cell)))
                || (axis != 1 && meets_structure(structures, position, travel))
            {
                velocity[axis] *= -BOUNCE;
            } else {
                (position[axis], cell) = (coordinate, ahead);
            }
        }
    }
    Some((position, velocity, None))
}

/// Whether a structure is in the way of debris that moves sideways. A laneway's lining has rock behind it.
#[inline]
pub(super) fn meets_structure(structures: &Scene, centre: DVec3, travel: DVec3) -> bool {
    let kinds = KindMask::ALL.without(Kind::Laneway);
    !structures.is_empty() && structures.sweep(DEBRIS.at(centre), travel, kinds).is_some()
}

/// `f64::floor` is a library call where SSE4.1 cannot be assumed, and would be much of a body's cost.
#[inline]
fn floor(coordinate: f64) -> i32 {
    let truncated = coordinate as i32;
    truncated - i32::from(coordinate < f64::from(truncated))
}

/// Reads loaded chunks, and keeps the last at hand: bodies launched together fly together.
struct Ground<'w> {
    world: &'w World,
    last: Option<(ChunkPos, &'w Chunk)>,
}

impl Ground<'_> {
    #[inline]
    fn is_solid(&mut self, cell: IVec3) -> Option<bool> {
        let pos = ChunkPos::containing(cell);
        let chunk = match self.last {
            Some((last, chunk)) if last == pos => chunk,
            _ if !CellBox::WORLD.contains(cell) => return Some(true),
            _ => self.last.insert((pos, self.world.loaded(pos)?)).1,
        };
        Some(self.world.registry().block(chunk.get(cell)).is_solid())
    }
}
