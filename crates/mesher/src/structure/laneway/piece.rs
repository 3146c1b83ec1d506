//! About one chunk's length of a tunnel, with all that has been worked out for it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use adit_world::{CellBox, CellMask, ChunkPos};
use glam::DVec3;

use super::backfill::FILL_REACH;
use super::carve::KnownMasks;
use super::hull::Hull;
use super::solid::{Section, Solid};
use super::survey::JUNCTION_GAP;
use crate::structure::bounds::Bounds;

/// The solids of a tunnel whose middles lie in one chunk: the unit of carving and lining.
#[derive(Debug)]
pub(in crate::structure) struct Piece {
    pub home: ChunkPos,
    /// Around the solids, and around any joint that an end of the laneway makes with another.
    pub reach: Bounds,
    pub(super) solids: Vec<(Solid, Bounds)>,
    /// The ends of the laneway among them: 0 for its first and 1 for its last, and the section.
    pub(super) ends: Vec<(usize, Section)>,
    /// The latest joints between those ends and other laneways, each as a piece of its own.
    joints: Mutex<Vec<Arc<Piece>>>,
    masks: KnownMasks,
    /// They are kept, as every other piece at a junction needs them too.
    hulls: OnceLock<Vec<Arc<Hull>>>,
}

impl Piece {
    pub(super) fn new(home: ChunkPos, solids: Vec<(Solid, Bounds)>) -> Self {
        let (mut reach, mut ends) = (Bounds::EMPTY, Vec::new());
        for (solid, bounds) in &solids {
            reach = reach.union(*bounds);
            for (side, end) in solid.ends() {
                ends.push((side, *end));
                let radius = end.reach_along(end.right).max(end.reach_along(end.up));
                reach = reach.union(Bounds::around([end.at]).grown(radius + JUNCTION_GAP));
            }
        }
        Self {
            home,
            reach,
            solids,
            ends,
            joints: Mutex::default(),
            masks: KnownMasks::default(),
            hulls: OnceLock::new(),
        }
    }

    /// Around its lining, with the backfill.
    pub fn lining_reach(&self) -> Bounds {
        self.reach.grown(FILL_REACH)
    }

    /// The chunks in `cells` in which it may clear any. Some come more than once.
    pub fn chunks_within(&self, cells: CellBox) -> impl Iterator<Item = ChunkPos> {
        let reached = self.solids.iter().flat_map(|(_, bounds)| bounds.cells().chunks());
        reached.filter(move |&pos| pos.is_in_world() && cells.touches_chunk(pos))
    }

    /// Adds to `cleared` the cells that it clears in one chunk.
    pub fn carve(&self, pos: ChunkPos, cleared: &mut CellMask) {
        self.masks.carve(&self.solids, pos, cleared);
    }

    /// The point that its hulls and its lining are measured from.
    pub(super) fn base(&self) -> DVec3 {
        self.home.origin().as_dvec3()
    }

    pub(super) fn hulls(&self) -> &[Arc<Hull>] {
        let build = || self.solids.iter().map(|(solid, _)| Arc::new(Hull::new(solid, self.base()))).collect();
        self.hulls.get_or_init(build)
    }

    /// The piece for `solid`, a joint at one of its ends. The latest `most_kept` are made only once.
    pub(super) fn joint(&self, solid: Solid, most_kept: usize) -> Arc<Self> {
        let mut known = self.joints.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(joint) = known.iter().find(|joint| joint.solids[0].0 == solid) {
            return joint.clone();
        }
        let joint = Arc::new(Self::new(self.home, vec![(solid, solid.bounds())]));
        known.truncate(most_kept - 1);
        known.insert(0, joint.clone());
        joint
    }
}
