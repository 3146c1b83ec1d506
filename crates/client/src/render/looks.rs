//! How each block of a registry is drawn.

use std::sync::Arc;

use adit_assets::Side;
use adit_mesher::{BlockTable, Pass};
use adit_world::{Block, BlockId, Group, Opacity, Registry, Shape, blocks};
use glam::{UVec2, Vec2};

use super::layers::{PLAIN_LAYER, VEILED_LAYER, layers};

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
        SAND,
        GRAVEL,
        SNOW,
    ]
};

/// How one block is drawn.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// The sRGB colour that multiplies its texture.
    tint: [u8; 3],
    layers: [u16; 3],
    pub glows: bool,
    /// Whether its colour drifts across the land.
    pub is_natural: bool,
    /// Whether its sides take on the colour of its top from afar.
    pub has_turf: bool,
    pub is_plant: bool,
    /// The axis that its top and bottom lie across.
    pub axis: u8,
    /// For joinery, whose grain is turned along each piece: whether it runs up its texture.
    pub grain_runs_up: Option<bool>,
    /// For a plant, whether it spans its cell and does not sway, as one that hangs or is of stone must.
    pub is_rigid: bool,
    /// For a liquid, the sixteenths of its cell that it fills when there is none above. Otherwise 0.
    pub liquid_height: u32,
}

impl Look {
    pub fn of(block: &Block) -> Self {
        let layers = layers().of(block);
        let plain = if block.opacity() == Opacity::SeeThrough { VEILED_LAYER } else { PLAIN_LAYER };
        let level = u32::from(block.state()) * FULL_WATER;
        Self {
            tint: if layers.is_some() { [u8::MAX; 3] } else { block.color() },
            layers: layers.unwrap_or([plain.into(); 3]),
            glows: block.emission() > 0,
            is_natural: block.look().is_some_and(|look| NATURAL.contains(&look)),
            has_turf: block.look() == Some(blocks::GRASS),
            is_plant: block.shape() == Shape::Cross,
            axis: block.pose().axis,
            grain_runs_up: super::sides::grain_runs_up(block),
            is_rigid: block.group() == Some(Group::Caves),
            liquid_height: if block.shape() == Shape::Liquid {
                level.div_ceil(blocks::WATER_LEVELS.into())
            } else {
                0
            },
        }
    }

    /// The sRGB colour that multiplies one side's texture, and the layer of that.
    pub fn tint_and_layer(self, side: Side) -> ([u8; 3], u16) {
        (self.tint, self.layers[side as usize])
    }

    /// One side as `unpack_paint` in shaders takes it: a colour and a plain layer, or else a layer and 255.
    pub fn paint(self, side: Side) -> [u8; 4] {
        let ([r, g, b], layer) = self.tint_and_layer(side);
        match layer.to_le_bytes() {
            [plain @ (PLAIN_LAYER | VEILED_LAYER), 0] => [r, g, b, plain],
            [low, high] => [low, high, 0, u8::MAX],
        }
    }

    /// The tinted texel of one side, at a place from 0 to 1 across and down it.
    pub fn texel(self, side: Side, uv: Vec2) -> [u8; 4] {
        let layers = layers();
        let picture = &layers.all[usize::from(self.layers[side as usize])].picture;
        let at = (uv * picture.size() as f32).as_uvec2().min(UVec2::splat(picture.size() - 1));
        let mut texel = picture.texels()[(at.y * picture.size() + at.x) as usize];
        for (channel, tint) in texel.iter_mut().zip(self.tint) {
            *channel = (u16::from(*channel) * u16::from(tint) / 255) as u8;
        }
        texel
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
        let coarse_table =
            super::voxels::with_shapes_as_cubes(table.clone().with_group(Pass::Opaque, &leaves), registry);
        Self { registry: registry.clone(), table, coarse_table, blocks }
    }

    /// Takes in the blocks that were registered or redefined since.
    pub(super) fn follow(&mut self, registry: &Registry) {
        if registry.id_count() != self.blocks.len() || registry.is_redefined_since(&self.registry) {
            *self = Self::new(registry);
        }
    }

    pub(super) fn registry(&self) -> &Registry {
        &self.registry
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
