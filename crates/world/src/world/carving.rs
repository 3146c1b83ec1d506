//! Carving: cells that show as air while something covers them, and lose nothing.

use std::sync::Arc;

use super::{Loaded, Stamp, World};
use crate::{CellMask, ChunkPos};

/// Everything that carves one chunk.
#[derive(Clone, Debug)]
pub(super) struct Carving {
    pub stamp: Stamp,
    parts: Vec<(u64, Arc<CellMask>)>,
    union: Arc<CellMask>,
}

impl Carving {
    #[inline]
    pub fn cells(&self) -> &CellMask {
        &self.union
    }
}

impl World {
    /// Sets which cells of one chunk are carved by `owner`, any number of your choice; `None` ends it.
    ///
    /// A carved cell shows as air, and shows its block again when nothing carves it. A block put
    /// into it meanwhile lies over both, and stays. Carving is not saved: set it again after opening.
    pub fn set_carved_cells(&mut self, owner: u64, pos: ChunkPos, cells: Option<Arc<CellMask>>) {
        let before = self.carved.get(&pos).cloned();
        let mut parts = before.as_ref().map(|carving| carving.parts.clone()).unwrap_or_default();
        parts.retain(|(other, _)| *other != owner);
        parts.extend(cells.filter(|_| pos.is_in_world()).map(|cells| (owner, cells)));
        let union = parts.iter().map(|(_, cells)| cells.clone()).reduce(|mut union, cells| {
            Arc::make_mut(&mut union).union_with(&cells);
            union
        });

        let mut flipped = CellMask::new();
        for mask in before.iter().map(Carving::cells).chain(union.as_deref()) {
            flipped.rows_mut().iter_mut().zip(mask.rows()).for_each(|(row, other)| *row ^= other);
        }
        let flipped = flipped.bounds();
        let is_carved_anew = before.is_none() != union.is_none();
        if (flipped.is_some() || is_carved_anew)
            && let Some(loaded) = self.loaded.get_mut(&pos)
        {
            *loaded = Loaded::new(loaded.layers.clone(), union.as_deref());
        }
        if let Some(cells) = flipped {
            self.note_change(pos, cells.moved(pos.origin()));
        }
        match union {
            Some(union) => self.carved.insert(pos, Carving { stamp: Stamp::new(), parts, union }),
            None => self.carved.remove(&pos),
        };
    }

    /// The carved cells of a chunk, if anything carves it.
    #[inline]
    pub fn carved_cells(&self, pos: ChunkPos) -> Option<&CellMask> {
        self.carved.get(&pos).map(Carving::cells)
    }
}
