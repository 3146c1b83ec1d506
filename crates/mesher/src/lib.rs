//! A vectorised greedy voxel mesher, and meshes of ducts, tunnels, walls, pipes and cables.
//!
//! Give it a plain array of block ids, of any size and without padding, where 0 is air:
//!
//! ```
//! use adit_mesher::{Mesher, Volume};
//!
//! let cells = vec![1u16; 20 * 3 * 10]; // x runs fastest, then z, then y (up)
//! let mut mesher = Mesher::new();
//! let mesh = mesher.mesh_volume(&Volume::new(&cells, [20, 3, 10])?);
//! let triangles = mesh.triangles(); // positions, normals, UVs and indices
//!
//! assert_eq!((mesh.quad_count(), triangles.indices.len()), (6, 36));
//! # Ok::<(), adit_mesher::VolumeError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | get 8-byte quads for a renderer of your own | [`VolumeMesh::quads`], [`Quad`] |
//! | have glass, water or leaves | [`BlockTable`], [`Volume::with_blocks`], [`ChunkMesh::pass`] |
//! | shade corners | [`Mesher::with_ambient_occlusion`] |
//! | get one quad for each visible face | [`Mesher::with_merging`] |
//! | remesh one chunk of a world after an edit | [`Mesher::mesh_chunk`], [`Neighborhood`] |
//! | use every core | [`Mesher::par_mesh_volume`], [`Mesher::par_mesh_chunks`] |
//!
//! A game keeps its voxels as [`Chunk`](adit_world::Chunk)s, which are meshed without being unpacked:
//!
//! ```
//! use adit_mesher::adit_world::{Chunk, Registry, blocks};
//! use adit_mesher::glam::IVec3;
//! use adit_mesher::{BlockTable, Mesher, Neighborhood, Pass};
//!
//! let (mut chunk, ground) = (Chunk::default(), Chunk::uniform(blocks::STONE));
//! chunk.set(IVec3::new(5, 0, 5), blocks::GLASS);
//! let mut chunks = Neighborhood::new(&chunk);
//! chunks.set(IVec3::NEG_Y, &ground);
//!
//! let table = BlockTable::from_registry(&Registry::new());
//! let mut mesher = Mesher::new().with_ambient_occlusion(true);
//! let mesh = mesher.mesh_chunk(&chunks, &table);
//! assert_eq!(mesh.pass(Pass::SeeThrough).len(), 5); // the ground hides the sixth face
//! ```
//!
//! Space is right-handed with y up, and a cell is one unit. Quads end at the borders of chunks, every
//! 32 cells. The best of AVX-512, AVX2 and a portable [`Backend`] is chosen at run time, so a default
//! build is as fast as any, and all three give identical quads.
//!
//! The feature `structures` adds the module `structure`: ducts, laneways, walls, cylinders and cables.

mod backend;
mod face;
mod kernel;
mod mesh;
mod mesher;
mod neighborhood;
mod quad;
mod simd;
#[cfg(feature = "structures")]
pub mod structure;
mod table;
mod triangles;
mod volume;

pub use {adit_world, glam};

pub use backend::{Backend, UnknownBackend};
pub use face::Face;
pub use mesh::{ChunkMesh, VolumeMesh};
pub use mesher::Mesher;
pub use neighborhood::Neighborhood;
pub use quad::Quad;
pub use table::{BlockTable, Pass};
pub use triangles::Triangles;
pub use volume::{Volume, VolumeError};
