//! A headless simulation with a component and a system of your own: a mole that digs along
//! under a bed of sand, which falls in behind it.
//!
//! `cargo run -p adit-sim --example own_system`

use adit_sim::adit_world::{Terrain, World, blocks};
use adit_sim::command::{Fill, Set};
use adit_sim::glam::{DVec3, dvec3, ivec3};
use adit_sim::{Sim, TICK_SECONDS, hecs};

struct Mole {
    position: DVec3,
    velocity: DVec3,
}

/// A system is a plain function. It changes blocks by giving commands, so that they are saved and can be undone.
fn dig(world: &World, entities: &mut hecs::World) -> Vec<Set> {
    let cells = entities.query_mut::<&mut Mole>().into_iter().map(|mole| {
        mole.position += mole.velocity * TICK_SECONDS;
        mole.position.floor().as_ivec3()
    });
    cells.filter(|&cell| world.get(cell) == Ok(blocks::STONE)).map(|cell| Set::new(cell, "air")).collect()
}

fn main() -> adit_sim::Result<()> {
    let mut sim = Sim::new(World::new(Terrain::flat(0)));
    sim.apply(Fill::new(ivec3(0, -2, 0), ivec3(9, -1, 0), "sand"))?;
    sim.entities_mut().spawn((Mole { position: dvec3(0.5, -2.5, 0.5), velocity: dvec3(2.0, 0.0, 0.0) },));

    for tick in 1..=360 {
        let (world, entities) = sim.world_and_entities_mut();
        for command in dig(world, entities) {
            sim.apply(command)?;
        }
        sim.tick();
        if tick % 60 == 0 {
            let is_sunk = |&x: &i32| sim.world().get(ivec3(x, -1, 0)) == Ok(blocks::AIR);
            println!("after {} s, {} m of ground has sunk", tick / 60, (0..10).filter(is_sunk).count());
        }
    }
    Ok(())
}
