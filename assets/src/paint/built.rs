//! Blocks that people make.

use super::spot::{random, stepped};
use super::{Color, Spot};

pub(crate) fn planks(at: Spot) -> Color {
    let (board, down) = (at.y / 8, at.y % 8);
    let along = at.moved([3, 19, 11, 27][board as usize], 0);
    let grain = stepped(along.mottle([2, 16], 2, 1), 3.0) * 0.08;
    let detail = match (along.x, down) {
        (_, 7) => -0.3,
        (0, _) => -0.22,
        (2 | 30, 2 | 5) => -0.2,
        (_, 0) => 0.08,
        _ => grain,
    };
    Color::hex(0xba9159).lit(random(board, 0, 2) * 0.05 + detail)
}

pub(crate) fn brick(at: Spot) -> Color {
    let course = at.y / 8;
    let along = at.moved(course % 2 * 8 + 4, 0);
    let edge = match (along.x % 16, at.y % 8) {
        (15, _) | (_, 7) => return Color::hex(0xb9ab9a).lit(at.grain(3) * 0.05),
        (14, _) | (_, 6) => -0.13,
        (_, 0) => 0.09,
        _ => 0.0,
    };
    Color::hex(0xa34d38).lit(random(along.x / 16, course, 4) * 0.11 + edge + at.mottle([8, 8], 2, 5) * 0.06)
}

pub(crate) fn cobblestone(at: Spot) -> Color {
    let cobble = at.mosaic([4, 4], 6);
    let dome = cobble.tone * 0.1 + stepped(cobble.relief(), 3.0) * 0.16;
    Color::hex(0x808083).lit(at.grain(7) * 0.03 + if cobble.margin < 0.13 { -0.34 } else { dome })
}

pub(crate) fn concrete(at: Spot) -> Color {
    let pore = if at.grain(8) > 0.96 { -0.08 } else { 0.0 };
    Color::hex(0xb4b3ad).lit(at.mottle([3, 3], 4, 9) * 0.03 + at.grain(10) * 0.012 + pore)
}

pub(crate) fn steel(at: Spot) -> Color {
    let rivet = |spot: Spot| [spot.x, spot.y].iter().all(|texel| matches!(texel, 3 | 4 | 27 | 28));
    let detail = match (at.x, at.y) {
        (31, _) | (_, 31) => -0.25,
        (0, _) | (_, 0) => 0.14,
        _ if rivet(at) => 0.18,
        _ if rivet(at.moved(-1, -1)) => -0.2,
        _ => at.blotches([2, 32], 11) * 0.025 + at.blotches([2, 2], 12) * 0.03,
    };
    Color::hex(0x8f9aa4).lit(detail)
}

pub(crate) fn glass(at: Spot) -> Color {
    let glint = matches!(at.x + at.y, 12..15 | 18 | 49) && at.inset() > 2;
    let opacity = match at.inset() {
        0 => 0.75,
        _ if glint => 0.34,
        _ => 0.12,
    };
    Color::hex(0xcfe8ee).opacity(opacity)
}

pub(crate) fn lamp(at: Spot) -> Color {
    let [u, v] = at.uv().map(|t| t - 0.5);
    let bar = matches!(at.x, 10 | 21) || matches!(at.y, 10 | 21);
    let glow = Color::hex(0xfffbe6).mix(Color::hex(0xffcf78), stepped(u.hypot(v) * 1.8, 5.0));
    match at.inset() {
        0 => Color::hex(0x6e5636),
        1 => Color::hex(0xa9803f),
        _ if bar => glow.mix(Color::hex(0xd39a45), 0.55),
        _ => glow,
    }
}
