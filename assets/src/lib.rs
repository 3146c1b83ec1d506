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
mod paint;
mod shaders;
mod surfaces;
mod texture;

pub use blocks::{BLOCK_TEXTURE_SIZE, Side, block_has_ends, block_texture};
pub use shaders::Shader;
pub use surfaces::{Surface, surface_texture};
pub use texture::Texture;
