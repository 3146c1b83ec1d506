//! The blocks whose ids are the same in every world and every release. The other built-in
//! [`materials`](crate::materials) and their shapes are found by name, with
//! [`Registry::resolve`](crate::Registry::resolve).

use crate::BlockId;
use crate::block_id::FIRST_ADDED;

/// Nothing.
pub const AIR: BlockId = 0;
/// Common rock.
pub const STONE: BlockId = 1;
/// Soil.
pub const DIRT: BlockId = 2;
/// Soil with turf on top.
pub const GRASS: BlockId = 3;
/// Falls when nothing holds it up.
pub const SAND: BlockId = 4;
/// Falls when nothing holds it up; what blasted rock becomes.
pub const GRAVEL: BlockId = 5;
/// Passes light as air does.
pub const GLASS: BlockId = 6;
/// Gives light 15.
pub const LAMP: BlockId = 7;
/// Sawn wood.
pub const PLANKS: BlockId = 8;
/// Fired clay in mortar.
pub const BRICK: BlockId = 9;
/// Rough stonework.
pub const COBBLESTONE: BlockId = 10;
/// Smooth and pale.
pub const CONCRETE: BlockId = 11;
/// Riveted plate.
pub const STEEL: BlockId = 12;
/// An oak's trunk.
pub const LOG: BlockId = 13;
/// An oak's crown.
pub const LEAVES: BlockId = 14;
/// A pine's trunk.
pub const PINE_LOG: BlockId = 15;
/// A pine's needles.
pub const PINE_LEAVES: BlockId = 16;
/// A birch's trunk.
pub const BIRCH_LOG: BlockId = 17;
/// A birch's crown.
pub const BIRCH_LEAVES: BlockId = 18;
/// A maple's crown in autumn.
pub const MAPLE_LEAVES: BlockId = 19;
/// Lies on high ground.
pub const SNOW: BlockId = 20;
/// Frozen water; opaque.
pub const ICE: BlockId = 21;
/// Lies under lakes and the sea.
pub const CLAY: BlockId = 22;
/// A rock stratum.
pub const SANDSTONE: BlockId = 23;
/// A rock stratum.
pub const LIMESTONE: BlockId = 24;
/// A rock stratum.
pub const GRANITE: BlockId = 25;
/// A rock stratum.
pub const SLATE: BlockId = 26;
/// The deepest rock.
pub const BASALT: BlockId = 27;
/// An ore vein.
pub const COAL_ORE: BlockId = 28;
/// An ore vein.
pub const IRON_ORE: BlockId = 29;
/// An ore vein.
pub const COPPER_ORE: BlockId = 30;
/// An ore vein.
pub const GOLD_ORE: BlockId = 31;
/// A tuft.
pub const TALL_GRASS: BlockId = 32;
/// A poppy.
pub const RED_FLOWER: BlockId = 33;
/// A buttercup.
pub const YELLOW_FLOWER: BlockId = 34;
/// A cornflower.
pub const BLUE_FLOWER: BlockId = 35;
/// The generated sea: full cells, and an endless source of water.
pub const SEA: BlockId = 36;
/// A full cell of poured water. See [`water`] for the other levels.
pub const WATER: BlockId = 37;
/// Glows in caves.
pub const BLUE_CRYSTAL: BlockId = 49;
/// Glows in deep caves.
pub const VIOLET_CRYSTAL: BlockId = 50;
/// Glows in the deepest caves.
pub const AMBER_CRYSTAL: BlockId = 51;
/// Grow on blue crystal.
pub const BLUE_SHARDS: BlockId = 52;
/// Grow on violet crystal.
pub const VIOLET_SHARDS: BlockId = 53;
/// Grow on amber crystal.
pub const AMBER_SHARDS: BlockId = 54;
/// Crusts the rock of caves.
pub const DRIPSTONE: BlockId = 55;
/// Stands on dripstone.
pub const STALAGMITE: BlockId = 56;
/// Hangs from dripstone.
pub const STALACTITE: BlockId = 57;
/// Glows on the floors of caves.
pub const GLOW_FUNGUS: BlockId = 58;
/// Hangs from their roofs.
pub const HANGING_MOSS: BlockId = 59;

/// The id of the block that a terrain generator lists at `index` among its own, in all of its worlds.
pub const fn own(index: u16) -> BlockId {
    FIRST_ADDED + index
}

/// What a block lands as when it is blasted. An ore keeps its name and its look, has the
/// [`state`](crate::Block::state) 1, and falls. Anything else is gravel.
#[inline]
pub const fn blasted(id: BlockId) -> BlockId {
    const FIRST: BlockId = water(1) + 1;
    const LAST: BlockId = FIRST + GOLD_ORE - COAL_ORE;
    match id {
        COAL_ORE..=GOLD_ORE => FIRST + id - COAL_ORE,
        FIRST..=LAST => id,
        _ => GRAVEL,
    }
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
