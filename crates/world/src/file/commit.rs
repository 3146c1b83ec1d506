//! What one transaction writes.

use std::collections::BTreeMap;

use rusqlite::{Connection, TransactionBehavior};

use super::fault::Fault;
use super::head::Stamps;
use super::{Record, blocks, schema, versions};
use crate::world::{Compressed, map_chunks};
use crate::{Block, BlockId, ChunkPos, Registry, Result, World};

/// Changes to the [`Record`]s of a world file, committed together with its blocks.
#[derive(Clone, Debug, Default)]
pub struct RecordChanges(BTreeMap<(String, String), Option<Record>>);

impl RecordChanges {
    /// Adds the record, or replaces the one with its kind and id.
    pub fn put(&mut self, record: Record) {
        self.0.insert((record.kind.clone(), record.id.clone()), Some(record));
    }

    /// Deletes a record, if there is one.
    pub fn delete(&mut self, kind: &str, id: &str) {
        self.0.insert((kind.to_owned(), id.to_owned()), None);
    }

    /// Adds changes that were made after these.
    pub fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// How far a file has got.
#[derive(Clone, Debug)]
pub(super) struct Saved {
    pub commits: i64,
    /// Blocks with lower ids are in the file.
    pub ids: usize,
    /// As it was when the file was opened or last written.
    pub registry: Registry,
}

pub(super) struct Commit<'a> {
    before: Saved,
    registry: &'a Registry,
    /// `None` is a chunk that is as generated again.
    chunks: Vec<(ChunkPos, Option<Compressed>)>,
    records: &'a RecordChanges,
}

impl<'a> Commit<'a> {
    pub fn new(before: Saved, world: &'a World, records: &'a RecordChanges) -> Result<Self> {
        let chunks = map_chunks(&world.unsaved_chunks().collect::<Vec<_>>(), |&pos| {
            let layers = world.layers(pos)?;
            Ok((pos, (layers != world.generated(pos)).then(|| Compressed::new(&layers))))
        })?;
        Ok(Self { before, registry: world.registry(), chunks, records })
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty() && self.records.is_empty() && self.changed_blocks().next().is_none()
    }

    pub fn after(&self) -> Saved {
        Saved {
            commits: self.before.commits + 1,
            ids: self.registry.id_count(),
            registry: self.registry.clone(),
        }
    }

    fn changed_blocks(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        self.registry.changed_since(&self.before.registry)
    }

    /// An older format is upgraded in the same transaction, so a kill leaves both or neither.
    pub fn write(&self, db: &mut Connection, stamps: Stamps) -> Result<(), Fault> {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        versions::upgrade(&transaction)?;
        schema::count_commit(&transaction, self.before.commits, stamps)?;
        let redefined = self.changed_blocks().filter(|&(id, _)| usize::from(id) < self.before.ids);
        blocks::write(&transaction, redefined.chain(self.registry.iter_from(self.before.ids)))?;
        schema::write_chunks(&transaction, &self.chunks)?;
        schema::write_records(&transaction, &self.records.0)?;
        Ok(transaction.commit()?)
    }
}
