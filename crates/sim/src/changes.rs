//! The one stream of changes, which all that follows the world reads at its own pace.

use std::collections::{BTreeMap, BTreeSet};

use adit_mesher::structure::StructureId;
use adit_world::{CellBox, ChunkPos};

/// What edits, ticks and streaming have changed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// Where blocks changed: one box for each chunk, loaded or not.
    pub cells: Vec<CellBox>,
    /// The chunks that streaming has brought in.
    pub loaded: Vec<ChunkPos>,
    /// The structures that were added, changed or removed.
    pub structures: Vec<StructureId>,
}

/// One reader's place in a [`ChangeStream`].
#[derive(Debug)]
pub(crate) struct Reader(usize);

/// What a reader has not yet taken is merged, so a slow one holds no more than a box for each chunk.
#[derive(Debug, Default)]
pub(crate) struct ChangeStream(Vec<Unread>);

#[derive(Debug, Default)]
struct Unread {
    cells: BTreeMap<ChunkPos, CellBox>,
    loaded: BTreeSet<ChunkPos>,
    structures: BTreeSet<StructureId>,
}

impl ChangeStream {
    /// A reader of all that is published from now on.
    pub fn subscribe(&mut self) -> Reader {
        self.0.push(Unread::default());
        Reader(self.0.len() - 1)
    }

    pub fn publish(&mut self, changes: &Changes) {
        for unread in &mut self.0 {
            for &cells in &changes.cells {
                let known = unread.cells.entry(ChunkPos::containing(cells.min())).or_insert(cells);
                *known = known.union(cells);
            }
            unread.loaded.extend(&changes.loaded);
            unread.structures.extend(changes.structures.iter().cloned());
        }
    }

    /// Whether blocks or structures have changed since the reader last took its changes.
    pub fn has_edits_for(&self, reader: &Reader) -> bool {
        let unread = &self.0[reader.0];
        !unread.cells.is_empty() || !unread.structures.is_empty()
    }

    pub fn take(&mut self, reader: &Reader) -> Changes {
        let Unread { cells, loaded, structures } = std::mem::take(&mut self.0[reader.0]);
        Changes {
            cells: cells.into_values().collect(),
            loaded: loaded.into_iter().collect(),
            structures: structures.into_iter().collect(),
        }
    }
}
