//! The signs of a mine, in the shapes and colours that safety signs have everywhere.

use super::{Color, Spot};

const INK: u32 = 0x26262a;
const WHITE: u32 = 0xeeeeea;
const YELLOW: u32 = 0xeabf30;
const BLUE: u32 = 0x2c62a8;

/// An enamelled plate, screwed on at its corners.
fn plate(at: Spot, color: u32) -> Color {
    match at.inset() {
        0 => Color::hex(0x70757c),
        _ if [at.x, at.y].iter().all(|texel| matches!(texel, 2 | 29)) => Color::hex(0x70757c),
        _ => Color::hex(color).lit(at.mottle([3, 3], 2, 1) * 0.02 - at.uv()[1] * 0.05),
    }
}

/// Whether the texel is on a `#` of a drawing whose top left corner is at `left` and `top`.
fn stamp(at: Spot, [left, top]: [i32; 2], rows: &[&str]) -> bool {
    let row = usize::try_from(at.y - top).ok().and_then(|y| rows.get(y));
    let mark = row.zip(usize::try_from(at.x - left).ok()).and_then(|(row, x)| row.as_bytes().get(x));
    mark == Some(&b'#')
}

fn warning(at: Spot, is_symbol: bool) -> Color {
    let [right, down] = at.offset([16.0, 2.5]);
    let depth = ((down * 0.56 - right.abs()) * 0.87).min(25.5 - down);
    let color = match depth {
        ..0.0 => WHITE,
        ..1.7 => INK,
        _ if is_symbol => INK,
        _ => YELLOW,
    };
    plate(at, color)
}

pub(crate) fn danger(at: Spot) -> Color {
    warning(at, at.within([15, 11, 17, 20]) || at.within([15, 22, 17, 24]))
}

pub(crate) fn blasting(at: Spot) -> Color {
    let [right, down] = at.offset([16.0, 20.0]);
    let spike = (down.atan2(right) * 8.0).cos().max(0.0);
    let is_burst = at.distance([16.0, 20.0]) < 2.8 + spike * 3.0;
    let color = match () {
        _ if stamp(at, [6, 3], &BLAST) => WHITE,
        _ if at.distance([16.0, 20.0]) < 2.0 => 0xc03a30,
        _ if is_burst => WHITE,
        _ if at.distance([16.0, 20.0]) < 4.8 + spike * 5.0 => YELLOW,
        _ => 0xc03a30,
    };
    plate(at, color)
}

const BLAST: [&str; 5] = [
    "##  #    #   ## ###",
    "# # #   # # #    # ",
    "##  #   ###  #   # ",
    "# # #   # #   #  # ",
    "##  ### # # ##   # ",
];

const EXIT: [&str; 9] = [
    "##### ##   ## ## ######",
    "##### ##   ## ## ######",
    "##     ## ##  ##   ##  ",
    "####    ###   ##   ##  ",
    "####    ###   ##   ##  ",
    "##     ## ##  ##   ##  ",
    "##    ##   ## ##   ##  ",
    "##### ##   ## ##   ##  ",
    "##### ##   ## ##   ##  ",
];

pub(crate) fn exit(at: Spot) -> Color {
    let [right, down] = at.offset([16.0, 17.0]);
    let is_arrow = (right.abs() < down && down < 6.0) || at.within([14, 23, 18, 28]);
    plate(at, if is_arrow || stamp(at, [4, 5], &EXIT) { WHITE } else { 0x2a8450 })
}

fn order(at: Spot, is_symbol: bool) -> Color {
    plate(at, if at.distance([16.0, 16.0]) < 13.2 && !is_symbol { BLUE } else { WHITE })
}

pub(crate) fn fan(at: Spot) -> Color {
    let [right, down] = at.offset([16.0, 16.0]);
    let radius = at.distance([16.0, 16.0]);
    let is_blade = (down.atan2(right) * 4.0 + radius * 0.3).sin() > -0.1;
    order(at, radius < 1.8 || (is_blade && (3.0..10.5).contains(&radius)))
}

pub(crate) fn hard_hat(at: Spot) -> Color {
    let is_dome = at.y < 18 && at.distance([16.0, 17.5]) < 8.4 && !(matches!(at.x, 13 | 18) && at.y < 15);
    order(at, is_dome || at.within([14, 8, 18, 10]) || at.within([6, 19, 26, 21]))
}
