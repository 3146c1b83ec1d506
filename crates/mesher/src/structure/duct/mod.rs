//! The ventilation duct: a round tube through nodes, with rounded corners.

mod bend;
mod build;
mod centreline;
mod component;
mod route;

pub use component::{ArrowDirection, Corner, Duct, DuctPath, Order, RouteLeg};
pub(super) use route::order_legs;
