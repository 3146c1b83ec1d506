//! Refusing places outside the world, and edits that are too large.

use glam::IVec3;

use crate::{CellBox, ChunkPos, Error, Result};

impl CellBox {
    /// The most cells that one edit may cover.
    pub const MAX_EDIT_CELLS: u64 = 1 << 28;

    /// The most chunks that one edit may touch.
    pub const MAX_EDIT_CHUNKS: u64 = 1 << 17;

    /// Refuses a box that one edit cannot cover.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if it leaves [`Self::WORLD`], and [`Error::TooLarge`] past
    /// [`Self::MAX_EDIT_CELLS`] or [`Self::MAX_EDIT_CHUNKS`].
    pub fn check_editable(self) -> Result<()> {
        self.check_reach()?;
        Error::check_limit("cells", self.volume(), Self::MAX_EDIT_CELLS)
    }

    /// Refuses a box that leaves [`Self::WORLD`] or touches more chunks than one edit may.
    pub(crate) fn check_reach(self) -> Result<()> {
        check_cell(self.min())?;
        check_cell(self.max())?;
        Error::check_limit("chunks", self.chunk_count(), Self::MAX_EDIT_CHUNKS)
    }
}

impl ChunkPos {
    pub(crate) fn check_in_world(self) -> Result<()> {
        if self.is_in_world() { Ok(()) } else { Err(Error::OutOfRange(IVec3::from(self).as_dvec3() * 32.0)) }
    }
}

/// Refuses a cell outside [`CellBox::WORLD`].
#[inline]
pub(crate) fn check_cell(cell: IVec3) -> Result<()> {
    if CellBox::WORLD.contains(cell) { Ok(()) } else { Err(Error::OutOfRange(cell.as_dvec3())) }
}
