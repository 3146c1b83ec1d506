//! The way from one grid to the next, which `settling` finds and the clouds then take.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::site::Site;
use super::transport::Transport;
use crate::Result;

/// Compartments, each with its share. With none, the gas is shut in the rock.
pub(super) type Shares = Vec<(usize, f64)>;

/// A new grid, and the way to it from an old one.
pub(crate) struct Settlement {
    pub(super) old: Arc<Grid>,
    pub(super) revision: Revision,
    pub(super) outcome: Result<Move>,
}

pub(super) struct Move {
    pub grid: Arc<Grid>,
    pub transport: Arc<Transport>,
    /// For each compartment of the old grid that gas may be in by now.
    pub compartments: Vec<Shares>,
    /// By the address of the site of each parcel, which is kept so that no other can take that address.
    pub parcels: FxHashMap<usize, (Arc<Site>, Shares)>,
    /// The ticks until the next is worth its cost.
    pub rest: u32,
}

/// Counts the commands, and the ticks, that may have changed where gas can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Revision {
    pub edits: u64,
    pub ticks: u64,
}
