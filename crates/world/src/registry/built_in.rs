//! The blocks that every registry starts with.

use std::sync::LazyLock;

use crate::blocks::{AIR, COAL_ORE, GOLD_ORE, WATER, WATER_LEVELS};
use crate::{Block, materials};

/// The materials of the blocks from [`BLUE_CRYSTAL`](crate::blocks::BLUE_CRYSTAL) on, which terrain needs at fixed ids.
const IN_CAVES: [&str; 11] = [
    "blue_crystal",
    "violet_crystal",
    "amber_crystal",
    "blue_shards",
    "violet_shards",
    "amber_shards",
    "dripstone",
    "stalagmite",
    "stalactite",
    "glow_fungus",
    "hanging_moss",
];

/// By id.
pub(crate) static BUILT_IN: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let fixed = (AIR..=WATER).filter_map(materials::get);
    let mut blocks: Vec<_> = fixed.map(materials::Material::block).collect();
    let full = blocks[usize::from(WATER)].clone();
    blocks.extend((1..WATER_LEVELS).rev().map(|state| Block { state, ..full.clone() }));
    for ore in COAL_ORE..=GOLD_ORE {
        blocks.push(Block { state: 1, falls: true, ..blocks[usize::from(ore)].clone() });
    }
    blocks.extend(IN_CAVES.into_iter().filter_map(materials::named).map(materials::Material::block));
    blocks
});
