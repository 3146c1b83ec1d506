//! The carts and seeps that a blueprint takes.

use std::collections::{BTreeMap, BTreeSet};

use adit_mesher::structure::{Kind, Structure};
use adit_world::{CellBox, Placement};
use serde::{Deserialize, Serialize};

use super::Blueprint;
use crate::ledger::Rows;
use crate::systems::works::{Cart, Seep};
use crate::{EntityId, Result};

/// A world's carts and seeps at one moment, from [`Sim::machines`](crate::Sim::machines), for
/// [`Blueprint::with_machines`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Machines {
    pub(crate) carts: BTreeMap<EntityId, Cart>,
    pub(crate) seeps: BTreeMap<EntityId, Seep>,
}

impl Machines {
    /// Carts are where they were when the rows were last collected.
    pub(crate) fn of(rows: &Rows) -> Self {
        Self {
            carts: rows.iter::<Cart>().map(|(id, cart)| (id.clone(), cart.clone())).collect(),
            seeps: rows.iter::<Seep>().map(|(id, seep)| (id.clone(), *seep)).collect(),
        }
    }

    /// How many carts and seeps there are.
    pub fn len(&self) -> usize {
        self.carts.len() + self.seeps.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &EntityId> {
        self.carts.keys().chain(self.seeps.keys())
    }

    /// The seeps in `cells`, and the carts on the rails among `structures`.
    pub(super) fn within(&self, cells: CellBox, structures: &[Structure]) -> Self {
        let rails = structures.iter().filter(|each| each.kind() == Kind::Rail);
        let rails: BTreeSet<_> = rails.map(|rail| rail.id.as_str()).collect();
        let mut taken = self.clone();
        taken.carts.retain(|_, cart| rails.contains(cart.rail.as_str()));
        taken.seeps.retain(|_, seep| cells.contains(seep.at));
        taken
    }
}

impl Blueprint {
    /// Takes the seeps in its box and the carts on its rails too. The carts are put down empty.
    #[must_use]
    pub fn with_machines(self, machines: &Machines) -> Self {
        Self { machines: machines.within(self.cells, &self.structures), ..self }
    }

    /// Its carts and seeps.
    pub fn machines(&self) -> &Machines {
        &self.machines
    }

    /// Its machines as `placement` puts them, with the ids that they have. A cart's place follows from its rail.
    pub(crate) fn placed_machines(&self, placement: Placement) -> Result<Machines> {
        let transform = self.transform(placement)?;
        let mut machines = self.machines.clone();
        for seep in machines.seeps.values_mut() {
            *seep = seep.moved_to(transform.transform_point3(seep.at.as_dvec3() + 0.5).floor().as_ivec3());
            seep.check()?;
        }
        Ok(machines)
    }
}
