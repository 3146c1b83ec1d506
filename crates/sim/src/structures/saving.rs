//! Reading structures from a world file's records, and writing what has changed.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use adit_mesher::structure::StructureId;
use adit_world::{Record, RecordChanges, World};

use super::cables;
use super::ledger::{Entry, StructurePatch};
use super::record::{self, CHAIN, STRUCTURE};
use super::set::Structures;
use crate::Error;

impl Structures {
    /// Takes the records that are its own, and carves. Those that it cannot use go to `faults`, and stay
    /// in the file as they are.
    pub fn load(
        records: &[Record],
        world: &mut World,
        ecs: &mut hecs::World,
        faults: &mut Vec<Error>,
    ) -> Self {
        let mut structures = Self::default();
        let of_kind = |kind| records.iter().filter(move |record| record.kind == kind);
        let chains: BTreeMap<_, _> = of_kind(CHAIN).map(|record| (&record.id, record)).collect();
        let mut patch = StructurePatch(Vec::new());
        for record in of_kind(STRUCTURE) {
            let Some(structure) = record::read_structure(record) else {
                faults.push(Error::unreadable(record));
                continue;
            };
            // A cable whose joints are lost is simply hung again.
            let saved =
                || record::read_chain(chains.get(&record.id)?, structure.shape.as_cable()?).map(Arc::new);
            let chain =
                saved().or_else(|| cables::chain_for(&structure, None, world, &structures.scene).ok()?);
            let entry = Entry { structure: Arc::new(structure), chain, carver: structures.new_carvers(1) };
            patch.0.push((entry.structure.id.clone(), Some(entry)));
        }
        let revisions = loop {
            match structures.build(&patch) {
                Ok(revisions) => break revisions,
                Err(error) => {
                    patch.0.retain(|(id, _)| *id != error.id);
                    faults.push(Error::Storage(format!("the saved {error}; it is left out")));
                }
            }
        };
        structures.adopt(patch, &revisions, world, ecs);
        structures.blocks_changed(&[], world, ecs);
        structures.ledger.unsaved_structures.clear();
        structures.ledger.unsaved_chains.clear();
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
