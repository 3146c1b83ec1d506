//! The vertices of a chunk's shaped blocks. They need a third word, and so are kept apart from the cubes'.

use std::cell::RefCell;

use adit_mesher::{Neighborhood, Pass, ShapeMesher, ShapeQuad};
use adit_world::BlockId;
use glam::{IVec3, Vec3};

use super::footprint::Footprint;
use super::packing::{ShapedQuad, pack_shape};
use crate::render::looks::{Looks, pass};

/// By [`Pass`].
#[derive(Default)]
pub(super) struct ShapeVertices([Run; 3]);

#[derive(Default)]
struct Run {
    quads: Vec<ShapedQuad>,
    /// The cell of each quad.
    footprints: Vec<Footprint>,
}

thread_local! {
    static MESHER: RefCell<ShapeMesher> = RefCell::new(ShapeMesher::new());
}

impl ShapeVertices {
    /// Adds all the shapes of a chunk, and gives a box round them.
    pub fn add_chunk(&mut self, chunks: &Neighborhood, looks: &Looks) -> Option<[Vec3; 2]> {
        MESHER.with_borrow_mut(|mesher| self.add(mesher.mesh_chunk(chunks, looks.registry()), looks))
    }

    /// Adds the shape in one cell, if there is one, and gives a box round it. `block_at` takes offsets.
    pub fn add_cell(
        &mut self,
        cell: IVec3,
        block_at: impl Fn(IVec3) -> BlockId,
        looks: &Looks,
    ) -> Option<[Vec3; 2]> {
        MESHER.with_borrow_mut(|mesher| self.add(mesher.mesh_cell(cell, block_at, looks.registry()), looks))
    }

    /// Takes out the quads of some cells. `found` is empty, and is lent for its memory.
    pub fn remove(&mut self, cells: Footprint, found: &mut Vec<usize>) {
        for run in self.0.iter_mut().filter(|run| !run.quads.is_empty()) {
            cells.find_in(&run.footprints, found);
            // From the back, since removing a quad moves the last one.
            while let Some(index) = found.pop() {
                run.quads.swap_remove(index);
                run.footprints.swap_remove(index);
            }
        }
    }

    pub fn quads(&self, pass: Pass) -> &[ShapedQuad] {
        &self.0[pass as usize].quads
    }

    pub fn quad_count(&self) -> usize {
        self.0.iter().map(|run| run.quads.len()).sum()
    }

    /// `quads` come cell by cell, from the bottom up.
    fn add(&mut self, quads: &[ShapeQuad], looks: &Looks) -> Option<[Vec3; 2]> {
        let (bottom, top) = (quads.first()?.cell().y, quads.last()?.cell().y + 1);
        for of_cell in quads.chunk_by(|a, b| a.cell() == b.cell()) {
            let (id, footprint) = (of_cell[0].block(), Footprint::new(of_cell[0].cell().as_ivec3().into()));
            let block = looks.registry().block(id);
            let run = &mut self.0[pass(block) as usize];
            run.quads.extend(
                of_cell.iter().map(|&quad| pack_shape(quad, block, looks.get(id).of_part(quad.part()))),
            );
            run.footprints.resize(run.quads.len(), footprint);
        }
        Some([Vec3::Y * bottom as f32, Vec3::new(32.0, top as f32, 32.0)])
    }
}
