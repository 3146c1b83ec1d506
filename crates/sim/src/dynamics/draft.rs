//! What commands set moving, and taking that back.

use adit_world::blocks::AIR;
use adit_world::glam::DVec3;
use adit_world::{CellBox, ChunkPos, Patch, World};
use rustc_hash::FxHashMap;

use super::bodies::{self, Crater, Launch, Motion};
use super::cells::{Cells, Reach};
use super::journal::{Cause, Journal, Mark, Move};
use super::scan::may_stir;
use super::wakes::{Wakes, by_chunk};
use super::water;

/// Commands, undo and redo made to snapshots, on any thread. Drop it if one of them fails, or have
/// the dynamics adopt it before their next tick.
pub(crate) struct Draft {
    pub(super) world: World,
    /// A box for each chunk that each command changed.
    pub(super) changes: Vec<CellBox>,
    pub(super) wakes: Wakes,
    pub(super) journal: Journal,
    pub(super) in_flight: usize,
    /// The bodies of this edit, and of later ones, are to be despawned.
    pub(super) recalled: Option<Cause>,
    pub(super) launches: Vec<Launch>,
}

/// What undo and redo need to know of one command, beside the cells that it changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aftermath {
    pub(super) mark: Mark,
    /// The eighths of poured water that it added when it was last done or undone.
    water: i64,
    crater: Option<Crater>,
}

impl Aftermath {
    /// That of this command and the `next` as one, unless a block has moved between them.
    pub fn followed_by(self, next: Self) -> Option<Self> {
        (self.mark.moves_before == next.mark.moves_before)
            .then_some(Self { water: self.water + next.water, ..self })
    }
}

impl Draft {
    /// Runs a command that may change cells, by carving too.
    pub fn edit<T, E>(&mut self, edit: impl FnOnce(&mut World) -> Result<T, E>) -> Result<(T, Aftermath), E> {
        let before = self.world.clone();
        let result = edit(&mut self.world)?;
        let water = water::added(&before, &self.world, &self.world.changes());
        let mark = self.journal.begin_edit();
        self.wake_changes();
        Ok((result, Aftermath { mark, water, crater: None }))
    }

    /// Turns the solid cells of a sphere into debris.
    pub fn blast(&mut self, centre: DVec3, radius: f64) -> adit_world::Result<(Patch, Aftermath)> {
        let crater = Crater { centre, radius };
        let (sphere, before) = (crater.region()?, self.world.clone());
        let is_solid = |id| before.registry().block(id).is_solid();
        let (patch, aftermath) = self.edit(|world| world.fill_where(&sphere, AIR, is_solid))?;
        self.throw_debris(&before, crater)?;
        Ok((patch, Aftermath { crater: Some(crater), ..aftermath }))
    }

    /// Undoes the latest command: puts back what it set moving, then has `revert` restore its cells.
    pub fn undo<T, E>(
        &mut self,
        command: Aftermath,
        revert: impl FnOnce(&mut World) -> Result<T, E>,
    ) -> Result<(T, Aftermath), E> {
        let (before, cause) = (self.world.clone(), command.mark.cause);
        let moves = self.journal.take_since(command.mark);
        // What older commands have landed meanwhile is lifted too, or `revert` might bury it.
        let mut cells = Cells::new(&mut self.world, Reach::Everywhere);
        for entry in moves.iter().rev().filter(|entry| entry.cause >= cause || entry.landed.is_some()) {
            if cells.get(entry.cell).is_some() {
                cells.set(entry.cell, entry.before);
            }
        }
        let reverted = revert(&mut self.world)?;
        self.recalled = Some(self.recalled.map_or(cause, |recalled| recalled.min(cause)));
        self.launches.retain(|launch| launch.cause < cause);
        moves.into_iter().filter(|entry| entry.cause < cause).for_each(|entry| self.replay(entry));
        Ok((reverted, self.finish_inverse(command, &before)))
    }

    /// Does the latest undone command again, by `revert`. A blast throws its debris anew.
    pub fn redo<T, E: From<adit_world::Error>>(
        &mut self,
        command: Aftermath,
        revert: impl FnOnce(&mut World) -> Result<T, E>,
    ) -> Result<(T, Aftermath), E> {
        let before = self.world.clone();
        let reverted = revert(&mut self.world)?;
        let mark = self.journal.begin_edit();
        if let Some(crater) = command.crater {
            self.throw_debris(&before, crater)?;
        }
        Ok((reverted, self.finish_inverse(Aftermath { mark, ..command }, &before)))
    }

    fn throw_debris(&mut self, before: &World, crater: Crater) -> adit_world::Result<()> {
        self.launches.extend(bodies::debris(before, &self.world, crater, self.journal.latest())?);
        let bodies = (self.in_flight + self.launches.len()) as u64;
        adit_world::Error::check_limit("bodies in flight", bodies, bodies::MAX_BODIES)
    }

    /// Makes the move of an older command again. A block whose place is now taken rises out of it.
    fn replay(&mut self, entry: Move) {
        let Move { cell, landed, cause, .. } = entry;
        let mut cells = Cells::new(&mut self.world, Reach::Everywhere);
        match landed {
            None => self.journal.record(entry),
            Some(block) if cells.is_solid(cell) == Some(false) => {
                self.journal.record(Move::landing(cell, cells.set(cell, block), block, cause));
            }
            Some(block) => {
                self.launches.push(Launch {
                    block,
                    motion: Motion::from_cell(cell, DVec3::ZERO),
                    crater: None,
                    cause,
                });
            }
        }
    }

    fn finish_inverse(&mut self, command: Aftermath, before: &World) -> Aftermath {
        let water = water::balance(before, &mut self.world, -command.water, &mut self.wakes);
        self.wake_changes();
        Aftermath { water, ..command }
    }

    /// Leaves out the chunks that are known to hold nothing that moves.
    pub(super) fn wake_changes(&mut self) {
        let changes = self.world.take_changes();
        let world = &self.world;
        let changed = changes.iter().map(|cells| ChunkPos::containing(cells.min()));
        let stirs: FxHashMap<_, _> =
            changed.map(|pos| (pos, world.chunk(pos).is_ok_and(|chunk| may_stir(world, &chunk)))).collect();
        for (pos, woken) in changes.iter().flat_map(|cells| by_chunk(cells.grown(1))) {
            let known = stirs.get(&pos).copied().or_else(|| Some(may_stir(world, world.loaded(pos)?)));
            if known != Some(false) {
                self.wakes.wake(woken);
                self.journal.suspect(pos, woken);
            }
        }
        self.changes.extend(changes);
    }
}
