//! Which painter each built-in block has.

use crate::Texture;
use crate::paint::{
    Color, Spot, caves, finishes, ground, growth, lights, masonry, metal, plants, roofs, signs, wood,
};

/// The width and height of every block's texture, in texels. One repeat covers a metre.
pub const BLOCK_TEXTURE_SIZE: u32 = 32;

/// The faces of a block that may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "a renderer must draw every side")]
pub enum Side {
    /// The face that looks up.
    Top,
    /// The four upright faces, and the sheets of a plant.
    Side,
    /// The face that looks down.
    Bottom,
}

type Painter = fn(Spot) -> Color;

/// Whether the block's top and bottom differ from its sides.
pub fn block_has_ends(name: &str) -> bool {
    end_painter(name, Side::Top).is_some()
}

/// Paints one side of the built-in material of that name. `None` for air and for any other name.
pub fn block_texture(name: &str, side: Side) -> Option<Texture> {
    let painter = end_painter(name, side)
        .or_else(|| natural_painter(name))
        .or_else(|| made_painter(name))
        .or_else(|| plant_painter(name));
    if let Some(painter) = painter {
        return Some(Texture::paint(BLOCK_TEXTURE_SIZE, painter));
    }
    let (dye, stuff) = name.rsplit_once('_')?;
    let dye = finishes::dye(dye)?;
    let painter = match stuff {
        "plaster" => finishes::plaster,
        "cloth" => finishes::cloth,
        "glass" => finishes::stained_glass,
        _ => return None,
    };
    Some(Texture::paint(BLOCK_TEXTURE_SIZE, |at| painter(at, dye)))
}

/// For a top or a bottom that is not like the sides.
fn end_painter(name: &str, side: Side) -> Option<Painter> {
    fn sawn(at: Spot, color: u32) -> Color {
        growth::rings(at, color, Color::hex(color).lit(-0.08))
    }
    Some(match (name, side) {
        (_, Side::Side) => return None,
        ("grass", Side::Top) => ground::turf,
        ("farmland", Side::Top) => ground::furrows,
        ("grass" | "farmland", _) => ground::dirt,
        ("log", _) => |at| growth::rings(at, wood::OAK, growth::bark(at, 0x6f5233)),
        ("pine_log", _) => |at| growth::rings(at, 0xa87e50, growth::bark(at, 0x573d2a)),
        ("birch_log", _) => |at| growth::rings(at, wood::BIRCH, growth::birch_bark(at)),
        ("maple_log", _) => |at| growth::rings(at, wood::MAPLE, growth::bark(at, 0x72665a)),
        ("walnut_log", _) => |at| growth::rings(at, 0x6c503a, growth::bark(at, 0x42352a)),
        ("cherry_log", _) => |at| growth::rings(at, wood::CHERRY, growth::cherry_bark(at)),
        ("beam", _) => |at| sawn(at, wood::OAK),
        ("pine_beam", _) => |at| sawn(at, wood::PINE),
        ("birch_beam", _) => |at| sawn(at, wood::BIRCH),
        ("maple_beam", _) => |at| sawn(at, wood::MAPLE),
        ("walnut_beam", _) => |at| sawn(at, wood::WALNUT),
        ("cherry_beam", _) => |at| sawn(at, wood::CHERRY),
        ("mine_timber", _) => |at| sawn(at, wood::PROP),
        ("bookshelf", _) => |at| wood::planks(at, wood::OAK),
        ("barrel", _) => wood::barrel_head,
        ("hay", _) => |at| plants::hay(at, false),
        ("marble_pillar", _) => |at| masonry::smooth(at, 0xe0ddd6),
        ("cactus", _) => |at| plants::crown(at, 0x5f944f, 0x8cb068),
        ("pumpkin", _) => |at| plants::crown(at, 0xd07c2c, 0x5c5a2c),
        _ => return None,
    })
}

fn natural_painter(name: &str) -> Option<Painter> {
    Some(match name {
        "grass" => ground::turf_edge,
        "dirt" | "farmland" => ground::dirt,
        "path" => ground::path,
        "mud" => ground::mud,
        "forest_floor" => ground::forest_floor,
        "moss" => ground::moss,
        "sand" => |at| ground::sand(at, 0xdbc994),
        "red_sand" => |at| ground::sand(at, 0xbe7c4c),
        "gravel" => ground::gravel,
        "clay" => ground::clay,
        "snow" => ground::snow,
        "ice" => ground::ice,
        "water" | "sea" => ground::water,

        "stone" => ground::stone,
        "sandstone" => |at| ground::layered(at, 0xc9b07c, 6, 0.075),
        "red_sandstone" => |at| ground::layered(at, 0xac6c48, 6, 0.085),
        "limestone" => |at| ground::layered(at, 0xbdb8a6, 3, 0.06),
        "slate" => |at| ground::layered(at, 0x616976, 6, 0.13),
        "granite" => ground::granite,
        "basalt" => ground::basalt,
        "marble" => ground::marble,
        "obsidian" => ground::obsidian,
        "magma" => ground::magma,
        "coal_ore" => |at| ground::ore(at, 0x28282d),
        "iron_ore" => |at| ground::ore(at, 0xb5744f),
        "copper_ore" => |at| ground::ore(at, 0x45a98b),
        "gold_ore" => |at| ground::ore(at, 0xe5bb40),

        "dripstone" => caves::dripstone,
        "stalagmite" => caves::stalagmite,
        "stalactite" => caves::stalactite,
        "hanging_moss" => caves::hanging_moss,
        "blue_crystal" => |at| caves::crystal(at, caves::BLUE),
        "violet_crystal" => |at| caves::crystal(at, caves::VIOLET),
        "amber_crystal" => |at| caves::crystal(at, caves::AMBER),
        "blue_shards" => |at| caves::shards(at, caves::BLUE),
        "violet_shards" => |at| caves::shards(at, caves::VIOLET),
        "amber_shards" => |at| caves::shards(at, caves::AMBER),
        "glow_fungus" => |at| plants::mushrooms(at, [0x48c8a8, 0xd0fff0, 0x8cb8a8]),
        _ => return None,
    })
}

fn made_painter(name: &str) -> Option<Painter> {
    Some(match name {
        "cobblestone" => masonry::cobblestone,
        "mossy_cobblestone" => |at| masonry::mossy(at, masonry::cobblestone(at)),
        "fieldstone" => masonry::fieldstone,
        "flagstone" => masonry::flagstone,
        "stone_brick" => masonry::stone_brick,
        "mossy_stone_brick" => |at| masonry::mossy(at, masonry::stone_brick(at)),
        "cracked_stone_brick" => masonry::cracked_stone_brick,
        "smooth_stone" => |at| masonry::smooth(at, 0x9a9a9a),
        "carved_stone" => masonry::carved_stone,
        "sandstone_brick" => masonry::sandstone_brick,
        "smooth_sandstone" => |at| masonry::smooth(at, 0xd2bd90),
        "limestone_brick" => masonry::limestone_brick,
        "polished_granite" => masonry::polished_granite,
        "slate_brick" => masonry::slate_brick,
        "basalt_brick" => masonry::basalt_brick,
        "marble_tile" => masonry::marble_tile,
        "marble_pillar" => masonry::fluted_marble,
        "checker_tile" => masonry::checker_tile,
        "brick" => |at| masonry::brick(at, [0x9e5844, 0x7f4a40, 0xa39484]),
        "yellow_brick" => |at| masonry::brick(at, [0xc4a468, 0xa88a5c, 0xa39a88]),
        "dark_brick" => |at| masonry::brick(at, [0x5a3836, 0x463a40, 0x37302f]),
        "mud_brick" => masonry::mud_brick,
        "terracotta" => masonry::terracotta,
        "concrete" => masonry::concrete,
        "asphalt" => masonry::asphalt,

        "planks" => |at| wood::planks(at, wood::OAK),
        "pine_planks" => |at| wood::planks(at, wood::PINE),
        "birch_planks" => |at| wood::planks(at, wood::BIRCH),
        "maple_planks" => |at| wood::planks(at, wood::MAPLE),
        "walnut_planks" => |at| wood::planks(at, wood::WALNUT),
        "cherry_planks" => |at| wood::planks(at, wood::CHERRY),
        "weathered_planks" => |at| wood::planks(at, wood::WEATHERED).lit(wood::grain(at, 0.9)),
        "beam" => |at| wood::beam(at, wood::OAK),
        "pine_beam" => |at| wood::beam(at, wood::PINE),
        "birch_beam" => |at| wood::beam(at, wood::BIRCH),
        "maple_beam" => |at| wood::beam(at, wood::MAPLE),
        "walnut_beam" => |at| wood::beam(at, wood::WALNUT),
        "cherry_beam" => |at| wood::beam(at, wood::CHERRY),
        "parquet" => wood::parquet,
        "bookshelf" => wood::bookshelf,
        "crate" => wood::crate_side,
        "barrel" => wood::barrel_side,
        "hay" => |at| plants::hay(at, true),
        "timber_frame" => |at| wood::timber_frame(at, false),
        "timber_brace" => |at| wood::timber_frame(at, true),

        "red_roof" => roofs::pantiles,
        "slate_roof" => roofs::slates,
        "green_roof" => roofs::scales,
        "shingles" => roofs::shingles,
        "thatch" => roofs::thatch,
        "corrugated_iron" => roofs::corrugated_iron,

        "rug" => finishes::rug,
        "glass" => finishes::glass,
        "leaded_glass" => finishes::leaded_glass,

        "steel" => metal::steel,
        "iron" => metal::iron,
        "rusty_iron" => metal::rusty_iron,
        "copper" => metal::copper,
        "verdigris" => metal::verdigris,
        "brass" => |at| metal::burnished(at, 0xb0904c, true),
        "gold" => |at| metal::burnished(at, 0xe0b440, false),
        "tread_plate" => metal::tread_plate,
        "iron_bars" => metal::bars,

        "mine_timber" => wood::mine_timber,
        "lagging" => wood::lagging,
        "mesh" => metal::mesh,
        "grating" => metal::grating,
        "shotcrete" => masonry::shotcrete,
        "hazard_stripes" => metal::hazard_stripes,
        "danger_sign" => signs::danger,
        "exit_sign" => signs::exit,
        "fan_sign" => signs::fan,
        "hard_hat_sign" => signs::hard_hat,
        "blasting_sign" => signs::blasting,

        "lamp" => lights::lamp,
        "paper_lamp" => lights::paper_lamp,
        "tube_lamp" => lights::tube_lamp,
        "flame" => lights::flame,
        _ => return None,
    })
}

fn plant_painter(name: &str) -> Option<Painter> {
    const TRUSSES: [[f32; 2]; 5] = [[16.0, 6.0], [7.5, 11.0], [24.5, 10.0], [12.0, 19.0], [21.5, 20.0]];
    const ROSES: [[f32; 2]; 6] =
        [[15.0, 8.0], [8.0, 14.0], [23.0, 12.0], [16.0, 17.0], [10.0, 23.0], [24.0, 21.0]];
    Some(match name {
        "log" => |at| growth::bark(at, 0x6f5233),
        "pine_log" => |at| growth::bark(at, 0x573d2a),
        "birch_log" => growth::birch_bark,
        "maple_log" => |at| growth::bark(at, 0x72665a),
        "walnut_log" => |at| growth::bark(at, 0x42352a),
        "cherry_log" => growth::cherry_bark,
        "leaves" => |at| growth::leaves(at, 0x568c3a),
        "pine_leaves" => growth::needles,
        "birch_leaves" => |at| growth::leaves(at, 0x82a645),
        "maple_leaves" => |at| growth::leaves(at, 0xc4682d),
        "walnut_leaves" => |at| growth::leaves(at, 0x416e34),
        "cherry_leaves" => growth::blossom,
        "hedge" => growth::hedge,
        "cactus" => plants::cactus,
        "pumpkin" => plants::pumpkin,

        "tall_grass" => |at| plants::tuft(at, [0x5b9139, 0x8dbb55]),
        "dry_grass" => |at| plants::tuft(at, [0x94804a, 0xcdb878]),
        "fern" => plants::fern,
        "bush" => |at| plants::shrub(at, [16.0, 19.0], 12.5, 0x528638),
        "sapling" => |at| plants::shrub(at, [16.0, 13.0], 8.0, 0x689c42),
        "reeds" => plants::reeds,
        "wheat" => |at| plants::spikes(at, 8, 28.0, 0.32, [0xb0a050, 0xd8b860]),
        "lavender" => |at| plants::spikes(at, 8, 22.0, 0.4, [0x6c8c64, 0x8c74c4]),
        "red_flower" => |at| plants::flower(at, 0xd23f36, 0x33201f),
        "yellow_flower" => |at| plants::flower(at, 0xf0d040, 0xc98622),
        "blue_flower" => |at| plants::flower(at, 0x6686e4, 0xf2eec8),
        "white_flower" => |at| plants::flower(at, 0xeeeee6, 0xe8b830),
        "pink_flower" => |at| plants::tulip(at, 0xe890b0),
        "orange_flower" => |at| plants::tulip(at, 0xec8830),
        "lilac" => |at| plants::flowering(at, &TRUSSES, [3.2, 5.0], 0xb890d0),
        "rose_bush" => |at| plants::flowering(at, &ROSES, [2.5, 2.3], 0xc8343c),
        "sunflower" => plants::sunflower,
        "red_mushroom" => |at| plants::mushrooms(at, [0xc03c32, 0xf0e8dc, 0xe0d6c0]),
        "brown_mushroom" => |at| plants::mushrooms(at, [0x94683f, 0x9f7448, 0xd6c8ac]),
        "cobweb" => plants::cobweb,
        _ => return None,
    })
}
