//! What closes the way between cells without being a block.

use glam::IVec3;

use crate::{Block, CellBox, CellMask, ChunkPos, Opacity, Shape};

/// Something that stands between cells, such as a wall. A world asks it about a chunk only when that is
/// needed, so its size costs nothing. Its answers must never change: replace it instead.
pub trait Barrier: Send + Sync {
    /// A box round every cell that it fills, and round the lower cell of every face that it closes.
    fn bounds(&self) -> CellBox;

    /// Adds to `ways` what it closes in the chunk at `pos`.
    fn close_ways(&self, pos: ChunkPos, ways: &mut ClosedWays);

    /// Whether it stops light.
    fn is_opaque(&self) -> bool;

    /// Whether it stops water, air and loose rock, as all but lamps do.
    fn stops_matter(&self) -> bool {
        true
    }
}

/// What wants to go from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Traffic {
    /// Stopped by what is made of an opaque material.
    Light,
    /// Water, air and loose rock: stopped by cubes, panes without holes, shapes' full faces, and by a [`Barrier`] that says so.
    Matter,
}

impl Traffic {
    /// Whether it cannot enter a cell that holds `block`.
    #[inline]
    pub fn is_stopped_by(self, block: &Block) -> bool {
        match self {
            _ if !matches!(block.shape(), Shape::Cube | Shape::Pane) => false,
            Self::Light => block.opacity() == Opacity::Opaque,
            Self::Matter => block.is_cube() || block.opacity() != Opacity::CutOut,
        }
    }

    /// Whether it can enter the cell of a shaped block, but not through the faces that its form
    /// [closes](crate::Form::closes).
    #[inline]
    pub fn is_stopped_by_faces_of(self, block: &Block) -> bool {
        use Shape::{Carpet, Door, Slab, Stairs, Trapdoor};
        matches!(block.shape(), Slab | Stairs | Door | Trapdoor | Carpet)
            && (self == Self::Matter || block.opacity() == Opacity::Opaque)
    }
}

/// The closed ways of one chunk, as masks: cells that cannot be entered, and faces that cannot be crossed.
///
/// A face is named by the lower of its two cells and an axis: 0 for x, 1 for y and 2 for z. Coordinates are
/// taken modulo 32, and an empty set allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct ClosedWays {
    filled: Option<CellMask>,
    faces: [Option<CellMask>; 3],
    lamps: Option<CellMask>,
}

impl ClosedWays {
    /// Closes every way into `cell`.
    pub fn fill(&mut self, cell: IVec3) {
        self.filled.get_or_insert_default().insert(cell);
    }

    /// Fills `cell` with a lamp, which shines as the block does unless an opaque block buries it.
    pub fn hang_lamp(&mut self, cell: IVec3) {
        self.fill(cell);
        self.lamps.get_or_insert_default().insert(cell);
    }

    /// The cells in which lamps hang. `None` if there are none.
    #[inline]
    pub fn lamps(&self) -> Option<&CellMask> {
        self.lamps.as_ref()
    }

    /// Closes the face between `cell` and the next cell along `axis`.
    ///
    /// # Panics
    /// If `axis` is over 2. So it is for every method that takes one.
    pub fn close_face(&mut self, cell: IVec3, axis: usize) {
        self.faces[axis].get_or_insert_default().insert(cell);
    }

    /// Whether `cell` cannot be entered.
    #[inline]
    pub fn is_filled(&self, cell: IVec3) -> bool {
        self.filled().is_some_and(|cells| cells.contains(cell))
    }

    /// Whether the face between `cell` and the next cell along `axis` is closed, whatever fills the two.
    #[inline]
    pub fn is_face_closed(&self, cell: IVec3, axis: usize) -> bool {
        self.faces(axis).is_some_and(|cells| cells.contains(cell))
    }

    /// The cells that cannot be entered. `None` if there are none.
    #[inline]
    pub fn filled(&self) -> Option<&CellMask> {
        self.filled.as_ref()
    }

    /// The lower cells of the closed faces across `axis`. `None` if there are none.
    #[inline]
    pub fn faces(&self, axis: usize) -> Option<&CellMask> {
        self.faces[axis].as_ref()
    }

    /// Whether nothing is closed.
    pub fn is_empty(&self) -> bool {
        self.filled.is_none() && self.faces.iter().all(Option::is_none)
    }

    /// Closes every way into each of `cells`.
    pub fn fill_all(&mut self, cells: CellMask) {
        match &mut self.filled {
            Some(filled) => filled.union_with(&cells),
            None if cells.rows().iter().any(|&row| row != 0) => self.filled = Some(cells),
            None => {}
        }
    }
}
