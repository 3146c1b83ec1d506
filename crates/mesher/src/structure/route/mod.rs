//! Routes: how ducts, pipes, rails and cables follow laneways.

mod leg;
mod path;

pub(super) use leg::order_legs;
pub use leg::{Order, RouteLeg};
pub use path::Hanging;
pub(super) use path::{Height, Run};
