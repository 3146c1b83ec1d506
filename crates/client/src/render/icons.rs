//! Small pictures of blocks, for panels.

use adit_assets::Side;
use adit_mesher::Face;
use adit_world::{Block, BlockId, Part, Registry, Shape, blocks};
use glam::{IVec3, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use super::look::Look;

/// The width and height of an icon in pixels.
pub const ICON_SIZE: usize = 64;

/// In an icon of a cube, the shares of its size that a level edge goes across and down, and an upright one down.
const ACROSS: f32 = 0.44;
const DOWN: f32 = 0.22;
const UPRIGHT: f32 = 0.52;
const TOWARDS_EYE: Vec3 = vec3(1.0, 2.0 * DOWN / UPRIGHT, 1.0);
/// How much larger than in a cube's icon a small shape may be drawn.
const MAX_ZOOM: f32 = 1.7;
/// The faces that show, by their axis, each with its brightness.
const FACES: [(Face, f32); 3] = [(Face::PosX, 0.68), (Face::PosY, 1.06), (Face::PosZ, 0.86)];

/// The boxes by which a block is best known, in metres: a door has both halves, and a fence its rails.
pub fn display_boxes(registry: &Registry, block: &Block) -> Vec<([Vec3; 2], Part)> {
    let air = registry.block(blocks::AIR);
    let among = |is_same: fn(IVec3) -> bool| block.form(|step| if is_same(step) { block } else { air });
    let forms = match block.shape() {
        Shape::Fence | Shape::Pane => vec![among(|step| step.x != 0)],
        Shape::Wall => vec![among(|step| step.x + step.z > 0)],
        Shape::Door => ["lower", "upper"].map(|half| block.with_property("half", half).lone_form()).into(),
        Shape::Liquid => vec![registry.block(blocks::STONE).lone_form()],
        _ => vec![block.lone_form()],
    };
    let mut boxes = Vec::new();
    for (y, form) in (0..).zip(forms) {
        for it in form.boxes() {
            boxes.push((it.corners(IVec3::Y * y).map(|corner| corner.as_vec3()), it.part));
        }
    }
    boxes
}

/// A block seen from above a corner, or a plant from the side: [`ICON_SIZE`] rows of sRGB pixels, whose
/// opacity is not multiplied in.
pub fn block_icon(registry: &Registry, id: BlockId) -> Vec<u8> {
    let block = registry.block(id);
    let look = Look::of(block);
    if look.is_plant {
        return paint(|point| {
            if point.y < 0.9 { texel(look, Side::Side, point + vec2(0.0, 0.1), 1.0) } else { Vec4::ZERO }
        });
    }
    let boxes = display_boxes(registry, block);
    let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
    for &([min, max], _) in &boxes {
        low = low.min(vec2(project(min.with_z(max.z)).x, project(min.with_y(max.y)).y));
        high = high.max(vec2(project(max.with_z(min.z)).x, project(max.with_y(min.y)).y));
    }
    let zoom = ((2.0 * DOWN + UPRIGHT) / (high - low).max_element()).min(MAX_ZOOM);
    let zoom = if (high - low).x > 1.9 * ACROSS { zoom.min(1.0) } else { zoom };
    paint(|point| color_at(&boxes, look, (low + high) / 2.0 + (point - 0.5) / zoom))
}

/// Takes four samples a pixel from `color`, which has its opacity multiplied in, at points from 0 to 1.
fn paint(color: impl Fn(Vec2) -> Vec4) -> Vec<u8> {
    let pixel = |index: usize| {
        let corner = vec2((index % ICON_SIZE) as f32, (index / ICON_SIZE) as f32);
        let points = [vec2(0.4, 0.1), vec2(0.9, 0.4), vec2(0.6, 0.9), vec2(0.1, 0.6)];
        let sum: Vec4 = points.into_iter().map(|point| color((corner + point) / ICON_SIZE as f32)).sum();
        (sum.truncate() / sum.w.max(1e-6))
            .extend(sum.w / 4.0)
            .to_array()
            .map(|channel| (channel * 255.0) as u8)
    };
    (0..ICON_SIZE * ICON_SIZE).flat_map(pixel).collect()
}

fn project(point: Vec3) -> Vec2 {
    vec2(ACROSS * (point.x - point.z), DOWN * (point.x + point.z) - UPRIGHT * point.y)
}

/// The colour of the nearest box that is [projected](project) to `point`.
fn color_at(boxes: &[([Vec3; 2], Part)], look: Look, point: Vec2) -> Vec4 {
    let (difference, sum) = (point.x / ACROSS, point.y / DOWN);
    let origin = vec3(sum + difference, 0.0, sum - difference) / 2.0;
    let hits = boxes.iter().filter_map(|&([min, max], part)| {
        let (far, near) = ((min - origin) / TOWARDS_EYE, (max - origin) / TOWARDS_EYE);
        (far.max_element() < near.min_element()).then(|| (near.min_element(), near.min_position(), part))
    });
    let Some((along, axis, part)) = hits.max_by(|a, b| a.0.total_cmp(&b.0)) else { return Vec4::ZERO };
    let (at, (face, brightness), look) = (origin + TOWARDS_EYE * along, FACES[axis], look.of_part(part));
    let uv = [vec2(-at.z, -at.y), at.xz(), vec2(at.x, -at.y)][axis].fract_gl();
    let (side, is_turned) = look.side(face);
    texel(
        look,
        side,
        if is_turned { uv.yx() } else { uv },
        if part == Part::Flame { 1.1 } else { brightness },
    )
}

fn texel(look: Look, side: Side, uv: Vec2, brightness: f32) -> Vec4 {
    let texel = Vec4::from(look.texel(side, uv).map(f32::from)) / 255.0;
    (texel * brightness * texel.w).with_w(texel.w)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grass_is_green_above_brown_and_clear_in_the_corners() {
        let icon = block_icon(&Registry::new(), blocks::GRASS);
        let pixel = |x: usize, y: usize| icon.as_chunks::<4>().0[y * ICON_SIZE + x];
        let (top, side) = (pixel(32, 14), pixel(20, 50));
        assert!(top[1] > top[0] && side[0] > side[1], "{top:?} {side:?}");
        assert_eq!((top[3], pixel(0, 0)[3]), (255, 0));
    }

    #[test]
    fn every_shape_has_an_outline_of_its_own() {
        let mut registry = Registry::new();
        let mut outlines = std::collections::BTreeSet::new();
        for shape in Shape::FORMED {
            let id = registry.resolve(&format!("brick_{}", shape.name())).unwrap();
            let outline: Vec<_> = block_icon(&registry, id).chunks(4).map(|pixel| pixel[3] > 127).collect();
            assert!(outline.iter().filter(|&&is_set| is_set).count() > 150, "{shape:?}");
            assert!(outlines.insert(outline), "{shape:?}");
        }
    }
}
