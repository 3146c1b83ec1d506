//! The laneway: a mine tunnel along survey nodes.
//!
//! A tunnel is a union of convex solids, each the hull of two cross-sections. That one form takes
//! any bend, slope or shaft. The carved cells are those that a solid touches, and the lining is the
//! boundary of the union of all tunnels, less the parts that have no rock behind them. Backfill
//! joins its edges to the rock.

mod backfill;
mod backing;
mod carve;
mod component;
mod hull;
mod joints;
mod lamps;
mod lining;
mod node;
mod outline;
mod piece;
mod pieces;
mod polygon;
mod profile;
mod segment;
mod solid;
mod survey;
mod sweep;
mod tunnel;

pub use backing::{Backing, Ground};
pub use component::{CARVING_VERSION, Laneway, Lining};
pub(super) use joints::{End, carved_joints_at};
pub(super) use lining::{INFLUENCE, Neighbour, line_piece};
pub use node::LanewayNode;
pub(super) use piece::Piece;
pub(super) use pieces::Pieces;
pub use profile::{CrossSection, Profile};
pub use segment::Segment;
pub use survey::JUNCTION_GAP;
pub(super) use survey::{Axes, Survey};
pub(super) use tunnel::Tunnel;
