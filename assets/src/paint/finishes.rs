//! Plaster, cloth and glass, in every dye.

use super::spot::stepped;
use super::{Color, Spot};

/// The sixteen dyes. They are earthy, so that they sit well with stone and wood.
pub(crate) fn dye(name: &str) -> Option<u32> {
    Some(match name {
        "white" => 0xe6e2d8,
        "light_gray" => 0xaaa9a4,
        "gray" => 0x66686c,
        "black" => 0x2c2d32,
        "brown" => 0x78553a,
        "red" => 0xa83e38,
        "orange" => 0xd47e3a,
        "yellow" => 0xe2be54,
        "lime" => 0x92b452,
        "green" => 0x4e7444,
        "cyan" => 0x3a8a8c,
        "light_blue" => 0x80aed0,
        "blue" => 0x3e5896,
        "purple" => 0x6e4a90,
        "magenta" => 0xaa5294,
        "pink" => 0xe0a0aa,
        _ => return None,
    })
}

/// Trowelled by hand.
pub(crate) fn plaster(at: Spot, color: u32) -> Color {
    let stroke = at.mosaic([3, 4], 1);
    let relief = stroke.relief() * 0.014 + stepped(at.mottle([4, 4], 3, 2), 3.0) * 0.02;
    Color::hex(color).mix(Color::hex(0xcfc6b4), 0.17).lit(relief + at.grain(3) * 0.01)
}

/// A twill.
pub(crate) fn cloth(at: Spot, color: u32) -> Color {
    let slant = if at.x / 4 % 2 == 0 { at.y + at.x } else { at.y - at.x + 3 };
    let thread = [0.04, 0.015, -0.02, -0.05][slant.rem_euclid(4) as usize];
    Color::hex(color).lit(thread + at.grain(4) * 0.018 + at.blotches([4, 4], 5) * 0.02)
}

/// Lozenges that run on from cell to cell.
pub(crate) fn rug(at: Spot) -> Color {
    let [right, down] = at.offset([16.0, 16.0]);
    let color = match (right.abs() + down.abs()) as i32 {
        0..3 | 30.. => 0xd9c9a2,
        3..6 | 26..30 => 0x34486e,
        8 | 23 => 0xc29a50,
        15..18 if (at.x + at.y) % 2 == 0 => 0xc29a50,
        14..19 => 0x34486e,
        _ => 0x8e3834,
    };
    cloth(at, color)
}

fn has_glint(at: Spot) -> bool {
    matches!(at.x + at.y, 12..15 | 18 | 49) && at.inset() > 2
}

pub(crate) fn glass(at: Spot) -> Color {
    let opacity = match at.inset() {
        0 => 0.75,
        _ if has_glint(at) => 0.34,
        _ => 0.12,
    };
    Color::hex(0xcfe8ee).opacity(opacity)
}

pub(crate) fn stained_glass(at: Spot, color: u32) -> Color {
    let glass = Color::hex(color).saturated(1.35).lit(0.05 + at.blotches([3, 3], 6) * 0.06);
    match at.inset() {
        0 => glass.lit(-0.15).opacity(0.85),
        _ if has_glint(at) => glass.mix(Color::hex(0xffffff), 0.3).opacity(0.66),
        _ => glass.opacity(0.58),
    }
}

/// Diamond quarries in lead.
pub(crate) fn leaded_glass(at: Spot) -> Color {
    let (rising, falling) = (at.x + at.y + 1, at.x - at.y + 32);
    if at.inset() == 0 || rising % 16 == 0 || falling % 16 == 0 {
        return Color::hex(0x484b52);
    }
    let quarry = super::spot::random(rising / 16, falling / 16, 7);
    Color::hex(0xc4e0e6).mix(Color::hex(0xe6e2bc), quarry).opacity(0.24 + quarry.abs() * 0.1)
}
