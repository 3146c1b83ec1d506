//! The shape and the light of a Minecraft block. Both go by its family, so they also fit blocks of mods and of later
//! versions.

use adit_world::Shape::{self, *};

use super::name::{Name, is_among};

/// Whole names that the rules below would mistake, or miss.
const BY_NAME: &[(Shape, &str)] = &[
    (Empty, "light barrier moving_piston"),
    (Liquid, "water flowing_water bubble_column kelp kelp_plant seagrass tall_seagrass"),
    (Cube, "sea_lantern jack_o_lantern chorus_flower piston_head mangrove_roots muddy_mangrove_roots"),
    (Carpet, "snow snow_layer lily_pad waterlily frogspawn end_portal big_dripleaf"),
    (Chest, "decorated_pot dragon_egg sniffer_egg"),
    (Post, "chorus_plant brewing_stand"),
    (Pane, "nether_portal scaffolding"),
    (Rod, "bamboo"),
    (Slab, "enchanting_table end_portal_frame daylight_detector sculk_shrieker"),
    (
        Cross,
        "attached_melon_stem attached_pumpkin_stem melon_stem pumpkin_stem big_dripleaf_stem lily_of_the_valley \
         nether_wart pointed_dripstone tallgrass deadbush",
    ),
];

/// Mods also put these in front, or follow them with a number.
const BY_ANY_WORD: &[(Shape, &str)] = &[
    (Pot, "potted"),
    (Stairs, "stairs stair"),
    (Slab, "slab"),
    (Gate, "gate"),
    (Fence, "fence"),
    (Trapdoor, "trapdoor"),
    (Door, "door"),
    (Pane, "pane"),
    (Carpet, "carpet"),
    (Ladder, "ladder"),
];

const BY_LAST_WORD: &[(Shape, &str)] = &[
    (Wall, "wall"),
    (Pane, "bars window"),
    (Fence, "railing"),
    (Torch, "torch"),
    (Lantern, "lantern"),
    (Sign, "sign banner shelf"),
    (Button, "button lever hook"),
    (Carpet, "plate rail wire tripwire repeater comparator petals litter wildflowers rug mat"),
    (Rod, "chain rod rope"),
    (Post, "post pole grindstone lectern hopper bell statue"),
    (Chest, "chest anvil cauldron composter"),
    (Pot, "pot head skull candle pickle egg conduit cocoa core"),
    (Slab, "bed cake campfire stonecutter sensor chair bench"),
    (
        Cross,
        "sapling propagule flower flowers grass fern bush shrub herb weed mushroom fungus roots sprouts vine vines \
         lichen vein plant crop wheat carrots potatoes beetroots cane reeds coral fan dandelion poppy orchid allium \
         bluet tulip daisy cornflower rose sunflower torchflower lilac peony lavender blossom eyeblossom dripleaf \
         moss cluster bud clump cobweb web fire",
    ),
];

/// For a name that says nothing: the keys that only one family has in its state.
const BY_STATE: &[(Shape, &str)] = &[
    (Door, "hinge half facing"),
    (Stairs, "shape half facing"),
    (Stairs, "data half facing"),
    (Trapdoor, "open half facing"),
    (Gate, "in_wall facing"),
    (Lantern, "hanging"),
    (Carpet, "layers"),
    (Button, "face powered"),
];

/// The first that fits decides.
#[rustfmt::skip]
const LIGHTS: &[(&str, u8)] = &[
    ("redstone torch", 7), ("soul torch", 10), ("soul lantern", 10), ("soul campfire", 10), ("soul fire", 10),
    ("torch", 14), ("end rod", 14), ("lantern", 15), ("glowstone", 15), ("shroomlight", 15), ("froglight", 15),
    ("beacon", 15), ("conduit", 15), ("campfire", 15), ("lamp", 15), ("lava", 15), ("nether portal", 11),
    ("crying obsidian", 10), ("glow lichen", 7), ("ender chest", 7), ("enchanting table", 7), ("amethyst cluster", 5),
];

/// Those that give light only with `lit=true`.
const LIGHTS_WHEN_LIT: &[(&str, u8)] =
    &[("furnace", 13), ("smoker", 13), ("bulb", 15), ("ore", 9), ("candle", 6)];

pub(super) fn shape(name: &Name) -> Shape {
    let find = |rules: &[(Shape, &str)], fits: &dyn Fn(&str) -> bool| {
        rules.iter().find(|(_, words)| fits(words)).map(|&(shape, _)| shape)
    };
    // Before 1.13, a double slab was a block of its own, and `grass` was turf.
    if name.has_words("double slab") || name.get("snowy").is_some() {
        return Cube;
    }
    let last_word = name.words().rfind(|word| word.parse::<u32>().is_err()).unwrap_or_default();
    let is_minecraft = name.base.starts_with("minecraft:");
    find(BY_NAME, &|names| is_minecraft && is_among(name.kind, names))
        .or_else(|| find(BY_ANY_WORD, &|words| name.words().any(|word| is_among(word, words))))
        .or_else(|| find(BY_LAST_WORD, &|words| is_among(last_word, words)))
        .or_else(|| find(BY_STATE, &|keys| keys.split(' ').all(|key| name.get(key).is_some())))
        .or_else(|| matches!(name.get("type"), Some("top" | "bottom")).then_some(Slab))
        .or_else(|| matches!(name.get("north"), Some("low" | "tall")).then_some(Wall))
        .unwrap_or(Cube)
}

/// 0 to 15.
pub(super) fn light(name: &Name) -> u8 {
    match (name.kind, name.get("lit")) {
        ("light", _) => name.get("level").and_then(|level| level.parse().ok()).unwrap_or(15),
        ("fire", _) => 15,
        (_, Some("false")) | ("redstone_lamp" | "unlit_redstone_torch", None) => 0,
        (_, Some(_)) => name.first_fit(LIGHTS).or(name.first_fit(LIGHTS_WHEN_LIT)).unwrap_or(0),
        (_, None) => name.first_fit(LIGHTS).unwrap_or(0),
    }
}
