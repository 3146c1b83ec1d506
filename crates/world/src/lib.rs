//! Voxel chunks, blocks, terrain, light and a crash-safe world file.

mod block;
pub mod blocks;
mod chunk;
mod coords;
mod error;
mod mask;
mod model;
mod registry;
#[cfg(feature = "terrain")]
mod terrain;

pub use glam;

pub use block::{Block, BlockId, Opacity, Shape};
pub use chunk::Chunk;
pub use coords::{CHUNK_SIZE, CHUNK_VOLUME, CellBox, ChunkPos, cell_index};
pub use error::{Error, FileFault, Result};
pub use mask::CellMask;
pub use model::Model;
pub use registry::Registry;
#[cfg(feature = "terrain")]
pub use terrain::{Heightmap, Terrain, TerrainKind};
