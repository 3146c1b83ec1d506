//! The wall: an upright rectangle less its doors and windows.

mod component;
mod mesh;
mod panels;

pub use component::{Opening, Wall};
pub(super) use panels::Panels;
