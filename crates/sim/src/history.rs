//! The steps that can be undone and redone, bounded by memory.

use std::sync::Arc;

use adit_world::Patch;
use imbl::Vector;

use crate::structures::StructurePatch;

/// The most memory that history holds. The newest step is kept whatever its size.
const BUDGET_BYTES: usize = 256 << 20;

/// Names one editing command for as long as history holds it. Later commands have higher ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EditId(pub u64);

/// What takes one command back.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub id: EditId,
    pub inverse: Inverse,
}

#[derive(Clone, Debug)]
pub(crate) enum Inverse {
    Voxels(Patch),
    Structures(StructurePatch),
}

/// The entries that one undo or redo reverts, last first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub entries: Vector<Arc<Entry>>,
    bytes: usize,
}

impl Step {
    pub fn push(&mut self, entry: Entry) {
        // The entry, its `Arc` and its share of the step.
        const OVERHEAD: usize = size_of::<Entry>() + size_of::<Step>() + 32;
        self.bytes += OVERHEAD
            + match &entry.inverse {
                Inverse::Voxels(patch) => patch.heap_bytes(),
                Inverse::Structures(patch) => patch.heap_bytes(),
            };
        self.entries.push_back(Arc::new(entry));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

/// Cloning is O(1), so that a failed commit can go back to an earlier history.
#[derive(Clone, Debug)]
pub(crate) struct History {
    done: Vector<Step>,
    undone: Vector<Step>,
    /// Collects commands until it is closed.
    open: Option<Step>,
    bytes: usize,
    budget: usize,
    last_id: EditId,
}

impl Default for History {
    fn default() -> Self {
        let (done, undone) = Default::default();
        Self { done, undone, open: None, bytes: 0, budget: BUDGET_BYTES, last_id: EditId(0) }
    }
}

impl History {
    pub fn next_id(&mut self) -> EditId {
        self.last_id.0 += 1;
        self.last_id
    }

    pub fn record(&mut self, entry: Entry) {
        let is_alone = self.open();
        self.open.get_or_insert_default().push(entry);
        if is_alone {
            self.close();
        }
    }

    /// Starts a step of several commands. False if one is open already.
    pub fn open(&mut self) -> bool {
        let was_closed = self.open.is_none();
        self.open.get_or_insert_default();
        was_closed
    }

    pub fn close(&mut self) {
        if let Some(step) = self.take_open().filter(|step| !step.entries.is_empty()) {
            self.bytes -= std::mem::take(&mut self.undone).iter().map(|step| step.bytes).sum::<usize>();
            self.push(Direction::Undo, step);
        }
    }

    /// Ends the open step without keeping it.
    pub fn take_open(&mut self) -> Option<Step> {
        self.open.take()
    }

    /// The step that going this way would revert.
    pub fn peek(&self, direction: Direction) -> Option<&Step> {
        match direction {
            Direction::Undo => self.done.back(),
            Direction::Redo => self.undone.back(),
        }
    }

    /// Replaces the step that was [peeked](Self::peek) at and reverted by its `inverse`, on the other side.
    pub fn advance(&mut self, direction: Direction, inverse: Step) {
        self.bytes -= self.side(direction).pop_back().map_or(0, |step| step.bytes);
        self.push(if direction == Direction::Undo { Direction::Redo } else { Direction::Undo }, inverse);
    }

    fn push(&mut self, direction: Direction, step: Step) {
        self.bytes += step.bytes;
        self.side(direction).push_back(step);
        while self.bytes > self.budget {
            let oldest = if self.done.len() > 1 { &mut self.done } else { &mut self.undone };
            let Some(dropped) = (oldest.len() > 1).then(|| oldest.pop_front()).flatten() else { break };
            self.bytes -= dropped.bytes;
        }
    }

    fn side(&mut self, direction: Direction) -> &mut Vector<Step> {
        match direction {
            Direction::Undo => &mut self.done,
            Direction::Redo => &mut self.undone,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_steps_go_when_the_budget_is_spent() {
        let mut history = History::default();
        for _ in 0..10 {
            let id = history.next_id();
            history.record(Entry { id, inverse: Inverse::Voxels(Patch::default()) });
            history.budget = 3 * history.done[0].bytes;
        }
        let kept: Vec<_> = history.done.iter().map(|step| step.entries[0].id.0).collect();
        assert_eq!((kept, history.bytes), (vec![8, 9, 10], history.budget));
    }
}
