//! Water goes through fences, ladders and open doors, although no cell can hold both.
//!
//! So the cells on the two sides of such shapes count as neighbours.

use adit_world::glam::IVec3;
use adit_world::{Block, ChunkPos, Form, Shape, Traffic};
use rustc_hash::FxHashSet;

use super::cells::{Cells, FACES, Matter};

/// The most shapes that water is followed through from one cell.
const MAX_PASSED: usize = 256;

/// Whether water passes the faces that it does not close. Basins are built of the other shapes.
pub(crate) fn is_porous(block: &Block) -> bool {
    block.is_shaped()
        && !Traffic::Matter.is_stopped_by(block)
        && !matches!(block.shape(), Shape::Slab | Shape::Stairs | Shape::Wall | Shape::Chest)
        && block.pose().layers == 0
}

impl Cells<'_> {
    /// The cells that water in `cell` is next to, each with the step there and its matter: those `around` it, and
    /// those [past shapes](Self::past_shapes).
    pub fn neighbours(
        &mut self,
        cell: IVec3,
        around: [Matter; 6],
    ) -> impl Iterator<Item = (IVec3, IVec3, Matter)> + use<> {
        let touching = FACES.into_iter().zip(around).map(move |(step, matter)| (cell + step, step, matter));
        touching.chain(self.past_shapes(cell))
    }

    /// False if the cell is not loaded. It is not metered, so that shapes elsewhere do not slow water down.
    pub fn is_porous_at(&self, cell: IVec3) -> bool {
        let chunk = self.world().loaded(ChunkPos::containing(cell));
        chunk.is_some_and(|chunk| is_porous(self.world().registry().block(chunk.get(cell))))
    }

    /// Whether water can pass the face of `cell` with this outward `normal`, as far as that cell goes.
    pub fn is_face_open(&mut self, cell: IVec3, normal: IVec3) -> bool {
        self.matter(cell) != Matter::Solid
            || (self.is_porous_at(cell) && self.porous_form(cell).is_some_and(|form| !form.closes(normal)))
    }

    /// Whether water can go from `cell` to a neighbour. Either may hold a porous shape.
    pub fn lets_water_through(&mut self, cell: IVec3, step: IVec3) -> bool {
        self.is_face_open(cell, step)
            && !self.is_walled_off(cell, step)
            && self.is_face_open(cell + step, -step)
    }

    /// These cells, but for each porous shape those that water reaches from it without the step `barred`.
    pub fn through_shapes(&mut self, from: &[IVec3], barred: IVec3) -> Vec<IVec3> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        for &cell in from {
            if !self.is_porous_at(cell) {
                found.push(cell);
            } else if seen.insert(cell) {
                found.extend(self.exits(cell, barred, &mut seen).into_iter().map(|(exit, _)| exit));
            }
        }
        found
    }

    /// The cells beyond the porous shapes that touch `cell`, each with the step that stands for the way there.
    /// No way goes both up and down, so water does not siphon.
    fn past_shapes(&mut self, cell: IVec3) -> Vec<(IVec3, IVec3, Matter)> {
        let mut found = Vec::new();
        if self.world().registry().has_shapes()
            && FACES.into_iter().any(|step| self.is_porous_at(cell + step))
        {
            for barred in [IVec3::Y, IVec3::NEG_Y] {
                for (exit, matter) in self.exits(cell, barred, &mut FxHashSet::default()) {
                    let step = if exit.y == cell.y { IVec3::X } else { -barred };
                    if exit.y != cell.y || barred == IVec3::Y {
                        found.push((exit, step, matter));
                    }
                }
            }
        }
        found
    }

    /// The water and the sea that touch the porous shapes that connect to the one in `cell`, but for those `seen`.
    pub fn wet_cells_round(&mut self, cell: IVec3, seen: &mut FxHashSet<IVec3>) -> Vec<(IVec3, Matter)> {
        let mut exits = if seen.insert(cell) { self.exits(cell, IVec3::ZERO, seen) } else { Vec::new() };
        exits.retain(|(_, matter)| matter.is_wet());
        exits
    }

    /// Goes from `start` through porous shapes, never by the step `barred`, and gives the cells where that ends.
    fn exits(&mut self, start: IVec3, barred: IVec3, seen: &mut FxHashSet<IVec3>) -> Vec<(IVec3, Matter)> {
        let (mut passed, mut exits, mut next) = (vec![start], Vec::new(), 0);
        while let Some(&cell) = passed.get(next).filter(|_| next <= MAX_PASSED) {
            next += 1;
            let own = self.porous_form(cell);
            for step in FACES.into_iter().filter(|&step| step != barred) {
                let (beyond, form) = (cell + step, self.porous_form(cell + step));
                let is_closed =
                    own.is_some_and(|own| own.closes(step)) || form.is_some_and(|form| form.closes(-step));
                if own.or(form).is_none() || beyond == start || is_closed || self.is_walled_off(cell, step) {
                    continue;
                }
                if form.is_some() {
                    passed.extend(seen.insert(beyond).then_some(beyond));
                } else if let matter @ (Matter::Open | Matter::Water(_) | Matter::Sea) = self.matter(beyond) {
                    exits.push((beyond, matter));
                }
            }
        }
        exits
    }

    /// No porous shape closes a face on account of its neighbours.
    fn porous_form(&mut self, cell: IVec3) -> Option<Form> {
        let id = self.get(cell)?;
        Some(self.world().registry().block(id)).filter(|block| is_porous(block)).map(Block::lone_form)
    }
}
