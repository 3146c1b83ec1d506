//! Plate, bars and mesh.

use super::spot::stepped;
use super::{Color, Spot};

/// Dark hammered iron, for straps and frames.
pub(crate) fn wrought(at: Spot) -> Color {
    Color::hex(0x45474d).lit(at.mosaic([6, 6], 1).relief() * 0.08 + at.grain(2) * 0.03)
}

/// The light and shade of a plate with a rivet in each corner.
fn riveted(at: Spot) -> f32 {
    let rivet = |spot: Spot| [spot.x, spot.y].iter().all(|texel| matches!(texel, 3 | 4 | 27 | 28));
    match (at.x, at.y) {
        (31, _) | (_, 31) => -0.25,
        (0, _) | (_, 0) => 0.14,
        _ if rivet(at) => 0.18,
        _ if rivet(at.moved(-1, -1)) => -0.2,
        _ => at.blotches([2, 32], 11) * 0.025 + at.blotches([2, 2], 12) * 0.03,
    }
}

pub(crate) fn steel(at: Spot) -> Color {
    Color::hex(0x8f9aa4).lit(riveted(at))
}

pub(crate) fn iron(at: Spot) -> Color {
    wrought(at).lit(riveted(at) + 0.1)
}

pub(crate) fn rusty_iron(at: Spot) -> Color {
    let rust = stepped(at.mottle([4, 3], 3, 3) + at.grain(4) * 0.15, 4.0);
    let bare = Color::hex(0x6b625e).mix(Color::hex(0x80503a), rust * 2.0 + 1.0);
    bare.mix(Color::hex(0xa56a3e), rust * 1.2).lit(riveted(at) * 0.8)
}

/// Sheets with folded seams.
fn seamed(at: Spot) -> f32 {
    let sheet = at.turned().grid([32, 16], 16, 5);
    if sheet.is_joint() {
        -0.2
    } else {
        sheet.bevel() * 0.09 + sheet.tone * 0.04 + (7 - sheet.y) as f32 * 0.012
    }
}

pub(crate) fn copper(at: Spot) -> Color {
    let sheen = stepped(((at.x + at.y) as f32 * std::f32::consts::TAU / 32.0).sin(), 3.0);
    Color::hex(0xac6a48)
        .mix(Color::hex(0xe8b088), sheen * 0.3)
        .lit(seamed(at) + at.blotches([32, 2], 6) * 0.03)
}

pub(crate) fn verdigris(at: Spot) -> Color {
    let run = stepped(at.mottle([10, 2], 2, 7), 3.0);
    let patina = Color::hex(0x629684).mix(Color::hex(0x8cbfa8), run).mix(Color::hex(0x7a7a5c), -run - 0.3);
    patina.lit(seamed(at) * 0.8)
}

/// A bright plate with a sheen across it.
pub(crate) fn burnished(at: Spot, color: u32, has_rivets: bool) -> Color {
    let sheen = stepped(((at.x + at.y) as f32 * 0.17 - 0.8).sin(), 3.0);
    let edge = match at.piece([2, 2, 31, 31]) {
        _ if has_rivets => riveted(at),
        Some(panel) if !panel.is_joint() => panel.bevel() * -0.1,
        _ => at.grid([33, 33], 0, 0).bevel() * 0.14,
    };
    Color::hex(color).mix(Color::hex(0xfff2c0), sheen * 0.22).lit(edge + sheen * 0.04)
}

pub(crate) fn tread_plate(at: Spot) -> Color {
    let is_lug = |spot: Spot| {
        let (x, y) = (spot.x % 8, spot.y % 8);
        let across = if (spot.x / 8 + spot.y / 8) % 2 == 0 { x - y } else { x + y - 7 };
        (2..6).contains(&x) && (0..2).contains(&across)
    };
    let relief = match () {
        _ if is_lug(at) => 0.17,
        _ if is_lug(at.moved(0, -1)) => -0.2,
        _ => 0.0,
    };
    Color::hex(0x868c92).lit(relief + at.mottle([3, 3], 2, 8) * 0.04)
}

/// A gap keeps a colour, for the far view. Over 42% must be metal, or the whole vanishes with distance.
fn gap() -> Color {
    Color::hex(0x4a4c50).opacity(0.0)
}

pub(crate) fn bars(at: Spot) -> Color {
    match (at.x % 8, at.y) {
        (_, 3 | 27) => wrought(at).lit(0.4),
        (_, 4 | 28) => wrought(at),
        (bar @ 3..6, _) => wrought(at).lit([0.5, 0.15, -0.15][bar as usize - 3]),
        _ => gap(),
    }
}

/// Welded wire, to hold loose rock.
pub(crate) fn mesh(at: Spot) -> Color {
    let wire = Color::hex(0x9a9ea2).mix(Color::hex(0x96704e), at.blotches([3, 3], 9) * 0.8);
    match (at.x % 4, at.y % 4) {
        (1, 1) => wire.lit(0.12),
        (_, 1) => wire,
        (1, _) => wire.lit(-0.18),
        _ => gap(),
    }
}

pub(crate) fn grating(at: Spot) -> Color {
    let steel = Color::hex(0x777e85).lit(at.blotches([4, 4], 10) * 0.05);
    match (at.x % 4, at.y % 8) {
        _ if at.inset() < 2 => steel.lit(riveted(at)),
        (_, 7) | (3, _) => steel.lit(0.1),
        (_, 0) | (0, _) => steel.lit(-0.22),
        _ => gap(),
    }
}

pub(crate) fn hazard_stripes(at: Spot) -> Color {
    let paint = Color::hex(if (at.x + at.y) % 16 < 8 { 0xe0b432 } else { 0x2e2e32 });
    let wear = if at.mottle([6, 8], 3, 13) > 0.6 { 0.5 } else { 0.0 };
    paint.mix(Color::hex(0x85827c), wear).lit(at.mottle([3, 3], 2, 14) * 0.05)
}
