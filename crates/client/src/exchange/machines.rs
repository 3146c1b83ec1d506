//! The carts and seeps of a `.json` file.

use std::collections::{BTreeMap, BTreeSet};

use adit_mesher::structure::StructureId;
use adit_sim::command::{Add, SetCart, SetSeep};
use adit_sim::{CartStatus, Command, Drive, EntityId, Sim};
use adit_world::CellBox;
use glam::IVec3;
use serde::{Deserialize, Serialize};

/// Each by its id, with the fields of the command that makes it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CartsAndSeeps {
    pub carts: BTreeMap<EntityId, SavedCart>,
    pub seeps: BTreeMap<EntityId, SavedSeep>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCart {
    pub rail: StructureId,
    at: f64,
    drive: Drive,
    cage: bool,
    /// Whether it held rock, which no file keeps.
    #[serde(skip)]
    pub is_loaded: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSeep {
    pub at: IVec3,
    flow: f64,
    level: f64,
    volume: f64,
}

impl CartsAndSeeps {
    pub fn of(sim: &Sim) -> Self {
        let mut all = Self::default();
        for cart in sim.carts() {
            let saved = SavedCart {
                rail: cart.rail.as_str().into(),
                at: cart.at,
                drive: cart.drive,
                cage: cart.is_cage,
                is_loaded: !cart.load.is_empty(),
            };
            all.carts.insert(cart.id, saved);
        }
        for seep in sim.seeps() {
            let saved = SavedSeep { at: seep.at, flow: seep.flow, level: seep.level, volume: seep.volume };
            all.seeps.insert(seep.id, saved);
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.carts.is_empty() && self.seeps.is_empty()
    }

    /// The carts on any of `structures`, and the seeps in `cells`, or anywhere if that is `None`.
    pub fn within(&self, structures: &BTreeSet<&StructureId>, cells: Option<CellBox>) -> Self {
        let mut taken = self.clone();
        taken.carts.retain(|_, cart| structures.contains(&cart.rail));
        taken.seeps.retain(|_, seep| cells.is_none_or(|cells| cells.contains(seep.at)));
        taken
    }

    /// Makes them, once their rails stand moved `by` so much. They get new ids: under one that the world
    /// has, these commands would change the machine that is there.
    pub fn commands(&self, by: IVec3) -> Vec<Command> {
        let new_id = || EntityId::from(&Add::new_id());
        let mut commands = Vec::new();
        let (mut taken, mut crowded) = (BTreeMap::<_, Vec<f64>>::new(), Vec::new());
        for cart in self.carts.values() {
            let made = SetCart::new(new_id()).on(cart.rail.as_str()).cage(cart.cage).drive(cart.drive);
            let places = taken.entry(&cart.rail).or_default();
            // Until the next tick, a shortened rail has its carts in each other. Those take the first free places.
            if places.iter().any(|place| (place - cart.at).abs() < CartStatus::SPACING - 1e-6) {
                crowded.push(made.into());
            } else {
                places.push(cart.at);
                commands.push(made.at(cart.at).into());
            }
        }
        commands.append(&mut crowded);
        for seep in self.seeps.values() {
            let placed = SetSeep::new(new_id()).at(seep.at.saturating_add(by));
            commands
                .push(placed.level(seep.level + f64::from(by.y)).flow(seep.flow).volume(seep.volume).into());
        }
        commands
    }
}
