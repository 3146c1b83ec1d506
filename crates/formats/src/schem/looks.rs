//! How Minecraft's blocks look in Adit. A schematic holds only their names.

use adit_world::blocks::*;
use adit_world::{Block, BlockId};

use Look::{Like, Plain};

#[derive(Clone, Copy)]
enum Look {
    Like(BlockId),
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

/// A rule fits a name that has all its words. The first that fits decides; dyes come after these.
const BEFORE_DYES: &[(&str, Look)] = &[
    ("glass", Like(GLASS)),
    ("ice", Like(ICE)),
    ("red sand", Plain(0xbe6621)),
    ("red sandstone", Plain(0xb5621f)),
    ("red nether", Plain(0x46090b)),
    ("orchid", Plain(0x2fa2d8)),
];

#[rustfmt::skip]
const AFTER_DYES: &[(&str, Look)] = &[
    // Lights, and what water and fire do.
    ("redstone lamp", Plain(0x7a4d2a)), ("redstone", Plain(0xa81a0a)), ("glowstone", Like(LAMP)),
    ("lantern", Like(LAMP)), ("torch", Like(LAMP)), ("shroomlight", Like(LAMP)), ("beacon", Like(LAMP)),
    ("froglight", Like(LAMP)), ("campfire", Like(LAMP)), ("end rod", Like(LAMP)), ("cauldron", Plain(0x45454a)),
    ("water", Like(WATER)), ("bubble column", Like(WATER)), ("kelp", Like(WATER)), ("seagrass", Like(WATER)),
    ("lava", Plain(0xe06414)), ("magma", Plain(0x8e3f1f)), ("barrier", Like(GLASS)),
    ("structure void", Like(GLASS)),
    // Trees and wood.
    ("spruce leaves", Like(PINE_LEAVES)), ("birch leaves", Like(BIRCH_LEAVES)), ("cherry leaves", Plain(0xe5acc2)),
    ("leaves", Like(LEAVES)), ("vine", Like(LEAVES)), ("vines", Like(LEAVES)), ("sapling", Like(LEAVES)),
    ("stripped birch", Plain(0xc4b076)), ("stripped dark", Plain(0x48382a)), ("stripped spruce", Plain(0x735934)),
    ("stripped", Plain(0xb19056)), ("spruce log", Like(PINE_LOG)), ("spruce wood", Like(PINE_LOG)),
    ("dark log", Like(PINE_LOG)), ("birch log", Like(BIRCH_LOG)), ("birch wood", Like(BIRCH_LOG)),
    ("log", Like(LOG)), ("wood", Like(LOG)), ("dark oak", Plain(0x432b14)), ("spruce", Plain(0x725430)),
    ("birch", Plain(0xc5b27b)), ("acacia", Plain(0xa85a32)), ("jungle", Plain(0xa07350)),
    ("mangrove", Plain(0x763631)), ("cherry", Plain(0xe2b2ac)), ("bamboo", Plain(0xc1ad50)),
    ("crimson", Plain(0x653046)), ("warped", Plain(0x2b6863)), ("oak", Like(PLANKS)), ("planks", Like(PLANKS)),
    ("chest", Like(PLANKS)), ("barrel", Like(PLANKS)), ("bookshelf", Like(PLANKS)), ("table", Like(PLANKS)),
    ("ladder", Like(PLANKS)), ("loom", Like(PLANKS)), ("lectern", Like(PLANKS)), ("composter", Like(PLANKS)),
    ("scaffolding", Like(PLANKS)), ("sign", Like(PLANKS)), ("note", Plain(0x583a28)),
    // Ores and metals.
    ("coal ore", Like(COAL_ORE)), ("copper ore", Like(COPPER_ORE)), ("gold ore", Like(GOLD_ORE)),
    ("ore", Like(IRON_ORE)), ("iron block", Plain(0xdcdcdc)), ("iron", Like(STEEL)), ("chain", Like(STEEL)),
    ("rail", Like(STEEL)), ("anvil", Plain(0x45454a)), ("hopper", Plain(0x45454a)), ("gold", Plain(0xf5d03d)),
    ("oxidized", Plain(0x52a284)), ("weathered", Plain(0x6c996e)), ("copper", Plain(0xc06b4f)),
    ("diamond", Plain(0x62ede4)), ("emerald", Plain(0x2acb57)), ("lapis", Plain(0x1e438c)),
    ("coal", Plain(0x141414)), ("netherite", Plain(0x423d3f)), ("amethyst", Plain(0x8561bf)),
    // Rock and masonry.
    ("quartz", Plain(0xebe5de)), ("calcite", Plain(0xdfe0dc)), ("bone", Plain(0xe1ddc9)),
    ("diorite", Plain(0xbfbfc1)), ("andesite", Like(STONE)), ("granite", Like(GRANITE)), ("deepslate", Like(SLATE)),
    ("tuff", Plain(0x6c6d66)), ("basalt", Like(BASALT)), ("blackstone", Like(BASALT)), ("bedrock", Like(BASALT)),
    ("obsidian", Plain(0x140f1f)), ("sandstone", Like(SANDSTONE)), ("dripstone", Like(LIMESTONE)),
    ("end", Plain(0xdbde9e)), ("purpur", Plain(0xa97da9)), ("dark prismarine", Plain(0x335b4b)),
    ("prismarine", Plain(0x63a39a)), ("netherrack", Plain(0x612626)), ("nether wart", Plain(0x730303)),
    ("nether", Plain(0x2c161a)), ("mossy", Plain(0x6e775f)), ("mud", Plain(0x6f5a48)),
    ("smooth stone", Like(CONCRETE)), ("stone brick", Like(COBBLESTONE)), ("stone bricks", Like(COBBLESTONE)),
    ("cobblestone", Like(COBBLESTONE)), ("stone", Like(STONE)), ("brick", Like(BRICK)), ("bricks", Like(BRICK)),
    ("terracotta", Plain(0x985e43)), ("furnace", Like(COBBLESTONE)), ("smoker", Like(COBBLESTONE)),
    ("dropper", Like(COBBLESTONE)), ("dispenser", Like(COBBLESTONE)), ("observer", Like(COBBLESTONE)),
    ("piston", Like(COBBLESTONE)), ("lever", Like(COBBLESTONE)), ("grindstone", Like(STONE)),
    ("repeater", Plain(0xa59c9a)), ("comparator", Plain(0xa59c9a)),
    // The ground and what grows on it.
    ("grass block", Like(GRASS)), ("moss", Plain(0x596d2d)), ("grass", Like(LEAVES)), ("fern", Like(LEAVES)),
    ("bush", Like(LEAVES)), ("cactus", Plain(0x557f2b)), ("cane", Like(BIRCH_LEAVES)), ("dirt", Like(DIRT)),
    ("podzol", Like(DIRT)), ("farmland", Like(DIRT)), ("soul", Plain(0x513e32)), ("sand", Like(SAND)),
    ("gravel", Like(GRAVEL)), ("clay", Like(CLAY)), ("snow", Like(SNOW)), ("hay", Plain(0xb59a1f)),
    ("wheat", Plain(0xb59a1f)), ("pumpkin", Plain(0xc67618)), ("melon", Plain(0x6f911e)),
    ("dandelion", Plain(0xe6c63e)), ("poppy", Plain(0xc9413a)), ("lilac", Plain(0xb98bc0)),
    ("dead", Plain(0x837b77)), ("slime", Plain(0x6fc05b)), ("honey", Plain(0xf5b334)), ("sponge", Plain(0xc3c04a)),
    ("tnt", Plain(0xb6412f)), ("target", Plain(0xe2aa9d)),
];

/// The block for a name such as `minecraft:oak_stairs[facing=east]`. `None` is air.
pub(super) fn block(name: &str) -> Option<Block> {
    let id = name.split('[').next().unwrap_or(name);
    // Without its namespace, a name could be taken for one of Adit's own.
    let (namespace, kind, name) = match id.split_once(':') {
        Some((namespace, kind)) => (namespace, kind, name.to_owned()),
        None => ("minecraft", id, format!("minecraft:{name}")),
    };
    if namespace == "minecraft" && matches!(kind, "air" | "cave_air" | "void_air") {
        return None;
    }
    let look = first_fit(BEFORE_DYES, kind).or_else(|| dyed(kind)).or_else(|| first_fit(AFTER_DYES, kind));
    Some(match look {
        Some(Like(built_in)) => Block::named(name, [0; 3]).with_look(built_in),
        Some(Plain(color)) => Block::named(name, rgb(color)),
        None => Block::named(name, hashed_color(kind)),
    })
}

pub(super) fn rgb(color: u32) -> [u8; 3] {
    let [_, r, g, b] = color.to_be_bytes();
    [r, g, b]
}

fn first_fit(rules: &[(&str, Look)], kind: &str) -> Option<Look> {
    let fits = |rule: &str| rule.split(' ').all(|word| kind.split('_').any(|part| part == word));
    rules.iter().find(|(rule, _)| fits(rule)).map(|&(_, look)| look)
}

fn dyed(kind: &str) -> Option<Look> {
    DYES.iter().find_map(|&(dye, concrete, terracotta)| {
        let material = kind.strip_prefix(dye)?.strip_prefix('_')?;
        Some(Plain(if material == "terracotta" { terracotta } else { concrete }))
    })
}

/// A muted colour from the FNV-1a hash of the name, so that it is the same in every run and release.
fn hashed_color(kind: &str) -> [u8; 3] {
    let hash =
        kind.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    rgb(hash).map(|channel| 80 + channel / 2)
}
