//! The wall: an upright rectangle less its doors and windows.

mod barrier;
mod build;
mod component;
mod crossing;
mod mesh;
mod panels;

pub use component::{Opening, Wall};
pub use crossing::Crossing;
