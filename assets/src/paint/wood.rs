//! Sawn wood, and what is made of it.

use super::spot::{random, stepped};
use super::{Color, Spot, finishes, metal};

pub(crate) const OAK: u32 = 0xb18c5c;
pub(crate) const PINE: u32 = 0x86603c;
pub(crate) const BIRCH: u32 = 0xd6c49c;
pub(crate) const MAPLE: u32 = 0xab7048;
pub(crate) const WALNUT: u32 = 0x584030;
pub(crate) const CHERRY: u32 = 0xb5826e;
pub(crate) const WEATHERED: u32 = 0x8c867c;
/// Rough timber that has been tarred.
pub(crate) const PROP: u32 = 0x755a3c;

/// The light and dark of a grain that runs across the picture. Each `board` has its own.
pub(crate) fn grain(at: Spot, board: f32) -> f32 {
    let seed = (board.abs() * 500.0) as u32;
    let streak = if at.blotches([3, 32], seed + 2) > 0.55 { -0.05 } else { 0.0 };
    stepped(at.mottle([2, 16], 2, seed), 3.0) * 0.06 + streak
}

pub(crate) fn planks(at: Spot, color: u32) -> Color {
    let board = at.moved(3, 0).grid([32, 8], 0, color % 53);
    let end = at.moved([3, 19, 11, 27][at.y as usize / 8], 0).x;
    let detail = match (end, board.y) {
        (_, 7) => -0.26,
        (0, _) => -0.17,
        (2 | 30, 3) => -0.15,
        (_, 0) => 0.06,
        _ => grain(at, board.tone),
    };
    Color::hex(color).lit(board.tone * 0.045 + detail)
}

/// A squared log, standing.
pub(crate) fn beam(at: Spot, color: u32) -> Color {
    let bent = at.moved((at.blotches([2, 2], color % 47) * 1.6) as i32, 0);
    let edge = match at.x {
        0 => 0.05,
        31 => -0.12,
        _ => 0.0,
    };
    Color::hex(color).lit(grain(bent.turned(), 0.3) * 1.7 + edge - 0.02)
}

/// A standing prop, split by its load and bound with an iron strap.
pub(crate) fn mine_timber(at: Spot) -> Color {
    match at.y {
        13..18 if at.x % 16 == 7 && at.y == 15 => Color::hex(0x8d9096),
        13..18 => metal::wrought(at).lit([0.2, 0.0, 0.0, 0.0, -0.15][at.y as usize - 13]),
        18 => beam(at, PROP).lit(-0.25),
        _ if at.blotches([32, 2], 3) > 0.68 => beam(at, PROP).lit(-0.28),
        _ => beam(at, PROP).lit(at.mosaic([3, 2], 4).tone * 0.05),
    }
}

/// Slabs with their waney edges left on.
pub(crate) fn lagging(at: Spot) -> Color {
    let board = at.courses(&[7, 9], 1, 0.0, 5);
    let wane = at.moved(0, -board.y).blotches([3, 32], 6);
    let detail = match board.height - 1 - board.y {
        0 => -0.55,
        1 if wane > 0.1 => -0.5,
        1 | 2 if wane > -0.3 => -0.2,
        _ if board.y == 0 => 0.1,
        _ if board.y == 3 && at.x % 16 == 4 => -0.4,
        _ => grain(at, board.tone) * 1.5,
    };
    Color::hex(0x8a6e4c).lit(board.tone * 0.1 + detail)
}

/// Herringbone.
pub(crate) fn parquet(at: Spot) -> Color {
    let (column, row) = (at.x / 4, at.y / 4);
    let step = (column - row).rem_euclid(8);
    let (spot, along, first) = match step {
        0..4 => (at, step * 4 + at.x % 4, [column - step, row]),
        _ => (at.turned(), (7 - step) * 4 + at.y % 4, [column, row - (7 - step)]),
    };
    let tone = random(first[0] & 7, first[1] & 7, 7 + step as u32 / 4);
    let joint = if along == 15 || spot.y % 4 == 3 { -0.16 } else { grain(spot, tone) * 0.6 };
    Color::hex(0xa67848).lit(tone * 0.08 + joint + if step < 4 { 0.04 } else { -0.04 })
}

pub(crate) fn bookshelf(at: Spot) -> Color {
    const SPINES: [u32; 7] = [0x8f3f38, 0x3f5c80, 0x4c7050, 0xb8964e, 0x6b4a35, 0xcfc4a8, 0x64486e];
    let (shelf, down) = (at.y / 16, at.y % 16);
    if !(2..30).contains(&at.x) || !(1..14).contains(&down) {
        return Color::hex(OAK).lit(grain(at, 0.2) + if down == 14 { 0.06 } else { -0.08 });
    }
    let book = at.moved(shelf * 3, 0).courses(&[16], 10, 0.9, 8);
    let top = 3 + (book.tone * 2.4) as i32;
    if down <= top {
        return Color::hex(0x33261c).lit(down as f32 * 0.04 - 0.2);
    }
    let spine = Color::hex(SPINES[(book.hue().abs() * 991.0) as usize % SPINES.len()]);
    let has_gilt = book.tone > -0.4 && (down == top + 2 || down == 11);
    let shade = if book.x == book.width - 1 { -0.25 } else { 0.04 };
    spine.mix(Color::hex(0xe0c580), if has_gilt { 0.5 } else { 0.0 }).lit(shade)
}

pub(crate) fn crate_side(at: Spot) -> Color {
    let wood = Color::hex(0xb8965f);
    let slant = at.x + at.y - 31;
    let is_nail = [at.x, at.y].iter().all(|texel| matches!(texel, 2 | 29));
    let detail = match at.inset() {
        _ if is_nail => -0.45,
        0 => -0.16,
        1..4 => 0.04 + grain(if at.y.min(31 - at.y) < 4 { at } else { at.turned() }, 0.5),
        _ if slant.abs() < 3 => 0.03 + at.grain(9) * 0.025,
        _ if at.inset() == 4 || slant.abs() == 3 => -0.38,
        _ if at.y % 6 == 3 => -0.3,
        _ => grain(at, 0.7) - 0.14,
    };
    wood.lit(detail)
}

pub(crate) fn barrel_side(at: Spot) -> Color {
    let stave = at.turned().courses(&[5, 6, 5], 1, 0.0, 10);
    let bulge = 0.05 - (at.uv()[1] - 0.5).powi(2) * 0.7;
    let joint = if stave.y == stave.height - 1 { -0.25 } else { grain(at.turned(), stave.tone) };
    match at.y {
        5 | 24 => metal::wrought(at).lit(0.35),
        6 | 7 | 25 | 26 => metal::wrought(at),
        8 | 27 => Color::hex(PINE).lit(joint - 0.2),
        _ => Color::hex(PINE).lit(stave.tone * 0.06 + joint + bulge + 0.05),
    }
}

pub(crate) fn barrel_head(at: Spot) -> Color {
    match at.inset() {
        0 => metal::wrought(at),
        1 | 2 => Color::hex(PINE).lit(0.08 + at.grain(11) * 0.04),
        3 => Color::hex(PINE).lit(-0.35),
        _ if at.distance([21.0, 20.0]) < 2.2 => Color::hex(WALNUT),
        _ => Color::hex(PINE).lit(if at.y % 6 == 3 { -0.25 } else { grain(at, 0.4) }),
    }
}

/// White plaster between dark timbers. The frames of neighbours make one timber.
pub(crate) fn timber_frame(at: Spot, is_braced: bool) -> Color {
    let is_timber = |spot: Spot| {
        let is_brace = (spot.x - spot.y).abs() < 2 || (spot.x + spot.y - 31).abs() < 2;
        spot.inset() < 2 || (is_braced && is_brace)
    };
    if is_timber(at) {
        let along = if at.y.min(31 - at.y) < 2 { at } else { at.turned() };
        return Color::hex(WALNUT).lit(grain(along, 0.6) * 1.5 + 0.05);
    }
    let shadow = if is_timber(at.moved(0, -1)) || is_timber(at.moved(-1, 0)) { -0.12 } else { 0.0 };
    finishes::plaster(at, 0xe4dccb).lit(shadow)
}
