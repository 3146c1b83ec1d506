//! The Minecraft blocks that stand in for Adit's own in a schematic.

use adit_world::{Block, Facing, Form, Mount, Opacity, Shape, materials};

use super::looks::{DYES, rgb};
use super::name::{self, Name, is_among};
use super::versions;

/// Minecraft's block for each material, as Minecraft 1.17 names it. `=` stands for the material's own name.
/// What is not here has a dye's name, or takes the nearest dyed block.
#[rustfmt::skip]
const MATERIALS: &[(&str, &str)] = &[
    ("air stone dirt sand gravel glass cobblestone clay sandstone granite basalt coal_ore iron_ore copper_ore gold_ore \
      birch_log birch_planks birch_leaves water farmland red_sand red_sandstone obsidian mossy_cobblestone smooth_stone \
      smooth_sandstone polished_granite terracotta bookshelf barrel iron_bars cactus pumpkin fern lilac rose_bush \
      sunflower red_mushroom brown_mushroom cobweb", "="),
    // The ground and rock.
    ("grass", "grass_block"), ("path", "coarse_dirt"), ("mud", "soul_soil"), ("forest_floor", "podzol"),
    ("moss", "moss_block"), ("snow", "snow_block"), ("ice", "packed_ice"), ("sea", "water"), ("limestone", "calcite"),
    ("slate", "deepslate"), ("marble", "smooth_quartz"), ("dripstone", "dripstone_block"), ("magma", "magma_block"),
    ("blue_crystal", "sea_lantern"), ("violet_crystal", "amethyst_block"), ("amber_crystal", "shroomlight"),
    // Masonry and roofs.
    ("fieldstone shotcrete", "andesite"), ("flagstone", "polished_andesite"), ("stone_brick", "stone_bricks"),
    ("mossy_stone_brick", "mossy_stone_bricks"), ("cracked_stone_brick", "cracked_stone_bricks"),
    ("carved_stone", "chiseled_stone_bricks"), ("sandstone_brick", "cut_sandstone"),
    ("limestone_brick yellow_brick", "end_stone_bricks"), ("slate_brick", "deepslate_bricks"),
    ("basalt_brick", "polished_blackstone_bricks"), ("marble_tile", "quartz_bricks"), ("marble_pillar", "quartz_pillar"),
    ("checker_tile", "polished_diorite"), ("brick red_roof", "bricks"), ("dark_brick", "nether_bricks"),
    ("mud_brick", "granite"), ("flame", "shroomlight"),
    ("concrete", "smooth_stone"), ("slate_roof", "deepslate_tiles"), ("green_roof", "dark_prismarine"),
    ("thatch hay", "hay_block"), ("timber_frame timber_brace", "white_terracotta"),
    // Wood.
    ("log", "oak_log"), ("planks parquet", "oak_planks"), ("beam", "stripped_oak_log"), ("leaves hedge", "oak_leaves"),
    ("pine_log", "spruce_log"), ("pine_planks weathered_planks shingles lagging", "spruce_planks"),
    ("pine_beam mine_timber", "stripped_spruce_log"), ("pine_leaves", "spruce_leaves"), ("birch_beam", "stripped_birch_log"),
    ("maple_log", "acacia_log"), ("maple_planks", "acacia_planks"), ("maple_beam", "stripped_acacia_log"),
    ("maple_leaves", "acacia_leaves"), ("walnut_log", "dark_oak_log"), ("walnut_planks", "dark_oak_planks"),
    ("walnut_beam", "stripped_dark_oak_log"), ("walnut_leaves", "dark_oak_leaves"), ("cherry_log", "jungle_log"),
    ("cherry_planks", "jungle_planks"), ("cherry_beam", "stripped_jungle_log"),
    ("cherry_leaves", "flowering_azalea_leaves"), ("crate", "barrel"),
    // Metal, glass, cloth and lights.
    ("steel tread_plate corrugated_iron", "iron_block"), ("iron", "netherite_block"), ("rusty_iron", "raw_iron_block"),
    ("copper", "waxed_cut_copper"), ("verdigris", "oxidized_cut_copper"), ("gold brass", "gold_block"),
    ("mesh grating", "iron_bars"), ("leaded_glass", "glass"), ("rug", "red_wool"), ("lamp", "glowstone"),
    ("paper_lamp", "shroomlight"), ("tube_lamp", "sea_lantern"),
    // Plants.
    ("tall_grass bush", "fern"), ("dry_grass", "dead_bush"), ("reeds", "sugar_cane"), ("wheat", "wheat[age=7]"),
    ("sapling", "oak_sapling"), ("red_flower", "poppy"), ("yellow_flower", "dandelion"), ("blue_flower", "cornflower"),
    ("white_flower", "oxeye_daisy"), ("pink_flower", "pink_tulip"), ("orange_flower", "orange_tulip"),
    ("lavender", "allium"), ("blue_shards violet_shards amber_shards", "amethyst_cluster"),
    ("glow_fungus", "warped_fungus"), ("stalagmite", "pointed_dripstone"),
    ("stalactite", "pointed_dripstone[vertical_direction=down]"), ("hanging_moss", "hanging_roots"),
];

/// What else a family has, besides slabs and stairs.
#[derive(Clone, Copy, PartialEq)]
enum Also {
    Nothing,
    Walls,
    /// Fences, gates, doors, trapdoors, signs and buttons.
    Joinery,
}

/// The start of the names in each family, about its colour, and what it has.
#[rustfmt::skip]
const FAMILIES: &[(&str, u32, Also)] = {
    use Also::*;
    &[
        ("oak", 0xa2834f, Joinery), ("spruce", 0x725430, Joinery), ("birch", 0xc5b27b, Joinery),
        ("jungle", 0xa07350, Joinery), ("acacia", 0xa85a32, Joinery), ("dark_oak", 0x432b14, Joinery),
        ("crimson", 0x653046, Joinery), ("warped", 0x2b6863, Joinery), ("stone", 0x7e7e7e, Nothing),
        ("cobblestone", 0x7a7a7a, Walls), ("mossy_cobblestone", 0x6e775f, Walls), ("stone_brick", 0x7a797a, Walls),
        ("mossy_stone_brick", 0x737969, Walls), ("andesite", 0x888888, Walls), ("polished_andesite", 0x848786, Nothing),
        ("diorite", 0xbcbcbd, Walls), ("polished_diorite", 0xc0c1c2, Nothing), ("granite", 0x956756, Walls),
        ("polished_granite", 0x9a6a59, Nothing), ("sandstone", 0xd8cb9b, Walls), ("smooth_sandstone", 0xdfd6aa, Nothing),
        ("red_sandstone", 0xb5621f, Walls), ("brick", 0x966153, Walls), ("nether_brick", 0x2c161a, Walls),
        ("red_nether_brick", 0x46090b, Walls), ("end_stone_brick", 0xdae0a2, Walls), ("smooth_quartz", 0xebe5de, Nothing),
        ("purpur", 0xa97da9, Nothing), ("prismarine", 0x63a39a, Walls), ("dark_prismarine", 0x335b4b, Nothing),
        ("blackstone", 0x2a2429, Walls), ("polished_blackstone_brick", 0x302b31, Walls),
        ("deepslate_brick", 0x464647, Walls), ("deepslate_tile", 0x363637, Walls), ("waxed_cut_copper", 0xbf6a50, Nothing),
        ("oxidized_cut_copper", 0x4f997e, Nothing),
    ]
};

/// Words that only the stand-ins from Minecraft 1.17 have. The others are all in 1.16.
const WORDS_OF_1_17: &str = "calcite deepslate copper moss dripstone amethyst azalea raw roots";

/// Whether the block came from Minecraft or a mod, and so needs no stand-in.
pub(super) fn is_foreign(block: &Block) -> bool {
    block.name().contains(':') && !block.is_defined()
}

/// The first version of Minecraft that surely has a stand-in.
pub(super) fn version(stand_in: &str) -> u32 {
    let is_new = Name::of(stand_in).words().any(|word| is_among(word, WORDS_OF_1_17));
    if is_new { versions::V1_17 } else { versions::V1_16 }
}

/// The name of the Minecraft block most like one of Adit's own, but for what follows from its neighbours.
pub(super) fn name(block: &Block) -> String {
    let (cube, pose) = (cube(block), block.pose());
    let facing = ("facing", pose.facing.unwrap_or(Facing::North).name());
    let either = |key, is_so: bool, words: [&'static str; 2]| (key, words[usize::from(is_so)]);
    let open = either("open", pose.is_open, ["false", "true"]);
    let half = either("half", pose.is_top, ["bottom", "top"]);
    let axis = ("axis", ["x", "y", "z"][usize::from(pose.axis)]);
    let (is_on_wall, layers) = (pose.mount == Mount::Wall, pose.layers.max(1).to_string());
    let is_metal = Name::of(&cube).words().any(|word| is_among(word, "iron netherite copper gold"));
    let any = || family(block, &cube, |_| true);
    let wood = || family(block, &cube, |also| also == Also::Joinery);
    let wood_or_iron = || if is_metal { "iron" } else { wood() };
    let wall = || format!("{}_wall", family(block, &cube, |also| also == Also::Walls));
    let is_wooden = Name::of(&cube).words().any(|word| is_among(word, "planks log"));

    let (kind, state) = match block.shape() {
        Shape::Slab if cube == "smooth_stone" => (format!("{cube}_slab"), vec![("type", half.1)]),
        Shape::Slab => (format!("{}_slab", any()), vec![("type", half.1)]),
        Shape::Stairs => (format!("{}_stairs", any()), vec![facing, half]),
        Shape::Pane if cube.ends_with("glass") => (format!("{cube}_pane"), vec![]),
        Shape::Pane | Shape::Fence if is_metal => ("iron_bars".into(), vec![]),
        Shape::Pane | Shape::Wall | Shape::Post if !is_wooden => (wall(), vec![]),
        Shape::Pane | Shape::Wall | Shape::Post | Shape::Fence => (format!("{}_fence", wood()), vec![]),
        Shape::Gate => (format!("{}_fence_gate", wood()), vec![facing, open]),
        Shape::Door => {
            let half = either("half", pose.is_top, ["lower", "upper"]);
            let hinge = either("hinge", pose.is_right_hinged, ["left", "right"]);
            (format!("{}_door", wood_or_iron()), vec![facing, half, hinge, open])
        }
        Shape::Trapdoor => (format!("{}_trapdoor", wood_or_iron()), vec![facing, half, open]),
        Shape::Ladder => ("ladder".into(), vec![facing]),
        Shape::Torch if is_on_wall => ("wall_torch".into(), vec![facing]),
        Shape::Torch => ("torch".into(), vec![]),
        Shape::Lantern => {
            ("lantern".into(), vec![either("hanging", pose.mount == Mount::Ceiling, ["false", "true"])])
        }
        Shape::Carpet if cube == "snow_block" => ("snow".into(), vec![("layers", &*layers)]),
        Shape::Carpet => (format!("{}_carpet", dye(block, &cube)), vec![]),
        Shape::Rod => ("chain".into(), vec![axis]),
        Shape::Sign if is_on_wall => (format!("{}_wall_sign", wood()), vec![facing]),
        Shape::Sign => {
            let rotation = ["8", "12", "0", "4"][pose.facing.unwrap_or(Facing::North) as usize];
            (format!("{}_sign", wood()), vec![("rotation", rotation)])
        }
        Shape::Button => {
            let face = if is_on_wall {
                ("face", "wall")
            } else {
                either("face", pose.mount == Mount::Ceiling, ["floor", "ceiling"])
            };
            (format!("{}_button", if is_wooden { wood() } else { "stone" }), vec![face, facing])
        }
        Shape::Chest => ("chest".into(), vec![facing]),
        Shape::Pot => ("flower_pot".into(), vec![]),
        _ if cube.ends_with("_leaves") => (cube.clone(), vec![("persistent", "true")]),
        _ if pose.axis != 1 && has_an_axis(&cube) => (cube.clone(), vec![axis]),
        _ => (cube.clone(), vec![]),
    };
    name::joined(&format!("minecraft:{kind}"), state)
}

/// With the corner or the joins that the name leaves unsaid. Minecraft stores those, where Adit works them out.
pub(super) fn with_joins(whole: &str, form: Form) -> String {
    let mut name = Name::of(whole);
    let (last_word, stated) = (name.words().next_back(), name.state.len());
    let joins = match last_word {
        Some("wall") => ["none", "low"],
        _ => ["false", "true"],
    };
    match last_word {
        Some("stairs") if name.get("shape").is_none() => name.state.push(("shape", form.corner().name())),
        Some("wall" | "fence" | "pane" | "bars")
            if name.get("north").is_none() && name.get("data").is_none() =>
        {
            name.state.extend(Facing::ALL.map(|side| (side.name(), joins[usize::from(form.joins(side))])));
            let is_straight = matches!(Facing::ALL.map(|side| form.joins(side)), [a, b, c, d] if a == c && b == d && a != b);
            if last_word == Some("wall") && is_straight && name.get("up").is_none() {
                name.state.push(("up", "false"));
            }
        }
        _ => {}
    }
    if name.state.len() == stated { whole.to_owned() } else { name::joined(name.base, name.state) }
}

/// Without what [`with_joins`] may add.
pub(super) fn without_joins(whole: &str) -> String {
    let Name { base, state, .. } = Name::of(whole);
    name::joined(base, state.into_iter().filter(|(key, _)| !is_among(key, "shape up north east south west")))
}

/// The stand-in for the plain block of its material.
fn cube(block: &Block) -> String {
    let material = block.look().and_then(materials::get).map_or(block.name(), |material| material.name());
    let dyed = |ours, theirs| {
        let dye = material.strip_suffix(ours).filter(|dye| DYES.iter().any(|known| known.0 == *dye))?;
        Some(format!("{dye}{theirs}"))
    };
    let listed = MATERIALS.iter().find(|(materials, _)| is_among(material, materials));
    listed
        .map(|(_, kind)| if *kind == "=" { material } else { kind }.to_owned())
        .or_else(|| dyed("_plaster", "_concrete"))
        .or_else(|| dyed("_cloth", "_wool"))
        .or_else(|| dyed("_glass", "_stained_glass"))
        .unwrap_or_else(|| match block.opacity() {
            _ if block.shape() == Shape::Cross => "fern".into(),
            _ if block.emission() > 7 => "glowstone".into(),
            Opacity::SeeThrough => format!("{}_stained_glass", dye(block, "")),
            _ => nearest_dyed(block.color()),
        })
}

fn has_an_axis(kind: &str) -> bool {
    kind.ends_with("_log") || is_among(kind, "quartz_pillar hay_block basalt deepslate")
}

/// The family of `cube` if that `has` what is wanted, and otherwise the one of the nearest colour that does.
fn family(block: &Block, cube: &str, has: impl Fn(Also) -> bool) -> &'static str {
    let stem = cube.trim_start_matches("stripped_").trim_end_matches("_planks").trim_end_matches("_log");
    let stem = stem.trim_end_matches('s');
    let families = FAMILIES.iter().filter(|family| has(family.2));
    let nearest = families.min_by_key(|&&(name, color, _)| (name != stem, distance(block.color(), color)));
    nearest.map_or("stone", |family| family.0)
}

/// The dye of `cube`, or else the nearest.
fn dye(block: &Block, cube: &str) -> &'static str {
    let own = cube.rsplit_once('_').map(|(dye, _)| dye);
    let nearest =
        DYES.iter().min_by_key(|&&(dye, color, _)| (Some(dye) != own, distance(block.color(), color)));
    nearest.map_or("white", |dye| dye.0)
}

fn nearest_dyed(color: [u8; 3]) -> String {
    let choices = DYES.iter().flat_map(|&(dye, concrete, terracotta)| {
        [(distance(color, concrete), dye, "concrete"), (distance(color, terracotta), dye, "terracotta")]
    });
    let (_, dye, material) = choices.min().unwrap_or_default();
    format!("{dye}_{material}")
}

fn distance(color: [u8; 3], other: u32) -> u32 {
    color.iter().zip(rgb(other)).map(|(&ours, theirs)| u32::from(ours.abs_diff(theirs)).pow(2)).sum()
}
