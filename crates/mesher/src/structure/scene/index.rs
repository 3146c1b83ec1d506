//! Where the structures of a scene are, and which cells its laneways clear.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use adit_world::{Carver, CellBox, CellMask, ChunkPos};
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::structure::bounds::Bounds;
use crate::structure::laneway::{End, Piece, Tunnel, carved_joints_at};
use crate::structure::query::SharedTree;

/// It holds no linings, so a lining that is still to be built can hold a clone of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// The reach of every structure, by slot.
    pub tree: SharedTree,
    /// The laneways among them, hidden ones too.
    tunnels: imbl::OrdMap<u32, Arc<Tunnel>>,
    /// Those that have been looked for among these laneways, by the bits of a point where ends lie.
    joints: Arc<Mutex<FxHashMap<[u64; 3], Joints>>>,
}

type Joints = Arc<[Arc<Piece>]>;

impl Index {
    pub fn tunnels(&self) -> &imbl::OrdMap<u32, Arc<Tunnel>> {
        &self.tunnels
    }

    pub fn set_tunnel(&mut self, slot: u32, tunnel: Option<&Arc<Tunnel>>) {
        match tunnel {
            Some(tunnel) => self.tunnels.insert(slot, tunnel.clone()),
            None if self.tunnels.contains_key(&slot) => self.tunnels.remove(&slot),
            None => return,
        };
        self.joints = Arc::default();
    }

    pub fn tunnels_near(&self, bounds: Bounds) -> impl Iterator<Item = &Tunnel> {
        let slots = self.tree.matching(move |other| other.overlaps(bounds));
        slots.filter_map(|slot| Some(&**self.tunnels.get(&slot)?))
    }

    /// The joints that clear rock, of the ends that meet at these points. Each comes once.
    pub fn joints_at(&self, points: impl IntoIterator<Item = DVec3>) -> Vec<Arc<Piece>> {
        let mut points: Vec<_> = points.into_iter().map(|point| point.to_array().map(f64::to_bits)).collect();
        points.sort_unstable();
        points.dedup();
        let (mut joints, mut seen) = (Vec::new(), FxHashSet::default());
        for point in points {
            joints.extend(
                self.joints_of(point).iter().filter(|joint| seen.insert(Arc::as_ptr(joint))).cloned(),
            );
        }
        joints
    }

    fn joints_of(&self, point: [u64; 3]) -> Joints {
        let find =
            || carved_joints_at(point.map(f64::from_bits).into(), |bounds| self.ends_near(bounds)).collect();
        self.joints.lock().unwrap_or_else(PoisonError::into_inner).entry(point).or_insert_with(find).clone()
    }

    /// Visits at least the pieces and joints that clear rock in `bounds`.
    fn for_each_piece(&self, bounds: Bounds, mut visit: impl FnMut(&Piece)) {
        let mut ends = Vec::new();
        for tunnel in self.tunnels_near(bounds) {
            for (_, piece) in tunnel.carved().near(bounds) {
                visit(piece);
                ends.extend(End::all_in(tunnel, piece).map(|end| end.at()));
            }
        }
        self.joints_at(ends).iter().for_each(|joint| visit(joint));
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
        let mut cleared = None;
        self.for_each_piece(Bounds::from(pos.cells()), |piece| {
            piece.carve(pos, cleared.get_or_insert_with(CellMask::new))
        });
        cleared.filter(|cells| cells.count() > 0).map(Arc::new)
    }

    fn chunks_within(&self, cells: CellBox) -> BTreeSet<ChunkPos> {
        // A chunk that `cells` only touches may be carved anywhere in it.
        let corners = [cells.min(), cells.max()].map(|cell| Bounds::from(ChunkPos::containing(cell).cells()));
        let mut chunks = BTreeSet::new();
        self.for_each_piece(corners[0].union(corners[1]), |piece| chunks.extend(piece.chunks_within(cells)));
        chunks
    }
}
