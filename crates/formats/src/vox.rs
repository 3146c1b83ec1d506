//! MagicaVoxel `.vox`. The file has z up: its (x, y, z) is Adit's (x, z, -y).
//!
//! ```
//! use adit_formats::vox;
//! use adit_formats::adit_world::{Block, Model, glam::ivec3};
//!
//! let mut model = Model::new();
//! let red = model.register(Block::colored([255, 0, 0]))?;
//! model.set(ivec3(0, 0, 0), red)?;
//! model.set(ivec3(900, 0, 0), red)?;
//!
//! let mut file = Vec::new();
//! vox::write(&model, &mut file)?;
//! assert_eq!(vox::read(&file)?.cell_count(), 2);
//! # Ok::<(), adit_formats::Error>(())
//! ```

mod glow;
mod graph;
mod outline;
mod palette;
mod read;
mod write;

pub use read::{read, read_with_warnings};
pub use write::write;

fn malformed(cause: impl std::fmt::Display) -> crate::Error {
    crate::Error::malformed(".vox", cause)
}
