//! Where the structures of a scene are, and which cells its laneways clear.

use std::collections::BTreeSet;
use std::sync::Arc;

use adit_world::{Carver, CellBox, CellMask, ChunkPos};

use crate::structure::bounds::Bounds;
use crate::structure::laneway::Tunnel;
use crate::structure::query::SharedTree;

/// It holds no linings, so a lining that is still to be built can hold a clone of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// The reach of every structure, by slot.
    pub tree: SharedTree,
    /// The laneways among them, hidden ones too.
    pub tunnels: imbl::OrdMap<u32, Arc<Tunnel>>,
}

impl Index {
    pub fn tunnels_near(&self, bounds: Bounds) -> impl Iterator<Item = &Tunnel> {
        let slots = self.tree.matching(move |other| other.overlaps(bounds));
        slots.filter_map(|slot| Some(&**self.tunnels.get(&slot)?))
    }
}

impl Carver for Index {
    fn carved_cells(&self, pos: ChunkPos) -> Option<Arc<CellMask>> {
        let bounds = Bounds::from(pos.cells());
        let pieces = self.tunnels_near(bounds).flat_map(|tunnel| tunnel.carved().near(bounds));
        pieces.filter_map(|(_, piece)| piece.carved_cells(pos)).reduce(|mut union, cells| {
            Arc::make_mut(&mut union).union_with(&cells);
            union
        })
    }

    fn chunks_within(&self, cells: CellBox) -> BTreeSet<ChunkPos> {
        // A chunk that `cells` only touches may be carved anywhere in it.
        let corners = [cells.min(), cells.max()].map(|cell| Bounds::from(ChunkPos::containing(cell).cells()));
        let bounds = corners[0].union(corners[1]);
        let pieces = self.tunnels_near(bounds).flat_map(|tunnel| tunnel.carved().near(bounds));
        pieces.flat_map(|(_, piece)| piece.chunks_within(cells)).collect()
    }
}
