//! The Minecraft blocks that stand in for Adit's own in a schematic.

use std::borrow::Cow;
use std::sync::LazyLock;

use adit_world::{Block, Registry};

use super::looks::{DYES, rgb};

/// Starts the names of Adit's own blocks in the file's metadata.
const OWN_PREFIX: &str = "adit:";

static BUILT_IN: LazyLock<Registry> = LazyLock::new(Registry::new);

/// The name that Minecraft knows for this block, or for the one most like it.
pub(super) fn name(block: &Block) -> Cow<'_, str> {
    if is_foreign(block) {
        return block.name().into();
    }
    let kind = match block.name() {
        same @ ("air" | "stone" | "dirt" | "sand" | "gravel" | "glass" | "cobblestone" | "clay"
        | "sandstone" | "granite" | "basalt" | "coal_ore" | "iron_ore" | "copper_ore"
        | "gold_ore" | "birch_log") => same,
        "grass" => "grass_block",
        "lamp" => "glowstone",
        "planks" => "oak_planks",
        "brick" => "bricks",
        "concrete" => "smooth_stone",
        "steel" => "iron_block",
        "log" => "oak_log",
        "pine_log" => "spruce_log",
        "leaves" => "oak_leaves[persistent=true]",
        "pine_leaves" => "spruce_leaves[persistent=true]",
        "birch_leaves" => "birch_leaves[persistent=true]",
        "maple_leaves" => "acacia_leaves[persistent=true]",
        "snow" => "snow_block",
        "ice" => "packed_ice",
        "limestone" => "calcite",
        "slate" => "deepslate",
        "tall_grass" => "fern",
        "red_flower" => "poppy",
        "yellow_flower" => "dandelion",
        "blue_flower" => "cornflower",
        "sea" | "water" => "water",
        _ => return nearest_dyed(block.color()).into(),
    };
    format!("minecraft:{kind}").into()
}

/// Whether the block came from Minecraft or a mod, and so needs no stand-in.
pub(super) fn is_foreign(block: &Block) -> bool {
    block.name().contains(':')
}

/// The name from which [`own_block`] makes the same block again: `adit:RRGGBB/STATE/NAME`.
pub(super) fn own_name(block: &Block) -> Cow<'_, str> {
    if is_foreign(block) {
        return block.name().into();
    }
    let [r, g, b] = block.color();
    format!("{OWN_PREFIX}{r:02x}{g:02x}{b:02x}/{}/{}", block.state(), block.name()).into()
}

pub(super) fn own_block(name: &str) -> Option<Block> {
    let mut parts = name.strip_prefix(OWN_PREFIX)?.splitn(3, '/');
    let color = rgb(u32::from_str_radix(parts.next()?, 16).ok()?);
    let (state, name) = (parts.next()?.parse::<u8>().ok()?, parts.next()?);
    let built_in = BUILT_IN.iter().map(|(_, block)| block).find(|b| b.name() == name && b.state() == state);
    Some(built_in.cloned().unwrap_or_else(|| Block::named(name, color)))
}

fn nearest_dyed(color: [u8; 3]) -> String {
    let distance = |other: u32| -> u32 {
        color.iter().zip(rgb(other)).map(|(&ours, theirs)| u32::from(ours.abs_diff(theirs)).pow(2)).sum()
    };
    let choices = DYES.iter().flat_map(|&(dye, concrete, terracotta)| {
        [(distance(concrete), dye, "concrete"), (distance(terracotta), dye, "terracotta")]
    });
    let (_, dye, material) = choices.min().unwrap_or_default();
    format!("minecraft:{dye}_{material}")
}
