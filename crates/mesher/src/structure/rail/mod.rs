//! The rail: a track for carts, or guides for a cage where it is steep.

mod component;
mod mesh;
mod track;

pub use component::Rail;
pub(super) use mesh::{STEEL_SECTION, check_size, mesh_of};
pub use track::Track;
