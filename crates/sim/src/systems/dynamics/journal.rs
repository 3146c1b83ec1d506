//! What has moved by itself, and which edit is the cause of it, so that undo can take it back.
//!
//! A *change* is a set of writes that conserves matter: a flow from one cell to another, a block
//! that starts to fall, a landing with the water that it pushes aside. Its cause is the latest edit
//! that has reached any of its cells, directly or through an earlier change. So the causes of one
//! cell's changes never decrease, and undoing the latest edit takes whole changes off the end of each
//! cell's past. That is exact, and leaves alone whatever the edit never reached.
//!
//! It is always safe to name a later edit than the true cause. Cells are therefore lumped together
//! wherever that saves memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_world::glam::IVec3;
use adit_world::{BlockId, CellBox, ChunkPos};
use imbl::shared_ptr::DefaultSharedPtr;
use imbl::{OrdMap, Vector};
use rustc_hash::FxBuildHasher;

use super::cause::Cause;
use super::holdings::Holdings;
use super::wakes::by_chunk;
use crate::EntityId;
use crate::ledger::Row;

/// How many edits of one chunk are told apart. Older ones are merged.
const MAX_REACHES: usize = 16;

const BRICK_SIDE: i32 = 4;
const BRICK_CELLS: usize = 64;

type HashMap<K, V> = imbl::GenericHashMap<K, V, FxBuildHasher, DefaultSharedPtr>;

/// A cube of [`BRICK_SIDE`] cells, by its position in such cubes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Brick([i32; 3]);

/// What the changes of one cause first found in the cells of a brick.
#[derive(Clone, Debug)]
struct Replaced {
    cause: Cause,
    /// A bit for each cell that was written.
    written: u64,
    blocks: [BlockId; BRICK_CELLS],
}

/// The cells of one chunk that some edits changed, with their neighbours.
#[derive(Clone, Copy, Debug)]
struct EditReach {
    cells: CellBox,
    first: Cause,
    last: Cause,
}

/// A block that one edit set falling, and that landed where a later one had reached. Undoing the
/// later one lifts it, so it has to land again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub cell: IVec3,
    pub block: BlockId,
    pub cause: Cause,
}

/// The changes of some edits, taken back.
#[derive(Debug, Default)]
pub(super) struct Rewound {
    /// What to write into each chunk, in this order.
    pub writes: BTreeMap<ChunkPos, Vec<(IVec3, BlockId)>>,
    pub landings: Vec<Landing>,
}

/// Cloning is O(1).
#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    latest: Cause,
    /// This edit and those before it can no longer be undone.
    forgotten: Cause,
    reaches: HashMap<ChunkPos, Arc<[EditReach]>>,
    /// For each brick, what its latest cause replaced.
    bricks: HashMap<Brick, Arc<Replaced>>,
    /// The bricks of each cause, with the entry of `bricks` whose place it took.
    superseded: OrdMap<(Cause, Brick), Option<Arc<Replaced>>>,
    /// By the cause of the change in which they landed.
    landings: OrdMap<Cause, Vector<Landing>>,
    landing_count: usize,
    pub holdings: Holdings,
}

impl Journal {
    /// Notes a new edit, and the cells that it changed.
    pub fn begin_edit(&mut self, changes: &[CellBox]) -> Cause {
        self.latest = self.latest.next();
        for (pos, cells) in changes.iter().flat_map(|cells| by_chunk(cells.grown(1))) {
            let mut reaches = self.reaches.get(&pos).map_or_else(Vec::new, |known| known.to_vec());
            match reaches.last_mut() {
                Some(own) if own.last == self.latest => own.cells = own.cells.union(cells),
                _ => reaches.push(EditReach { cells, first: self.latest, last: self.latest }),
            }
            if reaches.len() > MAX_REACHES {
                let oldest = reaches.remove(0);
                reaches[0].cells = reaches[0].cells.union(oldest.cells);
                reaches[0].first = oldest.first;
            }
            self.reaches.insert(pos, reaches.into());
        }
        self.latest
    }

    /// The later of `cause` and the last edit that has reached `cell`.
    #[inline]
    pub fn cause_at(&self, cell: IVec3, cause: Cause) -> Cause {
        if cause == self.latest {
            return cause;
        }
        let by_change = self.bricks.get(&Brick::containing(cell)).map(|replaced| replaced.cause);
        let reaches = self.reaches.get(&ChunkPos::containing(cell)).map_or(&[][..], |reaches| reaches);
        let mut later = reaches.iter().rev().take_while(|reach| reach.last > cause);
        let by_edit = later.find(|reach| reach.cells.contains(cell)).map(|reach| reach.last);
        cause.max(by_change.max(by_edit).unwrap_or_default())
    }

    /// Notes one change, given as its cells and what they held. Says what its cause is: `cause` or later.
    pub fn record(&mut self, writes: &[(IVec3, BlockId)], cause: Cause) -> Cause {
        let cause = writes.iter().fold(cause, |cause, (cell, _)| self.cause_at(*cell, cause));
        if cause > self.forgotten {
            for &(cell, before) in writes {
                self.record_write(cell, before, cause);
            }
        }
        cause
    }

    /// Like [`record`](Self::record), for a change by `machines` that also changes rows, given as they were.
    pub fn record_holdings(&mut self, writes: &[(IVec3, BlockId)], machines: &[&EntityId], before: &[Row]) {
        let ids = machines.iter().copied().chain(before.iter().map(|row| &row.id));
        let cause = ids.map(|id| self.holdings.cause_of(id)).max().unwrap_or_default();
        let cause = self.record(writes, cause);
        if cause > self.forgotten {
            for row in before {
                self.holdings.record(row, cause);
            }
        }
    }

    /// Notes that a block landed in a change of this `cause`.
    pub fn record_landing(&mut self, landing: Landing, cause: Cause) {
        if cause > landing.cause.max(self.forgotten) {
            self.landings.entry(cause).or_default().push_back(landing);
            self.landing_count += 1;
        }
    }

    /// How many bricks' worth of changes undoing back to `edit` would take back, counted up to `most`.
    pub fn bricks_since(&self, edit: Cause, most: usize) -> usize {
        self.superseded.range((edit, Brick::FIRST)..).take(most).count()
    }

    /// Removes the changes that `edit` and later ones caused, and says how to take them back.
    pub fn rewind(&mut self, edit: Cause) -> Rewound {
        let mut rewound = Rewound::default();
        while let Some(key) = self.superseded.get_max().map(|(key, _)| *key).filter(|key| key.0 >= edit) {
            let brick = key.1;
            let replaced = match self.superseded.remove(&key).flatten() {
                Some(older) if older.cause > self.forgotten => self.bricks.insert(brick, older),
                _ => self.bricks.remove(&brick),
            };
            let replaced = replaced.expect("a brick has an entry for its latest cause");
            let writes = rewound.writes.entry(ChunkPos::containing(brick.cell(0))).or_default();
            for index in (0..BRICK_CELLS).filter(|index| replaced.written >> index & 1 != 0) {
                writes.push((brick.cell(index), replaced.blocks[index]));
            }
        }
        let causes: Vec<_> = self.landings.range(edit..).map(|(cause, _)| *cause).collect();
        for cause in causes {
            let landings = self.remove_landings(cause).into_iter();
            rewound.landings.extend(landings.filter(|landing| landing.cause < edit));
        }
        rewound
    }

    /// Notes that `edit` was undone, which changed these cells.
    pub fn end_edit(&mut self, edit: Cause, changes: &[CellBox]) {
        for (pos, _) in changes.iter().flat_map(|cells| by_chunk(cells.grown(1))) {
            let Some(reaches) = self.reaches.remove(&pos) else { continue };
            let older: Arc<[_]> = reaches.iter().copied().filter(|reach| reach.first < edit).collect();
            if !older.is_empty() {
                self.reaches.insert(pos, older);
            }
        }
    }

    /// Drops what only earlier edits needed.
    pub fn forget_before(&mut self, edit: Cause) {
        self.forgotten = edit.previous();
        self.holdings.forget_before(edit);
        while let Some(key) = self.superseded.get_min().map(|(key, _)| *key).filter(|key| key.0 < edit) {
            self.superseded.remove(&key);
            if self.bricks.get(&key.1).is_some_and(|replaced| replaced.cause == key.0) {
                self.bricks.remove(&key.1);
            }
        }
        while let Some(cause) = self.landings.get_min().map(|(cause, _)| *cause).filter(|c| *c < edit) {
            self.remove_landings(cause);
        }
    }

    /// About the memory that [`forget_before`](Self::forget_before) can free.
    pub fn heap_bytes(&self) -> usize {
        // With its entries in two maps.
        const BRICK_BYTES: usize = size_of::<Replaced>() + 112;
        self.superseded.len() * BRICK_BYTES
            + self.landing_count * size_of::<Landing>()
            + self.holdings.heap_bytes()
    }

    #[inline]
    fn record_write(&mut self, cell: IVec3, before: BlockId, cause: Cause) {
        let (brick, index) = (Brick::containing(cell), Brick::index_of(cell));
        let written = self.bricks.get(&brick).filter(|known| known.cause == cause).map(|known| known.written);
        match written {
            Some(written) if written >> index & 1 != 0 => return,
            Some(_) => {}
            None => {
                let blank = Replaced { cause, written: 0, blocks: [0; BRICK_CELLS] };
                let older = self.bricks.insert(brick, Arc::new(blank));
                self.superseded.insert((cause, brick), older);
            }
        }
        let replaced = Arc::make_mut(&mut self.bricks[&brick]);
        replaced.written |= 1 << index;
        replaced.blocks[index] = before;
    }

    fn remove_landings(&mut self, cause: Cause) -> Vector<Landing> {
        let landings = self.landings.remove(&cause).unwrap_or_default();
        self.landing_count -= landings.len();
        landings
    }
}

impl Brick {
    const FIRST: Self = Self([i32::MIN; 3]);

    #[inline]
    fn containing(cell: IVec3) -> Self {
        Self((cell >> BRICK_SIDE.ilog2()).to_array())
    }

    #[inline]
    fn index_of(cell: IVec3) -> usize {
        let local = cell & (BRICK_SIDE - 1);
        (local.x + BRICK_SIDE * (local.z + BRICK_SIDE * local.y)) as usize
    }

    fn cell(self, index: usize) -> IVec3 {
        let index = index as i32;
        let local = IVec3::new(index, index / (BRICK_SIDE * BRICK_SIDE), index / BRICK_SIDE) % BRICK_SIDE;
        IVec3::from(self.0) * BRICK_SIDE + local
    }
}
