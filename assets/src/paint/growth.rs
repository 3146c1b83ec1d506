//! Trees.

use super::spot::stepped;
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

/// Smooth, and ringed with pale pores.
pub(crate) fn cherry_bark(at: Spot) -> Color {
    let color = if at.blotches([5, 32], 8) > 0.66 { 0x8a6a5a } else { 0x563a38 };
    Color::hex(color).lit(stepped(at.mottle([3, 8], 2, 9), 3.0) * 0.12)
}

pub(crate) fn blossom(at: Spot) -> Color {
    let leaf = leaves(at, 0xdca2b4);
    let is_pale = at.mosaic([6, 6], 10).radius() < 0.26;
    leaf.mix(Color::hex(0xf8e4ea).opacity(leaf.0[3]), if is_pale { 0.7 } else { 0.0 })
}

/// Clipped, and too dense to see through.
pub(crate) fn hedge(at: Spot) -> Color {
    let leaf = at.mosaic([10, 10], 11);
    let light =
        if leaf.radius() > 0.58 { -0.3 } else { leaf.tone * 0.1 + stepped(leaf.relief(), 2.0) * 0.16 };
    Color::hex(0x48763a).lit(light + at.blotches([3, 3], 12) * 0.06)
}
