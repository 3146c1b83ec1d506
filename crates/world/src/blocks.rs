//! The built-in blocks. Their ids are the same in every world and every release.

use std::borrow::Cow;

use crate::{Block, BlockId, Opacity, Shape};

/// Defines a constant for each block, and the table of them in the order of their ids.
macro_rules! built_in {
    ($($id:literal $constant:ident $name:literal $kind:ident $color:literal $doc:literal)*) => {
        $(#[doc = $doc] pub const $constant: BlockId = $id;)*

        pub(crate) static BUILT_IN: &[Block] = &[
            $($kind($id, $name, $color),)*
            poured(7), poured(6), poured(5), poured(4), poured(3), poured(2), poured(1),
        ];
    };
}

built_in! {
    0 AIR "air" empty 0x000000 "Nothing."
    1 STONE "stone" cube 0x85868a "Common rock."
    2 DIRT "dirt" cube 0x7d5a3c "Soil."
    3 GRASS "grass" cube 0x6a9f43 "Soil with turf on top."
    4 SAND "sand" falling 0xdccb96 "Falls when nothing holds it up."
    5 GRAVEL "gravel" falling 0x8b8580 "Falls when nothing holds it up; what blasted rock becomes."
    6 GLASS "glass" clear 0xcfe8ee "Passes light as air does."
    7 LAMP "lamp" lamp 0xffe2a0 "Gives light 15."
    8 PLANKS "planks" cube 0xb58c55 "Sawn wood."
    9 BRICK "brick" cube 0xa5553f "Fired clay in mortar."
    10 COBBLESTONE "cobblestone" cube 0x77777a "Rough stonework."
    11 CONCRETE "concrete" cube 0xb4b3ad "Smooth and pale."
    12 STEEL "steel" cube 0x8f9aa4 "Riveted plate."
    13 LOG "log" cube 0x6b4f31 "An oak's trunk."
    14 LEAVES "leaves" leafy 0x4c8435 "An oak's crown."
    15 PINE_LOG "pine_log" cube 0x523a28 "A pine's trunk."
    16 PINE_LEAVES "pine_leaves" leafy 0x2f5f3c "A pine's needles."
    17 BIRCH_LOG "birch_log" cube 0xd9d6c8 "A birch's trunk."
    18 BIRCH_LEAVES "birch_leaves" leafy 0x86ab48 "A birch's crown."
    19 MAPLE_LEAVES "maple_leaves" leafy 0xc8702c "A maple's crown in autumn."
    20 SNOW "snow" cube 0xf1f5f9 "Lies on high ground."
    21 ICE "ice" cube 0xa9cdee "Frozen water; opaque."
    22 CLAY "clay" cube 0x9d9790 "Lies under lakes and the sea."
    23 SANDSTONE "sandstone" cube 0xc9b07c "A rock stratum."
    24 LIMESTONE "limestone" cube 0xbdb8a6 "A rock stratum."
    25 GRANITE "granite" cube 0xa07f73 "A rock stratum."
    26 SLATE "slate" cube 0x596270 "A rock stratum."
    27 BASALT "basalt" cube 0x3f3f45 "The deepest rock."
    28 COAL_ORE "coal_ore" cube 0x5c5c60 "An ore vein."
    29 IRON_ORE "iron_ore" cube 0x97786a "An ore vein."
    30 COPPER_ORE "copper_ore" cube 0x6a9484 "An ore vein."
    31 GOLD_ORE "gold_ore" cube 0xa89a62 "An ore vein."
    32 TALL_GRASS "tall_grass" plant 0x68a040 "A tuft."
    33 RED_FLOWER "red_flower" plant 0xc9413a "A poppy."
    34 YELLOW_FLOWER "yellow_flower" plant 0xe6c63e "A buttercup."
    35 BLUE_FLOWER "blue_flower" plant 0x5f7fd8 "A cornflower."
    36 SEA "sea" liquid 0x3572b0 "The generated sea: full cells, and an endless source of water."
    37 WATER "water" liquid 0x3572b0 "A full cell of poured water. See [`water`] for the other levels."
}

/// The id of the block that a terrain generator lists at `index` among its own, in all of its worlds.
pub const fn own(index: u16) -> BlockId {
    crate::registry::FIRST_ADDED + index
}

/// The levels of water in a full cell.
pub const WATER_LEVELS: u8 = 8;

/// Poured water that fills `level` eighths of its cell. Level 0 is air, and over 8 is full.
#[inline]
pub const fn water(level: u8) -> BlockId {
    if level == 0 { AIR } else { WATER + WATER_LEVELS.saturating_sub(level) as BlockId }
}

/// The eighths of poured water in a block: 0 for anything else, the sea included.
#[inline]
pub const fn water_level(id: BlockId) -> u8 {
    if id >= WATER && id <= water(1) { WATER_LEVELS - (id - WATER) as u8 } else { 0 }
}

impl Block {
    /// Borrows the texture, colour, opacity and light of one of the built-in [`blocks`](crate::blocks).
    /// The block stays a cube that never falls or flows. Any other id changes nothing.
    #[must_use]
    pub fn with_look(self, built_in: BlockId) -> Self {
        match BUILT_IN.get(usize::from(built_in)) {
            Some(model) if model.shape != Shape::Empty => {
                Self { name: self.name, state: self.state, shape: Shape::Cube, falls: false, ..model.clone() }
            }
            _ => self,
        }
    }
}

const fn block(id: BlockId, name: &'static str, color: u32, shape: Shape, opacity: Opacity) -> Block {
    let [_, r, g, b] = color.to_be_bytes();
    let liquid = matches!(shape, Shape::Liquid);
    Block {
        name: Cow::Borrowed(name),
        state: if liquid { WATER_LEVELS } else { 0 },
        shape,
        opacity,
        cull_group: if liquid { WATER } else { id },
        color: [r, g, b],
        look: Some(if liquid { WATER } else { id }),
        emission: 0,
        falls: false,
    }
}

const fn empty(id: BlockId, name: &'static str, color: u32) -> Block {
    block(id, name, color, Shape::Empty, Opacity::SeeThrough)
}

const fn cube(id: BlockId, name: &'static str, color: u32) -> Block {
    block(id, name, color, Shape::Cube, Opacity::Opaque)
}

const fn clear(id: BlockId, name: &'static str, color: u32) -> Block {
    block(id, name, color, Shape::Cube, Opacity::SeeThrough)
}

const fn leafy(id: BlockId, name: &'static str, color: u32) -> Block {
    block(id, name, color, Shape::Cube, Opacity::CutOut)
}

const fn plant(id: BlockId, name: &'static str, color: u32) -> Block {
    block(id, name, color, Shape::Cross, Opacity::CutOut)
}

const fn liquid(id: BlockId, name: &'static str, color: u32) -> Block {
    block(id, name, color, Shape::Liquid, Opacity::SeeThrough)
}

const fn falling(id: BlockId, name: &'static str, color: u32) -> Block {
    let mut block = cube(id, name, color);
    block.falls = true;
    block
}

const fn lamp(id: BlockId, name: &'static str, color: u32) -> Block {
    let mut block = cube(id, name, color);
    block.emission = 15;
    block
}

const fn poured(level: u8) -> Block {
    let mut block = liquid(water(level), "water", 0x3572b0);
    block.state = level;
    block
}
