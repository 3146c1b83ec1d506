//! Trees and plants.

use super::spot::{random, stepped};
use super::{Color, Spot};

pub(crate) fn bark(at: Spot, color: u32) -> Color {
    let plate = at.mosaic([6, 2], color % 89);
    let furrow = if plate.margin < 0.17 { -0.24 } else { 0.05 - plate.offset[0] * 0.2 };
    Color::hex(color).lit(furrow + plate.tone * 0.07 + at.blotches([16, 4], 1) * 0.07)
}

pub(crate) fn birch_bark(at: Spot) -> Color {
    match at.blotches([4, 16], 2) + at.grain(3) * 0.1 {
        0.62.. => Color::hex(0x4b4740),
        0.5.. => Color::hex(0xa7a294),
        shade => Color::hex(0xe2dfd2).lit(stepped(shade, 2.0) * -0.04),
    }
}

/// The sawn end of a trunk, whose bark is `rim`.
pub(crate) fn rings(at: Spot, wood: u32, rim: Color) -> Color {
    let [u, v] = at.uv().map(|t| (t - 0.5).powi(2));
    let radius = (u.powf(1.5) + v.powf(1.5)).cbrt() + at.blotches([4, 4], 4) * 0.015;
    let late_wood = (radius * 10.0).fract() < 0.35;
    match at.inset() {
        0..2 => rim,
        _ => Color::hex(wood).lit(at.grain(5) * 0.02 - if late_wood { 0.13 } else { 0.0 }),
    }
}

/// Gaps keep a dark colour, so that far crowns can be drawn without them.
pub(crate) fn leaves(at: Spot, color: u32) -> Color {
    let leaf = at.mosaic([7, 7], color % 83);
    let tone = leaf.tone * 0.13 + stepped(leaf.relief(), 2.5) * 0.17 + at.blotches([2, 2], 6) * 0.05;
    match leaf.radius() > 0.53 + leaf.tone * 0.13 {
        true => Color::hex(color).lit(-0.32).opacity(0.0),
        false => Color::hex(color).lit(tone + 0.07),
    }
}

pub(crate) fn needles(at: Spot) -> Color {
    let spray = at.mosaic([4, 5], 7);
    // Needles slant down and away from the middle of each spray.
    let slant = if spray.offset[0] > 0.0 { at.y - at.x } else { at.y + at.x };
    let color = Color::hex(0x336641);
    match slant.rem_euclid(3) {
        0 if spray.radius() > 0.3 => color.lit(-0.3).opacity(0.0),
        stripe => color.lit(spray.tone * 0.1 + spray.relief() * 0.14 + stripe as f32 * 0.08 - 0.06),
    }
}

pub(crate) fn tuft(at: Spot) -> Color {
    let height = (31 - at.y) as f32;
    let blade = (0..11).find_map(|n| {
        let side = (n - 5) as f32 / 5.0;
        let length = 19.0 - side.abs() * 6.0 + random(n, 0, 8) * 5.0;
        let along = height / length;
        let middle = 16.0 + side * 9.0 + (side * 4.0 + random(n, 1, 8) * 2.5) * along * along;
        (along < 1.0 && (at.x as f32 - middle).abs() < 0.95 - along * 0.45).then(|| random(n, 2, 8))
    });
    let color = Color::hex(0x5b9139).mix(Color::hex(0x8dbb55), height / 22.0);
    blade.map_or(color.opacity(0.0), |tone| color.lit(tone * 0.07))
}

pub(crate) fn flower(at: Spot, petals: u32, heart: u32) -> Color {
    let green = Color::hex(0x55893a);
    let heads = [(16, 12, 3.9), (8, 19, 2.9), (24, 17, 2.9)];
    for (x, y, radius) in heads {
        let (right, down) = ((at.x - x) as f32, (at.y - y) as f32);
        let distance = right.hypot(down * 1.15);
        if distance < 1.1 {
            return Color::hex(heart);
        } else if distance < radius + (down.atan2(right) * 5.0).sin() * 0.6 {
            return Color::hex(petals).lit(-down * 0.035);
        }
    }
    let stalk = heads.iter().any(|&(x, y, _)| at.y > y && at.x == x + (16 - x) * (at.y - y).pow(2) / 260);
    let leaf = at.y > 24 && (0..2).contains(&((at.x - 16).abs() - (31 - at.y)));
    green.lit(at.grain(9) * 0.08).opacity(f32::from(stalk || leaf))
}
