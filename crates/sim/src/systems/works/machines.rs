//! Which machines run. One with nothing to do sleeps until a chunk that it watches changes or is loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use adit_mesher::structure::{Kind, Scene, Structure, StructureId};
use adit_world::{CellBox, ChunkPos, World};
use rustc_hash::FxHashMap;

use super::cart::Cart;
use super::records::{self, Energy};
use super::seep::{self, Seep};
use super::site::{Next, Shift, Site};
use super::{line, pump, rider};
use crate::ledger::{Ledger, ONLY, Row, Rows};
use crate::systems::dynamics::{Dynamics, Reach};
use crate::{EntityId, Error};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Machine {
    Seep(EntityId),
    /// By its pipe.
    Pump(EntityId),
    /// A rail with all its carts.
    Line(EntityId),
}

/// All of it follows from the ledger.
#[derive(Debug, Default)]
pub(crate) struct Works {
    pub(super) pumps: BTreeSet<EntityId>,
    /// The carts of each rail, from its first node on. `None` after a cart was edited.
    lines: Option<BTreeMap<EntityId, Vec<hecs::Entity>>>,
    pub(super) awake: BTreeMap<Machine, Shift>,
    watchers: FxHashMap<ChunkPos, BTreeSet<Machine>>,
    tick: u64,
}

impl Works {
    /// Takes the records that are its own.
    pub fn load(ledger: &mut Ledger, scene: &Scene, faults: &mut Vec<Error>) -> Self {
        records::register(ledger, faults);
        Self::new(ledger.rows(), scene)
    }

    /// With all machines awake.
    pub fn new(rows: &Rows, scene: &Scene) -> Self {
        let mut works = Self::default();
        for built in scene.iter() {
            works.follow_structure(built.id(), scene);
        }
        for (id, _) in rows.iter::<Seep>() {
            works.wake(Machine::Seep(id.clone()));
        }
        works
    }

    /// How many machines are at work.
    pub fn active(&self) -> u64 {
        self.awake.values().filter(|shift| shift.is_working).count() as u64
    }

    /// For the rows and the structures that an edit has changed.
    pub fn follow_edit(&mut self, rows: &[Row], structures: &[StructureId], scene: &Scene) {
        for id in structures {
            self.follow_structure(id, scene);
        }
        for row in rows {
            if row.is_of::<Cart>() {
                self.lines = None;
            } else if row.is_of::<Seep>() {
                self.wake(Machine::Seep(row.id.clone()));
            }
        }
        // A door that opens changes no cell, nor does a load that undo takes back.
        if !rows.is_empty() {
            for machine in mem::take(&mut self.watchers).into_values().flatten() {
                self.wake(machine);
            }
        }
    }

    /// Wakes the machines that watch the chunks of these changes.
    pub fn wake_near(&mut self, changes: &[CellBox]) {
        self.wake_in(changes.iter().flat_map(|cells| cells.chunks()));
    }

    /// Wakes the machines that watch these chunks.
    pub fn wake_in(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) {
        if self.watchers.is_empty() {
            return;
        }
        for pos in chunks {
            for machine in self.watchers.remove(&pos).into_iter().flatten() {
                self.wake(machine);
            }
        }
    }

    fn follow_structure(&mut self, id: &StructureId, scene: &Scene) {
        let built = scene.get(id);
        if built.is_some_and(|built| pump::of(built.structure()).is_some()) {
            self.pumps.insert(id.into());
            self.wake(Machine::Pump(id.into()));
        } else {
            self.pumps.remove(id.as_str());
        }
        if built.is_some_and(|built| built.structure().kind() == Kind::Rail) {
            self.wake(Machine::Line(id.into()));
        }
    }

    fn wake(&mut self, machine: Machine) {
        self.awake.entry(machine).or_default();
    }

    fn find_lines(&mut self, entities: &hecs::World) {
        let mut carts = entities.query::<(hecs::Entity, &EntityId, &Cart)>();
        let mut carts: Vec<_> = carts.iter().collect();
        carts.sort_by(|a, b| a.2.at.total_cmp(&b.2.at).then(a.1.cmp(b.1)));
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for (entity, _, cart) in carts {
            lines.entry(cart.rail.clone()).or_default().push(entity);
        }
        for rail in lines.keys() {
            self.wake(Machine::Line(rail.clone()));
        }
        self.lines = Some(lines);
    }
}

/// Whether the row makes something that moves matter, or carries what does.
pub(crate) fn is_machine(row: &Row) -> bool {
    let structure = row.get::<Arc<Structure>>();
    row.is_of::<Cart>()
        || row.is_of::<Seep>()
        || structure.is_some_and(|structure| structure.kind() == Kind::Rail || pump::of(structure).is_some())
}

/// The system that runs the machines that are awake.
pub(in crate::systems) fn run(
    works: &mut Works,
    ledger: &mut Ledger,
    world: &mut World,
    scene: &Scene,
    dynamics: &mut Dynamics,
    reach: Reach,
) {
    dynamics.release_worked_chunks();
    let rider = rider::driver(ledger);
    if works.lines.is_none() {
        works.find_lines(&ledger.mirror.entities);
    }
    if let Some(rider) = &rider {
        works.wake(Machine::Line(rider.rail.clone()));
    }
    if works.awake.is_empty() {
        return;
    }
    works.tick += 1;
    let cells = dynamics.handling(world, reach);
    let mut site = Site { cells, ledger, scene, rider, energy: 0.0, tick: works.tick };
    let Works { awake, watchers, lines, .. } = works;
    awake.retain(|machine, shift| {
        let next = match machine {
            Machine::Seep(id) => seep::run(id, shift, &mut site),
            Machine::Pump(id) => pump::run(id, shift, &mut site),
            Machine::Line(id) => {
                let carts = lines.as_ref().and_then(|lines| lines.get(id));
                line::run(id, carts.map_or(&[], Vec::as_slice), shift, &mut site)
            }
        };
        let missed = site.cells.take_missed();
        match next {
            Next::Work => shift.is_working = true,
            Next::Wait => {}
            Next::Sleep(watched) => {
                for pos in watched.into_iter().flat_map(CellBox::chunks).chain(missed) {
                    watchers.entry(pos).or_default().insert(machine.clone());
                }
                return false;
            }
        }
        true
    });
    if site.energy > 0.0 {
        let before = site.ledger.rows().get(ONLY).map_or(0.0, |&Energy(joules)| joules);
        site.ledger.apply(&[Row::new(ONLY, Some(Energy(before + site.energy)))]);
    }
}
