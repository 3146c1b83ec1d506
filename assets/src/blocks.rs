//! Which painter each built-in block has.

use crate::Texture;
use crate::paint::{self, Color, Spot};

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

/// Whether the block's top and bottom differ from its sides.
pub fn block_has_ends(name: &str) -> bool {
    matches!(name, "grass" | "log" | "pine_log" | "birch_log")
}

/// Paints one side of the built-in block of that name. `None` for air and for any other name.
pub fn block_texture(name: &str, side: Side) -> Option<Texture> {
    let painter: fn(Spot) -> Color = match (name, side) {
        ("stone", _) => paint::stone,
        ("grass", Side::Top) => paint::turf,
        ("grass", Side::Side) => paint::turf_edge,
        ("dirt" | "grass", _) => paint::dirt,
        ("sand", _) => paint::sand,
        ("gravel", _) => paint::gravel,
        ("glass", _) => paint::glass,
        ("lamp", _) => paint::lamp,
        ("planks", _) => paint::planks,
        ("brick", _) => paint::brick,
        ("cobblestone", _) => paint::cobblestone,
        ("concrete", _) => paint::concrete,
        ("steel", _) => paint::steel,
        ("log", Side::Side) => |at| paint::bark(at, 0x6f5233),
        ("log", _) => |at| paint::rings(at, 0xb9935c, paint::bark(at, 0x6f5233)),
        ("pine_log", Side::Side) => |at| paint::bark(at, 0x573d2a),
        ("pine_log", _) => |at| paint::rings(at, 0xc29a62, paint::bark(at, 0x573d2a)),
        ("birch_log", Side::Side) => paint::birch_bark,
        ("birch_log", _) => |at| paint::rings(at, 0xd8c293, paint::birch_bark(at)),
        ("leaves", _) => |at| paint::leaves(at, 0x568c3a),
        ("birch_leaves", _) => |at| paint::leaves(at, 0x82a645),
        ("maple_leaves", _) => |at| paint::leaves(at, 0xc4682d),
        ("pine_leaves", _) => paint::needles,
        ("snow", _) => paint::snow,
        ("ice", _) => paint::ice,
        ("clay", _) => paint::clay,
        ("sandstone", _) => |at| paint::layered(at, 0xc9b07c, 6, 0.075),
        ("limestone", _) => |at| paint::layered(at, 0xbdb8a6, 3, 0.06),
        ("slate", _) => |at| paint::layered(at, 0x616976, 6, 0.13),
        ("granite", _) => paint::granite,
        ("basalt", _) => paint::basalt,
        ("coal_ore", _) => |at| paint::ore(at, 0x28282d),
        ("iron_ore", _) => |at| paint::ore(at, 0xb5744f),
        ("copper_ore", _) => |at| paint::ore(at, 0x45a98b),
        ("gold_ore", _) => |at| paint::ore(at, 0xe5bb40),
        ("tall_grass", _) => paint::tuft,
        ("red_flower", _) => |at| paint::flower(at, 0xd23f36, 0x33201f),
        ("yellow_flower", _) => |at| paint::flower(at, 0xf0d040, 0xc98622),
        ("blue_flower", _) => |at| paint::flower(at, 0x6686e4, 0xf2eec8),
        ("water" | "sea", _) => paint::water,
        _ => return None,
    };
    Some(Texture::paint(BLOCK_TEXTURE_SIZE, painter))
}
