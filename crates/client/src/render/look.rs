//! How one block is drawn: which texture each face wears, and which way round.

use std::sync::LazyLock;

use adit_assets::Side;
use adit_mesher::Face;
use adit_world::{Block, BlockId, Group, Opacity, Part, Shape, blocks, materials};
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
static FLAME: LazyLock<Option<Look>> = LazyLock::new(|| Part::Flame.block().as_ref().map(Look::of));
static METAL: LazyLock<Option<Look>> = LazyLock::new(|| Part::Metal.block().as_ref().map(Look::of));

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
            grain_runs_up: grain_runs_up(block),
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

    /// The texture of a face, and whether its rows and columns change places, as on a log that lies down.
    #[inline]
    pub fn side(self, face: Face) -> (Side, bool) {
        match (usize::from(self.axis), face.axis()) {
            (own, axis) if own == axis => (if face.is_positive() { Side::Top } else { Side::Bottom }, false),
            (0, _) | (2, 0) => (Side::Side, true),
            _ => (Side::Side, false),
        }
    }

    /// The look of one part of a shape that has this one.
    #[inline]
    pub fn of_part(self, part: Part) -> Self {
        match part {
            Part::Flame => FLAME.unwrap_or(self),
            Part::Metal => METAL.unwrap_or(self),
            _ => self,
        }
    }
}

/// See [`Look::grain_runs_up`].
fn grain_runs_up(block: &Block) -> Option<bool> {
    let is_joinery = matches!(block.shape(), Shape::Door | Shape::Trapdoor | Shape::Ladder);
    let material = materials::get(block.look()?)?;
    (is_joinery && block.group() == Some(Group::Wood)).then(|| material.has_grain())
}
