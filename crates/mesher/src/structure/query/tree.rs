//! A bounding volume hierarchy of numbered boxes. It keeps parry's types out of the rest of the crate.

use glam::DVec3;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Vector;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhNode};

use crate::structure::bounds::Bounds;

/// Boxes are stored this much larger, in metres, so that rounding never hides what is in them.
const PADDING: f64 = 1e-6;

/// Numbered boxes, indexed in space.
#[derive(Clone, Debug, Default)]
pub struct BoxTree(Bvh);

fn to_aabb(bounds: Bounds) -> Aabb {
    let bounds = bounds.grown(PADDING);
    Aabb::new(Vector::from_array(bounds.min().into()), Vector::from_array(bounds.max().into()))
}

fn bounds_of(node: &BvhNode) -> Bounds {
    Bounds::new(node.mins().to_array().into(), node.maxs().to_array().into())
}

impl BoxTree {
    /// The numbers should run from 0, as the tree is as large as the highest.
    pub fn new(leaves: impl Iterator<Item = (u32, Bounds)>) -> Self {
        let leaves: Vec<_> = leaves.collect();
        // parry's bulk build takes the numbers of one or two leaves to be 0 and 1.
        if leaves.len() <= 2 {
            let mut tree = Self::default();
            leaves.into_iter().for_each(|(leaf, bounds)| tree.set(leaf, Some(bounds)));
            return tree;
        }
        let leaves = leaves.into_iter().map(|(leaf, bounds)| (leaf as usize, to_aabb(bounds)));
        Self(Bvh::from_iter(BvhBuildStrategy::Binned, leaves))
    }

    /// Adds, moves or removes a leaf.
    pub(in crate::structure) fn set(&mut self, leaf: u32, bounds: Option<Bounds>) {
        self.0.remove(leaf);
        if let Some(bounds) = bounds {
            self.0.insert(to_aabb(bounds), leaf);
        }
    }

    /// The leaves whose boxes pass `test`, which must also pass every box around such a one.
    pub(in crate::structure) fn matching(&self, test: impl Fn(Bounds) -> bool) -> impl Iterator<Item = u32> {
        self.0.leaves(move |node| test(bounds_of(node)))
    }

    /// The leaves whose boxes overlap `bounds` or come within a micrometre, in no particular order.
    pub fn overlapping(&self, bounds: Bounds) -> impl Iterator<Item = u32> {
        self.matching(move |other| other.overlaps(bounds))
    }

    /// The earliest answer of `hit`, up to time `limit`, for a box that moves at `velocity`.
    ///
    /// `hit` gets a leaf and the time to beat. A ray is a box with no size.
    pub(in crate::structure) fn first_hit<T>(
        &self,
        moving: Bounds,
        velocity: DVec3,
        limit: f64,
        hit: impl Fn(u32, f64) -> Option<(f64, T)>,
    ) -> Option<(f64, T)> {
        let arrival = |node: &BvhNode, _| {
            let (near, far) = (bounds_of(node).min() - moving.max(), bounds_of(node).max() - moving.min());
            let (mut enter, mut leave) = (0.0_f64, f64::MAX);
            for axis in 0..3 {
                if velocity[axis] != 0.0 {
                    let (a, b) = (near[axis] / velocity[axis], far[axis] / velocity[axis]);
                    (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
                } else if near[axis] > 0.0 || far[axis] < 0.0 {
                    return f64::MAX;
                }
            }
            if enter <= leave { enter } else { f64::MAX }
        };
        self.0.find_best(limit.next_up(), arrival, hit).map(|(_, found)| found)
    }
}
