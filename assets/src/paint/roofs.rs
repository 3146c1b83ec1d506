//! What keeps the rain out.

use super::spot::{random, stepped};
use super::{Color, Spot, wood};

/// Curved clay tiles, each row lapping the one below.
pub(crate) fn pantiles(at: Spot) -> Color {
    const CURVE: [f32; 8] = [-0.2, -0.03, 0.07, 0.1, 0.06, 0.0, -0.07, -0.15];
    const SAG: [i32; 8] = [1, 1, 0, 0, 0, 0, 1, 1];
    let column = at.x as usize % 8;
    let tile = at.moved(0, SAG[column]).grid([8, 8], 0, 1);
    let lap = [-0.3, -0.12, -0.03, 0.0, 0.0, 0.02, 0.04, 0.1][tile.y as usize];
    let clay = Color::hex(0xaa5a40).mix(Color::hex(0xbb7a52), tile.hue() * 0.7);
    clay.lit(CURVE[column] + lap + tile.tone * 0.05 + at.grain(2) * 0.02)
}

pub(crate) fn slates(at: Spot) -> Color {
    let slate = at.grid([8, 8], 4, 3);
    let detail = match (slate.x, slate.y) {
        (_, 0) => -0.32,
        (7, _) => -0.22,
        (_, 7) => 0.12,
        (_, down) => down as f32 * 0.022 - 0.08 + stepped(at.blotches([8, 16], 4), 2.0) * 0.03,
    };
    Color::hex(0x59636f).mix(Color::hex(0x696574), slate.hue()).lit(slate.tone * 0.07 + detail)
}

/// Glazed tiles with round tails.
pub(crate) fn scales(at: Spot) -> Color {
    const CUT: [i32; 8] = [3, 1, 0, 0, 0, 0, 1, 3];
    let own = at.grid([8, 8], 4, 5);
    let below_tail = own.y - (7 - CUT[own.x as usize]);
    // Between two tails shows the head of the tile under them.
    let (tile, shade) = match below_tail {
        1 => (at.moved(0, 4).grid([8, 8], 4, 5), -0.32),
        2.. => (at.moved(0, 4).grid([8, 8], 4, 5), -0.18),
        0 => (own, 0.13),
        _ if own.y == 0 && !(2..6).contains(&own.x) => (own, -0.3),
        _ if own.x == 7 => (own, -0.16),
        _ => (own, own.y as f32 * 0.03 - 0.08),
    };
    Color::hex(0x527c68).mix(Color::hex(0x5a8682), tile.hue()).lit(tile.tone * 0.06 + shade)
}

pub(crate) fn shingles(at: Spot) -> Color {
    let shingle = at.courses(&[8], 5, 1.4, 6);
    let is_short = shingle.hue() > 0.2;
    let detail = match shingle.y {
        0 => -0.36,
        7 if is_short => -0.3,
        _ if shingle.x == shingle.width - 1 => -0.26,
        down => down as f32 * 0.025 - 0.08 + wood::grain(at.turned(), shingle.tone),
    };
    Color::hex(0x85664a).lit(shingle.tone * 0.1 + detail)
}

pub(crate) fn thatch(at: Spot) -> Color {
    let ragged = (random(at.x, 0, 7) * 1.5 + at.blotches([4, 1], 8)).round() as i32;
    let layer = at.moved(0, ragged).grid([1, 16], 0, 9);
    let lap = (layer.y as f32 * 0.06 - 0.24).min(layer.y as f32 * 0.008);
    Color::hex(0xb29a5e).lit(lap + layer.tone * 0.07 + at.blotches([32, 6], 10) * 0.08)
}

pub(crate) fn corrugated_iron(at: Spot) -> Color {
    let rib = [0.13, 0.03, -0.17, -0.06][at.x as usize % 4];
    let lap = match at.y {
        0 => -0.2,
        31 => 0.08,
        28 if at.x % 8 == 0 => -0.35,
        _ => 0.0,
    };
    let stain = (at.mottle([8, 2], 2, 11) - 0.25) * 0.7;
    Color::hex(0x959ca0).mix(Color::hex(0x94684a), stain).lit(rib + lap + at.blotches([4, 2], 12) * 0.03)
}
