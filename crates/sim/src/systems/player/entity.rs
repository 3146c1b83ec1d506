//! The player's entity, and the system that moves it.

use adit_world::World;

use super::collision::Obstacles;
use super::movement::move_players;
use super::record::{KIND, VERSION};
use super::{Player, Steering};
use crate::Error;
use crate::ledger::{ComponentKind, Ledger};
use crate::systems::state::State;

/// The id of the player's entity, which no command can name.
const ID: &str = "";

pub(in crate::systems) fn register(ledger: &mut Ledger, world: &World, faults: &mut Vec<Error>) {
    let mut player = Player::new(world.terrain().spawn());
    for record in ledger.claim(KIND) {
        match Player::from_record(&record) {
            Some(saved) => player = saved,
            None => faults.push(Error::unreadable(&record)),
        }
    }
    let kind = ComponentKind::<Player> {
        name: KIND.to_owned(),
        encode: Box::new(|player| Ok((VERSION, player.to_bytes()))),
        is_same: |a, b| a == b || a.to_bytes() == b.to_bytes(),
        parser: None,
    };
    ledger.register(kind, [(ID.into(), player)]);
}

pub(crate) fn get(state: &State) -> Player {
    let mirror = &state.ledger.mirror;
    let player = mirror.get(ID).and_then(|entity| Some(*mirror.entities.get::<&Player>(entity).ok()?));
    player.unwrap_or_else(|| last_collected(&state.ledger))
}

/// If a user's code has despawned the player, this brings it back.
pub(crate) fn get_mut(state: &mut State) -> (&mut Player, &mut Steering) {
    let ledger = &mut state.ledger;
    let is_whole = |entity: &hecs::Entity| ledger.mirror.entities.satisfies::<(&Player, &Steering)>(*entity);
    let entity = ledger.mirror.get(ID).filter(is_whole).unwrap_or_else(|| {
        let entity = ledger.remirror::<Player>(ID);
        ledger.mirror.entities.insert_one(entity, Steering::default()).expect("it was just mirrored");
        entity
    });
    ledger
        .mirror
        .entities
        .query_one_mut::<(&mut Player, &mut Steering)>(entity)
        .expect("it has both components")
}

/// Has the player collected with the other components. A walk alone is not worth a commit every tick.
pub(crate) fn touch(state: &mut State) {
    get_mut(state);
    state.ledger.touch::<Player>();
}

pub(in crate::systems) fn run(state: &mut State) {
    load_surroundings(state);
    let is_live = state.is_live();
    let obstacles = Obstacles { world: &state.world, structures: &state.scene };
    move_players(&mut state.ledger.mirror.entities, obstacles, is_live);
}

pub(crate) fn is_supported(state: &mut State) -> bool {
    load_surroundings(state);
    get(state).is_supported(Obstacles { world: &state.world, structures: &state.scene })
}

fn last_collected(ledger: &Ledger) -> Player {
    *ledger.rows().get(ID).expect("the player is brought back before it is collected")
}

fn load_surroundings(state: &mut State) {
    if !state.is_live() {
        for pos in get(state).surroundings().chunks() {
            // A damaged chunk stays unloaded, and so stops the player like a wall.
            let _ = state.world.load(pos);
        }
    }
}
