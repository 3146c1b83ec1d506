//! Small pictures of blocks, for panels.

use adit_assets::Side;
use adit_world::{BlockId, Registry};
use glam::{Mat2, Vec2, Vec4, vec2};

use super::looks::Look;

/// The width and height of an icon in pixels.
pub const ICON_SIZE: usize = 64;

/// A parallelogram of the icon, in shares of its size.
struct Facet {
    side: Side,
    top_left: Vec2,
    /// The texture's rows and columns.
    edges: [Vec2; 2],
    brightness: f32,
}

const CUBE: [Facet; 3] = [
    Facet {
        side: Side::Top,
        top_left: vec2(0.5, 0.02),
        edges: [vec2(0.44, 0.22), vec2(-0.44, 0.22)],
        brightness: 1.06,
    },
    Facet {
        side: Side::Side,
        top_left: vec2(0.06, 0.24),
        edges: [vec2(0.44, 0.22), vec2(0.0, 0.52)],
        brightness: 0.86,
    },
    Facet {
        side: Side::Side,
        top_left: vec2(0.5, 0.46),
        edges: [vec2(0.44, -0.22), vec2(0.0, 0.52)],
        brightness: 0.68,
    },
];
const SHEET: [Facet; 1] =
    [Facet { side: Side::Side, top_left: vec2(0.0, -0.1), edges: [Vec2::X, Vec2::Y], brightness: 1.0 }];

/// A block seen from above a corner, or a plant from the side: [`ICON_SIZE`] rows of sRGB pixels, whose
/// opacity is not multiplied in.
pub fn block_icon(registry: &Registry, id: BlockId) -> Vec<u8> {
    let look = Look::of(registry.block(id));
    let facets: &[Facet] = if look.is_plant { &SHEET } else { &CUBE };
    let pixel = |index: usize| {
        let corner = vec2((index % ICON_SIZE) as f32, (index / ICON_SIZE) as f32);
        let points = [vec2(0.4, 0.1), vec2(0.9, 0.4), vec2(0.6, 0.9), vec2(0.1, 0.6)];
        let sample =
            |point: Vec2| facets.iter().find_map(|facet| facet.color(look, point / ICON_SIZE as f32));
        let sum: Vec4 = points.into_iter().filter_map(|point| sample(corner + point)).sum();
        (sum.truncate() / sum.w.max(1e-6))
            .extend(sum.w / 4.0)
            .to_array()
            .map(|channel| (channel * 255.0) as u8)
    };
    (0..ICON_SIZE * ICON_SIZE).flat_map(pixel).collect()
}

impl Facet {
    /// The colour at `point` with its opacity multiplied in, or `None` outside.
    fn color(&self, look: Look, point: Vec2) -> Option<Vec4> {
        let uv = Mat2::from_cols(self.edges[0], self.edges[1]).inverse() * (point - self.top_left);
        (uv.min_element() >= 0.0 && uv.max_element() < 1.0).then(|| {
            let texel = Vec4::from(look.texel(self.side, uv).map(f32::from)) / 255.0;
            (texel * self.brightness * texel.w).with_w(texel.w)
        })
    }
}

#[cfg(test)]
mod tests {
    use adit_world::blocks;

    use super::*;

    #[test]
    fn grass_is_green_above_brown_and_clear_in_the_corners() {
        let icon = block_icon(&Registry::new(), blocks::GRASS);
        let pixel = |x: usize, y: usize| icon.as_chunks::<4>().0[y * ICON_SIZE + x];
        let (top, side) = (pixel(32, 14), pixel(20, 50));
        assert!(top[1] > top[0] && side[0] > side[1], "{top:?} {side:?}");
        assert_eq!((top[3], pixel(0, 0)[3]), (255, 0));
    }
}
