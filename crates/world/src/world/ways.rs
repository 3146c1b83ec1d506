//! The one place that says whether the way from a cell to its neighbour is open.

use std::sync::Arc;

use glam::{IVec3, Vec3Swizzles};
use imbl::OrdMap;

use super::World;
use crate::{Barrier, CHUNK_SIZE, CellBox, ChunkPos, ClosedWays, Error, Result, Traffic};

/// The barriers of a world, in a loose grid: each lies in one square that is at least as wide as it is.
#[derive(Clone, Default)]
pub(super) struct Barriers {
    by_owner: OrdMap<Arc<str>, Placed>,
    by_square: OrdMap<(Square, u64), Placed>,
    /// Bit n is set if a square of 2^n cells a side may be in use.
    scales: u32,
    /// How many have been set.
    count: u64,
}

#[derive(Clone)]
struct Placed {
    barrier: Arc<dyn Barrier>,
    bounds: CellBox,
    /// Tells it from the others in its square.
    number: u64,
}

/// The cells whose x and z, shifted right by `scale`, are these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Square {
    scale: u32,
    x: i32,
    z: i32,
}

impl Placed {
    /// The square of its lowest corner. It may reach into the next ones, but no further.
    fn square(&self) -> Square {
        let width = self.bounds.size().xz().max_element().max(CHUNK_SIZE.into()) as u64;
        let scale = width.next_power_of_two().ilog2();
        let corner = self.bounds.min() >> scale;
        Square { scale, x: corner.x, z: corner.z }
    }
}

impl Barriers {
    /// Visits those that may close a way in the column of chunks that holds `pos`.
    fn for_each_in_column(&self, pos: ChunkPos, mut visit: impl FnMut(&Placed)) {
        if self.by_owner.is_empty() {
            return;
        }
        for scale in (0..u32::BITS).filter(|scale| self.scales >> scale & 1 != 0) {
            let own = pos.origin() >> scale;
            for x in [own.x - 1, own.x] {
                let (first, last) = (Square { scale, x, z: own.z - 1 }, Square { scale, x, z: own.z });
                for (_, placed) in self.by_square.range((first, 0)..=(last, u64::MAX)) {
                    visit(placed);
                }
            }
        }
    }
}

impl World {
    /// Sets the barrier of `owner`, any name of your choice; `None` takes it away.
    ///
    /// It changes no block, so it is not among the [`changes`](Self::changes): see
    /// [`barrier_changes`](Self::barrier_changes). Barriers are not saved: set them again after opening.
    pub fn set_barrier(&mut self, owner: &str, barrier: Option<Arc<dyn Barrier>>) {
        let Barriers { by_owner, by_square, scales, count } = &mut self.barriers;
        if let Some(old) = by_owner.get(owner) {
            by_square.remove(&(old.square(), old.number));
            by_owner.remove(owner);
        }
        if let Some(barrier) = barrier
            && let Some(bounds) = barrier.bounds().intersection(CellBox::WORLD)
        {
            let placed = Placed { barrier, bounds, number: *count };
            *count += 1;
            *scales |= 1 << placed.square().scale;
            by_square.insert((placed.square(), placed.number), placed.clone());
            by_owner.insert(owner.into(), placed);
        }
    }

    /// The bounds of the barriers that are in only one of this world and an `earlier` snapshot of it.
    /// It costs nothing if none was set since, and otherwise looks at all of them.
    pub fn barrier_changes(&self, earlier: &World) -> Vec<CellBox> {
        let (now, then) = (&self.barriers.by_owner, &earlier.barriers.by_owner);
        let mut changes = Vec::new();
        if !now.ptr_eq(then) {
            for (own, others) in [(now, then), (then, now)] {
                for (owner, placed) in own {
                    if !others.get(owner).is_some_and(|other| Arc::ptr_eq(&other.barrier, &placed.barrier)) {
                        changes.push(placed.bounds);
                    }
                }
            }
        }
        changes
    }

    /// Whether `traffic` can go between two cells that share a face: no block in either stops it or closes
    /// that face, and no barrier is in the way. For many cells, use [`closed_ways`](Self::closed_ways).
    ///
    /// # Errors
    /// [`Error::Invalid`] if they share no face, and those of [`get`](Self::get).
    pub fn is_way_open(&self, from: IVec3, to: IVec3, traffic: Traffic) -> Result<bool> {
        let blocks = [self.get(from)?, self.get(to)?];
        let (lower, upper) = (from.min(to), from.max(to));
        let Some(axis) = IVec3::AXES.iter().position(|&step| lower + step == upper) else {
            return Err(Error::Invalid(format!("the cells {from} and {to} share no face")));
        };
        if blocks.into_iter().any(|id| traffic.is_stopped_by(self.registry.block(id)))
            || self.is_closed_by_shape(lower, axis, traffic)
        {
            return Ok(false);
        }
        let [near, far] = [lower, upper].map(|cell| self.barrier_ways(ChunkPos::containing(cell), traffic));
        Ok(!near.is_filled(lower) && !near.is_face_closed(lower, axis) && !far.is_filled(upper))
    }

    /// All that blocks and barriers close to `traffic` in the chunk at `pos`. Fails as
    /// [`chunk`](Self::chunk) does.
    pub fn closed_ways(&self, pos: ChunkPos, traffic: Traffic) -> Result<ClosedWays> {
        let mut ways = self.thin_ways(pos, traffic);
        ways.fill_all(self.chunk(pos)?.mask(|id| traffic.is_stopped_by(self.registry.block(id))));
        Ok(ways)
    }

    /// The part of [`closed_ways`](Self::closed_ways) that a cell's own block does not tell: barriers, and the
    /// full faces of shapes.
    pub fn thin_ways(&self, pos: ChunkPos, traffic: Traffic) -> ClosedWays {
        let mut ways = self.barrier_ways(pos, traffic);
        self.add_shaped_faces(pos, traffic, &mut ways);
        ways
    }

    /// The barriers' part of [`closed_ways`](Self::closed_ways).
    pub fn barrier_ways(&self, pos: ChunkPos, traffic: Traffic) -> ClosedWays {
        let mut ways = ClosedWays::default();
        self.barriers.for_each_in_column(pos, |Placed { barrier, bounds, .. }| {
            let stops = match traffic {
                Traffic::Light => barrier.is_opaque(),
                Traffic::Matter => barrier.stops_matter(),
            };
            if stops && bounds.touches_chunk(pos) {
                barrier.close_ways(pos, &mut ways);
            }
        });
        ways
    }

    /// The chunks of `cells`, which lie in one column of chunks, that the bounds of a barrier touch.
    /// One may come several times.
    pub(crate) fn barrier_chunks(&self, cells: CellBox) -> Vec<ChunkPos> {
        let mut chunks = Vec::new();
        self.barriers.for_each_in_column(ChunkPos::containing(cells.min()), |placed| {
            chunks.extend(placed.bounds.intersection(cells).into_iter().flat_map(CellBox::chunks));
        });
        chunks
    }

    /// Whether any barrier is set.
    #[inline]
    pub fn has_barriers(&self) -> bool {
        !self.barriers.by_owner.is_empty()
    }
}
