//! The steps that can be undone and redone, bounded by memory.

use std::sync::Arc;

use adit_mesher::structure::{Duct, DuctPath, Pipe, Rail, Shape, Structure};
use adit_world::{Patch, Redefinition};
use imbl::Vector;

use crate::ledger::Row;
use crate::systems::air::gas::Emission;
use crate::systems::dynamics::{Dynamics, SideEffects};

/// The most memory that history holds. The newest step is kept whatever its size.
const BUDGET_BYTES: usize = 256 << 20;

/// What takes one command back.
#[derive(Clone, Debug)]
pub(crate) struct UndoEntry {
    pub inverse: Inverse,
    pub effects: SideEffects,
    pub fumes: Option<Emission>,
}

#[derive(Clone, Debug)]
pub(crate) enum Inverse {
    Blocks(Patch),
    Rows(Vec<Row>),
    Definitions(Redefinition),
}

impl UndoEntry {
    /// Whether its command found nothing to change.
    pub fn is_empty(&self) -> bool {
        match &self.inverse {
            Inverse::Blocks(patch) => patch.chunks().len() == 0,
            Inverse::Rows(rows) => rows.is_empty() && self.fumes.is_none(),
            Inverse::Definitions(earlier) => earlier.is_empty(),
        }
    }
}

/// About what history keeps alive by holding a row.
fn heap_bytes(row: &Row) -> usize {
    let own = size_of::<Row>() + row.value.as_ref().map_or(0, |value| value.size());
    let Some(structure) = row.get::<Arc<Structure>>() else { return own };
    let lists = match &structure.shape {
        Shape::Duct(Duct { path, .. }) | Shape::Pipe(Pipe { path, .. }) | Shape::Rail(Rail { path, .. }) => {
            match path {
                DuctPath::Nodes(nodes) => size_of_val(&nodes[..]),
                _ => size_of_val(path.route()),
            }
        }
        Shape::Laneway(laneway) => size_of_val(&laneway.nodes[..]),
        Shape::Wall(wall) => size_of_val(&wall.openings[..]),
        // A joint has a position, a velocity, a support and a tension.
        Shape::Cable(cable) => cable.links as usize * 11 * size_of::<f64>(),
        _ => 0,
    };
    own + size_of::<Structure>() + structure.name.len() + lists
}

/// The entries that one undo or redo reverts, last first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub entries: Vector<Arc<UndoEntry>>,
    bytes: usize,
}

impl Step {
    pub fn push(&mut self, entry: UndoEntry) {
        // The entry, its `Arc` and its share of the step.
        const OVERHEAD: usize = size_of::<UndoEntry>() + size_of::<Step>() + 32;
        self.bytes += OVERHEAD
            + entry.effects.heap_bytes()
            + match &entry.inverse {
                Inverse::Blocks(patch) => patch.heap_bytes(),
                Inverse::Rows(rows) => rows.iter().map(heap_bytes).sum(),
                Inverse::Definitions(earlier) => earlier.heap_bytes(),
            };
        self.entries.push_back(Arc::new(entry));
    }

    /// Whether undoing the last entry takes back `entry` too, as with the frames of a drag.
    fn covers(&self, entry: &UndoEntry, dynamics: &Dynamics) -> bool {
        let Some(last) = self.entries.back() else { return false };
        let (Inverse::Rows(first), Inverse::Rows(later)) = (&last.inverse, &entry.inverse) else {
            return false;
        };
        first.iter().map(|row| (row.kind, &row.id)).eq(later.iter().map(|row| (row.kind, &row.id)))
            && entry.fumes.is_none()
            && entry.effects.lifted_nothing()
            && !dynamics.has_moved_since(&last.effects)
    }

    pub fn has_rows(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.inverse, Inverse::Rows(_)))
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
}

impl Default for History {
    fn default() -> Self {
        let (done, undone) = Default::default();
        Self { done, undone, open: None, bytes: 0, budget: BUDGET_BYTES }
    }
}

impl History {
    pub fn record(&mut self, entry: UndoEntry, dynamics: &Dynamics) {
        let is_alone = self.open();
        let step = self.open.get_or_insert_default();
        if !step.covers(&entry, dynamics) {
            step.push(entry);
        }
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

    pub fn peek_open(&self) -> Option<&Step> {
        self.open.as_ref()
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

    /// Drops a step if history is over its budget with `other_bytes` that are kept for it elsewhere.
    pub fn drop_oldest_if_full(&mut self, other_bytes: usize) -> bool {
        let oldest = if self.done.len() > 1 { &mut self.done } else { &mut self.undone };
        let is_full = self.bytes + other_bytes > self.budget && oldest.len() > 1;
        let dropped = is_full.then(|| oldest.pop_front()).flatten();
        dropped.map(|step| self.bytes -= step.bytes).is_some()
    }

    /// The first command that can still be undone.
    pub fn oldest(&self) -> Option<&UndoEntry> {
        self.done.front()?.entries.front().map(Arc::as_ref)
    }

    fn push(&mut self, direction: Direction, step: Step) {
        self.bytes += step.bytes;
        self.side(direction).push_back(step);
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
    use adit_world::{CellBox, Region, Terrain, World, blocks};
    use glam::ivec3;

    use super::*;
    use crate::systems::State;

    #[test]
    fn the_oldest_steps_go_when_the_budget_is_spent() {
        let (mut history, world) = (History::default(), World::new(Terrain::empty()));
        let State { dynamics, .. } = State::load(world.clone(), Vec::new(), &mut Vec::new());
        for length in 1..=10 {
            let row = CellBox::new(ivec3(1, length, 0), ivec3(length, length, 0));
            let fill = |world: &mut World| world.fill(&Region::cuboid(row)?, blocks::STONE);
            let (patch, effects) = dynamics.draft(&world, &hecs::World::new()).edit(fill).unwrap();
            history.record(UndoEntry { inverse: Inverse::Blocks(patch), effects, fumes: None }, &dynamics);
        }
        let mut kept_with = |other_bytes| {
            history.budget = history.done.iter().rev().take(3).map(|step| step.bytes).sum();
            while history.drop_oldest_if_full(other_bytes) {}
            let Inverse::Blocks(oldest) = &history.oldest().unwrap().inverse else { unreachable!() };
            (history.done.len(), oldest.changed())
        };
        assert_eq!([0, 1, usize::MAX / 2].map(&mut kept_with), [(3, 8), (2, 9), (1, 10)]);
    }
}
