//! Centrelines from CAD drawings (DXF, as text or binary), and drawings of structures.

mod blocks;
mod drawing;
mod entity;
mod layers;
mod outline;
mod read;
mod records;
mod scale;
mod spline;
mod write;

pub use read::{layers, read};
pub use write::{is_own, write};
