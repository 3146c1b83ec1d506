//! The ventilation duct: a round tube through nodes, with rounded corners.

mod bend;
mod build;
mod centreline;
mod component;

pub use component::{ArrowDirection, Corner, Duct, DuctPath, Ends};
