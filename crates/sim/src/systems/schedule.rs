//! The systems of one tick, in order.

use super::state::State;
use super::surroundings::Surroundings;
use super::{referee, riding, transforms};

/// What a system may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// Only entities that no edit reads, so it goes on while a large edit is prepared.
    Player,
    Everything,
}

struct System {
    name: String,
    access: Access,
    run: Box<dyn FnMut(&mut State) + Send>,
}

/// Every system, Adit's and its user's.
pub(crate) struct Schedule(Vec<System>);

/// A user's systems run before this one, so that it hears of what they change in the same tick.
const AFTER_USERS: &str = "changes";

impl Schedule {
    pub fn new() -> Self {
        use Access::{Everything, Player};
        let systems: [(_, _, fn(&mut State)); _] = [
            ("transforms", Everything, transforms::remember_positions),
            ("gas", Everything, State::move_gas),
            ("loosening", Everything, State::loosen),
            ("bodies", Everything, State::move_bodies),
            ("works", Everything, State::run_works),
            ("water", Everything, State::move_water),
            ("cables", Everything, State::swing_cables),
            (AFTER_USERS, Everything, State::publish_tick),
            ("challenge", Everything, referee::judge),
            ("player", Player, State::move_player),
            ("riding", Player, riding::carry_rider),
        ];
        let system =
            |(name, access, run): (&str, _, _)| System { name: name.to_owned(), access, run: Box::new(run) };
        Self(systems.into_iter().map(system).collect())
    }

    /// Adds a user's system, after those added before.
    pub fn add(
        &mut self,
        name: &str,
        mut system: impl FnMut(&mut hecs::World, &mut Surroundings<'_>) + Send + 'static,
    ) {
        let run = Box::new(move |state: &mut State| Surroundings::lend(state, &mut system));
        let place = self.0.iter().rposition(|system| system.name == AFTER_USERS).expect("it is built in");
        self.0.insert(place, System { name: name.to_owned(), access: Access::Everything, run });
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|system| system.name.as_str())
    }

    /// Runs one tick of the systems that need no more than `access`.
    pub fn run(&mut self, state: &mut State, access: Access) {
        for system in &mut self.0 {
            if access == Access::Everything || system.access == access {
                (system.run)(state);
            }
        }
    }
}
