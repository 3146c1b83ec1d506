//! How Minecraft's blocks look in Adit. A schematic holds only their names.

use adit_world::{Block, Shape, materials};

use super::name::Name;
use super::shapes;
use Look::{Like, Plain};

#[derive(Clone, Copy)]
enum Look {
    /// The name of one of Adit's materials.
    Like(&'static str),
    Plain(u32),
}

/// The dyes with about the colours of their concrete and their terracotta.
pub(super) const DYES: [(&str, u32, u32); 16] = [
    ("white", 0xd5d9da, 0xd1b2a1),
    ("light_gray", 0x8a8a82, 0x876b62),
    ("gray", 0x464a4e, 0x3a2a24),
    ("black", 0x16171b, 0x251710),
    ("brown", 0x633e21, 0x4d3324),
    ("red", 0x962423, 0x8f3d2f),
    ("orange", 0xe46706, 0xa15426),
    ("yellow", 0xf2b51a, 0xba8523),
    ("lime", 0x64ad19, 0x677535),
    ("green", 0x4c6122, 0x4c532a),
    ("cyan", 0x157d8a, 0x575b5b),
    ("light_blue", 0x2c96cd, 0x716c8a),
    ("blue", 0x2f3294, 0x4a3c5b),
    ("purple", 0x6a23a1, 0x764656),
    ("magenta", 0xaf36a5, 0x95586c),
    ("pink", 0xdb7097, 0xa14e4f),
];

// In each list, a rule fits a name that has all its words, and the first that fits decides.

#[rustfmt::skip]
const PLANTS: &[(&str, &str)] = &[
    ("sapling", "sapling"), ("propagule", "sapling"), ("dead", "dry_grass"), ("deadbush", "dry_grass"),
    ("dry", "dry_grass"), ("fern", "fern"), ("rose bush", "rose_bush"), ("bush", "bush"), ("lilac", "lilac"),
    ("peony", "lilac"), ("sunflower", "sunflower"), ("dandelion", "yellow_flower"), ("poppy", "red_flower"),
    ("orchid", "blue_flower"), ("cornflower", "blue_flower"), ("allium", "lavender"), ("lavender", "lavender"),
    ("bluet", "white_flower"), ("daisy", "white_flower"), ("lily", "white_flower"), ("torchflower", "orange_flower"),
    ("red mushroom", "red_mushroom"), ("mushroom", "brown_mushroom"), ("crimson", "red_mushroom"),
    ("fungus", "glow_fungus"), ("red", "red_flower"), ("orange", "orange_flower"), ("white", "white_flower"),
    ("pink", "pink_flower"), ("yellow", "yellow_flower"), ("blue", "blue_flower"), ("rose", "red_flower"),
    ("wart", "red_mushroom"), ("fire coral", "red_flower"), ("coral", "pink_flower"), ("fire", "amber_shards"),
    ("flower", "pink_flower"), ("blossom", "pink_flower"), ("wheat", "wheat"), ("cane", "reeds"), ("reeds", "reeds"),
    ("vine", "hanging_moss"), ("vines", "hanging_moss"), ("hanging", "hanging_moss"), ("lichen", "hanging_moss"),
    ("amethyst", "violet_shards"), ("cobweb", "cobweb"), ("web", "cobweb"), ("dripstone", "stalagmite"),
];

/// For each kind of tree: its leaves, its log, its stripped log, and its planks.
#[rustfmt::skip]
const WOODS: &[(&str, [&str; 4])] = &[
    ("dark oak", ["walnut_leaves", "walnut_log", "walnut_beam", "walnut_planks"]),
    ("pale oak", ["birch_leaves", "birch_log", "birch_beam", "birch_planks"]),
    ("oak", ["leaves", "log", "beam", "planks"]),
    ("spruce", ["pine_leaves", "pine_log", "pine_beam", "pine_planks"]),
    ("pine", ["pine_leaves", "pine_log", "pine_beam", "pine_planks"]),
    ("fir", ["pine_leaves", "pine_log", "pine_beam", "pine_planks"]),
    ("birch", ["birch_leaves", "birch_log", "birch_beam", "birch_planks"]),
    ("jungle", ["leaves", "log", "maple_beam", "maple_planks"]),
    ("acacia", ["leaves", "maple_log", "maple_beam", "maple_planks"]),
    ("maple", ["maple_leaves", "maple_log", "maple_beam", "maple_planks"]),
    ("cherry", ["cherry_leaves", "cherry_log", "cherry_beam", "cherry_planks"]),
    ("mangrove", ["leaves", "cherry_log", "cherry_beam", "cherry_planks"]),
    ("crimson", ["cherry_leaves", "cherry_log", "cherry_beam", "cherry_planks"]),
];

#[rustfmt::skip]
const BEFORE_DYES: &[(&str, Look)] = &[
    ("potted", Like("terracotta")), ("ice", Like("ice")), ("red sand", Like("red_sand")),
    ("red sandstone", Like("red_sandstone")), ("red nether", Like("dark_brick")), ("redstone torch", Plain(0xa81a0a)),
    ("light plate", Like("gold")), ("heavy plate", Like("steel")),
];

#[rustfmt::skip]
const AFTER_DYES: &[(&str, Look)] = &[
    // Lights, and what water and fire do.
    ("glass", Like("glass")), ("redstone lamp", Like("lamp")), ("redstone ore", Like("copper_ore")),
    ("redstone", Plain(0xa81a0a)), ("glowstone", Like("lamp")), ("jack lantern", Like("pumpkin")),
    ("sea lantern", Like("tube_lamp")), ("lantern", Like("iron")), ("torch", Like("planks")),
    ("shroomlight", Like("lamp")), ("beacon", Like("tube_lamp")), ("froglight", Like("paper_lamp")),
    ("lamp", Like("lamp")), ("campfire", Like("log")), ("end rod", Like("tube_lamp")), ("cauldron", Like("iron")),
    ("lava", Like("magma")), ("magma", Like("magma")), ("nether portal", Like("purple_glass")),
    ("candle", Like("white_plaster")), ("command", Plain(0xb5886c)),
    // Wood of no known tree, and what is made of it.
    ("leaves", Like("leaves")), ("azalea", Like("hedge")), ("stripped", Like("beam")), ("log", Like("log")),
    ("log2", Like("log")), ("wood", Like("log")), ("warped", Like("verdigris")), ("bamboo", Like("birch_planks")),
    ("planks", Like("planks")), ("wooden", Like("planks")), ("ender chest", Like("obsidian")), ("chest", Like("crate")),
    ("barrel", Like("barrel")), ("composter", Like("barrel")), ("bookshelf", Like("bookshelf")),
    ("enchanting", Like("obsidian")), ("table", Like("crate")), ("loom", Like("crate")), ("note", Like("crate")),
    ("jukebox", Like("crate")), ("beehive", Like("crate")), ("nest", Like("hay")), ("lectern", Like("planks")),
    ("scaffolding", Like("mesh")), ("daylight", Like("parquet")),
    // Ores and metals.
    ("coal ore", Like("coal_ore")), ("copper ore", Like("copper_ore")), ("gold ore", Like("gold_ore")),
    ("ore", Like("iron_ore")), ("bars", Like("iron_bars")), ("grate", Like("grating")), ("spawner", Like("mesh")),
    ("raw iron", Like("rusty_iron")), ("iron block", Plain(0xdcdcdc)), ("iron", Like("steel")), ("chain", Like("iron")),
    ("rail", Like("grating")), ("anvil", Like("iron")), ("hopper", Like("iron")), ("brewing", Like("brass")),
    ("bell", Like("brass")), ("gold", Like("gold")), ("oxidized", Like("verdigris")), ("weathered", Like("verdigris")),
    ("copper", Like("copper")), ("lightning", Like("copper")), ("diamond", Plain(0x62ede4)),
    ("emerald", Plain(0x2acb57)), ("lapis", Plain(0x1e438c)), ("coal", Like("black_plaster")),
    ("netherite", Like("iron")), ("amethyst", Like("violet_crystal")), ("steel", Like("steel")), ("brass", Like("brass")),
    // Rock and masonry.
    ("quartz pillar", Like("marble_pillar")), ("quartz brick", Like("marble_tile")), ("quartz", Like("marble")),
    ("marble", Like("marble")), ("calcite", Like("marble")), ("bone", Like("marble_pillar")),
    ("polished diorite", Like("marble_tile")), ("diorite", Like("marble")), ("polished andesite", Like("smooth_stone")),
    ("andesite", Like("stone")), ("polished granite", Like("polished_granite")), ("granite", Like("granite")),
    ("deepslate brick", Like("slate_brick")), ("deepslate tile", Like("slate_roof")), ("deepslate", Like("slate")),
    ("slate", Like("slate")), ("tuff brick", Like("stone_brick")), ("tuff", Like("fieldstone")),
    ("blackstone brick", Like("basalt_brick")), ("basalt", Like("basalt")), ("blackstone", Like("basalt")),
    ("bedrock", Like("basalt")), ("obsidian", Like("obsidian")),
    ("dragon egg", Like("obsidian")), ("sculk", Like("obsidian")),
    ("smooth sandstone", Like("smooth_sandstone")), ("cut sandstone", Like("sandstone_brick")),
    ("chiseled sandstone", Like("sandstone_brick")), ("sandstone", Like("sandstone")), ("dripstone", Like("dripstone")),
    ("limestone", Like("limestone")), ("end brick", Like("limestone_brick")), ("end", Like("limestone")),
    ("purpur", Plain(0xa97da9)), ("chorus", Plain(0x7d5a7d)), ("dark prismarine", Like("green_roof")),
    ("prismarine", Like("verdigris")), ("netherrack", Plain(0x612626)), ("nether wart", Plain(0x730303)),
    ("nether", Like("dark_brick")), ("mossy brick", Like("mossy_stone_brick")), ("mossy", Like("mossy_cobblestone")),
    ("mud brick", Like("mud_brick")), ("mud", Like("mud")), ("resin", Like("orange_plaster")),
    ("smooth stone", Like("smooth_stone")), ("cracked stone", Like("cracked_stone_brick")),
    ("chiseled stone", Like("carved_stone")), ("lodestone", Like("carved_stone")), ("stone brick", Like("stone_brick")),
    ("stonebrick", Like("stone_brick")), ("cobblestone", Like("cobblestone")), ("stone", Like("stone")),
    ("brick", Like("brick")), ("terracotta", Like("terracotta")), ("hardened", Like("terracotta")),
    ("pot", Like("terracotta")), ("shingles", Like("shingles")), ("roof", Like("red_roof")), ("thatch", Like("thatch")),
    ("concrete", Like("concrete")), ("plaster", Like("white_plaster")), ("furnace", Like("carved_stone")),
    ("smoker", Like("carved_stone")), ("dropper", Like("cobblestone")), ("dispenser", Like("cobblestone")),
    ("observer", Like("cobblestone")), ("piston", Like("cobblestone")), ("crafter", Like("cobblestone")),
    ("lever", Like("cobblestone")), ("grindstone", Like("stone")), ("stonecutter", Like("stone")),
    ("repeater", Like("smooth_stone")), ("comparator", Like("smooth_stone")),
    // The ground and what grows on it.
    ("path", Like("path")), ("grass", Like("grass")), ("moss", Like("moss")), ("pad", Like("leaves")),
    ("waterlily", Like("leaves")), ("dripleaf", Like("leaves")), ("petals", Like("cherry_leaves")),
    ("litter", Like("maple_leaves")), ("cactus", Like("cactus")), ("dirt", Like("dirt")),
    ("podzol", Like("forest_floor")), ("mycelium", Like("forest_floor")), ("farmland", Like("farmland")),
    ("soul", Like("mud")), ("sand", Like("sand")), ("gravel", Like("gravel")), ("clay", Like("clay")),
    ("snow", Like("snow")), ("hay", Like("hay")), ("pumpkin", Like("pumpkin")), ("melon", Like("cactus")),
    ("pickle", Like("cactus")), ("kelp", Like("green_cloth")), ("mushroom", Like("white_plaster")),
    ("dead", Like("fieldstone")), ("slime", Like("lime_glass")), ("honey", Like("orange_glass")),
    ("honeycomb", Like("orange_plaster")), ("sponge", Like("yellow_cloth")), ("tnt", Like("red_plaster")),
    ("target", Plain(0xe2aa9d)), ("cake", Like("white_plaster")), ("skull", Like("marble")), ("head", Plain(0xb08968)),
    ("tube coral", Like("blue_cloth")), ("brain coral", Like("pink_cloth")), ("bubble coral", Like("magenta_cloth")),
    ("fire coral", Like("red_cloth")), ("horn coral", Like("yellow_cloth")), ("shulker", Like("purple_plaster")),
    ("egg", Like("marble")), ("tripwire", Like("mesh")), ("bed", Like("red_cloth")), ("banner", Like("white_cloth")),
];

/// The block for a name such as `minecraft:oak_stairs[facing=east]`. `None` for air and for a structure void.
///
/// Its shape, material and light follow from the words of its name and from its state, so
/// `somemod:red_marble_stairs` are stairs too. A name that says nothing gives a cube whose colour depends on it alone.
pub fn block(name: &str) -> Option<Block> {
    // Without its namespace, a name could be taken for one of Adit's own.
    let whole = if Name::of(name).base.contains(':') { name.to_owned() } else { format!("minecraft:{name}") };
    let name = Name::of(&whole);
    if let Some("air" | "cave_air" | "void_air" | "structure_void") = name.base.strip_prefix("minecraft:") {
        return None;
    }
    let shape = shapes::shape(&name);
    let block = Block::named(&whole, hashed_color(name.kind));
    let block = match look(&name, shape) {
        Some(Like(material)) => {
            block.with_look(materials::named(material).map_or(0, |material| material.number()))
        }
        Some(Plain(color)) => Block::named(&whole, rgb(color)),
        None => block,
    };
    Some(block.with_shape(shape).glowing(shapes::light(&name)))
}

fn look(name: &Name, shape: Shape) -> Option<Look> {
    // Before 1.13, the colour or the kind of wood was in the state.
    let variant =
        name.get("color").or(name.get("variant")).map(|word| word.replace("silver", "light_gray") + "_");
    let kind = (variant.unwrap_or_default() + name.kind).replace("bricks", "brick").replace("tiles", "tile");
    let name = Name { kind: &kind, base: name.base, state: name.state.clone() };
    match shape {
        Shape::Empty => None,
        Shape::Liquid => Some(Like("water")),
        Shape::Cross if name.get("vertical_direction") == Some("down") => Some(Like("stalactite")),
        Shape::Cross => Some(Like(name.first_fit(PLANTS).unwrap_or("tall_grass"))),
        _ if name.kind == "redstone_lamp" && shapes::light(&name) == 0 => Some(Plain(0x7a4d2a)),
        _ => (name.first_fit(BEFORE_DYES).or_else(|| dyed(&name)).or_else(|| wooden(&name)))
            .or_else(|| name.first_fit(AFTER_DYES))
            .or_else(|| usual(shape)),
    }
}

fn wooden(name: &Name) -> Option<Look> {
    let [leaves, log, beam, planks] = name.first_fit(WOODS)?;
    let rules =
        [("leaves", leaves), ("stripped", beam), ("log", log), ("wood", log), ("stem", log), ("hyphae", log)];
    Some(Like(name.first_fit(&rules).unwrap_or(planks)))
}

fn dyed(name: &Name) -> Option<Look> {
    let &(dye, _, terracotta) = DYES
        .iter()
        .find(|(dye, ..)| name.kind.strip_prefix(dye).is_some_and(|rest| rest.starts_with('_')))?;
    if name.has_words("hardened") || (name.has_words("terracotta") && !name.has_words("glazed")) {
        return Some(Plain(terracotta));
    }
    let cloths = ["wool", "carpet", "bed", "banner"].map(|word| (word, "cloth"));
    let stuff = name.first_fit(&[("glass", "glass")]).or(name.first_fit(&cloths)).unwrap_or("plaster");
    Some(Like(materials::named(&format!("{dye}_{stuff}"))?.name()))
}

/// What things of this shape are mostly made of.
fn usual(shape: Shape) -> Option<Look> {
    match shape {
        Shape::Door | Shape::Trapdoor | Shape::Fence | Shape::Gate | Shape::Ladder | Shape::Sign => {
            Some(Like("planks"))
        }
        Shape::Pane => Some(Like("glass")),
        _ => None,
    }
}

pub(super) fn rgb(color: u32) -> [u8; 3] {
    let [_, r, g, b] = color.to_be_bytes();
    [r, g, b]
}

/// A muted colour from the FNV-1a hash of the name, so that it is the same in every run and release.
fn hashed_color(kind: &str) -> [u8; 3] {
    let hash =
        kind.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    rgb(hash).map(|channel| 80 + channel / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_names_a_material() {
        let liked = BEFORE_DYES
            .iter()
            .chain(AFTER_DYES)
            .filter_map(|rule| if let Like(name) = rule.1 { Some(name) } else { None });
        for name in liked.chain(PLANTS.iter().map(|rule| rule.1)).chain(WOODS.iter().flat_map(|rule| rule.1))
        {
            assert!(materials::named(name).is_some(), "{name}");
        }
    }
}
