//! How each block of a registry is drawn.

use std::sync::Arc;

use adit_assets::Side;
use adit_mesher::{BlockTable, Pass};
use adit_world::{Block, BlockId, Registry, Shape, blocks};

use super::textures::{PLAIN_LAYER, block_layers};

/// The sixteenths of its cell that a full cell of water fills, if there is none above.
const FULL_WATER: u32 = 14;
/// The blocks that cover so much ground that an even colour would look flat.
const NATURAL: &[BlockId] = {
    use blocks::*;
    &[
        GRASS,
        TALL_GRASS,
        DIRT,
        LEAVES,
        PINE_LEAVES,
        BIRCH_LEAVES,
        MAPLE_LEAVES,
        STONE,
        SANDSTONE,
        LIMESTONE,
        GRANITE,
        SLATE,
        BASALT,
    ]
};

/// How one block is drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// The sRGB colour that multiplies its texture.
    tint: [u8; 3],
    layers: [u8; 3],
    pub glows: bool,
    /// Whether its colour drifts across the land.
    pub is_natural: bool,
    /// Whether its sides take on the colour of its top from afar.
    pub has_turf: bool,
    pub is_plant: bool,
    /// For a liquid, the sixteenths of its cell that it fills when there is none above. Otherwise 0.
    pub liquid_height: u32,
}

impl Look {
    pub fn of(block: &Block) -> Self {
        let layers = block.look().and_then(block_layers);
        let level = u32::from(block.state()) * FULL_WATER;
        Self {
            tint: if layers.is_some() { [u8::MAX; 3] } else { block.color() },
            layers: layers.unwrap_or([PLAIN_LAYER; 3]),
            glows: block.emission() > 0,
            is_natural: block.look().is_some_and(|look| NATURAL.contains(&look)),
            has_turf: block.look() == Some(blocks::GRASS),
            is_plant: block.shape() == Shape::Cross,
            liquid_height: if block.shape() == Shape::Liquid {
                level.div_ceil(blocks::WATER_LEVELS.into())
            } else {
                0
            },
        }
    }

    /// The colour and the texture layer of one side, as shaders take them.
    pub fn paint(self, side: Side) -> [u8; 4] {
        let [r, g, b] = self.tint;
        [r, g, b, self.layers[side as usize]]
    }
}

/// What meshing needs to know of a registry. Cloning is O(1).
#[derive(Clone)]
pub struct Looks {
    registry: Registry,
    table: BlockTable,
    /// Leaves are opaque in it, as they are drawn from afar, and so hide what they touch.
    coarse_table: BlockTable,
    blocks: Arc<[Look]>,
}

impl Looks {
    pub fn new(registry: &Registry) -> Self {
        let blocks = (0..registry.id_count()).map(|id| Look::of(registry.block(id as BlockId))).collect();
        let table = BlockTable::from_registry(registry);
        let leaves: Vec<_> =
            registry.iter().map(|(id, _)| id).filter(|&id| table.pass(id) == Some(Pass::CutOut)).collect();
        let coarse_table = table.clone().with_group(Pass::Opaque, &leaves);
        Self { registry: registry.clone(), table, coarse_table, blocks }
    }

    /// Takes in the blocks that were registered since.
    pub(super) fn follow(&mut self, registry: &Registry) {
        if registry.id_count() != self.blocks.len() {
            *self = Self::new(registry);
        }
    }

    pub(super) fn table(&self) -> &BlockTable {
        &self.table
    }

    pub(super) fn coarse_table(&self) -> &BlockTable {
        &self.coarse_table
    }

    pub(super) fn is_opaque(&self, id: BlockId) -> bool {
        self.registry.block(id).is_opaque()
    }

    /// Whether two blocks that can be seen through show no faces to each other.
    pub(super) fn are_joined(&self, id: BlockId, other: BlockId) -> bool {
        let group = |id| self.registry.block(id).cull_group();
        self.table.pass(other).is_some() && group(id) == group(other)
    }

    /// An id that is not registered looks like stone.
    pub(super) fn get(&self, id: BlockId) -> Look {
        *self.blocks.get(usize::from(id)).unwrap_or(&self.blocks[usize::from(blocks::STONE)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::textures::layer_texels;

    #[test]
    fn every_built_in_block_has_a_texture_near_its_stated_colour() {
        for (_, block) in Registry::new().iter().filter(|(id, _)| *id != blocks::AIR) {
            let [.., layer] =
                Look::of(block).paint(if block.name() == "grass" { Side::Top } else { Side::Side });
            assert_ne!(layer, PLAIN_LAYER, "{}", block.name());
            let shown: Vec<_> = layer_texels(layer).chunks(4).filter(|texel| texel[3] > 0).collect();
            let mean =
                |n: usize| shown.iter().map(|texel| usize::from(texel[n])).sum::<usize>() / shown.len();
            let off = (0..3).map(|n| mean(n).abs_diff(block.color()[n].into())).max();
            assert!(block.shape() == Shape::Cross || off < Some(40), "{} is {off:?} off", block.name());
        }
    }
}
