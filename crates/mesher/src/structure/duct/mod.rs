//! The ventilation duct: a round tube through nodes, with rounded corners.

mod component;

pub use component::{ArrowDirection, Corner, Duct, DuctPath, Order, RouteLeg};
