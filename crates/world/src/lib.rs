//! Voxel chunks, blocks, terrain, light and a crash-safe world file.

mod block;
pub mod blocks;
mod chunk;
mod coords;
mod error;
#[cfg(feature = "store")]
mod file;
#[cfg(feature = "terrain")]
mod light;
mod mask;
mod model;
#[cfg(feature = "terrain")]
mod region;
mod registry;
#[cfg(feature = "terrain")]
mod terrain;
#[cfg(feature = "terrain")]
mod world;

pub use glam;

pub use block::{Block, BlockId, Opacity, Shape};
pub use chunk::Chunk;
#[doc(hidden)]
pub use chunk::IndexPlane;
pub use coords::{CHUNK_SIZE, CHUNK_VOLUME, CellBox, ChunkPos, cell_index};
pub use error::{Error, FileFault, Result};
#[cfg(feature = "store")]
pub use file::{Record, RecordChanges, WorldFile};
#[cfg(feature = "terrain")]
pub use light::{ChunkLight, Light, LightJob, Lighting};
pub use mask::CellMask;
pub use model::Model;
#[cfg(feature = "terrain")]
pub use region::Region;
pub use registry::Registry;
#[cfg(feature = "terrain")]
pub use terrain::{Heightmap, Terrain, TerrainKind};
#[cfg(feature = "terrain")]
pub use world::{Patch, Placement, PreparedChunk, RayHit, World};
