//! All that commands and ticks act on, apart from files and threads.

mod edit;
mod execute;
mod schedule;
mod structure_commands;

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_world::{CellBox, ChunkPos, Model, Record, RecordChanges, World};

pub(crate) use self::edit::{Finished, Job};
pub(crate) use self::execute::Plan;
use crate::dynamics::{self, Dynamics};
use crate::history::History;
use crate::structures::{self, Structures};
use crate::{Error, Player, Steering};

const NOTE: &str = "note";

/// How many chunks a script may leave loaded. Beyond it, all are freed between commands and ticks.
const SCRIPT_CHUNKS: usize = 8192;

pub(crate) struct State {
    pub world: World,
    pub entities: hecs::World,
    pub structures: Structures,
    pub dynamics: Dynamics,
    pub history: History,
    pub clipboard: Option<Arc<Model>>,
    /// In the game, ticks wait for chunks where a script would load them.
    pub is_live: bool,
    /// Where blocks have changed since the client last asked.
    pub changed_cells: BTreeMap<ChunkPos, CellBox>,
    /// Whether blocks have changed since the last save.
    pub has_new_blocks: bool,
    player: hecs::Entity,
    saved_player: Player,
    notes: BTreeMap<String, Vec<u8>>,
    unsaved_notes: RecordChanges,
}

/// What a failed batch or commit goes back to.
pub(crate) struct Checkpoint {
    world: World,
    structures: structures::Checkpoint,
    dynamics: dynamics::Checkpoint,
    history: History,
    clipboard: Option<Arc<Model>>,
    players: [Player; 2],
    unsaved_notes: RecordChanges,
}

impl State {
    /// Records that cannot be read are left out, and reported in `faults`.
    pub fn load(mut world: World, records: &[Record], faults: &mut Vec<Error>) -> Self {
        let mut entities = hecs::World::new();
        let saved = Player::from_records(records).map_err(|fault| faults.push(fault)).ok().flatten();
        let saved_player = saved.unwrap_or_else(|| Player::new(world.terrain().spawn()));
        let player = entities.spawn((saved_player, Steering::default()));
        let dynamics = Dynamics::load(records, &mut world, &mut entities, faults);
        let structures = Structures::load(records, &mut world, &mut entities, faults);
        world.take_changes();
        let notes = records.iter().filter(|record| record.kind == NOTE);
        Self {
            world,
            entities,
            structures,
            dynamics,
            history: History::default(),
            clipboard: None,
            is_live: false,
            changed_cells: BTreeMap::new(),
            has_new_blocks: false,
            player,
            saved_player,
            notes: notes.map(|record| (record.id.clone(), record.bytes.clone())).collect(),
            unsaved_notes: RecordChanges::default(),
        }
    }

    /// The records that have changed since the last call. The player's waits unless `with_player`.
    pub fn take_unsaved_records(&mut self, with_player: bool) -> RecordChanges {
        let mut records = std::mem::take(&mut self.unsaved_notes);
        self.structures.save(&mut records);
        self.dynamics.save(&self.entities, &mut records);
        let player = self.player();
        if with_player && player.to_record() != self.saved_player.to_record() {
            records.put(player.to_record());
            self.saved_player = player;
        }
        records
    }

    pub fn player(&self) -> Player {
        self.entities.get::<&Player>(self.player).map_or(self.saved_player, |player| *player)
    }

    /// If a library user has despawned the player, this brings it back as last saved.
    pub fn with_player<T>(&mut self, change: impl FnOnce(&mut Player, &mut Steering) -> T) -> T {
        if let Ok((player, steering)) =
            self.entities.query_one_mut::<(&mut Player, &mut Steering)>(self.player)
        {
            return change(player, steering);
        }
        let (mut player, mut steering) = (self.saved_player, Steering::default());
        let result = change(&mut player, &mut steering);
        self.player = self.entities.spawn((player, steering));
        result
    }

    pub fn note(&self, key: &str) -> Option<&[u8]> {
        self.notes.get(key).map(Vec::as_slice)
    }

    pub fn set_note(&mut self, key: &str, bytes: Vec<u8>) {
        if self.note(key) != Some(&bytes) {
            self.unsaved_notes.put(Record::new(NOTE, key, 1, bytes.clone()));
            self.notes.insert(key.to_owned(), bytes);
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            world: self.world.clone(),
            structures: self.structures.checkpoint(),
            dynamics: self.dynamics.checkpoint(&self.entities),
            history: self.history.clone(),
            clipboard: self.clipboard.clone(),
            players: [self.player(), self.saved_player],
            unsaved_notes: self.unsaved_notes.clone(),
        }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        let Checkpoint { world, structures, dynamics, history, clipboard, players, unsaved_notes } =
            checkpoint;
        (self.world, self.history, self.clipboard, self.unsaved_notes) =
            (world, history, clipboard, unsaved_notes);
        let touched: Vec<_> = self.changed_cells.values().copied().collect();
        self.structures.restore(structures, &touched, &self.world, &mut self.entities);
        self.dynamics.restore(dynamics, &mut self.entities);
        self.with_player(|player, _| *player = players[0]);
        self.saved_player = players[1];
    }

    /// A game's chunks are left to streaming.
    pub fn unload_surplus(&mut self) {
        if !self.is_live && self.world.loaded_chunks().len() > SCRIPT_CHUNKS {
            for pos in self.world.loaded_chunks().collect::<Vec<_>>() {
                self.world.unload(pos);
            }
        }
    }

    /// Passes on changes of blocks to all that follows them.
    fn publish(&mut self, changes: Vec<CellBox>) {
        self.structures.blocks_changed(&changes, &self.world, &mut self.entities);
        self.tell_client(changes);
    }

    fn tell_client(&mut self, changes: Vec<CellBox>) {
        self.has_new_blocks |= !changes.is_empty();
        for cells in changes {
            let known = self.changed_cells.entry(ChunkPos::containing(cells.min())).or_insert(cells);
            *known = known.union(cells);
        }
    }
}
