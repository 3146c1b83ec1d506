//! Counting the blocks and the water in a box.

use std::collections::BTreeMap;

use adit_world::{CellBox, Region, Shape, World, blocks};

use crate::Result;

/// The cells of each block but air, and the m³ of water.
pub(crate) fn census(world: &World, cells: CellBox) -> Result<(BTreeMap<String, u64>, f64)> {
    let (mut names, mut eighths) = (BTreeMap::new(), 0);
    for (id, cells) in world.count(&Region::cuboid(cells)?)? {
        let block = world.registry().block(id);
        if id != blocks::AIR {
            *names.entry(block.name().to_owned()).or_default() += cells;
        }
        if block.shape() == Shape::Liquid {
            eighths += cells * u64::from(block.state());
        }
    }
    Ok((names, eighths as f64 / f64::from(blocks::WATER_LEVELS)))
}

/// In m³.
pub(crate) fn water_in(world: &World, cells: CellBox) -> Result<f64> {
    Ok(census(world, cells)?.1)
}
