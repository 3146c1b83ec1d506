//! Sky and lamp light.
//!
//! Light is never stored with the world. The light of a cell depends only on the cells within 14
//! steps and on the height of the ground over them, so it is computed afresh for a box at a time
//! ([`flood`]). [`Lighting`] keeps it for many chunks: it follows a small edit cell by cell ([`adjust`]),
//! and a large one by having the chunks in its reach flooded again.

mod adjust;
mod chunk_light;
mod difference;
mod field;
mod flood;
mod heights;
mod kept;
mod level;
mod lighting;
#[cfg(test)]
mod tests;

use glam::IVec3;

pub use chunk_light::ChunkLight;
pub use level::Light;
pub use lighting::{LightJob, Lighting};

use crate::limits::check_cell;
use crate::{CellBox, Result, World};
use field::Field;
use heights::Heights;

impl World {
    /// The light in `cell`, loaded or not. Opaque cells are dark, but for a lamp's own light.
    ///
    /// Each call starts from nothing. To light many cells, use [`Lighting`].
    ///
    /// # Errors
    /// [`Error::OutOfRange`](crate::Error::OutOfRange), or the error of a saved chunk in reach
    /// that cannot be read.
    pub fn light(&self, cell: IVec3) -> Result<Light> {
        check_cell(cell)?;
        let target = CellBox::from(cell);
        for pos in self.touched_chunks(target.grown(flood::REACH)) {
            self.chunk(pos)?;
        }
        Ok(Field::compute(self, target, |column| Heights::of(self, column)).light(0, 0))
    }
}
