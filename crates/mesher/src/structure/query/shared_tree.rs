//! A tree of boxes that is cheap to clone and then to change.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::tree::BoxTree;
use crate::structure::bounds::Bounds;

/// About how many leaves can be copied for the cost of building one into a tree.
const COPIES_PER_BUILD: usize = 32;

/// A large tree that clones share, and a small one of the leaves that were set since that was built.
#[derive(Clone, Debug, Default)]
pub(in crate::structure) struct SharedTree {
    settled: Arc<BoxTree>,
    recent: Arc<Recent>,
    /// What the changes since then have cost, in leaves built.
    wear: usize,
}

/// Its tree numbers the leaves from 0, since a tree is as large as its highest number.
#[derive(Clone, Debug, Default)]
struct Recent {
    tree: BoxTree,
    leaves: Vec<u32>,
    numbers: FxHashMap<u32, u32>,
}

impl SharedTree {
    pub fn new(leaves: impl Iterator<Item = (u32, Bounds)>) -> Self {
        Self { settled: Arc::new(BoxTree::new(leaves)), ..Self::default() }
    }

    /// Counts a batch of changes to come. True if making a new tree of all `leaves` is now the better way.
    pub fn wears_out(&mut self, changes: usize, leaves: usize) -> bool {
        self.wear += changes + self.recent.leaves.len() / COPIES_PER_BUILD;
        self.wear > leaves.max(32)
    }

    /// Adds, moves or removes a leaf.
    pub fn set(&mut self, leaf: u32, bounds: Option<Bounds>) {
        let Recent { tree, leaves, numbers } = Arc::make_mut(&mut self.recent);
        let number = numbers.entry(leaf).or_insert_with(|| {
            leaves.push(leaf);
            leaves.len() as u32 - 1
        });
        tree.set(*number, bounds);
    }

    /// See [`BoxTree::matching`].
    pub fn matching(&self, test: impl Fn(Bounds) -> bool + Clone) -> impl Iterator<Item = u32> {
        let settled =
            self.settled.matching(test.clone()).filter(|leaf| !self.recent.numbers.contains_key(leaf));
        settled.chain(self.recent.tree.matching(test).map(|number| self.recent.leaves[number as usize]))
    }

    /// See [`BoxTree::first_hit`].
    pub fn first_hit<T>(
        &self,
        moving: Bounds,
        velocity: DVec3,
        limit: f64,
        hit: impl Fn(u32, f64) -> Option<(f64, T)>,
    ) -> Option<(f64, T)> {
        let Recent { tree, leaves, numbers } = &*self.recent;
        let settled = self.settled.first_hit(moving, velocity, limit, |leaf, limit| {
            if numbers.contains_key(&leaf) { None } else { hit(leaf, limit) }
        });
        let limit = settled.as_ref().map_or(limit, |(time, _)| *time);
        tree.first_hit(moving, velocity, limit, |number, limit| hit(leaves[number as usize], limit))
            .or(settled)
    }
}
