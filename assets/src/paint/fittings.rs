//! The surfaces of structures, and the pattern behind clouds and waves.

use super::spot::random;
use super::{Color, Spot};

pub(crate) fn shotcrete(at: Spot) -> Color {
    let height = |spot: Spot| spot.mottle([6, 6], 4, 1);
    let slope = height(at) - height(at.moved(-1, -1));
    Color::hex(0xa5a29a).lit(slope * 0.3 + height(at) * 0.05 + at.grain(2) * 0.025)
}

pub(crate) fn roadway(at: Spot) -> Color {
    let chip = at.mosaic([18, 18], 3);
    let stone = if chip.tone > 0.2 && chip.radius() < 0.42 { 0.09 + chip.relief() * 0.22 } else { 0.0 };
    Color::hex(0x777069).lit(stone + at.mottle([4, 4], 4, 4) * 0.07 + at.grain(5) * 0.035)
}

/// Nearly white, to be tinted: woven cloth over four hoops.
pub(crate) fn fabric(at: Spot) -> Color {
    let between = (at.uv()[0] * 4.0).fract() - 0.5;
    let hoop = match between.abs() {
        0.47.. => -0.3,
        0.44.. => 0.03,
        _ => -between * between * 0.45,
    };
    Color::hex(0xf2f2f2).lit(hoop + at.blotches([32, 3], 6) * 0.03 + at.grain(7) * 0.01)
}

/// Two white arrows that point right, on nothing.
pub(crate) fn arrow(at: Spot) -> Color {
    let [u, v] = at.uv();
    let (along, aside) = ((u * 2.0).fract(), (v - 0.5).abs());
    let shaft = (along - 0.25).min(0.6 - along).min((0.1 - aside) * 0.3);
    let head = (along - 0.56).min((0.75 - along - aside * 0.62) * 0.5);
    Color::hex(0xffffff).opacity((0.5 + shaft.max(head) * 50.0).clamp(0.0, 1.0))
}

/// Concrete with the marks of the boards that it was cast against.
pub(crate) fn formwork(at: Spot) -> Color {
    let board = at.y / 16;
    let seam = if at.y % 16 == 0 || at.x == 0 { -0.09 } else { 0.0 };
    super::masonry::concrete(at).lit(seam + random(board, 0, 40) * 0.025 + at.blotches([4, 64], 41) * 0.02)
}

/// A whole leaf of boards, hinged on the left.
pub(crate) fn door(at: Spot) -> Color {
    let [u, v] = at.uv();
    let iron = Color::hex(0x3c3f45).lit(at.grain(8) * 0.08);
    let strap = u < 0.45 && [0.17, 0.83].iter().any(|height| (v - height).abs() < 0.016);
    let handle = (0.76..0.92).contains(&u) && (v - 0.52).abs() < 0.012;
    let plate = (0.86..0.93).contains(&u) && (v - 0.53).abs() < 0.045;
    let frame = (u - 0.5).abs() > 0.42 || (v - 0.5).abs() > 0.455;
    let board = u * 6.0;
    let detail = match () {
        _ if handle => return Color::hex(0xd2b160),
        _ if strap || plate => return iron,
        _ if frame => -0.2,
        _ if board.fract() < 0.09 => -0.32,
        _ => random(board as i32, 0, 9) * 0.06,
    };
    Color::hex(0x96663a).lit(detail + at.mottle([32, 3], 2, 10) * 0.09)
}

/// Nearly white, to be tinted: galvanised steel.
pub(crate) fn pipe(at: Spot) -> Color {
    Color::hex(0xf0f0f0).lit(at.mosaic([12, 12], 11).tone * 0.025 + at.mottle([3, 3], 3, 12) * 0.04)
}

/// Nearly white, to be tinted: twisted strands.
pub(crate) fn sheath(at: Spot) -> Color {
    let [u, v] = at.uv();
    Color::hex(0xe0e0e0).lit(((u * 4.0 + v * 2.0) * std::f32::consts::TAU).sin() * 0.12)
}

/// Red is billowing noise and green a gentler one; blue and opacity are the slopes of a third.
pub(crate) fn swell(at: Spot) -> Color {
    let height = |spot: Spot| spot.mottle([8, 8], 2, 30);
    let slope = |right, down| (height(at.moved(right, down)) - height(at.moved(-right, -down))) * 2.6;
    Color(
        [at.mottle([5, 5], 5, 13), at.mottle([8, 8], 3, 20), slope(1, 0), slope(0, 1)].map(|t| 0.5 + t * 0.5),
    )
}
