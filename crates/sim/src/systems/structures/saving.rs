//! Structures as a kind of the ledger.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use adit_mesher::structure::{Scene, Structure};
use adit_world::World;
use rayon::prelude::*;

use super::ground::WorldBacking;
use super::record::{self, STRUCTURE};
use crate::Error;
use crate::ledger::{ComponentKind, Ledger};

/// The fewest records for one thread to read.
const SHARED_RECORDS: usize = 8;

/// Reads the saved structures, and gives their scene. Those that cannot be used go to `faults`, and stay
/// in the file as they are. Laneways are carved and lined later, where and when that is needed.
pub(in crate::systems) fn register(ledger: &mut Ledger, world: &mut World, faults: &mut Vec<Error>) -> Scene {
    let records = ledger.claim(STRUCTURE);
    let read: Vec<_> = records.par_iter().with_min_len(SHARED_RECORDS).map(record::read_structure).collect();
    let mut saved = Vec::new();
    for (record, structure) in records.iter().zip(read) {
        match structure {
            Some(structure) => saved.push(Arc::new(structure)),
            None => faults.push(Error::unreadable(record)),
        }
    }
    let mut scene = loop {
        match Scene::from_saved(saved.iter().cloned()) {
            Ok(scene) => break scene,
            Err(error) => {
                saved.retain(|structure| structure.id != error.id);
                faults.push(Error::Storage(format!("the saved {error}; it is left out")));
            }
        }
    };
    if !saved.is_empty() {
        world.set_carver(scene.carver());
        scene.set_backing(WorldBacking(world.clone()));
    }
    for built in scene.iter() {
        world.set_barrier(built.id().as_str(), built.barrier(world.registry()));
        for (name, lamps) in built.lamp_barriers() {
            world.set_barrier(&name, lamps);
        }
    }
    let kind = ComponentKind::<Arc<Structure>> {
        name: STRUCTURE.to_owned(),
        encode: Box::new(|structure| Ok(record::write_structure(structure))),
        is_same: Arc::ptr_eq,
        parser: None,
    };
    ledger.register(kind, saved.into_iter().map(|structure| ((&structure.id).into(), structure)));
    scene
}

/// A hash of all their fields; 0 if there are none. It is for comparing, not for keeping.
pub(crate) fn hash(scene: &Scene) -> u64 {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let hashes =
        scene.iter().map(|built| hasher.hash_one((built.id(), record::write_structure(built.structure()))));
    hashes.fold(0, u64::wrapping_add)
}
