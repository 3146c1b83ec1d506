//! Ducts, laneways, cylinders, cables and walls: their components, meshes and queries.
//!
//! Everything here works without a window or a world. Space is right-handed with y up, in metres.
//! Components are plain data: make one with its `new`, then set the public fields that differ from
//! the defaults. Nothing is checked until geometry is built.

mod bounds;
mod cable;
mod color;
mod cylinder;
mod duct;
mod error;
mod fan;
mod fields;
mod id;
mod kind;
mod laneway;
mod mesh;
mod shape;
mod wall;

pub use bounds::Bounds;
pub use cable::Cable;
pub use color::Color;
pub use cylinder::Cylinder;
pub use duct::{ArrowDirection, Corner, Duct, DuctPath, Order, RouteLeg};
pub use error::StructureError;
pub use fan::Fan;
pub use fields::StructureFields;
pub use id::StructureId;
pub use kind::{Kind, KindMask};
pub use laneway::{Laneway, LanewayNode, Lining};
pub use mesh::{MeshPart, StructureMesh, Surface};
pub use shape::{Shape, Structure};
pub use wall::{Door, Opening, Wall};
