//! The systems of one tick, in order.

use super::State;
use crate::dynamics::Reach;
use crate::player::{Obstacles, move_players};

impl State {
    pub fn tick(&mut self) {
        let may_load = !self.is_live;
        let reach = if may_load { Reach::Everywhere } else { Reach::Loaded };
        self.dynamics.tick(&mut self.world, &mut self.entities, self.structures.scene(), reach);
        self.structures.tick(&mut self.world, &mut self.entities, may_load);
        let changes = self.world.take_changes();
        self.publish(changes);
        self.tick_player();
    }

    /// The one system that changes no block, and so goes on while a large edit is prepared.
    pub fn tick_player(&mut self) {
        self.load_around_player();
        let obstacles = Obstacles { world: &self.world, structures: self.structures.scene() };
        move_players(&mut self.entities, obstacles, self.is_live);
    }

    pub(super) fn is_player_supported(&mut self) -> bool {
        self.load_around_player();
        self.player().is_supported(Obstacles { world: &self.world, structures: self.structures.scene() })
    }

    fn load_around_player(&mut self) {
        if !self.is_live {
            for pos in self.player().surroundings().chunks() {
                // A damaged chunk stays unloaded, and so stops the player like a wall.
                let _ = self.world.load(pos);
            }
        }
    }

    /// The cells and bodies that are still moving.
    pub fn active(&self) -> u64 {
        self.dynamics.active(&self.entities) + self.structures.active(&self.entities)
    }
}
