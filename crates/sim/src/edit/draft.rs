//! Copies of all that an edit changes. An edit that fails is dropped with its draft.

use adit_mesher::structure::{Scene, StructureId};
use adit_world::{CellBox, World};

use super::history::{Direction, Inverse, Step, UndoEntry};
use crate::Result;
use crate::ledger::{Row, Rows};
use crate::systems::air::gas::{self, GasChange};
use crate::systems::dynamics::DynamicsDraft;
use crate::systems::{Joints, State, structures, works};

/// Making one is O(1), and it can be worked on by any thread.
pub(crate) struct Draft {
    /// The blocks, with what moves among them.
    pub(super) blocks: DynamicsDraft,
    pub(super) entities: EntitiesDraft,
    /// What is to be done to the gas, in order.
    pub(super) gas: Vec<GasChange>,
    /// The number for the gas of this edit.
    pub(super) next_source: u64,
}

/// The ledger's rows, and the scene that is built from them.
pub(super) struct EntitiesDraft {
    pub rows: Rows,
    pub scene: Scene,
    /// The rows that were set, in order.
    changed_rows: Vec<Row>,
    changed_structures: Vec<StructureId>,
}

impl Draft {
    pub(super) fn of(state: &State) -> Self {
        let entities = EntitiesDraft {
            rows: state.ledger.rows().clone(),
            scene: state.scene.clone(),
            changed_rows: Vec::new(),
            changed_structures: Vec::new(),
        };
        let blocks = state.dynamics.draft(&state.world, &state.ledger.mirror.entities);
        Self { blocks, entities, gas: Vec::new(), next_source: state.gas.next_source }
    }

    /// Sets rows as one command.
    pub(super) fn set_rows(&mut self, rows: Vec<Row>) -> Result<UndoEntry> {
        let scene = self.entities.scene.clone();
        let (inverse, effects) =
            self.blocks.carve(|world, disturbed| self.entities.set_rows(rows, world, disturbed))?;
        let entry = UndoEntry { inverse: Inverse::Rows(inverse), effects, fumes: None };
        self.follow_machines(&entry, &scene);
        Ok(entry)
    }

    /// Like [`set_rows`](Self::set_rows), but a cart stays where it stands if its rail still runs there.
    pub(super) fn set_rows_under_carts(&mut self, rows: Vec<Row>) -> Result<UndoEntry> {
        let before = self.entities.scene.clone();
        let mut entry = self.set_rows(rows)?;
        let EntitiesDraft { rows, scene, changed_rows, changed_structures } = &mut self.entities;
        if let Inverse::Rows(replaced) = &mut entry.inverse {
            for row in works::carts_kept_in_place(changed_structures, [&before, scene], rows) {
                replaced.push(rows.set(row.clone()));
                changed_rows.push(row);
            }
        }
        Ok(entry)
    }

    /// Makes a command the cause of what its machines move, and spills the carts that it took from `scene`.
    fn follow_machines(&mut self, command: &UndoEntry, scene: &Scene) {
        let Inverse::Rows(replaced) = &command.inverse else { return };
        for row in replaced.iter().filter(|row| works::is_machine(&self.entities.rows.now(row))) {
            self.blocks.reach_machine(&row.id, &command.effects);
        }
        for (block, cell) in works::spillage(replaced, scene) {
            self.blocks.drop_block(block, cell, &command.effects);
        }
    }

    /// Reverts the entries of `step`, last first, and gives the step that reverts that.
    pub(super) fn revert(&mut self, direction: Direction, step: &Step) -> Result<Step> {
        let mut inverses = Step::default();
        for entry in step.entries.iter().rev() {
            let scene = self.entities.scene.clone();
            if direction == Direction::Undo {
                for row in self.blocks.rewind_holdings(&entry.effects) {
                    self.entities.rows.set(row.clone());
                    self.entities.changed_rows.push(row);
                }
            }
            let restore = |world: &mut World, disturbed: &mut Vec<CellBox>| match &entry.inverse {
                Inverse::Blocks(patch) => Ok(Inverse::Blocks(world.revert(patch)?)),
                Inverse::Definitions(earlier) => Ok(Inverse::Definitions(world.restore_definitions(earlier))),
                Inverse::Rows(rows) => self
                    .entities
                    .set_rows(rows.iter().map(woken).collect(), world, disturbed)
                    .map(Inverse::Rows),
            };
            let (inverse, effects) = match direction {
                Direction::Undo => self.blocks.undo(&entry.effects, restore),
                Direction::Redo => self.blocks.redo(&entry.effects, restore),
            }?;
            let change = if direction == Direction::Undo { GasChange::Withdraw } else { GasChange::Emit };
            self.gas.extend(entry.fumes.clone().map(change));
            let inverse = UndoEntry { inverse, effects, fumes: entry.fumes.clone() };
            if direction == Direction::Redo {
                self.follow_machines(&inverse, &scene);
            }
            inverses.push(inverse);
        }
        Ok(inverses)
    }

    /// The last step of every job, so that a large one does it in the background too.
    pub(super) fn reline(&mut self) {
        let relined =
            structures::reline(&mut self.entities.scene, self.blocks.changes(), self.blocks.world());
        self.entities.changed_structures.extend(relined);
    }

    pub(super) fn adopt_into(self, state: &mut State) {
        let EntitiesDraft { scene, changed_rows, changed_structures, .. } = self.entities;
        state.adopt(self.blocks, scene, &changed_rows, changed_structures);
        for change in self.gas {
            state.gas.change(change);
            gas::touch(&mut state.gas, &mut state.ledger);
        }
    }
}

impl EntitiesDraft {
    /// Sets rows, builds the structures among them, and gives the rows that take that back.
    fn set_rows(
        &mut self,
        rows: Vec<Row>,
        world: &mut World,
        disturbed: &mut Vec<CellBox>,
    ) -> Result<Vec<Row>> {
        let revisions = structures::build(&mut self.scene, &rows, world)?;
        disturbed.extend(structures::disturbed_cells(&revisions, world));
        self.changed_structures.extend(revisions.into_iter().map(|revision| revision.id));
        let inverse = rows.iter().map(|row| self.rows.set(row.clone())).collect();
        self.changed_rows.extend(rows);
        Ok(inverse)
    }
}

/// The ground may have moved since a cable lay where its row says.
fn woken(row: &Row) -> Row {
    let Some(mut joints) = row.get::<Joints>().cloned() else { return row.clone() };
    Joints::make_mut(&mut joints).wake();
    Row::new(row.id.clone(), Some(joints))
}
