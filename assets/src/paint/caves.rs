//! What grows in the dark.

use super::spot::{random, stepped};
use super::{Color, Spot, ground};

pub(crate) const BLUE: u32 = 0x4a9ccc;
pub(crate) const VIOLET: u32 = 0x8c5cc4;
pub(crate) const AMBER: u32 = 0xd8902e;

fn facet(color: u32, light: f32) -> Color {
    Color::hex(color).lit(light.min(0.0) * 0.55).mix(Color::hex(0xffffff), light * 0.55)
}

pub(crate) fn crystal(at: Spot, color: u32) -> Color {
    let gem = at.mosaic([3, 3], color % 43);
    let [right, down] = gem.offset;
    // Each gem is a low pyramid of four faces.
    let face = match (right + down * 0.4 < 0.0, down - right * 0.4 < 0.0) {
        (true, true) => 0.4,
        (false, true) => 0.05,
        (true, false) => -0.2,
        (false, false) => -0.5,
    };
    facet(color, if gem.margin < 0.06 { -0.75 } else { face + gem.tone * 0.2 - 0.1 })
}

pub(crate) fn shards(at: Spot, color: u32) -> Color {
    const SHARDS: [([f32; 2], [f32; 2], f32); 5] = [
        ([11.0, 34.0], [4.0, 20.0], 2.2),
        ([21.0, 34.0], [28.0, 22.0], 2.2),
        ([16.0, 34.0], [15.0, 5.0], 3.4),
        ([18.0, 34.0], [24.0, 12.0], 2.6),
        ([14.0, 34.0], [8.0, 13.0], 2.4),
    ];
    for (root, tip, width) in SHARDS {
        let (distance, along) = at.beside(root, tip);
        if distance < width * ((1.0 - along) * 4.5).min(1.0) {
            let is_left = at.beside([root[0] - 1.0, root[1]], [tip[0] - 1.0, tip[1]]).0 < distance;
            return facet(color, along * 0.7 + if is_left { -0.1 } else { -0.6 });
        }
    }
    Color::hex(color).opacity(0.0)
}

pub(crate) fn dripstone(at: Spot) -> Color {
    let height = |spot: Spot| spot.mottle([7, 2], 2, 1);
    let slope = height(at) - height(at.moved(-1, 0));
    Color::hex(0x9a826a).lit(stepped(slope * 2.0 + height(at), 3.0) * 0.1 + at.blotches([4, 16], 2) * 0.03)
}

pub(crate) fn stalagmite(at: Spot) -> Color {
    for (middle, tip, width) in [(7.0, 19.0, 3.2), (25.0, 14.0, 3.6), (15.5, 0.0, 6.0)] {
        let [right, down] = at.offset([middle, tip]);
        let reach = width * down / (32.0 - tip) + 0.5 + random(at.y / 3, tip as i32, 3) * 0.4;
        if down > 0.0 && right.abs() < reach {
            return dripstone(at).lit(stepped(-right / reach, 2.0) * 0.16 + 0.16 - down * 0.005);
        }
    }
    dripstone(at).opacity(0.0)
}

pub(crate) fn stalactite(at: Spot) -> Color {
    stalagmite(at.moved(0, 31 - 2 * at.y))
}

pub(crate) fn hanging_moss(at: Spot) -> Color {
    let strand = at.moved((at.blotches([4, 6], 4) * 1.3).round() as i32, 0).x;
    let length = (17.0 + random(strand, 0, 5) * 13.0) * (1.15 - (at.uv()[0] - 0.5).abs() * 1.6);
    let length = if strand % 3 == 0 { length * 0.25 } else { length };
    ground::moss(at)
        .lit(at.uv()[1] * 0.3 + random(strand, 1, 5) * 0.1)
        .opacity(f32::from((at.y as f32) < length))
}
