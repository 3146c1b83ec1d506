//! What commands set moving, and taking that back.

use adit_world::blocks::AIR;
use adit_world::glam::{DVec3, IVec3};
use adit_world::{BlockId, CellBox, Chunk, ChunkPos, Patch, World, cell_index};
use rustc_hash::FxHashMap;

use super::bodies::{self, Crater, Launch};
use super::cause::Cause;
use super::cells::{Cells, Reach};
use super::journal::{Journal, Landing};
use super::scan::{can_move, may_stir};
use super::wakes::{Wakes, by_chunk};
use super::{uncover, water};
use crate::EntityId;
use crate::ledger::Row;

/// Commands, undo and redo made to snapshots, on any thread. Drop it if one of them fails, or have
/// the dynamics adopt it before their next tick.
pub(crate) struct DynamicsDraft {
    pub(super) world: World,
    /// A box for each chunk that each command changed.
    pub(super) changes: Vec<CellBox>,
    /// Where structures have changed that may have held water or loose rock.
    pub(super) disturbed: Vec<CellBox>,
    pub(super) wakes: Wakes,
    pub(super) journal: Journal,
    pub(super) in_flight: usize,
    /// The bodies of this edit, and of later ones, are to be despawned.
    pub(super) recalled: Option<Cause>,
    pub(super) launches: Vec<Launch>,
}

/// What undo and redo need to know of one command, beside what it changed itself.
#[derive(Clone, Debug)]
pub(crate) struct SideEffects {
    pub(super) cause: Cause,
    kind: EditKind,
}

#[derive(Clone, Debug)]
enum EditKind {
    Blocks {
        /// The eighths of poured water that it added.
        water: i64,
        crater: Option<Crater>,
    },
    Carving {
        /// Puts back the water and loose rock that lay where the ground came back.
        lifted: Patch,
    },
}

impl SideEffects {
    /// Whether it left all water and loose rock where they were.
    pub fn lifted_nothing(&self) -> bool {
        matches!(&self.kind, EditKind::Carving { lifted } if lifted.chunks().len() == 0)
    }

    pub fn heap_bytes(&self) -> usize {
        match &self.kind {
            EditKind::Blocks { .. } => 0,
            EditKind::Carving { lifted } => lifted.heap_bytes(),
        }
    }
}

impl DynamicsDraft {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn changes(&self) -> &[CellBox] {
        &self.changes
    }

    /// Runs a command that changes blocks.
    pub fn edit<T, E>(
        &mut self,
        edit: impl FnOnce(&mut World) -> Result<T, E>,
    ) -> Result<(T, SideEffects), E> {
        let before = self.world.clone();
        let result = edit(&mut self.world)?;
        let changes = self.world.changes();
        let water = water::added(&before, &self.world, &changes);
        let cause = self.journal.begin_edit(&changes);
        self.wake_changes();
        Ok((result, SideEffects { cause, kind: EditKind::Blocks { water, crater: None } }))
    }

    /// Runs a command that may change what is carved. Water and loose rock make way for ground that comes back.
    /// It adds to the list the cells that it disturbs without changing them, as `revert` does in undo and redo.
    pub fn carve<T, E: From<adit_world::Error>>(
        &mut self,
        carve: impl FnOnce(&mut World, &mut Vec<CellBox>) -> Result<T, E>,
    ) -> Result<(T, SideEffects), E> {
        let before = self.world.clone();
        let (result, reached) = self.run(carve)?;
        let cause = self.journal.begin_edit(&reached);
        let lifted = self.make_way(&before, cause)?;
        self.wake_changes();
        Ok((result, SideEffects { cause, kind: EditKind::Carving { lifted } }))
    }

    /// Turns the solid cells of a sphere into debris.
    pub fn blast(&mut self, centre: DVec3, radius: f64) -> adit_world::Result<(Patch, SideEffects)> {
        let crater = Crater { centre, radius };
        let (sphere, before) = (crater.region()?, self.world.clone());
        let is_solid = |id| before.registry().block(id).is_solid();
        let (patch, SideEffects { cause, .. }) =
            self.edit(|world| world.fill_where(&sphere, AIR, is_solid))?;
        self.throw_debris(&before, crater, cause)?;
        Ok((patch, SideEffects { cause, kind: EditKind::Blocks { water: 0, crater: Some(crater) } }))
    }

    /// Makes a command the cause of what a machine moves from now on.
    pub fn reach_machine(&mut self, id: &EntityId, command: &SideEffects) {
        self.journal.holdings.reach(id, command.cause);
    }

    /// Has a command let a loose block fall from a cell.
    pub fn drop_block(&mut self, block: BlockId, cell: IVec3, command: &SideEffects) {
        self.launches.push(Launch::from_rest(block, cell, command.cause));
    }

    /// The rows to set, in this order, before the [`undo`](Self::undo) of the latest command.
    pub fn rewind_holdings(&mut self, command: &SideEffects) -> Vec<Row> {
        self.journal.holdings.rewind(command.cause)
    }

    /// Undoes the latest command: takes back all that it set moving, then has `revert` undo the rest.
    pub fn undo<T, E: From<adit_world::Error>>(
        &mut self,
        command: &SideEffects,
        revert: impl FnOnce(&mut World, &mut Vec<CellBox>) -> Result<T, E>,
    ) -> Result<(T, SideEffects), E> {
        let cause = command.cause;
        let rewound = self.journal.rewind(cause);
        let chunks: Vec<_> = rewound.writes.keys().copied().collect();
        for chunks in chunks.chunks(CellBox::MAX_EDIT_CHUNKS as usize) {
            self.world.repaint(chunks, |pos, chunk| {
                let mut blocks = chunk.to_cells();
                for &(cell, block) in &rewound.writes[&pos] {
                    blocks[cell_index(cell)] = block;
                }
                Some(Chunk::from_cells(&blocks))
            })?;
        }
        let kind = match &command.kind {
            EditKind::Carving { lifted } => {
                self.world.revert(lifted)?;
                EditKind::Carving { lifted: Patch::default() }
            }
            blocks @ EditKind::Blocks { .. } => blocks.clone(),
        };
        let before = self.world.clone();
        let (reverted, reached) = self.run(revert)?;
        self.journal.end_edit(cause, &reached);
        if matches!(kind, EditKind::Carving { .. }) {
            // What a user's system has put into the laneway was not rewound.
            self.make_way(&before, Cause::default())?;
        }
        self.recalled = Some(self.recalled.map_or(cause, |recalled| recalled.min(cause)));
        self.launches.retain(|launch| launch.cause < cause);
        for landing in rewound.landings {
            self.land_again(landing);
        }
        self.wake_changes();
        Ok((reverted, SideEffects { cause, kind }))
    }

    /// Does the latest undone command again, by `revert`. A blast throws its debris anew.
    pub fn redo<T, E: From<adit_world::Error>>(
        &mut self,
        command: &SideEffects,
        revert: impl FnOnce(&mut World, &mut Vec<CellBox>) -> Result<T, E>,
    ) -> Result<(T, SideEffects), E> {
        let EditKind::Blocks { water, crater } = command.kind else { return self.carve(revert) };
        let before = self.world.clone();
        let (reverted, reached) = self.run(revert)?;
        let cause = self.journal.begin_edit(&reached);
        if let Some(crater) = crater {
            self.throw_debris(&before, crater, cause)?;
        }
        let mut cells = Cells::new(&mut self.world, &mut self.journal, Reach::Everywhere);
        water::balance(&before, water, &mut cells, &mut self.wakes);
        cells.record(cause);
        self.wake_changes();
        Ok((reverted, SideEffects { cause, kind: command.kind.clone() }))
    }

    /// Runs a change, wakes what it disturbs, and gives all the cells that it has changed or disturbed.
    fn run<T, E>(
        &mut self,
        change: impl FnOnce(&mut World, &mut Vec<CellBox>) -> Result<T, E>,
    ) -> Result<(T, Vec<CellBox>), E> {
        let mut reached = Vec::new();
        let result = change(&mut self.world, &mut reached)?;
        for (pos, woken) in reached.iter().flat_map(|cells| by_chunk(cells.grown(1))) {
            if self.world.loaded(pos).is_none_or(|chunk| may_stir(&self.world, chunk, woken)) {
                self.wakes.wake(woken);
            }
        }
        self.disturbed.extend(&reached);
        reached.extend(self.world.changes());
        Ok((result, reached))
    }

    /// Moves water and loose rock off the ground that has come back since `before`, and gives the patch
    /// that puts them there again.
    fn make_way(&mut self, before: &World, cause: Cause) -> adit_world::Result<Patch> {
        let changes = self.world.changes();
        let (lifted, blocks) = self.world.uncover(&changes, |id| can_move(before.registry().block(id)))?;
        if !blocks.is_empty() {
            let elsewhere = uncover::newly_carved(before, &self.world, &changes);
            let mut cells = Cells::new(&mut self.world, &mut self.journal, Reach::Everywhere);
            uncover::put_back(&blocks, &elsewhere, &mut cells, &mut self.wakes);
            cells.record(cause);
        }
        Ok(lifted)
    }

    fn throw_debris(&mut self, before: &World, crater: Crater, cause: Cause) -> adit_world::Result<()> {
        self.launches.extend(bodies::debris(before, &self.world, crater, cause)?);
        let bodies = (self.in_flight + self.launches.len()) as u64;
        adit_world::Error::check_limit("bodies in flight", bodies, bodies::MAX_BODIES)
    }

    /// A block whose place is now taken rises out of it.
    fn land_again(&mut self, landing: Landing) {
        let Landing { cell, block, cause } = landing;
        let mut cells = Cells::new(&mut self.world, &mut self.journal, Reach::Everywhere);
        if cells.is_solid(cell) == Some(false) {
            bodies::settle(cell, block, &mut cells, &mut self.wakes);
            cells.record_landing(landing);
        } else {
            self.launches.push(Launch::from_rest(block, cell, cause));
        }
    }

    /// Leaves out the chunks that are known to hold nothing that moves.
    pub(super) fn wake_changes(&mut self) {
        let changes = self.world.take_changes();
        let world = &self.world;
        let changed = changes.iter().map(|cells| ChunkPos::containing(cells.min()));
        // An edit of many chunks leaves them unloaded, and each is met from all its neighbours.
        let cold = changed.filter(|&pos| world.loaded(pos).is_none());
        let stirs: FxHashMap<_, _> = cold
            .map(|pos| (pos, world.chunk(pos).is_ok_and(|chunk| may_stir(world, &chunk, pos.cells()))))
            .collect();
        for (pos, woken) in changes.iter().flat_map(|cells| by_chunk(cells.grown(1))) {
            let known = stirs.get(&pos).copied().or_else(|| Some(may_stir(world, world.loaded(pos)?, woken)));
            if known != Some(false) {
                self.wakes.wake(woken);
            }
        }
        self.changes.extend(changes);
    }
}
