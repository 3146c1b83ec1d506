//! What the tests of light share.

mod cases;
mod naive;
mod properties;
mod screen;

use crate::{BlockId, CellBox, ChunkLight, ChunkPos, Lighting, Region, World};

fn fill(world: &mut World, from: [i32; 3], to: [i32; 3], block: BlockId) {
    world.fill(&Region::cuboid(CellBox::new(from.into(), to.into())).unwrap(), block).unwrap();
}

fn sky_and_lamp(world: &World, cell: [i32; 3]) -> (u8, u8) {
    let light = world.light(cell.into()).unwrap();
    (light.sky(), light.lamp())
}

fn relight(lighting: &mut Lighting, chunks: impl IntoIterator<Item = ChunkPos>) {
    for pos in chunks {
        let light = lighting.job(pos).run();
        assert!(lighting.keep(pos, light));
    }
}

/// Uniform light has no texels, and gives its own for opaque cells.
fn assert_is_fresh(kept: &Lighting, afresh: &mut Lighting, pos: ChunkPos) {
    let (kept, fresh) = (kept.get(pos).unwrap(), afresh.job(pos).run());
    if *kept != fresh {
        let (texels, light) =
            (kept.texels().expect("stale uniform light"), fresh.as_uniform().expect("wrong texels"));
        assert!(texels.iter().all(|&texel| texel == light.to_byte() || texel == ChunkLight::OPAQUE), "{pos}");
    }
}
