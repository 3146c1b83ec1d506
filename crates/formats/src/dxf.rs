//! Centrelines from CAD drawings (DXF, as text or binary).

mod blocks;
mod drawing;
mod entity;
mod layers;
mod outline;
mod read;
mod records;
mod scale;
mod spline;

pub use read::{layers, read};
