//! The laneway: an arched mine tunnel along survey nodes.
//!
//! A tunnel is a union of convex solids, each the hull of two cross-sections. That one form takes
//! any bend, slope or shaft. The carved cells are those that a solid touches, and the lining is the
//! boundary of the union of all tunnels, less the parts that have no rock behind them.

mod backing;
mod carve;
mod component;
mod hull;
mod lining;
mod outline;
mod polygon;
mod solid;
mod survey;
mod tunnel;

pub use backing::Ground;
pub(super) use backing::REACH as BACKING_REACH;
pub use carve::CARVING_VERSION;
pub(super) use carve::carve_changes;
pub use component::{Laneway, LanewayNode, Lining};
pub(super) use lining::{Neighbour, line_piece};
pub(super) use survey::{Frame, JUNCTION_GAP, Survey};
pub(super) use tunnel::Tunnel;
