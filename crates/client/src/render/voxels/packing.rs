//! The eight bytes of a vertex, as `voxels.glsl` reads them.
//!
//! The first word holds, from its lowest bit: x (6 bits), z (6), y in sixteenths (10), the face (3), the
//! occlusion (2), which corner of its quad it is (2), and the block's traits (3). The second is the paint.
//!
//! A shaped block's vertex has a third: the sixteenths of x (4) and of z (4), finer occlusion (8), the face from
//! beyond which it is lit, plus one (3), and the sixteenths by which its texture is lowered (4).

use adit_assets::Side;
use adit_mesher::{Face, ShapeQuad};
use adit_world::{Block, CHUNK_SIZE, CellBox, Part, Shape, Traffic};
use glam::{BVec3, UVec3, Vec3, uvec3};

use crate::render::look::Look;
use crate::render::textures::PLAIN_LAYER;

/// Heights are in these parts of a cell, for the levels of water.
pub(super) const SIXTEENTHS: u32 = 16;

/// Four vertices, anticlockwise.
pub(super) type PackedQuad = [[u32; 2]; 4];

pub(super) type ShapedQuad = [[u32; 3]; 4];

const GLOWS: u32 = 1;
const NATURAL: u32 = 2;
/// With [`NATURAL`], the side of turf. Alone, a texture whose rows and columns change places.
const TURF_OR_TURNED: u32 = 4;

#[inline]
fn traits(look: Look, side: Side, is_turned: bool) -> u32 {
    let kind = match (is_turned, look.is_natural) {
        (true, _) => TURF_OR_TURNED,
        (_, true) if look.has_turf && side == Side::Side => NATURAL | TURF_OR_TURNED,
        (_, true) => NATURAL,
        _ => 0,
    };
    kind | u32::from(look.glows)
}

/// `corners` run anticlockwise, and have their heights in [`SIXTEENTHS`].
#[inline]
pub(super) fn pack_face(
    face: Face,
    corners: [UVec3; 4],
    occlusion: [u8; 4],
    paint: [u8; 4],
    traits: u32,
) -> PackedQuad {
    let least = corners[0].min(corners[2]);
    let shared = (face as u32) << 22 | traits << 29;
    let [a, b, c, d] = std::array::from_fn(|n| {
        let corner = corner_bits(face, corners[n], least);
        [place(corners[n]) | shared | u32::from(occlusion[n]) << 25 | corner, u32::from_le_bytes(paint)]
    });
    // The diagonal joins the lighter corners, so that a dark one shades its own triangle alone.
    if occlusion[0] + occlusion[2] > occlusion[1] + occlusion[3] { [b, c, d, a] } else { [a, b, c, d] }
}

/// Faces of cubes, with their `corners` in cells.
#[inline]
pub(super) fn pack_cube_face(face: Face, corners: [UVec3; 4], occlusion: [u8; 4], look: Look) -> PackedQuad {
    let (side, is_turned) = look.side(face);
    let corners = corners.map(|corner| corner * uvec3(1, SIXTEENTHS, 1));
    pack_face(face, corners, occlusion, look.paint(side), traits(look, side, is_turned))
}

/// The side of turf that has more turf on it.
pub(super) fn bury(quad: PackedQuad, look: Look) -> PackedQuad {
    let paint = u32::from_le_bytes(look.paint(Side::Bottom));
    quad.map(|[word, _]| [word & !(7 << 29) | traits(look, Side::Bottom, false) << 29, paint])
}

/// `look` is that of the quad's part of `block`.
#[inline]
pub(super) fn pack_shape(quad: ShapeQuad, block: &Block, look: Look) -> ShapedQuad {
    let (face, corners) = (quad.face(), quad.corners());
    let (side, mut is_turned) = look.side(face);
    if let Some(runs_up) = look.grain_runs_up.filter(|_| face.axis() != 1) {
        let size = corners[0].as_ivec3() - corners[2].as_ivec3();
        is_turned = runs_up != (size.y.abs() > (size.x + size.z).abs());
    }
    let mut traits = traits(look, side, is_turned);
    if quad.part() == Part::Body && matches!(block.shape(), Shape::Torch | Shape::Lantern) {
        traits &= !GLOWS;
    }
    // No light enters the cell of an opaque pane.
    let lit_from = quad.lit_from().or(Traffic::Light.is_stopped_by(block).then_some(face));
    // The green edge of a slab of turf belongs at its own top.
    let is_layer = matches!(block.shape(), Shape::Slab | Shape::Carpet);
    let lowered = if look.has_turf && is_layer && face.axis() != 1 {
        corners[2].y.wrapping_neg() % SIXTEENTHS
    } else {
        0
    };
    let shared = lit_from.map_or(0, |face| face as u32 + 1) << 16 | lowered << 19;

    let occlusion = if quad.part() == Part::Flame { [0.0; 4] } else { quad.occlusion() };
    let (least, paint) = (corners[0].min(corners[2]), u32::from_le_bytes(look.paint(side)));
    let [a, b, c, d] = std::array::from_fn(|n| {
        let UVec3 { x, y, z } = corners[n];
        let word = place(uvec3(x / SIXTEENTHS, y, z / SIXTEENTHS)) | corner_bits(face, corners[n], least);
        let fine = (x % SIXTEENTHS) | (z % SIXTEENTHS) << 4 | ((occlusion[n] * 64.0) as u32) << 8;
        [word | (face as u32) << 22 | traits << 29, paint, fine | shared]
    });
    if occlusion[0] + occlusion[2] > occlusion[1] + occlusion[3] { [b, c, d, a] } else { [a, b, c, d] }
}

/// Says on which of its quad's two axes a `corner` is beyond the `least` one.
#[inline]
fn corner_bits(face: Face, corner: UVec3, least: UVec3) -> u32 {
    let far = UVec3::from(corner.cmpgt(least));
    far.x << 27 | far.y << 28 | far.z << if face.axis() == 0 { 27 } else { 28 }
}

/// The part of a quad that belongs to `cells`. All its faces are shaded alike, so only places change.
pub(super) fn cut(quad: PackedQuad, cells: CellBox) -> PackedQuad {
    let [min, max] = [cells.min(), cells.max() + 1].map(|corner| corner.as_uvec3() * uvec3(1, SIXTEENTHS, 1));
    quad.map(|[word, paint]| {
        let corner = uvec3(word & 63, word >> 12 & 1023, word >> 6 & 63);
        [word ^ place(corner) | place(corner.clamp(min, max)), paint]
    })
}

/// The whole side of a chunk, facing inwards.
pub(super) fn pack_cap(side: Face) -> PackedQuad {
    let [a, b, c, d] = box_face(side, UVec3::ZERO, uvec3(1, SIXTEENTHS, 1) * CHUNK_SIZE as u32);
    pack_face(Face::ALL[side as usize ^ 1], [a, d, c, b], [0; 4], [0, 0, 0, PLAIN_LAYER], 0)
}

/// The two sheets of a plant. The shader spreads their vertices, which all name the cell.
pub(super) fn pack_plant(cell: UVec3, look: Look) -> [PackedQuad; 2] {
    let shared = place(cell * uvec3(1, SIXTEENTHS, 1)) | traits(look, Side::Side, false) << 29;
    let shared = shared | u32::from(look.is_rigid) << 23;
    let paint = u32::from_le_bytes(look.paint(Side::Side));
    [0, 1].map(|sheet| [0, 1, 3, 2].map(|corner| [shared | sheet << 22 | corner << 27, paint]))
}

/// The corners of one face of a box, anticlockwise from outside.
pub(super) fn box_face(face: Face, min: UVec3, max: UVec3) -> [UVec3; 4] {
    crate::render::overlay::BOX_FACES[face as usize]
        .map(|corner| UVec3::select(BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0), max, min))
}

/// The lowest and the highest corner, in cells, of a box that holds the quads and their plants, if there are any.
pub(super) fn bounds<'a>(quads: impl IntoIterator<Item = &'a PackedQuad>) -> Option<[Vec3; 2]> {
    let (low, high) = quads.into_iter().fold((u32::MAX, 0), |(low, high), [[a, _], _, [c, _], _]| {
        let (a, c) = (a >> 12 & 1023, c >> 12 & 1023);
        (low.min(a).min(c), high.max(a).max(c))
    });
    let height = |sixteenths: u32| Vec3::Y * (sixteenths / SIXTEENTHS) as f32;
    (low <= high).then(|| [height(low), height(high) + Vec3::new(32.0, 2.0, 32.0)])
}

fn place(corner: UVec3) -> u32 {
    corner.x | corner.z << 6 | corner.y << 12
}
