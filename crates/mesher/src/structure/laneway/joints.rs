//! The wedge between two square ends that meet at an angle, which a joint fills.
//!
//! What this file decides is carved again whenever a world opens: see `CARVING_VERSION`.

use std::sync::Arc;

use glam::DVec3;

use super::piece::Piece;
use super::solid::{Section, Solid};
use super::survey::JUNCTION_GAP;
use super::tunnel::Tunnel;
use crate::structure::bounds::Bounds;

/// Enough to join every pair at a fork, and to chain any larger number of ends.
const JOINTS_PER_END: usize = 2;

/// The first version of carving that clears the rock in a joint.
const CARVES_JOINTS: u32 = 2;

/// An end of a laneway.
#[derive(Clone, Copy)]
pub(in crate::structure) struct End<'a> {
    tunnel: &'a Tunnel,
    /// 0 at its first node, and 1 at its last.
    side: usize,
    section: &'a Section,
    pub(super) piece: &'a Piece,
}

impl<'a> End<'a> {
    /// Those that lie in `piece`, which is one of `tunnel`.
    pub fn all_in(tunnel: &'a Tunnel, piece: &'a Piece) -> impl Iterator<Item = Self> {
        piece.ends.iter().map(move |(side, section)| Self { tunnel, side: *side, section, piece })
    }

    pub fn at(&self) -> DVec3 {
        self.section.at
    }

    /// Whether it is carved as `other` is, and makes the same joints.
    pub fn is_like(&self, other: &End<'_>) -> bool {
        (self.side, self.section) == (other.side, other.section)
            && self.tunnel.carving() == other.tunnel.carving()
    }

    pub(super) fn joint_with(&self, other: &Self) -> Arc<Piece> {
        self.piece.joint(Solid::joint(*self.section, *other.section), 2 * JOINTS_PER_END)
    }
}

/// The pairs of `ends` that are joined: each end with the next ones, by id, that it meets.
pub(super) fn joined(mut ends: Vec<End<'_>>) -> Vec<[End<'_>; 2]> {
    ends.sort_by_key(|end| (&end.tunnel.id, end.side));
    let mut pairs = Vec::new();
    for (i, first) in ends.iter().enumerate() {
        let met = ends[i + 1..].iter().filter(|other| first.at().distance(other.at()) <= JUNCTION_GAP);
        pairs.extend(met.take(JOINTS_PER_END).map(|second| [*first, *second]));
    }
    pairs
}

/// The joints that clear rock, of the ends that meet at `point`. `ends_near` gives at least the ends in a box.
///
/// Two laneways of the first version of carving keep the rock between them.
pub(in crate::structure) fn carved_joints_at<'a>(
    point: DVec3,
    ends_near: impl Fn(Bounds) -> Vec<End<'a>>,
) -> impl Iterator<Item = Arc<Piece>> {
    // Which ends one is joined to depends on all that it meets, so those are needed too.
    let ends = ends_near(Bounds::around([point]).grown(2.0 * JUNCTION_GAP));
    let is_carved = move |[first, second]: &[End<'_>; 2]| {
        first.at().distance(point) <= JUNCTION_GAP
            && first.tunnel.carving().max(second.tunnel.carving()) >= CARVES_JOINTS
    };
    joined(ends).into_iter().filter(is_carved).map(|[first, second]| first.joint_with(&second))
}
