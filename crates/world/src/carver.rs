//! What says which cells are carved, for a world to ask when it needs to know.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{CellBox, CellMask, ChunkPos};

/// Carving that is worked out chunk by chunk. Its answers must never change.
pub trait Carver: Send + Sync {
    /// The carved cells of one chunk; `None` if there are none.
    fn carved_cells(&self, pos: ChunkPos) -> Option<Arc<CellMask>>;

    /// Of the chunks that `cells` touches, at least those that have carved cells.
    fn chunks_within(&self, cells: CellBox) -> BTreeSet<ChunkPos>;
}
