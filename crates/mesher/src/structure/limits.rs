//! The stated limits on structures. Input past one is refused before any work is done.

/// Nodes of a duct or laneway, and legs of a route.
pub const MAX_NODES: usize = 100_000;
/// Sides of a duct or cylinder, steps in a bend, and links of a cable.
pub const MAX_DIVISIONS: u32 = 1_024;
/// Openings in a wall.
pub const MAX_OPENINGS: usize = 4_096;
/// Vertices in the mesh of one duct or wall.
pub const MAX_VERTICES: usize = 1 << 22;
/// Metres in a radius, a wall's thickness, or a laneway's width or height.
pub const MAX_SECTION: f64 = 1_024.0;
/// Metres along a structure.
pub const MAX_LENGTH: f64 = 500_000.0;
/// Cubic metres that one laneway excavates.
pub const MAX_CARVED_VOLUME: u64 = 1 << 28;
/// Chunks that one laneway passes through.
pub const MAX_CARVED_CHUNKS: usize = 1 << 17;
/// Bytes in an id, a name or a material.
pub const MAX_TEXT: usize = 1_024;
/// The least radius, length, width or height, in metres.
pub const MIN_SIZE: f64 = 1e-4;
/// The least distance between the lamps of a laneway, in metres.
pub const MIN_LAMP_SPACING: f64 = 1.0;
