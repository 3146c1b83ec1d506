//! The player's entity, and the system that moves it.

use adit_mesher::structure::Scene;
use adit_world::World;

use super::collision::Obstacles;
use super::movement::move_players;
use super::record::{KIND, VERSION};
use super::{Player, Steering};
use crate::Error;
use crate::ledger::{ComponentKind, Ledger};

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

pub(crate) fn get(ledger: &Ledger) -> Player {
    let mirror = &ledger.mirror;
    let player = mirror.get(ID).and_then(|entity| Some(*mirror.entities.get::<&Player>(entity).ok()?));
    player.unwrap_or_else(|| last_collected(ledger))
}

/// If a user's code has despawned the player, this brings it back.
pub(crate) fn get_mut(ledger: &mut Ledger) -> (&mut Player, &mut Steering) {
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
pub(crate) fn touch(ledger: &mut Ledger) {
    get_mut(ledger);
    ledger.touch::<Player>();
}

pub(in crate::systems) fn run(ledger: &mut Ledger, world: &mut World, structures: &Scene, is_live: bool) {
    load_surroundings(ledger, world, is_live);
    move_players(&mut ledger.mirror.entities, Obstacles { world, structures }, is_live);
}

pub(crate) fn is_supported(ledger: &Ledger, world: &mut World, structures: &Scene, is_live: bool) -> bool {
    load_surroundings(ledger, world, is_live);
    get(ledger).is_supported(Obstacles { world, structures })
}

fn last_collected(ledger: &Ledger) -> Player {
    *ledger.rows().get(ID).expect("the player is brought back before it is collected")
}

fn load_surroundings(ledger: &Ledger, world: &mut World, is_live: bool) {
    if !is_live {
        for pos in get(ledger).surroundings().chunks() {
            // A damaged chunk stays unloaded, and so stops the player like a wall.
            let _ = world.load(pos);
        }
    }
}
