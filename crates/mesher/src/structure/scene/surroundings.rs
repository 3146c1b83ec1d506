//! What a piece of lining holds on to until it is built.

use std::sync::Arc;

use super::index::Index;
use crate::structure::laneway::{Backing, INFLUENCE, Neighbour, Tunnel, line_piece};
use crate::structure::lining_piece::LiningPiece;

/// The laneways and the ground of one moment: all that a lining depends on.
pub(super) struct Surroundings {
    pub index: Index,
    pub backing: Box<dyn Backing>,
}

impl Surroundings {
    /// The lining of one of a tunnel's pieces, in place of `old`.
    pub fn line(
        self: &Arc<Self>,
        tunnel: &Tunnel,
        index: usize,
        old: Option<&LiningPiece>,
    ) -> Arc<LiningPiece> {
        let piece = tunnel.lined().all[index].clone();
        let reach = piece.lining_reach();
        if !tunnel.is_lined {
            return LiningPiece::bare(reach);
        }
        let surroundings = self.clone();
        LiningPiece::new(reach, old, move || {
            let bounds = piece.reach.grown(f64::from(INFLUENCE) + 1e-3);
            let neighbours = surroundings.index.tunnels_near(bounds).flat_map(|tunnel| {
                tunnel.lined().near(bounds).map(move |(_, piece)| Neighbour { tunnel, piece })
            });
            line_piece(&piece, neighbours.collect(), surroundings.backing.reader())
        })
    }
}
