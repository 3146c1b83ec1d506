//! The journal's part for matter that is held outside the cells: in a cart, a seep or the count at a tip.
//!
//! Each is a row of the ledger. Like a cell, an id has the latest cause that has reached it, and its
//! rows are taken back together with the cells that they traded with.

use imbl::OrdMap;

use super::cause::Cause;
use crate::EntityId;
use crate::ledger::Row;

/// Cloning is O(1).
#[derive(Clone, Debug, Default)]
pub(super) struct Holdings {
    causes: OrdMap<EntityId, Cause>,
    replaced: OrdMap<(Cause, EntityId), Replaced>,
}

/// What one cause first found under an id.
#[derive(Clone, Debug)]
struct Replaced {
    cause: Cause,
    rows: Vec<Row>,
}

impl Holdings {
    pub fn cause_of(&self, id: &EntityId) -> Cause {
        self.causes.get(id).copied().unwrap_or_default()
    }

    /// Notes that `cause`, which is its latest, has reached an id.
    pub fn reach(&mut self, id: &EntityId, cause: Cause) {
        self.entry(id, cause);
    }

    /// Notes what a row was before a change of this `cause`.
    pub fn record(&mut self, before: &Row, cause: Cause) {
        let rows = &mut self.entry(&before.id, cause).rows;
        if rows.iter().all(|row| row.kind != before.kind) {
            rows.push(before.clone());
        }
    }

    /// Removes the changes of `edit` and later ones, and gives the rows to set, in this order.
    pub fn rewind(&mut self, edit: Cause) -> Vec<Row> {
        let mut rows = Vec::new();
        while let Some((key, replaced)) = self.replaced.get_max().filter(|(key, _)| key.0 >= edit).cloned() {
            self.replaced.remove(&key);
            self.causes.insert(key.1, replaced.cause);
            rows.extend(replaced.rows);
        }
        rows
    }

    pub fn forget_before(&mut self, edit: Cause) {
        while let Some(key) = self.replaced.get_min().map(|(key, _)| key.clone()).filter(|key| key.0 < edit) {
            self.replaced.remove(&key);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        // With a small row.
        const ENTRY_BYTES: usize = 256;
        self.replaced.len() * ENTRY_BYTES
    }

    fn entry(&mut self, id: &EntityId, cause: Cause) -> &mut Replaced {
        let before = self.causes.insert(id.clone(), cause).unwrap_or_default();
        self.replaced
            .entry((cause, id.clone()))
            .or_insert_with(|| Replaced { cause: before, rows: Vec::new() })
    }
}
