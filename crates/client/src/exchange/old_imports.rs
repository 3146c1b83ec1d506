//! Adit 0.1 imported every Minecraft block as a cube.

use adit_formats::schem;
use adit_sim::Sim;
use adit_world::{Block, Shape};
use anyhow::Result;

/// Their `DataVersion` was not kept. This one, of Minecraft 1.18.2, is what they were exported under.
const ASSUMED_VERSION: u32 = 2975;

/// Gives those blocks their shapes and materials. Their names and cells stay.
pub(crate) fn renew_old_imports(sim: &mut Sim) -> Result<()> {
    let registry = sim.world().registry().clone();
    for (_, block) in registry.iter().filter(|(_, block)| is_old(block)) {
        // A structure void was a cube of glass.
        let unseen = || Block::named(block.name(), block.color()).with_shape(Shape::Empty);
        let renewed = schem::block(block.name()).unwrap_or_else(unseen);
        sim.replace_block(renewed.with_source_version(ASSUMED_VERSION))?;
    }
    Ok(())
}

fn is_old(block: &Block) -> bool {
    block.name().starts_with("minecraft:")
        && block.is_cube()
        && block.style().is_none()
        && block.source_version().is_none()
}

#[cfg(test)]
mod tests {
    use adit_world::{Terrain, World};

    use super::*;

    #[test]
    fn only_cubes_from_old_imports_gain_shapes() {
        let mut sim = Sim::new(World::new(Terrain::empty()));
        let names = ["minecraft:oak_slab[type=top]", "minecraft:structure_void", "mine:oak_slab"];
        let ids = names.map(|name| sim.register_block(Block::named(name, [1; 3])).unwrap());
        renew_old_imports(&mut sim).unwrap();
        let shapes = ids.map(|id| sim.world().registry().block(id).shape());
        assert_eq!(shapes, [Shape::Slab, Shape::Empty, Shape::Cube]);
    }
}
