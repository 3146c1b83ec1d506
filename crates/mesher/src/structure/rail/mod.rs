//! The rail: a track for carts, or guides for a cage where it is steep.

mod component;
mod mesh;
mod track;

pub use component::Rail;
pub use track::Track;
pub(super) use track::is_steep;
