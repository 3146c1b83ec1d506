//! A component and a system of your own: a mole that digs along under a bed of sand, which falls in
//! behind it. It is saved with the world, and leaves the player's undo and redo alone.
//!
//! `cargo run -p adit-sim --example own_system [WORLD]`, then `adit WORLD` to see where it has got to.

use std::path::{Path, PathBuf};

use adit_sim::adit_world::{Terrain, blocks};
use adit_sim::command::{Fill, Redo, Set, Tick, Undo};
use adit_sim::glam::{DVec3, dvec3, ivec3, vec3};
use adit_sim::{Cuboid, EntityId, Paint, Sim, Surroundings, TICK_SECONDS, Transform, hecs};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Mole {
    velocity: DVec3,
    cells_dug: u32,
}

/// A system is a plain function of the entities and their surroundings.
fn dig(entities: &mut hecs::World, surroundings: &mut Surroundings<'_>) {
    for (mole, transform) in entities.query_mut::<(&mut Mole, &mut Transform)>() {
        let ahead = transform.position + mole.velocity * TICK_SECONDS;
        let cell = ahead.floor().as_ivec3();
        // In a game the chunk may not be loaded yet, and then the mole waits.
        let Some(block) = surroundings.get(cell) else { continue };
        if block == blocks::STONE && surroundings.set(cell, blocks::AIR).is_some() {
            mole.cells_dug += 1;
        }
        transform.position = ahead;
    }
}

fn open_with_moles(path: &Path) -> adit_sim::Result<Sim> {
    let mut sim = if path.exists() { Sim::open(path)? } else { Sim::create(path, Terrain::flat(0))? };
    sim.register::<Mole>("mole", 1)?;
    sim.add_system("dig", dig);
    Ok(sim)
}

fn report(sim: &Sim) {
    for (id, mole, transform) in &mut sim.entities().query::<(&EntityId, &Mole, &Transform)>() {
        println!("{id} is at x = {:.1}, and has dug {} cells", transform.position.x, mole.cells_dug);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = std::env::args_os().nth(1).map_or(folder.path().join("moles.adit"), PathBuf::from);

    let mut sim = open_with_moles(&path)?;
    if sim.entity_of("digger").is_none() {
        sim.apply(Fill::new(ivec3(0, -2, 0), ivec3(9, -1, 0), "sand"))?;
        sim.entities_mut().spawn((
            EntityId::from("digger"),
            Mole { velocity: dvec3(2.0, 0.0, 0.0), cells_dug: 0 },
            Transform::at(dvec3(0.5, -2.5, 0.5)),
            Cuboid::new(vec3(0.8, 0.4, 0.5), Paint::Color([90, 60, 50])),
        ));
    }

    sim.apply(Set::new(ivec3(0, 0, 5), "brick"))?;
    sim.apply(Undo::new())?;
    sim.apply(Tick::new(180))?;
    // The digging made no undo step, so the brick can still be redone.
    sim.apply(Redo::new())?;
    report(&sim);
    drop(sim);

    let mut sim = open_with_moles(&path)?;
    sim.apply(Tick::new(180))?;
    report(&sim);
    Ok(())
}
