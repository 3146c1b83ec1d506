//! Small plants, most of them painted on crossed sheets. What is clear keeps a colour for the mipmaps.

use super::spot::{random, stepped};
use super::{Color, Spot};

const STEM: u32 = 0x55893a;

fn clear() -> Color {
    Color::hex(STEM).opacity(0.0)
}

fn stem(at: Spot) -> Color {
    Color::hex(STEM).lit(at.grain(9) * 0.08)
}

/// The tone of the blade at this texel, if there is one, in a tuft of about that height.
fn blade(at: Spot, tallest: f32) -> Option<f32> {
    let height = (31 - at.y) as f32;
    (0..11).find_map(|n| {
        let side = (n - 5) as f32 / 5.0;
        let length = tallest * (1.0 - side.abs() * 0.32 + random(n, 0, 8) * 0.26);
        let along = height / length;
        let middle = 16.0 + side * 9.0 + (side * 4.0 + random(n, 1, 8) * 2.5) * along * along;
        (along < 1.0 && (at.x as f32 - middle).abs() < 0.95 - along * 0.45).then(|| random(n, 2, 8))
    })
}

pub(crate) fn tuft(at: Spot, [root, tip]: [u32; 2]) -> Color {
    let color = Color::hex(root).mix(Color::hex(tip), (31 - at.y) as f32 / 22.0);
    blade(at, 19.0).map_or(color.opacity(0.0), |tone| color.lit(tone * 0.07))
}

pub(crate) fn flower(at: Spot, petals: u32, heart: u32) -> Color {
    let heads = [(16, 12, 3.9), (8, 19, 2.9), (24, 17, 2.9)];
    for (x, y, radius) in heads {
        let (right, down) = ((at.x - x) as f32, (at.y - y) as f32);
        let distance = right.hypot(down * 1.15);
        if distance < 1.1 {
            return Color::hex(heart);
        } else if distance < radius + (down.atan2(right) * 5.0).sin() * 0.6 {
            return Color::hex(petals).lit(-down * 0.035);
        }
    }
    let stalk = heads.iter().any(|&(x, y, _)| at.y > y && at.x == x + (16 - x) * (at.y - y).pow(2) / 260);
    let leaf = at.y > 24 && (0..2).contains(&((at.x - 16).abs() - (31 - at.y)));
    stem(at).opacity(f32::from(stalk || leaf))
}

pub(crate) fn tulip(at: Spot, petals: u32) -> Color {
    let heads = [[15.5, 11.0], [8.5, 17.0], [23.5, 15.0]];
    for head in heads {
        let [right, down] = at.offset(head);
        let is_notch = down < -2.0 && right.abs() == 1.0;
        if right.abs() < 2.5 && down > -3.0 && at.distance([head[0], head[1] - 1.0]) < 4.0 && !is_notch {
            return Color::hex(petals).lit(-down * 0.04 - if right.abs() == 1.0 { 0.1 } else { 0.0 });
        }
    }
    let is_stalk = heads.iter().any(|&head| at.beside(head, [head[0] * 0.6 + 6.4, 32.0]).0 < 0.55);
    stem(at).opacity(f32::from(is_stalk || blade(at, 9.0).is_some()))
}

/// Straight stalks that fan out a little, each with a head over the last `head` of its length.
pub(crate) fn spikes(at: Spot, count: i32, height: f32, head: f32, [stalk, flower]: [u32; 2]) -> Color {
    let mut color = Color::hex(stalk).opacity(0.0);
    for n in 0..count {
        let side = (n as f32 + 0.5) / count as f32 - 0.5;
        let tip = [16.0 + side * 29.0 + random(n, 0, 1), 32.0 - height * (0.85 + random(n, 1, 1) * 0.15)];
        let (distance, along) = at.beside([16.0 + side * 19.0, 32.0], tip);
        if along > 1.0 - head && distance < 1.15 {
            return Color::hex(flower).lit(((at.x + at.y) % 2) as f32 * 0.14 - 0.07 + random(n, 2, 1) * 0.08);
        } else if distance < 0.55 {
            color = Color::hex(stalk).lit(along * 0.25 - 0.1 + random(n, 2, 1) * 0.08);
        }
    }
    color
}

pub(crate) fn reeds(at: Spot) -> Color {
    let reed = spikes(at, 5, 31.0, 0.2, [0x6f9448, 0x6b4a30]);
    blade(at, 20.0).filter(|_| reed.0[3] == 0.0).map_or(reed, |tone| Color::hex(0x7ba050).lit(tone * 0.1))
}

pub(crate) fn fern(at: Spot) -> Color {
    for tip in [[16.0, 4.0], [5.0, 10.0], [27.0, 9.0], [1.5, 22.0], [30.5, 21.0]] {
        let (distance, along) = at.beside([16.0, 32.0], tip);
        let leaflet = (along * 24.0 - distance * 0.7).rem_euclid(2.6) < 1.6;
        let width = (along * 9.0).min(3.6 - along * along * 3.1);
        if distance < 0.55 || (leaflet && distance < width) {
            return Color::hex(0x3f7a3c).mix(Color::hex(0x74aa52), along * 0.7 + distance * 0.1);
        }
    }
    clear()
}

/// A round crown of small leaves on a few twigs.
pub(crate) fn shrub(at: Spot, centre: [f32; 2], radius: f32, color: u32) -> Color {
    let leaf = at.mosaic([9, 9], 2);
    let depth = radius * (1.0 + leaf.tone * 0.16) - at.distance(centre);
    if depth > 0.0 && (leaf.radius() < 0.62 || depth > 4.0) {
        let sunward = -at.offset(centre)[1] / radius;
        return Color::hex(color).lit(stepped(leaf.relief(), 2.0) * 0.16 + leaf.tone * 0.08 + sunward * 0.16);
    }
    let twigs = [-6.0, 0.0, 6.0].map(|aside| at.beside([16.0, 26.0], [centre[0] + aside, centre[1]]).0);
    let is_twig = twigs.iter().any(|&distance| distance < 0.6) || at.within([15, 26, 17, 32]);
    if is_twig { Color::hex(0x66492e) } else { clear() }
}

/// A shrub with a truss of flowers, `size` across and down, at each of `places`.
pub(crate) fn flowering(at: Spot, places: &[[f32; 2]], size: [f32; 2], petals: u32) -> Color {
    for &place in places {
        let [right, down] = at.offset(place);
        if (right / size[0]).hypot(down / size[1]) < 1.0 + at.grain(3) * 0.15 {
            return Color::hex(petals).lit(at.grain(4) * 0.12 - (down / size[1] + right / size[0]) * 0.1);
        }
    }
    shrub(at, [16.0, 18.0], 12.0, 0x467838)
}

pub(crate) fn sunflower(at: Spot) -> Color {
    let [right, down] = at.offset([16.0, 8.5]);
    let radius = at.distance([16.0, 8.5]);
    if radius < 3.7 {
        return Color::hex(0x5a3c22).lit(((at.x + at.y) % 2) as f32 * 0.2 - down * 0.03);
    }
    let petal = (down.atan2(right) * 10.0).cos();
    if radius < 6.8 + petal {
        return Color::hex(0xecc034).lit(petal * 0.06 + (radius - 6.0) * 0.04);
    }
    let is_leaf = [([16.0, 27.0], [7.0, 21.0]), ([16.0, 24.0], [25.0, 19.0])].iter().any(|&(root, tip)| {
        let (distance, along) = at.beside(root, tip);
        distance < (along * 3.1).sin() * 2.2
    });
    stem(at).opacity(f32::from(is_leaf || at.within([15, 12, 17, 32])))
}

pub(crate) fn mushrooms(at: Spot, [cap, spots, stalk]: [u32; 3]) -> Color {
    for (middle, rim, radius) in [(24.5, 27.0, 3.8), (5.5, 28.0, 3.0), (14.0, 22.0, 6.8)] {
        let [right, down] = at.offset([middle, rim]);
        if down < 0.0 && right.hypot(down * 1.15) < radius {
            let is_spot = at.mosaic([8, 8], 5).radius() < 0.27 && down < -1.0;
            return Color::hex(if is_spot { spots } else { cap })
                .lit((-down - right * 0.5) / radius * 0.25 - 0.12);
        } else if down > 0.0 && right.abs() < radius * 0.2 + 0.3 {
            return Color::hex(stalk).lit(if down < 1.0 { -0.3 } else { right * -0.06 });
        }
    }
    Color::hex(cap).opacity(0.0)
}

pub(crate) fn cobweb(at: Spot) -> Color {
    let [right, down] = at.offset([15.5, 15.5]).map(f32::abs);
    let is_spoke = right == 0.0 || down == 0.0 || right == down;
    let ring = right.max(down) + right.min(down) * 0.42;
    let is_thread = ring < 16.0 && ring % 5.0 > 4.0;
    Color::hex(0xdcdee0).lit(at.grain(6) * 0.06).opacity(f32::from(is_spoke || is_thread))
}

/// The light and shade of upright ribs, 8 texels apart.
fn rib(at: Spot) -> f32 {
    [-0.22, -0.06, 0.05, 0.1, 0.08, 0.02, -0.05, -0.13][at.x as usize % 8]
}

pub(crate) fn cactus(at: Spot) -> Color {
    let is_spine = at.x % 8 == 3 && (at.y + at.x / 8 * 4) % 8 == 2;
    let skin = Color::hex(0x578a4a).lit(rib(at) + at.blotches([8, 3], 7) * 0.04);
    if is_spine { Color::hex(0xe0dcb0) } else { skin }
}

pub(crate) fn pumpkin(at: Spot) -> Color {
    Color::hex(0xd07c2c).lit(rib(at) * 0.8 + 0.04 - (at.uv()[1] - 0.45).powi(2) * 0.6 + at.grain(8) * 0.015)
}

/// The top of something ribbed, with `heart` in its middle.
pub(crate) fn crown(at: Spot, skin: u32, heart: u32) -> Color {
    let [right, down] = at.offset([16.0, 16.0]);
    let ribs = stepped((down.atan2(right) * 6.0).cos().abs(), 3.0) * 0.18 - 0.12;
    Color::hex(if at.distance([16.0, 16.0]) < 2.8 { heart } else { skin }).lit(ribs)
}

pub(crate) fn hay(at: Spot, is_tied: bool) -> Color {
    let straw = at.blotches([32, 5], 10) * 0.13 + at.grain(11) * 0.04;
    match at.y % 16 {
        _ if !is_tied => Color::hex(0xb8a05a).lit(at.grain(12) * 0.14 + at.blotches([8, 8], 13) * 0.06),
        7 | 8 => Color::hex(0x8a5634).lit(((at.x + at.y) % 2) as f32 * 0.14),
        6 | 9 => Color::hex(0xc0a860).lit(straw - 0.14),
        _ => Color::hex(0xc0a860).lit(straw),
    }
}
