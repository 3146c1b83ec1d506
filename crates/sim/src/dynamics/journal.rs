//! Which edit set each body moving, and every cell that bodies have left or filled since.
//!
//! Edits are undone last first, so it is safe to blame a later edit than the true one, and never an
//! earlier one: the blamed edit is then undone first, and puts the block back where the true one
//! expects it. When in doubt the latest edit is blamed.

use adit_world::blocks::{AIR, water_level};
use adit_world::glam::IVec3;
use adit_world::{BlockId, CellBox, ChunkPos};
use imbl::{OrdMap, Vector};

/// How many edits to one chunk are told apart between two ticks.
const MAX_SUSPECTS: usize = 64;

/// Numbers edits as they are made. The default is older than all, and cannot be undone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cause(u64);

/// A block that left its cell, or came to rest in one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub cell: IVec3,
    /// What taking it back puts in the cell.
    pub before: BlockId,
    pub landed: Option<BlockId>,
    pub cause: Cause,
}

impl Move {
    pub fn leaving(cell: IVec3, block: BlockId, cause: Cause) -> Self {
        Self { cell, before: block, landed: None, cause }
    }

    /// Poured water that the block `replaced` has gone elsewhere, and is not to be put back.
    pub fn landing(cell: IVec3, replaced: BlockId, block: BlockId, cause: Cause) -> Self {
        Self {
            cell,
            before: if water_level(replaced) > 0 { AIR } else { replaced },
            landed: Some(block),
            cause,
        }
    }
}

/// Where an edit stands in the journal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    pub cause: Cause,
    pub moves_before: usize,
}

/// Cloning is O(1).
#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    latest: Cause,
    moves: Vector<Move>,
    moves_dropped: usize,
    /// The cells woken by each edit since the last tick.
    suspects: OrdMap<ChunkPos, Vec<(CellBox, Cause)>>,
}

impl Journal {
    pub fn begin_edit(&mut self) -> Mark {
        self.latest.0 += 1;
        Mark { cause: self.latest, moves_before: self.moves_dropped + self.moves.len() }
    }

    pub fn latest(&self) -> Cause {
        self.latest
    }

    /// Notes that the latest edit woke these cells of a chunk.
    pub fn suspect(&mut self, pos: ChunkPos, woken: CellBox) {
        let suspects = self.suspects.entry(pos).or_default();
        if suspects.len() == MAX_SUSPECTS {
            let (oldest, _) = suspects.remove(0);
            suspects[0].0 = suspects[0].0.union(oldest);
        }
        suspects.push((woken, self.latest));
    }

    /// The last edit to wake `cell`, if it was made since the last tick.
    pub fn blame(&self, cell: IVec3) -> Option<Cause> {
        let suspects = self.suspects.get(&ChunkPos::containing(cell))?;
        suspects.iter().rev().find(|(cells, _)| cells.contains(cell)).map(|(_, cause)| *cause)
    }

    pub fn clear_suspects(&mut self) {
        if !self.suspects.is_empty() {
            self.suspects.clear();
        }
    }

    pub fn record(&mut self, entry: Move) {
        if self.latest != Cause::default() {
            self.moves.push_back(entry);
        }
    }

    /// Removes the moves made since an edit, whatever caused them.
    pub fn take_since(&mut self, edit: Mark) -> Vector<Move> {
        self.moves.split_off(self.index_of(edit))
    }

    /// Drops what only earlier edits needed.
    pub fn forget_before(&mut self, edit: Mark) {
        let unneeded = self.index_of(edit);
        self.moves = self.moves.split_off(unneeded);
        self.moves_dropped += unneeded;
    }

    pub fn heap_bytes(&self) -> usize {
        self.moves.len() * size_of::<Move>()
    }

    fn index_of(&self, edit: Mark) -> usize {
        edit.moves_before.saturating_sub(self.moves_dropped).min(self.moves.len())
    }
}
