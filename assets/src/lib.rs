//! Textures, shaders and the demo scene of Adit.
//!
//! The textures are painted by code, so the crate holds their source and needs no image decoder.
//!
//! ```
//! use adit_assets::{Side, block_texture};
//!
//! let turf = block_texture("grass", Side::Top).expect("grass is built in");
//! assert_eq!(turf.rgba().len(), (turf.size() * turf.size() * 4) as usize);
//! ```

mod blocks;
mod challenges;
mod paint;
mod shaders;
mod surfaces;
mod texture;

pub use blocks::{BLOCK_TEXTURE_SIZE, Side, block_has_ends, block_texture};
pub use challenges::CHALLENGES;
pub use shaders::Shader;
pub use surfaces::{Surface, surface_texture};
pub use texture::Texture;

/// The script of commands that builds the demo mine, on natural terrain with [`DEMO_SEED`].
pub const DEMO_SCRIPT: &str = include_str!("../demo.jsonl");

/// The seed of the hillside into which the demo mine is driven.
pub const DEMO_SEED: u64 = 565;
