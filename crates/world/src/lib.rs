//! Voxel chunks, blocks, terrain, light and a crash-safe world file.
//!
//! ```
//! # #[cfg(feature = "terrain")] {
//! use adit_world::glam::{DVec3, dvec3};
//! use adit_world::{Block, Region, Terrain, World, blocks};
//!
//! let mut world = World::new(Terrain::flat(0));
//! let crater = world.fill(&Region::sphere(DVec3::ZERO, 6.0)?, blocks::AIR)?;
//! assert_eq!(crater.changed(), 456);
//!
//! let hit = world.raycast(dvec3(0.5, 10.0, 0.5), DVec3::NEG_Y, 100.0, Block::is_solid)?;
//! assert_eq!(hit.map(|hit| hit.distance), Some(16.0));
//!
//! world.revert(&crater)?; // the ground is back
//! # }
//! # Ok::<(), adit_world::Error>(())
//! ```
//!
//! Space is right-handed with y up, and a cell is one metre. Cells are `IVec3` and points `DVec3`, from
//! the re-exported [`glam`], whose version is part of this crate's API.
//!
//! | feature | brings |
//! |---|---|
//! | always | [`Chunk`], [`Registry`], the built-in [`blocks`] and [`materials`], [`Shape`]s, [`Model`] |
//! | `terrain` (default) | [`World`], [`Terrain`], [`Lighting`] |
//! | `store` (default) | [`WorldFile`], on a bundled SQLite |

mod barrier;
mod block;
mod block_id;
pub mod blocks;
mod carver;
mod chunk;
mod coords;
mod definition;
mod error;
#[cfg(feature = "store")]
mod file;
#[cfg(feature = "terrain")]
mod light;
mod limits;
mod mask;
pub mod materials;
mod model;
mod opacity;
#[cfg(feature = "terrain")]
mod region;
mod registry;
#[cfg(feature = "serde")]
mod serialized;
mod shape;
mod style;
#[cfg(feature = "terrain")]
mod terrain;
#[cfg(feature = "terrain")]
mod world;

pub use glam;

pub use barrier::{Barrier, ClosedWays, Traffic};
pub use block::Block;
pub use block_id::BlockId;
pub use carver::Carver;
pub use chunk::Chunk;
#[doc(hidden)]
pub use chunk::IndexPlane;
pub use coords::{CHUNK_SIZE, CHUNK_VOLUME, CellBox, ChunkPos, cell_index};
pub use definition::Definition;
pub use error::{Error, FileFault, MissingGenerator, Result};
#[cfg(feature = "store")]
pub use file::{ChunkTotals, Record, RecordChanges, WorldFile};
#[cfg(feature = "terrain")]
pub use light::{ChunkLight, Light, LightJob, Lighting};
pub use mask::CellMask;
pub use materials::{Group, Sound};
pub use model::Model;
pub use opacity::Opacity;
#[cfg(feature = "terrain")]
pub use region::Region;
pub use registry::{Redefinition, Registry};
pub use shape::{Corner, Facing, Form, Mirror, Mount, Orientation, Part, Pose, Shape, ShapeBox};
pub use style::{Picture, Style};
#[cfg(feature = "terrain")]
pub use terrain::{Generator, Heightmap, Site, Species, Terrain, TerrainKind};
#[cfg(feature = "terrain")]
pub use world::{Patch, Placement, PreparedChunk, RayHit, World};
