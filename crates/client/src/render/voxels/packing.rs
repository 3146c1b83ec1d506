//! The eight bytes of a vertex, as `voxels.glsl` reads them.
//!
//! The first word holds, from its lowest bit: x (6 bits), z (6), y in sixteenths (10), the face (3), the
//! occlusion (2), which corner of its quad it is (2), and the block's traits (3). The second is the paint.

use adit_assets::Side;
use adit_mesher::Face;
use adit_world::{CHUNK_SIZE, CellBox};
use glam::{BVec3, UVec3, Vec3, uvec3};

use crate::render::looks::Look;
use crate::render::textures::PLAIN_LAYER;

/// Heights are in these parts of a cell, for the levels of water.
pub(super) const SIXTEENTHS: u32 = 16;

/// Four vertices, anticlockwise.
pub(super) type PackedQuad = [[u32; 2]; 4];

fn traits(look: Look, side: Side) -> u32 {
    u32::from(look.glows)
        | u32::from(look.is_natural) << 1
        | u32::from(look.has_turf && side == Side::Side) << 2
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
    let z_bit = if matches!(face, Face::PosX | Face::NegX) { 27 } else { 28 };
    let [a, b, c, d] = std::array::from_fn(|n| {
        let far = UVec3::from(corners[n].cmpgt(least));
        let corner = far.x << 27 | far.y << 28 | far.z << z_bit;
        [place(corners[n]) | shared | u32::from(occlusion[n]) << 25 | corner, u32::from_le_bytes(paint)]
    });
    // The diagonal joins the lighter corners, so that a dark one shades its own triangle alone.
    if occlusion[0] + occlusion[2] > occlusion[1] + occlusion[3] { [b, c, d, a] } else { [a, b, c, d] }
}

/// Faces of cubes, with their `corners` in cells.
#[inline]
pub(super) fn pack_cube_face(face: Face, corners: [UVec3; 4], occlusion: [u8; 4], look: Look) -> PackedQuad {
    let side = match face {
        Face::PosY => Side::Top,
        Face::NegY => Side::Bottom,
        _ => Side::Side,
    };
    let corners = corners.map(|corner| corner * uvec3(1, SIXTEENTHS, 1));
    pack_face(face, corners, occlusion, look.paint(side), traits(look, side))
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
    let shared = place(cell * uvec3(1, SIXTEENTHS, 1)) | traits(look, Side::Side) << 29;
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
