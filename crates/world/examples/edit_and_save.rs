//! Builds a glass dome on generated terrain, saves it, and finds it again with a ray.
//!
//! `cargo run -p adit-world --example edit_and_save -- dome.adit`, then play it with `adit dome.adit`.

use adit_world::glam::DVec3;
use adit_world::{Block, Region, Terrain, WorldFile, blocks};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the world to make, such as dome.adit")?;
    let (mut file, mut world) = WorldFile::create(&path, Terrain::natural(7))?;
    let centre = world.terrain().spawn();

    let is_air = |block| block == blocks::AIR;
    let built = world.fill_where(&Region::sphere(centre, 12.0)?, blocks::GLASS, is_air)?;
    let hollowed =
        world.fill_where(&Region::sphere(centre, 11.0)?, blocks::AIR, |block| block == blocks::GLASS)?;
    file.save(&mut world)?;
    drop(file);
    println!("saved a dome of {} blocks", built.changed() - hollowed.changed());

    let (_file, world) = WorldFile::open_read_only(&path)?;
    let hit = world.raycast(centre, DVec3::Y, 100.0, Block::is_solid)?.ok_or("the dome is missing")?;
    println!("{} is {} m overhead", world.registry().block(hit.block).name(), hit.distance);
    Ok(())
}
