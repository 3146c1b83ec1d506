//! Routes: how ducts, pipes, rails and cables follow laneways.

mod duct_path;
mod hanging;
mod leg;
mod path;

pub use duct_path::DuctPath;
pub use hanging::Hanging;
pub(super) use leg::order_legs;
pub use leg::{Order, RouteLeg};
pub(super) use path::{Height, Run, is_steep};
