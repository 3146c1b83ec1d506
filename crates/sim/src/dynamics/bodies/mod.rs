//! Blocks in flight, as entities.

mod blast;
mod components;
mod flight;
mod landing;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use adit_world::BlockId;
use rustc_hash::FxHashMap;

pub(super) use self::blast::{MAX_BODIES, debris};
pub(super) use self::components::Crater;
pub use self::components::{Body, Motion};
pub(super) use self::flight::fly;
pub(super) use self::landing::{land, settle};
use super::journal::Cause;

/// What is known of all bodies together.
#[derive(Clone, Debug, Default)]
pub(super) struct Bodies {
    pub next_serial: u64,
    /// No body with a lower serial has changed since the last save.
    pub unsaved_from: Option<u64>,
    /// The pages of bodies that have a record.
    pub saved_pages: BTreeSet<u64>,
    /// How many cells of each crater's box, from the bottom, are known to be no use to its debris.
    craters_filled: FxHashMap<[u64; 4], u64>,
    /// All bodies, if they were asked for since one last changed.
    snapshot: OnceLock<Arc<[Parts]>>,
}

/// All the components of one body.
pub(super) type Parts = (Body, Motion, Option<Crater>);

/// A body that is about to be spawned.
pub(super) struct Launch {
    pub block: BlockId,
    pub motion: Motion,
    pub crater: Option<Crater>,
    pub cause: Cause,
}

impl Bodies {
    pub fn launch(&mut self, entities: &mut hecs::World, Launch { block, motion, crater, cause }: Launch) {
        let serial = self.next_serial;
        self.next_serial += 1;
        self.note_change(serial);
        spawn(entities, (Body { block, is_debris: crater.is_some(), serial, cause }, motion, crater));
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

    /// Costs nothing unless a body has changed since the last call.
    pub fn snapshot(&self, entities: &hecs::World) -> Arc<[Parts]> {
        self.snapshot.get_or_init(|| collect(entities, 0).into()).clone()
    }

    fn note_change(&mut self, from_serial: u64) {
        self.unsaved_from = Some(self.unsaved_from.map_or(from_serial, |known| known.min(from_serial)));
        self.snapshot.take();
    }

    fn despawn(&mut self, entities: &mut hecs::World, entity: hecs::Entity) {
        if entities.despawn(entity).is_ok() {
            self.note_change(0);
        }
    }
}

pub(super) fn spawn(entities: &mut hecs::World, (body, motion, crater): Parts) {
    match crater {
        Some(crater) => entities.spawn((body, motion, crater)),
        None => entities.spawn((body, motion)),
    };
}

pub(super) fn count(entities: &hecs::World) -> usize {
    entities.query::<&Body>().iter().len()
}

/// The bodies from a serial on, in no particular order.
pub(super) fn collect(entities: &hecs::World, from_serial: u64) -> Vec<Parts> {
    let mut query = entities.query::<(&Body, &Motion, Option<&Crater>)>();
    let wanted = query.iter().filter(|(body, ..)| body.serial >= from_serial);
    wanted.map(|(body, motion, crater)| (*body, *motion, crater.copied())).collect()
}
