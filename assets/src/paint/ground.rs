//! Rock, soil and water.

use super::spot::{random, stepped};
use super::{Color, Spot};

pub(crate) fn stone(at: Spot) -> Color {
    let slab = at.mosaic([3, 5], 1);
    let cracked = slab.margin < 0.09 && at.blotches([4, 4], 2) > -0.1;
    let face =
        slab.tone * 0.04 + stepped(slab.relief(), 2.0) * 0.035 + stepped(at.mottle([4, 8], 2, 3), 3.0) * 0.06;
    Color::hex(0x87888b).lit(face + at.grain(4) * 0.02 - if cracked { 0.11 } else { 0.0 })
}

/// Rock that was laid down in beds, `contrast` apart in tone.
pub(crate) fn layered(at: Spot, color: u32, beds: i32, contrast: f32) -> Color {
    let wavy = at.moved(0, (at.blotches([3, 2], color) * 0.9).round() as i32);
    let bed = |spot: Spot| stepped(spot.mottle([1, beds * 2], 2, color + 1), 3.0);
    let ledge = bed(wavy) - bed(wavy.moved(0, -1));
    Color::hex(color)
        .lit((bed(wavy) + ledge * 0.5 + at.blotches([4, 16], 5) * 0.3) * contrast + at.grain(6) * 0.018)
}

pub(crate) fn granite(at: Spot) -> Color {
    let crystal = at.mosaic([13, 13], 7).tone;
    let color = match crystal {
        ..-0.72 => 0x77625d,
        0.7.. => 0xbba69b,
        _ => 0xa18074,
    };
    Color::hex(color).lit(crystal * 0.04 + at.blotches([3, 3], 8) * 0.04)
}

pub(crate) fn basalt(at: Spot) -> Color {
    let column = at.mosaic([4, 2], 9);
    let joint = if column.margin < 0.1 { -0.2 } else { 0.0 };
    Color::hex(0x434349).lit(column.tone * 0.08 + column.relief() * 0.08 + joint + at.grain(10) * 0.05)
}

/// Stone with nuggets of `color` in it.
pub(crate) fn ore(at: Spot, color: u32) -> Color {
    let nugget = |spot: Spot| {
        let patch = spot.mosaic([4, 4], color % 97);
        (patch.tone > -0.6 && patch.radius() < 0.33 + patch.tone * 0.07 + spot.grain(11) * 0.05)
            .then_some(patch)
    };
    match nugget(at) {
        Some(patch) => Color::hex(color).lit(stepped(patch.relief(), 3.0) * 0.5 + at.grain(12) * 0.05),
        None if nugget(at.moved(0, -1)).is_some() => stone(at).lit(-0.25),
        None => stone(at),
    }
}

pub(crate) fn dirt(at: Spot) -> Color {
    let clod = at.mosaic([7, 8], 13);
    let pebble = clod.tone > 0.78 && clod.radius() < 0.36;
    let color = Color::hex(if pebble { 0x94806a } else { 0x7f5c3e });
    color.lit(stepped(clod.relief(), 2.0) * 0.07 + at.mottle([4, 4], 2, 14) * 0.07 + at.grain(15) * 0.035)
}

pub(crate) fn turf(at: Spot) -> Color {
    // A blade is a bright tip over a darker foot.
    let tip = |spot: Spot| f32::from(spot.grain(16) > 0.8);
    let blades = tip(at) * 0.11 + tip(at.moved(0, -1)) * 0.05 - tip(at.moved(0, -2)) * 0.08;
    Color::hex(0x6a9745).lit(stepped(at.mottle([6, 6], 2, 17), 3.0) * 0.055 + blades + at.grain(18) * 0.02)
}

/// Turf that hangs over dirt.
pub(crate) fn turf_edge(at: Spot) -> Color {
    let depth = 13 + (random(at.x / 2, 0, 19) * 2.4 + random(at.x, 0, 20) * 1.4).round() as i32;
    match at.y - depth {
        ..-2 => turf(at),
        -2..0 => turf(at).lit(-0.1),
        0..2 => dirt(at).lit(-0.22),
        _ => dirt(at),
    }
}

pub(crate) fn sand(at: Spot) -> Color {
    let ripple = ((at.uv()[1] * 4.0 + at.blotches([3, 2], 21) * 0.45) * std::f32::consts::TAU).sin();
    Color::hex(0xdbc994).lit(stepped(ripple, 1.0) * 0.014 + stepped(at.grain(22), 1.0) * 0.022)
}

pub(crate) fn gravel(at: Spot) -> Color {
    let pebble = at.mosaic([7, 7], 23);
    let color = Color::hex(0x8c8c90).mix(Color::hex(0x9b8c7c), (pebble.tone * 7.0).fract().abs());
    color.lit(if pebble.margin < 0.14 { -0.24 } else { pebble.tone * 0.13 + pebble.relief() * 0.15 })
}

pub(crate) fn clay(at: Spot) -> Color {
    Color::hex(0x9d9790).lit(stepped(at.mottle([3, 6], 3, 24), 4.0) * 0.06 + at.grain(25) * 0.01)
}

pub(crate) fn snow(at: Spot) -> Color {
    let drift = stepped(at.mottle([3, 4], 3, 26), 3.0) * 0.4 + 0.3;
    Color::hex(0xf5f8fb).mix(Color::hex(0xdfe8f4), drift + at.grain(27) * 0.12)
}

pub(crate) fn ice(at: Spot) -> Color {
    let floe = at.mosaic([2, 3], 28);
    let frost = if floe.margin < 0.05 { 0.55 } else { 0.12 + floe.relief() * 0.14 };
    Color::hex(0x9fc6ec).mix(Color::hex(0xeaf5ff), frost).lit(floe.tone * 0.025)
}

pub(crate) fn water(at: Spot) -> Color {
    let crest = 1.0 - at.mottle([3, 5], 2, 29).abs() * 5.0;
    Color::hex(0x316dab).mix(Color::hex(0x5f9ccf), stepped(crest, 3.0) * 0.35).opacity(0.72)
}
