//! The eight bytes of a vertex, as `voxels.glsl` reads them.
//!
//! The first word holds, from its lowest bit: x (6 bits), z (6), y in sixteenths (10), the face (3), the
//! occlusion (2), which corner of its quad it is (2), and the block's traits (3). The second is the paint.

use adit_assets::Side;
use adit_mesher::Face;
use glam::{BVec3, UVec3, Vec3, uvec3};

use crate::render::looks::Look;

/// Heights are in these parts of a cell, for the levels of water.
pub(super) const SIXTEENTHS: u32 = 16;

/// Four vertices, anticlockwise.
pub(super) type PackedQuad = [[u32; 2]; 4];

pub(super) fn traits(look: Look, side: Side) -> u32 {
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

/// The lowest and the highest corner, in cells, of a box that holds the quads and their plants.
pub(super) fn bounds(quads: &[PackedQuad]) -> [Vec3; 2] {
    let (low, high) = quads.iter().fold((u32::MAX, 0), |(low, high), [[a, _], _, [c, _], _]| {
        let (a, c) = (a >> 12 & 1023, c >> 12 & 1023);
        (low.min(a).min(c), high.max(a).max(c))
    });
    let height = |sixteenths: u32| Vec3::Y * (sixteenths / SIXTEENTHS) as f32;
    [height(low.min(high)), height(high) + Vec3::new(32.0, 2.0, 32.0)]
}

fn place(corner: UVec3) -> u32 {
    corner.x | corner.z << 6 | corner.y << 12
}
