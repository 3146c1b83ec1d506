//! Reading structures from a world file's records, and writing what has changed.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use adit_mesher::structure::{Scene, StructureId};
use adit_world::{Record, RecordChanges, World};

use super::cables;
use super::ground::WorldBacking;
use super::ledger::Entry;
use super::record::{self, CHAIN, STRUCTURE};
use super::set::Structures;
use crate::Error;

impl Structures {
    /// Takes the records that are its own. Those that it cannot use go to `faults`, and stay in the file
    /// as they are. Laneways are carved and lined later, where and when that is needed.
    pub fn load(
        records: &[Record],
        world: &mut World,
        ecs: &mut hecs::World,
        faults: &mut Vec<Error>,
    ) -> Self {
        let of_kind = |kind| records.iter().filter(move |record| record.kind == kind);
        let mut saved = Vec::new();
        for record in of_kind(STRUCTURE) {
            match record::read_structure(record) {
                Some(structure) => saved.push(Arc::new(structure)),
                None => faults.push(Error::unreadable(record)),
            }
        }
        let mut structures = Self::default();
        structures.scene = loop {
            match Scene::from_saved(saved.iter().cloned()) {
                Ok(scene) => break scene,
                Err(error) => {
                    saved.retain(|structure| structure.id != error.id);
                    faults.push(Error::Storage(format!("the saved {error}; it is left out")));
                }
            }
        };
        if !saved.is_empty() {
            world.set_carver(structures.scene.carver());
            structures.scene.set_backing(WorldBacking(world.clone()));
        }
        for built in structures.scene.iter() {
            world.set_barrier(built.id().as_str(), built.barrier(world.registry()));
        }

        let chains: BTreeMap<_, _> = of_kind(CHAIN).map(|record| (record.id.as_str(), record)).collect();
        for structure in saved {
            let id = structure.id.clone();
            // A cable whose joints are lost is simply hung again.
            let saved =
                || record::read_chain(chains.get(id.as_str())?, structure.shape.as_cable()?).map(Arc::new);
            let chain =
                saved().or_else(|| cables::chain_for(&structure, None, world, &structures.scene).ok()?);
            let entry = Entry { structure, chain };
            structures.entities.set(&id, Some(&entry), ecs);
            structures.changed.insert(id.clone());
            structures.ledger.entries.insert(id, entry);
        }
        let entries = structures.ledger.entries.iter();
        structures.scene.pose_cables(entries.filter_map(|(id, entry)| Some((id, &**entry.chain.as_ref()?))));
        structures
    }

    /// Adds what has changed since the last call.
    pub fn save(&mut self, records: &mut RecordChanges) {
        let entries = &self.ledger.entries;
        let mut write = |kind, id: &StructureId, record: Option<Record>| match record {
            Some(record) => records.put(record),
            None => records.delete(kind, id.as_str()),
        };
        for id in std::mem::take(&mut self.ledger.unsaved_structures) {
            write(STRUCTURE, &id, entries.get(&id).map(|entry| record::write_structure(&entry.structure)));
        }
        for id in std::mem::take(&mut self.ledger.unsaved_chains) {
            write(
                CHAIN,
                &id,
                entries.get(&id).and_then(|entry| Some(record::write_chain(&id, entry.chain.as_ref()?))),
            );
        }
    }

    /// A hash of all their fields; 0 if there are none. It is for comparing, not for keeping.
    pub fn hash(&self) -> u64 {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let records = self.ledger.entries.values().map(|entry| record::write_structure(&entry.structure));
        records.map(|record| hasher.hash_one((record.id, record.bytes))).fold(0, u64::wrapping_add)
    }
}
