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
//! | mesh a chunk that is padded with its neighbours' cells | [`Volume::within`] |
//! | read `u8` ids, or cells in another order | [`Volume::from_bytes`], [`Volume::with_order`] |
//! | get 8-byte quads for a renderer of your own | [`VolumeMesh::quads`], [`Quad`], [`Quad::as_bytes`] |
//! | get vertices without allocating | [`Triangles::add`] |
//! | have glass, water or leaves | [`BlockTable`], [`Volume::with_blocks`], [`ChunkMesh::pass`] |
//! | see the faces inside a tree's crown | [`BlockTable::with_inner_faces`] |
//! | shade corners | [`Mesher::with_ambient_occlusion`] |
//! | get one quad for each visible face | [`Mesher::with_merging`] |
//! | remesh one chunk of a world after an edit | [`Mesher::mesh_chunk`], [`Neighborhood`] |
//! | mesh slabs, stairs, fences and the like | [`ShapeMesher`] |
//! | use every core | `Mesher::par_mesh_volume`, `Mesher::par_mesh_chunks` |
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
//! The example `own_chunks` feeds a renderer with a texture array from a chunk map of its own.
//!
//! # Building
//!
//! | feature | brings |
//! |---|---|
//! | `rayon` (default) | `Mesher::par_mesh_volume` and `par_mesh_chunks` |
//! | `structures` | the module `structure`: ducts, laneways, walls, cylinders and cables |
//!
//! Unoptimised, the kernels are hundreds of times slower. Put this in your `Cargo.toml`, so that a
//! debug build of your program meshes quickly:
//!
//! ```toml
//! [profile.dev.package.adit-mesher]
//! opt-level = 3
//!
//! [profile.dev.package.adit-world]
//! opt-level = 3
//! ```
//!
//! For WebAssembly, turn its vector instructions on, with `RUSTFLAGS="-C target-feature=+simd128"`, and
//! leave out rayon, with `default-features = false`.

mod backend;
mod cell;
mod face;
mod kernel;
mod mesh;
mod mesher;
mod neighborhood;
mod quad;
mod shapes;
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
pub use shapes::{ShapeMesher, ShapeQuad};
pub use table::{BlockTable, Pass};
pub use triangles::Triangles;
pub use volume::{AxisOrder, Volume, VolumeError};
