//! Which pool each cell of moving water belongs to.

use std::cmp::Reverse;

use adit_world::glam::IVec3;
use adit_world::{CellBox, ChunkPos};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::systems::dynamics::wakes::Wakes;

/// Not used twice while any water moves, so dropping a pool need not touch its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PoolId(u32);

#[derive(Debug, Default)]
pub(super) struct Labels {
    /// Cubes of 8 cells a side. The default id stands for none.
    bricks: FxHashMap<IVec3, Box<[PoolId; 512]>>,
    /// For each label in use, the pool that its cells belong to after merging.
    owners: FxHashMap<PoolId, PoolId>,
    /// The labels that each pool has taken over.
    merged: FxHashMap<PoolId, Vec<PoolId>>,
    /// The labels of pools that were found at rest, so that their other seeds start no new survey.
    resting: FxHashSet<PoolId>,
    last: u32,
}

impl Labels {
    pub fn new_pool(&mut self) -> PoolId {
        self.last = self.last.wrapping_add(1).max(1);
        self.owners.insert(PoolId(self.last), PoolId(self.last));
        PoolId(self.last)
    }

    /// Whether nothing is known of the water in this cell.
    pub fn is_unsurveyed(&self, cell: IVec3) -> bool {
        self.get(cell).is_none_or(|label| !self.owners.contains_key(&label) && !self.resting.contains(&label))
    }

    /// Forgets that the cell was at rest, and says whose it is.
    pub fn disturb(&mut self, cell: IVec3) -> Option<PoolId> {
        let label = self.get(cell)?;
        self.resting.remove(&label);
        self.owners.get(&label).copied()
    }

    /// The labelled cells among `cells`, but for those whose label is that of the one before.
    pub fn labelled_in(&self, cells: CellBox) -> Vec<IVec3> {
        let mut labelled = Vec::new();
        for position in CellBox::new(cells.min() >> 3, cells.max() >> 3).cells() {
            let Some(brick) = self.bricks.get(&position) else { continue };
            let part = cells.intersection(CellBox::new(position << 3, (position << 3) + 7));
            let labels = part.into_iter().flat_map(CellBox::cells).map(|cell| (cell, brick[index(cell)]));
            labelled.extend(labels.filter(|(_, label)| *label != PoolId::default()));
        }
        labelled.dedup_by_key(|(_, label)| *label);
        labelled.into_iter().map(|(cell, _)| cell).collect()
    }

    /// The pool that the cell belongs to.
    pub fn owner(&self, cell: IVec3) -> Option<PoolId> {
        self.owners.get(&self.get(cell)?).copied()
    }

    /// How many cubes of 8 cells a side hold labels, of pools that are gone too.
    pub fn brick_count(&self) -> usize {
        self.bricks.len()
    }

    /// The chunk of each brick.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.bricks.keys().map(|&position| ChunkPos::containing(position << 3))
    }

    /// The largest pools, as many as have to go for the rest to reach into at most `most` bricks.
    pub fn largest_beyond(&self, most: usize) -> FxHashSet<PoolId> {
        let mut bricks_of = FxHashMap::<PoolId, Vec<usize>>::default();
        let mut pools_in = vec![0_u32; self.bricks.len()];
        for (index, brick) in self.bricks.values().enumerate() {
            for owner in owners_in(brick, &self.owners) {
                let bricks = bricks_of.entry(owner).or_default();
                if bricks.last() != Some(&index) {
                    bricks.push(index);
                    pools_in[index] += 1;
                }
            }
        }
        let mut pools: Vec<_> = bricks_of.into_iter().collect();
        pools.sort_unstable_by_key(|(id, bricks)| (Reverse(bricks.len()), id.0));
        let mut in_use = pools_in.iter().filter(|&&pools| pools > 0).count();
        let mut largest = FxHashSet::default();
        for (id, bricks) in pools {
            if in_use <= most {
                break;
            }
            largest.insert(id);
            for index in bricks {
                pools_in[index] -= 1;
                in_use -= usize::from(pools_in[index] == 0);
            }
        }
        largest
    }

    /// Frees the bricks in which no pool has a cell.
    pub fn drop_unowned(&mut self) {
        self.bricks.retain(|_, brick| owners_in(brick, &self.owners).next().is_some());
    }

    pub fn assign(&mut self, cell: IVec3, pool: PoolId, wakes: &mut Wakes) {
        *label(&mut self.bricks, cell, wakes) = pool;
    }

    /// Gives the cell to `pool` if it has no owner, and otherwise says who that is.
    pub fn claim(&mut self, cell: IVec3, pool: PoolId, wakes: &mut Wakes) -> Option<PoolId> {
        let label = label(&mut self.bricks, cell, wakes);
        let owner = if *label == pool { Some(pool) } else { self.owners.get(label).copied() };
        *label = owner.unwrap_or(pool);
        owner
    }

    pub fn merge(&mut self, from: PoolId, into: PoolId) {
        for label in self.merged.remove(&from).into_iter().flatten().chain([from]) {
            self.owners.insert(label, into);
            self.merged.entry(into).or_default().push(label);
        }
    }

    pub fn release(&mut self, pool: PoolId, is_at_rest: bool) {
        for label in self.merged.remove(&pool).into_iter().flatten().chain([pool]) {
            self.owners.remove(&label);
            self.resting.extend(is_at_rest.then_some(label));
        }
    }

    /// For when no seed is left.
    pub fn forget_resting(&mut self) {
        self.resting = FxHashSet::default();
    }

    fn get(&self, cell: IVec3) -> Option<PoolId> {
        Some(self.bricks.get(&(cell >> 3))?[index(cell)])
    }
}

/// The pools that have cells in a brick, with repeats.
fn owners_in(brick: &[PoolId; 512], owners: &FxHashMap<PoolId, PoolId>) -> impl Iterator<Item = PoolId> {
    brick.chunk_by(|a, b| a == b).filter_map(|run| owners.get(&run[0]).copied())
}

fn label<'a>(
    bricks: &'a mut FxHashMap<IVec3, Box<[PoolId; 512]>>,
    cell: IVec3,
    wakes: &mut Wakes,
) -> &'a mut PoolId {
    let brick = bricks.entry(cell >> 3).or_insert_with(|| {
        wakes.note_flow(ChunkPos::containing(cell));
        Box::new([PoolId::default(); 512])
    });
    &mut brick[index(cell)]
}

fn index(cell: IVec3) -> usize {
    let local = cell & 7;
    (local.x + 8 * (local.z + 8 * local.y)) as usize
}
