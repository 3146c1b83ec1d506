//! Lowers the mesher's cubes of water to their levels, and closes the steps between levels.

use adit_assets::Side;
use adit_mesher::{Face, Quad};
use adit_world::{CellBox, Chunk};
use glam::{IVec3, UVec3, uvec3};

use super::packing::{PackedQuad, SIXTEENTHS, box_face, pack_face};
use crate::render::looks::Looks;

const LEVEL_FACES: [Face; 4] = [Face::PosX, Face::NegX, Face::PosZ, Face::NegZ];

/// The liquids in a chunk and round it.
pub(super) struct Liquids<'a, F> {
    chunk_at: F,
    looks: &'a Looks,
}

impl<'a, 'c, F: Fn(IVec3) -> Option<&'c Chunk>> Liquids<'a, F> {
    pub fn new(chunk_at: F, looks: &'a Looks) -> Self {
        Self { chunk_at, looks }
    }

    pub fn pack(&self, quad: &Quad, out: &mut Vec<PackedQuad>) {
        let min = quad.cell().as_ivec3();
        let max = min + quad.extent().as_ivec3() - 1;
        let height = self.height(max);
        let is_film =
            quad.extent().y == 1 && [min, max].iter().all(|&cell| self.height(cell - IVec3::Y) == 0);
        let thinness = if is_film { 3 - (height / 4).min(3) as u8 } else { 0 };
        out.push(pack_liquid(quad, height, thinness, self.looks));
        if quad.face() != Face::PosY {
            return;
        }
        // The mesher leaves no face between two waters, so the lower one draws the step up.
        let paint = self.looks.get(quad.block()).paint(Side::Side);
        for face in LEVEL_FACES {
            let outward = face.normal();
            let edge = CellBox::new(
                IVec3::select(outward.cmpgt(IVec3::ZERO), max, min),
                IVec3::select(outward.cmplt(IVec3::ZERO), min, max),
            );
            for cell in edge.cells() {
                let beside = self.height(cell + outward);
                out.extend((beside > height).then(|| step(face, cell, [height, beside], paint)));
            }
        }
    }

    /// The sixteenths of a cell that liquid fills.
    fn height(&self, cell: IVec3) -> u32 {
        let own = |cell: IVec3| {
            (self.chunk_at)(cell >> 5).map_or(0, |chunk| self.looks.get(chunk.get(cell)).liquid_height)
        };
        match own(cell) {
            0 => 0,
            _ if own(cell + IVec3::Y) > 0 => SIXTEENTHS,
            level => level,
        }
    }
}

/// A quad whose top cells are filled to `height` sixteenths. `thinness`, from 0 to 3, makes it clearer.
pub(super) fn pack_liquid(quad: &Quad, height: u32, thinness: u8, looks: &Looks) -> PackedQuad {
    let min = floor_corner(quad.cell().as_ivec3());
    let max = min + floor_corner(quad.extent().as_ivec3() - IVec3::Y) + UVec3::Y * height;
    let paint = looks.get(quad.block()).paint(Side::Side);
    pack_face(quad.face(), box_face(quad.face(), min, max), [thinness; 4], paint, 0)
}

/// The side of the higher water beyond `face` of `cell`, between two heights.
fn step(face: Face, cell: IVec3, [bottom, top]: [u32; 2], paint: [u8; 4]) -> PackedQuad {
    let corner = floor_corner(cell);
    let [a, b, c, d] = box_face(face, corner + UVec3::Y * bottom, corner + uvec3(1, top, 1));
    pack_face(Face::ALL[face as usize ^ 1], [a, d, c, b], [2; 4], paint, 0)
}

fn floor_corner(cell: IVec3) -> UVec3 {
    cell.as_uvec3() * uvec3(1, SIXTEENTHS, 1)
}
