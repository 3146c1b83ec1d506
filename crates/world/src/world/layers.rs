//! What a chunk holds under and over the carving of laneways.

use crate::block_id::NO_BLOCK;
use crate::blocks::AIR;
use crate::{BlockId, CHUNK_VOLUME, CellBox, CellMask, Chunk};

/// A cell shows its overlay if that is not air; otherwise air if it is carved; otherwise its base.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layers {
    /// Generated or built, and never carved.
    pub base: Chunk,
    /// What was put into carved cells.
    pub overlay: Chunk,
}

impl Layers {
    pub fn bare(base: Chunk) -> Self {
        Self { base, overlay: Chunk::default() }
    }

    /// Whether what shows is just the base.
    pub fn is_plain(&self, carved: Option<&CellMask>) -> bool {
        carved.is_none() && self.overlay.as_uniform() == Some(AIR)
    }

    pub fn visible(&self, carved: Option<&CellMask>) -> Chunk {
        if self.is_plain(carved) {
            return self.base.clone();
        }
        let (mut cells, overlay) = (self.base.to_cells(), self.overlay.to_cells());
        for (index, (cell, &over)) in cells.iter_mut().zip(overlay.iter()).enumerate() {
            if over != AIR || is_carved(carved, index) {
                *cell = over;
            }
        }
        Chunk::from_cells(&cells)
    }

    /// The layers that show `after` where these show `before`.
    pub fn repainted(&self, carved: Option<&CellMask>, before: &Chunk, after: Chunk) -> Self {
        if self.is_plain(carved) {
            return Self::bare(after);
        }
        let (mut base, mut overlay) = (self.base.to_cells(), self.overlay.to_cells());
        let (before, after) = (before.to_cells(), after.to_cells());
        for index in (0..CHUNK_VOLUME).filter(|&index| before[index] != after[index]) {
            if is_carved(carved, index) {
                overlay[index] = after[index];
            } else {
                (base[index], overlay[index]) = (after[index], AIR);
            }
        }
        Self { base: Chunk::from_cells(&base), overlay: Chunk::from_cells(&overlay) }
    }

    /// These layers where they differ from `other`, and [`NO_BLOCK`] elsewhere. `None` if they are equal.
    pub fn difference(&self, other: &Self) -> Option<Self> {
        let layer = |own: &Chunk, other: &Chunk| match own.differing_indices(other) {
            // A single block, which is most edits, needs no unpacking.
            Some(differing) if differing.count() <= 1 => {
                let mut layer = Chunk::uniform(NO_BLOCK);
                if let Some(cell) = differing.bounds().map(CellBox::min) {
                    layer.set(cell, own.get(cell));
                }
                layer
            }
            _ => combine(own, other, |own, other| if own == other { NO_BLOCK } else { own }),
        };
        let difference =
            Self { base: layer(&self.base, &other.base), overlay: layer(&self.overlay, &other.overlay) };
        let is_blank = |layer: &Chunk| layer.as_uniform() == Some(NO_BLOCK);
        (!is_blank(&difference.base) || !is_blank(&difference.overlay)).then_some(difference)
    }

    /// These layers with a [`difference`](Self::difference) laid over them.
    pub fn patched(&self, patch: &Self) -> Self {
        let cell = |own, patch| if patch == NO_BLOCK { own } else { patch };
        Self {
            base: combine(&self.base, &patch.base, cell),
            overlay: combine(&self.overlay, &patch.overlay, cell),
        }
    }
}

fn combine(a: &Chunk, b: &Chunk, cell: impl Fn(BlockId, BlockId) -> BlockId) -> Chunk {
    if let (Some(a), Some(b)) = (a.as_uniform(), b.as_uniform()) {
        return Chunk::uniform(cell(a, b));
    }
    let mut cells = a.to_cells();
    cells.iter_mut().zip(b.to_cells().iter()).for_each(|(a, &b)| *a = cell(*a, b));
    Chunk::from_cells(&cells)
}

#[inline]
fn is_carved(carved: Option<&CellMask>, index: usize) -> bool {
    carved.is_some_and(|mask| mask.rows()[index / 32] >> (index % 32) & 1 != 0)
}
