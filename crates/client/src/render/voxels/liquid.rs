//! Lowers the mesher's cubes of water to their levels, and closes the steps between levels.

use adit_assets::Side;
use adit_mesher::Face;
use adit_world::{BlockId, CellBox};
use glam::{IVec3, UVec3, uvec3};

use super::packing::{PackedQuad, SIXTEENTHS, box_face, pack_face};
use crate::render::looks::Looks;

const LEVEL_FACES: [Face; 4] = [Face::PosX, Face::NegX, Face::PosZ, Face::NegZ];

/// One face each of a box of cells that hold the same liquid, in the coordinates of their chunk.
#[derive(Clone, Copy)]
pub(super) struct LiquidFaces {
    pub face: Face,
    pub cells: CellBox,
    pub block: BlockId,
}

/// The liquids in a chunk and round it.
pub(super) struct Liquids<'a, F> {
    /// Takes cells in the chunk's coordinates, up to one beyond those that are packed.
    block_at: F,
    looks: &'a Looks,
}

impl<'a, F: Fn(IVec3) -> BlockId> Liquids<'a, F> {
    pub fn new(block_at: F, looks: &'a Looks) -> Self {
        Self { block_at, looks }
    }

    /// Gives `add` each quad, with the cells that it belongs to.
    pub fn pack(&self, faces: LiquidFaces, mut add: impl FnMut(PackedQuad, CellBox)) {
        let (min, max) = (faces.cells.min(), faces.cells.max());
        let height = self.height(max);
        let is_film = min.y == max.y && [min, max].iter().all(|&cell| self.level(cell - IVec3::Y) == 0);
        let thinness = if is_film { 3 - (height / 4).min(3) as u8 } else { 0 };
        add(faces.pack(height, thinness, self.looks), faces.cells);
        if faces.face != Face::PosY {
            return;
        }
        // The mesher leaves no face between two waters, so the lower one draws the step up.
        let paint = self.looks.get(faces.block).paint(Side::Side);
        for face in LEVEL_FACES {
            let outward = face.normal();
            let edge = CellBox::new(
                IVec3::select(outward.cmpgt(IVec3::ZERO), max, min),
                IVec3::select(outward.cmplt(IVec3::ZERO), min, max),
            );
            for cell in edge.cells() {
                let beside = self.height(cell + outward);
                if beside > height {
                    add(step(face, cell, [height, beside], paint), cell.into());
                }
            }
        }
    }

    /// The sixteenths of a cell that liquid fills.
    fn height(&self, cell: IVec3) -> u32 {
        match self.level(cell) {
            0 => 0,
            _ if self.level(cell + IVec3::Y) > 0 => SIXTEENTHS,
            level => level,
        }
    }

    /// Its height if there were no liquid above.
    fn level(&self, cell: IVec3) -> u32 {
        self.looks.get((self.block_at)(cell)).liquid_height
    }
}

impl LiquidFaces {
    /// With the top cells filled to `height` sixteenths. `thinness`, from 0 to 3, makes it clearer.
    pub fn pack(self, height: u32, thinness: u8, looks: &Looks) -> PackedQuad {
        let min = floor_corner(self.cells.min());
        let max = floor_corner(self.cells.max()) + uvec3(1, height, 1);
        let paint = looks.get(self.block).paint(Side::Side);
        pack_face(self.face, box_face(self.face, min, max), [thinness; 4], paint, 0)
    }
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
