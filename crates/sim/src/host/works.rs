//! Reading what pumps, seeps and carts do.

use std::collections::BTreeMap;

use adit_world::CellBox;

use super::Sim;
use crate::systems::works::{self, Cart};
use crate::{CartStatus, EntityId, Machines, PumpStatus, SeepStatus};

impl Sim {
    /// The pumps of all pipes, in the order of their ids.
    pub fn pumps(&self) -> Vec<PumpStatus> {
        works::pumps(&self.sandbox.state.works, self.structures())
    }

    /// All seeps, in the order of their ids.
    pub fn seeps(&self) -> Vec<SeepStatus> {
        let state = &self.sandbox.state;
        works::seeps(&state.works, state.ledger.rows())
    }

    /// All carts and cages, in the order of their ids.
    pub fn carts(&self) -> Vec<CartStatus> {
        let state = &self.sandbox.state;
        works::carts(&state.works, &state.ledger.mirror.entities, &state.scene, state.world.registry())
    }

    /// All carts and seeps, for a [`Blueprint`](crate::Blueprint) that may be made on another thread.
    pub fn machines(&self) -> Machines {
        let mut machines = Machines::of(self.sandbox.state.ledger.rows());
        // A cart that rolls is ahead of its row.
        for (id, cart) in &mut self.entities().query::<(&EntityId, &Cart)>() {
            machines.carts.insert(id.clone(), cart.clone());
        }
        machines
    }

    /// The cart or cage that the player is in.
    pub fn riding(&self) -> Option<&EntityId> {
        works::ridden(&self.sandbox.state.ledger)
    }

    /// The m³ of each block, by name, that carts have tipped in these cells and not loaded from there again.
    pub fn tipped(&self, cells: CellBox) -> BTreeMap<String, u64> {
        let state = &self.sandbox.state;
        works::tipped(state.ledger.rows(), state.world.registry(), cells)
    }

    /// The joules that pumps and carts have used in this world. Undo gives none back.
    pub fn works_energy(&self) -> f64 {
        works::energy(self.sandbox.state.ledger.rows())
    }
}
