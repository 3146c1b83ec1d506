//! How each block of a registry is drawn, and the array of their textures.

use std::sync::{Arc, LazyLock};

use adit_assets::{BLOCK_TEXTURE_SIZE, Side, block_has_ends, block_texture};
use adit_mesher::{BlockTable, Pass};
use adit_world::{Block, BlockId, Registry, Shape, blocks};
use glam::uvec3;

use super::gl::{Filter, Format, Texture, Unit};

/// The layer that is plain white.
pub(super) const PLAIN_LAYER: u8 = 0;
const LAYER_BYTES: usize = (BLOCK_TEXTURE_SIZE * BLOCK_TEXTURE_SIZE * 4) as usize;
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

/// The textures of the built-in blocks.
struct Layers {
    texels: Vec<u8>,
    /// For each block, by [`Side`].
    of_block: Vec<[u8; 3]>,
}

static LAYERS: LazyLock<Layers> = LazyLock::new(|| {
    let mut texels = vec![u8::MAX; LAYER_BYTES];
    let mut paint = |block: &Block, side| match block_texture(block.name(), side) {
        Some(texture) => {
            texels.extend(texture.rgba());
            (texels.len() / LAYER_BYTES - 1) as u8
        }
        None => PLAIN_LAYER,
    };
    let layers = |(id, block): (BlockId, &Block)| match block.look() {
        Some(look) if look != id => [PLAIN_LAYER; 3],
        _ if block_has_ends(block.name()) => {
            [Side::Top, Side::Side, Side::Bottom].map(|side| paint(block, side))
        }
        _ => [paint(block, Side::Side); 3],
    };
    let of_block = Registry::new().iter().map(layers).collect();
    Layers { texels, of_block }
});

pub(super) fn block_textures() -> Texture {
    let size = uvec3(BLOCK_TEXTURE_SIZE, BLOCK_TEXTURE_SIZE, (LAYERS.texels.len() / LAYER_BYTES) as u32);
    Texture::array(Unit::Blocks, Format::Rgba, size, Filter::TiledFast).with_texels(&LAYERS.texels)
}

/// The RGBA texels of one layer.
pub(super) fn layer_texels(layer: u8) -> &'static [u8] {
    &LAYERS.texels[usize::from(layer) * LAYER_BYTES..][..LAYER_BYTES]
}

/// How one block is drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// The sRGB colour that multiplies its texture.
    tint: [u8; 3],
    layers: [u8; 3],
    pub glows: bool,
    /// Whether its colour drifts across the land.
    pub is_natural: bool,
    pub is_plant: bool,
    /// For a liquid, the sixteenths of its cell that it fills when there is none above. Otherwise 0.
    pub liquid_height: u32,
}

impl Look {
    pub fn of(block: &Block) -> Self {
        let layers = block.look().and_then(|look| LAYERS.of_block.get(usize::from(look)).copied());
        let level = u32::from(block.state()) * FULL_WATER;
        Self {
            tint: if layers.is_some() { [u8::MAX; 3] } else { block.color() },
            layers: layers.unwrap_or([PLAIN_LAYER; 3]),
            glows: block.emission() > 0,
            is_natural: block.look().is_some_and(|look| NATURAL.contains(&look)),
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
        let table = BlockTable::new(registry);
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

    /// An id that is not registered looks like stone.
    pub(super) fn get(&self, id: BlockId) -> Look {
        *self.blocks.get(usize::from(id)).unwrap_or(&self.blocks[usize::from(blocks::STONE)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
