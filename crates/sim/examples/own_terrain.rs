//! A world with a terrain generator and blocks of your own: floating islands of marble, lit by crystals.
//!
//! `cargo run -p adit-sim --example own_terrain`

use std::sync::Arc;

use adit_sim::Sim;
use adit_sim::adit_world::{Block, BlockId, CellBox, Chunk, Generator, Site, Terrain, blocks};
use adit_sim::command::Set;
use adit_sim::glam::{IVec2, IVec3, ivec2};

const MARBLE: BlockId = blocks::own(0);
const CRYSTAL: BlockId = blocks::own(1);

/// Metres from one island to the next, and from the middle of one to its rim.
const SPACING: i32 = 64;
const RADIUS: i32 = 20;
/// The tops of the islands lie from y = 0 to this.
const HIGHEST: i32 = 15;

struct Islands;

impl Generator for Islands {
    fn name(&self) -> &str {
        "example:islands"
    }

    fn version(&self) -> u32 {
        1
    }

    fn blocks(&self) -> Vec<Block> {
        vec![
            Block::named("example:marble", [228, 224, 214]),
            Block::named("example:crystal", [150, 220, 255]).with_look(blocks::GLASS).glowing(12),
        ]
    }

    fn height_range(&self, _: &Site) -> Option<(i32, i32)> {
        Some((-RADIUS, HIGHEST))
    }

    /// Each island is a cone that hangs point down. Integers give the same cells on every platform.
    fn generate(&self, site: &Site) -> Chunk {
        site.by_column(|x, z| {
            let island = ivec2(x, z).div_euclid(IVec2::splat(SPACING));
            let from_middle = ivec2(x, z) - island * SPACING - SPACING / 2;
            let top = (island.x * 7 + island.y * 11 + (site.seed() % 16) as i32).rem_euclid(HIGHEST + 1);
            let thickness = RADIUS - from_middle.length_squared().isqrt();
            move |y| match top - y {
                depth if !(0..thickness).contains(&depth) => blocks::AIR,
                0 => blocks::GRASS,
                depth if depth + 4 >= RADIUS => CRYSTAL,
                _ => MARBLE,
            }
        })
    }

    fn spawn_column(&self, _seed: u64) -> IVec2 {
        IVec2::splat(SPACING / 2)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("islands.adit");
    let islands: Arc<dyn Generator> = Arc::new(Islands);

    let mut sim = Sim::create(&path, Terrain::custom(islands.clone(), 7)?)?;
    let underfoot = sim.player().position().floor().as_ivec3() - IVec3::Y;
    sim.apply(Set::new(underfoot, "example:crystal"))?;
    drop(sim);

    if let Err(refusal) = Sim::open(&path) {
        println!("{refusal}");
    }
    let sim = Sim::open_with(&path, &[islands])?;
    let world = sim.world();
    for cell in [underfoot, underfoot - IVec3::Y] {
        println!("{cell} holds {}", world.registry().block(world.get(cell)?).name());
    }
    println!("chunks that are edited: {}", world.touched_chunks(CellBox::WORLD).len());
    Ok(())
}
