//! Has the linings in reach built, the nearest first.

use std::sync::Arc;

use adit_mesher::structure::{Bounds, LiningPiece};
use adit_sim::Task;
use glam::DVec3;

/// Pieces this near the focus, in metres, are built before the frame is drawn.
const NEAR: f64 = 40.0;
/// So are this few, wherever they are, so that what an edit changes does not flicker.
const FEW: usize = 16;
/// Pieces that are built in the background at one time.
const MOST_JOBS: usize = 64;

#[derive(Default)]
pub(super) struct LiningJobs {
    running: Vec<(Arc<LiningPiece>, Task<()>)>,
}

impl LiningJobs {
    pub fn update<'a>(&mut self, in_reach: impl Iterator<Item = &'a Arc<LiningPiece>>, focus: DVec3) {
        self.running.retain_mut(|(_, task)| task.poll().is_none());
        let distance = |reach: Bounds| focus.clamp(reach.min(), reach.max()).distance(focus);
        let mut wanted: Vec<_> = in_reach.filter(|piece| !piece.is_built()).collect();
        wanted.sort_by_cached_key(|piece| distance(piece.reach()).to_bits());
        let are_few = wanted.len() <= FEW;
        for piece in wanted {
            if are_few || distance(piece.reach()) < NEAR {
                piece.mesh();
            } else if self.running.len() == MOST_JOBS {
                break;
            } else if !self.running.iter().any(|(other, _)| Arc::ptr_eq(other, piece)) {
                let own = piece.clone();
                self.running.push((piece.clone(), Task::queue(move || _ = own.mesh())));
            }
        }
    }

    /// Whether all that was in reach at the last update was built by then.
    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }
}
