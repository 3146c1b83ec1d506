//! The wall: an upright rectangle less its doors and windows.

mod component;

pub use component::{Door, Opening, Wall};
