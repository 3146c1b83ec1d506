//! The wall: an upright rectangle, or the section of a laneway, less its doors and windows.

mod barrier;
mod component;
mod crossing;
mod fit;
mod fitting;
mod mesh;
mod panels;
mod plate;
mod seal;

pub use component::{Across, Opening, Wall};
pub use crossing::Crossing;
pub(super) use panels::Panels;
