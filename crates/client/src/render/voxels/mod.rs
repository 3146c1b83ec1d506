//! The blocks of the world: which chunks to show, their meshes, and drawing them.

mod buffer;
mod detail;
mod footprint;
mod job;
mod liquid;
mod packing;
mod passes;
mod patch;
mod plan;
mod schedule;
mod shapes;
#[cfg(test)]
mod tests;
mod turf;
mod vertices;

pub(super) use buffer::ChunkBuffer;
pub(super) use detail::{Detail, Update};
pub(super) use passes::{Passes, Placed};
pub use schedule::Schedule;
pub(super) use vertices::ChunkVertices;
