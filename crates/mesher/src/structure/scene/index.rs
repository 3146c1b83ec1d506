//! Where the structures of a scene are, and which cells its laneways clear.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use adit_world::{Carver, CellBox, CellMask, ChunkPos};
use glam::DVec3;

use crate::structure::bounds::Bounds;
use crate::structure::laneway::{End, Piece, Tunnel, carved_joints_at};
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

    /// The joints that clear rock, of the ends that meet at these points. Each comes once.
    pub fn joints_at(&self, points: impl IntoIterator<Item = DVec3>) -> Vec<Arc<Piece>> {
        let points: BTreeSet<_> =
            points.into_iter().map(|point| point.to_array().map(f64::to_bits)).collect();
        let mut joints = BTreeMap::new();
        for point in points {
            let found = carved_joints_at(point.map(f64::from_bits).into(), |bounds| self.ends_near(bounds));
            joints.extend(found.map(|joint| (Arc::as_ptr(&joint), joint)));
        }
        joints.into_values().collect()
    }

    /// At least the joints that clear rock in `bounds`.
    fn joints_near(&self, bounds: Bounds) -> Vec<Arc<Piece>> {
        self.joints_at(self.ends_near(bounds).iter().map(End::at))
    }

    /// At least the ends whose joints may reach into `bounds`.
    fn ends_near(&self, bounds: Bounds) -> Vec<End<'_>> {
        let ends_of = |tunnel| {
            Tunnel::carved(tunnel).near(bounds).flat_map(move |(_, piece)| End::all_in(tunnel, piece))
        };
        self.tunnels_near(bounds).flat_map(ends_of).collect()
    }
}

impl Carver for Index {
    fn carved_cells(&self, pos: ChunkPos) -> Option<Arc<CellMask>> {
        let bounds = Bounds::from(pos.cells());
        let pieces = self.tunnels_near(bounds).flat_map(|tunnel| tunnel.carved().near(bounds));
        let joints = self.joints_near(bounds);
        let pieces = pieces.map(|(_, piece)| piece).chain(joints.iter().map(Arc::as_ref));
        pieces.filter_map(|piece| piece.carved_cells(pos)).reduce(|mut union, cells| {
            Arc::make_mut(&mut union).union_with(&cells);
            union
        })
    }

    fn chunks_within(&self, cells: CellBox) -> BTreeSet<ChunkPos> {
        // A chunk that `cells` only touches may be carved anywhere in it.
        let corners = [cells.min(), cells.max()].map(|cell| Bounds::from(ChunkPos::containing(cell).cells()));
        let bounds = corners[0].union(corners[1]);
        let pieces = self.tunnels_near(bounds).flat_map(|tunnel| tunnel.carved().near(bounds));
        let joints = self.joints_near(bounds);
        let pieces = pieces.map(|(_, piece)| piece).chain(joints.iter().map(Arc::as_ref));
        pieces.flat_map(|piece| piece.chunks_within(cells)).collect()
    }
}
