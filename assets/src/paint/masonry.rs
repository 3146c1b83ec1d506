//! Walls and floors of stone and clay.

use super::courses::Piece;
use super::spot::stepped;
use super::{Color, Spot, ground};

/// A squared stone, with worn corners and a tooled face.
fn dressed(at: Spot, piece: Piece, color: u32, roughness: f32) -> Color {
    let stone = Color::hex(color);
    let [aside, above] = piece.insets();
    let is_chipped = aside + above == 0 && at.grain(1) < roughness * 2.0 - 1.0;
    if piece.is_joint() || is_chipped {
        return stone.lit(-0.17 - roughness * 0.16 + at.grain(2) * 0.03);
    }
    let face = stepped(at.moved((piece.tone * 16.0) as i32, 0).mottle([5, 8], 2, color % 71), 3.0);
    let warmed = stone.mix(Color::hex(0xa8987c), piece.hue() * 0.14);
    warmed.lit((piece.tone * 0.08 + face * 0.08 + at.grain(3) * 0.025) * roughness + piece.bevel() * 0.07)
}

pub(crate) fn stone_brick(at: Spot) -> Color {
    dressed(at, at.courses(&[8], 2, 2.0, 4), 0x8e8e8e, 0.8)
}

pub(crate) fn cracked_stone_brick(at: Spot) -> Color {
    let is_crack = |spot: Spot| spot.mosaic([2, 2], 17).margin < 0.055 && spot.blotches([3, 3], 5) > -0.45;
    let depth = match () {
        _ if is_crack(at) => -0.34,
        _ if is_crack(at.moved(0, -1)) => 0.07,
        _ => -0.03,
    };
    stone_brick(at).lit(depth)
}

pub(crate) fn sandstone_brick(at: Spot) -> Color {
    dressed(at, at.courses(&[8], 2, 0.0, 6), 0xcdb688, 0.45)
}

pub(crate) fn limestone_brick(at: Spot) -> Color {
    dressed(at, at.courses(&[10, 6], 2, 3.0, 8), 0xcbc6b6, 0.45)
}

pub(crate) fn slate_brick(at: Spot) -> Color {
    dressed(at, at.courses(&[5, 6, 5], 2, 3.5, 10), 0x5f6772, 0.9)
}

pub(crate) fn basalt_brick(at: Spot) -> Color {
    dressed(at, at.courses(&[8], 3, 1.0, 12), 0x48484e, 1.0)
}

pub(crate) fn mud_brick(at: Spot) -> Color {
    let straw = if at.blotches([8, 32], 13) > 0.82 { 0.1 } else { 0.0 };
    dressed(at, at.courses(&[8], 2, 1.0, 14), 0x9c7c5a, 0.7).lit(straw)
}

pub(crate) fn flagstone(at: Spot) -> Color {
    const FLAGS: [[i32; 4]; 6] = [
        [0, 0, 19, 12],
        [19, 0, 32, 20],
        [0, 12, 10, 32],
        [10, 12, 19, 20],
        [10, 20, 22, 32],
        [22, 20, 32, 32],
    ];
    let flag = FLAGS.into_iter().find_map(|corners| at.moved(3, 7).piece(corners));
    dressed(at, flag.unwrap_or(at.grid([32, 32], 0, 0)), 0x97938a, 0.75)
}

/// One polished slab to the metre.
pub(crate) fn smooth(at: Spot, color: u32) -> Color {
    let slab = at.grid([32, 32], 0, 0);
    let edge = if slab.is_joint() { -0.11 } else { slab.bevel() * 0.045 };
    Color::hex(color).lit(edge + stepped(at.mottle([3, 5], 3, color % 61), 4.0) * 0.035 + at.grain(15) * 0.01)
}

pub(crate) fn polished_granite(at: Spot) -> Color {
    smooth(at, 0x9c7c70).mix(ground::granite(at), 0.35)
}

/// A sunk panel with a rosette.
pub(crate) fn carved_stone(at: Spot) -> Color {
    let height = |spot: Spot| {
        let [right, down] = spot.offset([16.0, 16.0]);
        let radius = spot.distance([16.0, 16.0]);
        let petal = 7.8 + (down.atan2(right) * 4.0).cos() * 2.4;
        let is_raised = spot.inset() < 3 || radius < 2.3 || (radius > 3.6 && radius < petal);
        f32::from(is_raised)
    };
    let slope = height(at) - height(at.moved(-1, -1)) * 0.6 - height(at.moved(1, 1)) * 0.4;
    let lit_edge = height(at) * (height(at.moved(1, 1)) - height(at.moved(-1, -1)));
    smooth(at, 0x969696).lit(height(at) * 0.13 - 0.13 + slope.min(0.0) * 0.2 + lit_edge * 0.09)
}

/// Fired bricks, from `color` to `burnt`.
pub(crate) fn brick(at: Spot, [color, burnt, mortar]: [u32; 3]) -> Color {
    let brick = at.courses(&[5, 6, 5], 3, 0.0, 16);
    if brick.is_joint() {
        return Color::hex(mortar).lit(at.grain(3) * 0.04 - f32::from(brick.y < brick.height - 1) * 0.07);
    }
    let clay = Color::hex(color).mix(Color::hex(burnt), brick.hue());
    clay.lit(brick.tone * 0.07 + brick.bevel() * 0.06 + at.mottle([8, 8], 2, 5) * 0.05)
}

pub(crate) fn cobblestone(at: Spot) -> Color {
    let cobble = at.mosaic([4, 4], 6);
    let dome = cobble.tone * 0.1 + stepped(cobble.relief(), 3.0) * 0.16;
    Color::hex(0x808083).lit(at.grain(7) * 0.03 + if cobble.margin < 0.13 { -0.34 } else { dome })
}

/// Flat stones of several colours, bedded in lime.
pub(crate) fn fieldstone(at: Spot) -> Color {
    let stone = at.mosaic([3, 5], 21);
    if stone.margin < 0.13 {
        return Color::hex(0x7a7367).lit(at.grain(8) * 0.05 - stone.offset[1] * 0.2);
    }
    let colors = [0x9a958c, 0xa89a82, 0x8b8d90, 0xb0a794, 0x968573];
    let color = Color::hex(colors[(stone.tone.abs() * 997.0) as usize % colors.len()]);
    color.lit(stepped(stone.relief(), 3.0) * 0.12 + at.mottle([8, 8], 2, 9) * 0.04)
}

/// `wall` with moss on it, which starts where the wall is darkest: in the joints.
pub(crate) fn mossy(at: Spot, wall: Color) -> Color {
    let shade = 0.52 - wall.0[1];
    let growth = at.mottle([5, 5], 3, 37) * 0.7 + shade * 2.2 + at.grain(32) * 0.1 - 0.08;
    let moss = ground::moss(at).lit(-shade * 0.8);
    match growth {
        0.3.. => wall.mix(moss, 0.75),
        0.14.. => wall.mix(moss, 0.3),
        _ => wall,
    }
}

pub(crate) fn marble_tile(at: Spot) -> Color {
    let tile = at.grid([16, 16], 0, 18);
    let edge = if tile.is_joint() { -0.15 } else { tile.bevel() * 0.03 + tile.tone * 0.015 };
    ground::marble(at.moved((tile.tone * 16.0) as i32, (tile.hue() * 16.0) as i32)).lit(edge)
}

pub(crate) fn fluted_marble(at: Spot) -> Color {
    const FLUTE: [f32; 8] = [0.03, -0.17, -0.13, -0.08, -0.04, -0.01, 0.03, 0.02];
    ground::marble(at).mix(Color::hex(0xe2dfd8), 0.5).lit(FLUTE[at.x as usize % 8])
}

pub(crate) fn checker_tile(at: Spot) -> Color {
    match (at.x / 16 + at.y / 16) % 2 {
        0 => marble_tile(at),
        _ => marble_tile(at).lit(-0.7).mix(Color::hex(0x3a3e46), 0.4),
    }
}

pub(crate) fn terracotta(at: Spot) -> Color {
    let tile = at.grid([16, 16], 0, 19);
    let clay =
        Color::hex(0xab6847).lit(tile.tone * 0.06 + tile.bevel() * 0.06 + at.mottle([4, 4], 3, 20) * 0.05);
    if tile.is_joint() { Color::hex(0x8a6c58).lit(at.grain(21) * 0.04) } else { clay }
}

pub(crate) fn concrete(at: Spot) -> Color {
    let pore = if at.grain(8) > 0.96 { -0.08 } else { 0.0 };
    Color::hex(0xb4b3ad).lit(at.mottle([3, 3], 4, 9) * 0.03 + at.grain(10) * 0.012 + pore)
}

pub(crate) fn asphalt(at: Spot) -> Color {
    let chip = if at.grain(22) > 0.88 { 0.2 } else { 0.0 };
    Color::hex(0x47484c).lit(chip + at.grain(23) * 0.06 + at.mottle([3, 3], 2, 24) * 0.04)
}

pub(crate) fn shotcrete(at: Spot) -> Color {
    let height = |spot: Spot| spot.mottle([5, 5], 3, 25);
    Color::hex(0xa5a29a).lit((height(at) - height(at.moved(-1, -1))) * 0.13 + at.grain(26) * 0.025)
}
