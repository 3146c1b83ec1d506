//! Blocks in flight, as entities.

mod blast;
mod components;
mod flight;
mod landing;
mod pages;

use adit_world::BlockId;
use adit_world::glam::{DVec3, IVec3, Vec3};
use rustc_hash::FxHashMap;

pub(super) use self::blast::{MAX_BODIES, debris};
pub(super) use self::components::Crater;
pub use self::components::{Body, Motion};
pub(super) use self::flight::fly;
pub(super) use self::landing::{land, settle};
use self::pages::Page;
use super::cause::Cause;
use crate::ledger::Ledger;
use crate::{Cuboid, Paint, Transform, Transient};

/// Edges as they are drawn, in metres. A falling block is a hair smaller than the cells that it passes.
const FALLING_EDGE: f32 = 0.998;
const DEBRIS_EDGE: f32 = 0.62;

/// What is known of all bodies together.
#[derive(Clone, Debug, Default)]
pub(super) struct Bodies {
    next_serial: u64,
    /// The ledger has not yet heard of a change.
    have_changed: bool,
    /// How many cells of each crater's box, from the bottom, are known to be no use to its debris.
    craters_filled: FxHashMap<[u64; 4], u64>,
}

/// All that the components of one body follow from.
#[derive(Clone, Copy, PartialEq)]
struct BodyState {
    body: Body,
    position: DVec3,
    velocity: DVec3,
    crater: Option<Crater>,
}

/// A body that is about to leave a cell.
pub(super) struct Launch {
    pub block: BlockId,
    pub cell: IVec3,
    pub velocity: DVec3,
    pub crater: Option<Crater>,
    pub cause: Cause,
}

impl Launch {
    pub fn from_rest(block: BlockId, cell: IVec3, cause: Cause) -> Self {
        Self { block, cell, velocity: DVec3::ZERO, crater: None, cause }
    }
}

impl Bodies {
    pub fn launch(
        &mut self,
        entities: &mut hecs::World,
        Launch { block, cell, velocity, crater, cause }: Launch,
    ) {
        let body = Body { block, is_debris: crater.is_some(), serial: self.next_serial, cause };
        self.next_serial += 1;
        self.have_changed = true;
        spawn(entities, BodyState { body, position: cell.as_dvec3() + 0.5, velocity, crater });
    }

    /// Despawns the bodies that pass `test`.
    pub fn remove(&mut self, entities: &mut hecs::World, test: impl Fn(&Body) -> bool) {
        let all = entities.query_mut::<(hecs::Entity, &Body)>().into_iter();
        let doomed: Vec<_> = all.filter(|(_, body)| test(body)).map(|(entity, _)| entity).collect();
        for entity in doomed {
            self.despawn(entities, entity);
        }
        self.craters_filled.clear();
    }

    /// Has the ledger collect the bodies, if one has changed since the last call.
    pub fn tell(&mut self, ledger: &mut Ledger) {
        if std::mem::take(&mut self.have_changed) {
            ledger.touch::<Page>();
        }
    }

    fn despawn(&mut self, entities: &mut hecs::World, entity: hecs::Entity) {
        self.have_changed |= entities.despawn(entity).is_ok();
    }
}

fn spawn(entities: &mut hecs::World, BodyState { body, position, velocity, crater }: BodyState) {
    let (transform, motion) = (Transform::at(position), Motion { velocity });
    let cube = |edge| Cuboid::new(Vec3::splat(edge), Paint::Block(body.block));
    match crater {
        Some(crater) => {
            let cuboid = Cuboid { tumbles: true, ..cube(DEBRIS_EDGE) };
            entities.spawn((body, transform, motion, cuboid, Transient, crater))
        }
        None => entities.spawn((body, transform, motion, cube(FALLING_EDGE), Transient)),
    };
}

pub(super) fn count(entities: &hecs::World) -> usize {
    entities.query::<&Body>().iter().len()
}
