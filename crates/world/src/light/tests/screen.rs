//! A simple barrier to light.

use std::collections::BTreeMap;

use crate::{Barrier, CellBox, ChunkPos, ClosedWays};

/// A barrier that fills some cells, or closes their faces across an axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Screen {
    pub cells: CellBox,
    pub axis: Option<usize>,
}

impl Barrier for Screen {
    fn bounds(&self) -> CellBox {
        self.cells
    }

    fn close_ways(&self, pos: ChunkPos, ways: &mut ClosedWays) {
        for cell in self.cells.intersection(pos.cells()).into_iter().flat_map(CellBox::cells) {
            match self.axis {
                Some(axis) => ways.close_face(cell, axis),
                None => ways.fill(cell),
            }
        }
    }

    fn is_opaque(&self) -> bool {
        true
    }
}

/// The screens of a world, by owner.
pub(super) type Screens = BTreeMap<u64, Screen>;
