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

pub(crate) fn sand(at: Spot, color: u32) -> Color {
    let ripple = ((at.uv()[1] * 4.0 + at.blotches([3, 2], 21) * 0.45) * std::f32::consts::TAU).sin();
    Color::hex(color).lit(stepped(ripple, 1.0) * 0.014 + stepped(at.grain(22), 1.0) * 0.022)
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

pub(crate) fn marble(at: Spot) -> Color {
    let wave = (at.x + at.y) as f32 / 32.0 + at.mottle([2, 3], 4, 30) * 0.6;
    let vein = (1.0 - (wave.rem_euclid(1.0) - 0.5).abs() * 13.0) * (0.55 + at.blotches([3, 3], 31) * 0.45);
    Color::hex(0xe2dfd8)
        .mix(Color::hex(0xaeb0b6), vein * 0.8)
        .lit(stepped(at.mottle([3, 3], 3, 32), 3.0) * 0.025)
}

pub(crate) fn obsidian(at: Spot) -> Color {
    let flake = at.mosaic([3, 4], 33);
    let gleam =
        if flake.margin < 0.09 && flake.relief() > 0.2 { 0.8 } else { stepped(flake.relief(), 3.0) * 0.3 };
    Color::hex(0x24202e).mix(Color::hex(0x5a4c7a), gleam).lit(flake.tone * 0.14)
}

pub(crate) fn magma(at: Spot) -> Color {
    let raft = at.mosaic([4, 4], 34);
    let heat = stepped(1.0 - raft.margin * 3.6 + at.blotches([3, 3], 35) * 0.25, 5.0);
    let crust = Color::hex(0x3c2420).lit(raft.tone * 0.15 + at.grain(36) * 0.08);
    crust.mix(Color::hex(0xc8461a), heat * 1.6).mix(Color::hex(0xffb844), heat * 2.0 - 1.2)
}

/// Earth that feet have packed.
pub(crate) fn path(at: Spot) -> Color {
    let grit = at.mosaic([8, 8], 37);
    let is_stone = grit.tone > 0.6 && grit.radius() < 0.34;
    let color = Color::hex(if is_stone { 0xb0a48c } else { 0xa08962 });
    color.lit(stepped(at.mottle([4, 4], 3, 38), 3.0) * 0.06 + at.grain(39) * 0.025)
}

pub(crate) fn mud(at: Spot) -> Color {
    let height = |spot: Spot| spot.mottle([4, 6], 2, 40);
    let slope = stepped((height(at) - height(at.moved(0, -1))) * 2.5, 2.0);
    Color::hex(0x57463a).lit(slope * 0.09 + stepped(height(at), 2.0) * 0.06 + at.grain(41) * 0.02)
}

pub(crate) fn furrows(at: Spot) -> Color {
    let row = at.moved(0, (at.blotches([6, 4], 42) * 0.9).round() as i32).y as usize % 8;
    dirt(at).lit([-0.42, -0.32, -0.16, -0.06, -0.08, -0.14, -0.22, -0.34][row])
}

/// Fallen leaves.
pub(crate) fn forest_floor(at: Spot) -> Color {
    let leaf = at.mosaic([8, 9], 43);
    let colors = [0x7c5a34, 0x8f6a38, 0x6a5432, 0x667038, 0x87522e];
    let color = Color::hex(colors[(leaf.tone.abs() * 997.0) as usize % colors.len()]);
    if leaf.radius() > 0.55 { dirt(at).lit(-0.3) } else { color.lit(stepped(leaf.relief(), 2.0) * 0.1) }
}

pub(crate) fn moss(at: Spot) -> Color {
    let cushion = at.mosaic([5, 5], 44);
    let green = Color::hex(0x587636).mix(Color::hex(0x748a3c), cushion.tone * 0.7);
    green.lit(stepped(cushion.relief(), 2.0) * 0.09 + at.grain(45) * 0.07)
}
