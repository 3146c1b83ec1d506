//! The ventilation duct: a round tube through nodes, with rounded corners.

mod bend;
mod centreline;
mod component;

pub(super) use centreline::{Centreline, is_loop};
pub use component::{ArrowDirection, Corner, Duct, Ends};
