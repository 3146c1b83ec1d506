//! Things that people light.

use super::spot::stepped;
use super::{Color, Spot};

fn glow(share: f32) -> Color {
    Color::hex(0xfffbe6).mix(Color::hex(0xffcf78), stepped(share, 5.0))
}

pub(crate) fn lamp(at: Spot) -> Color {
    let bar = matches!(at.x, 10 | 21) || matches!(at.y, 10 | 21);
    let glow = glow(at.distance([16.0, 16.0]) / 18.0);
    match at.inset() {
        0 => Color::hex(0x6e5636),
        1 => Color::hex(0xa9803f),
        _ if bar => glow.mix(Color::hex(0xd39a45), 0.55),
        _ => glow,
    }
}

pub(crate) fn paper_lamp(at: Spot) -> Color {
    let paper =
        Color::hex(0xffe2ae).mix(Color::hex(0xe8803c), stepped(at.distance([16.0, 16.0]) / 19.0, 6.0));
    match at.inset() {
        0..2 => Color::hex(0x5c2a20),
        _ if at.y % 4 == 1 => paper.lit(-0.13),
        _ => paper,
    }
}

pub(crate) fn tube_lamp(at: Spot) -> Color {
    match (at.inset(), at.y % 14) {
        (0, _) => Color::hex(0x484d54),
        (1, _) => Color::hex(0x6c737c),
        (2 | 3, 7..11) => Color::hex(0x565b62),
        (_, 7..11) => Color::hex(0xf8fcff),
        (_, 6 | 11) => Color::hex(0xc4d6e6),
        _ => Color::hex(0x9cadbe),
    }
}

/// Even enough that any small part of it will do for a torch or a lantern.
pub(crate) fn flame(at: Spot) -> Color {
    let tongue = stepped(at.mottle([8, 4], 2, 1) * 0.6 + 0.4, 4.0);
    Color::hex(0xffeeb0).mix(Color::hex(0xffa83c), tongue)
}
