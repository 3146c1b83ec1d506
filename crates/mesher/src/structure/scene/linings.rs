//! Keeping linings true to the rock and to each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_world::CellBox;
use rayon::prelude::*;

use super::revision::Revision;
use super::store::Scene;
use super::surroundings::Surroundings;
use crate::structure::built::Built;
use crate::structure::id::StructureId;
use crate::structure::laneway::{Backing, INFLUENCE, Pieces, Tunnel};
use crate::structure::lining_piece::{LiningPiece, Linings};

impl Scene {
    /// Has every laneway lined against `backing`, piece by piece as queries and callers need them.
    pub fn set_backing(&mut self, backing: impl Backing + 'static) {
        let surroundings = Arc::new(Surroundings { index: self.index.clone(), backing: Box::new(backing) });
        for (&slot, tunnel) in surroundings.index.tunnels() {
            let (tunnel, surroundings) = (tunnel.clone(), surroundings.clone());
            let pieces = move || {
                let indices = 0..tunnel.lined().all.len();
                indices.map(|index| surroundings.line(&tunnel, index, None)).collect()
            };
            self.at_mut(slot).linings = Some(Linings::new(pieces));
        }
        self.disturbed.clear();
    }

    /// Notes that the ground in `cells` has changed, so that [`Scene::update_linings`] looks there again.
    pub fn ground_changed(&mut self, cells: CellBox) {
        self.disturbed.push(cells.into());
    }

    /// Replaces the pieces of lining that edits have left out of date, and gives their laneways. Each is
    /// built when it is first needed.
    ///
    /// `backing` is told all cells that it may be asked about. It is not called if nothing is out of date.
    pub fn update_linings<B: Backing + 'static>(
        &mut self,
        backing: impl FnOnce(&[CellBox]) -> B,
    ) -> Vec<StructureId> {
        let index = self.index.clone();
        let mut outdated: BTreeMap<&StructureId, (&Tunnel, Vec<usize>)> = BTreeMap::new();
        for bounds in std::mem::take(&mut self.disturbed) {
            let bounds = bounds.grown(f64::from(INFLUENCE) + 1e-3);
            for tunnel in index.tunnels_near(bounds).filter(|tunnel| tunnel.is_lined) {
                for (piece, _) in tunnel.lined().near(bounds) {
                    outdated.entry(&tunnel.id).or_insert((tunnel, Vec::new())).1.push(piece);
                }
            }
        }
        let mut cells = Vec::new();
        for (tunnel, pieces) in outdated.values_mut() {
            pieces.sort_unstable();
            pieces.dedup();
            cells.extend(pieces.iter().map(|&i| tunnel.lined().all[i].reach.cells().grown(INFLUENCE)));
        }
        if cells.is_empty() {
            return Vec::new();
        }

        let surroundings =
            Arc::new(Surroundings { index: index.clone(), backing: Box::new(backing(&cells)) });
        for (id, (tunnel, indices)) in &outdated {
            let built = self.at_mut(self.slot_of[*id]);
            let mut pieces = built.lining().to_vec();
            for &i in indices {
                pieces[i] = surroundings.line(tunnel, i, Some(&pieces[i]));
            }
            built.linings = Some(Linings::new(move || pieces));
        }
        outdated.into_keys().cloned().collect()
    }

    /// Builds the linings of these structures on all threads, for a caller that needs them whole.
    pub fn build_linings<'a>(structures: impl IntoIterator<Item = &'a Built>) {
        let pieces: Vec<_> = structures.into_iter().flat_map(Built::lining).collect();
        pieces.into_par_iter().for_each(|piece| _ = piece.mesh());
    }

    /// Notes the places of the pieces that a revision adds or takes away.
    pub(super) fn note_disturbance(&mut self, revision: &Revision) {
        if !revision.changes_geometry() {
            return;
        }
        let [before, after] = revision.tunnels();
        let pieces = [before, after].map(|tunnel| Some(&**tunnel?.lined()));
        if before.map(|tunnel| tunnel.is_lined) == after.map(|tunnel| tunnel.is_lined) {
            self.disturbed.extend(Pieces::differing(pieces).map(|piece| piece.reach));
        } else {
            let all = pieces.into_iter().flatten().flat_map(|pieces| &pieces.all);
            self.disturbed.extend(all.map(|piece| piece.reach));
        }
    }
}

/// The lining of a tunnel that replaces that of `old`: what it can keep of that, and otherwise bare.
pub(super) fn kept_lining(tunnel: &Arc<Tunnel>, old: Option<&Built>) -> Arc<Linings> {
    let old = old.and_then(|old| Some((old.geometry.tunnel()?, old)));
    let Some((old_tunnel, old)) = old.filter(|(old, _)| old.is_lined == tunnel.is_lined) else {
        let tunnel = tunnel.clone();
        return Linings::new(move || {
            tunnel.lined().all.iter().map(|each| LiningPiece::bare(each.lining_reach())).collect()
        });
    };
    let pieces = tunnel.lined().all.iter().map(|piece| match old_tunnel.lined().find(piece) {
        Some(index) => old.lining()[index].clone(),
        None => LiningPiece::bare(piece.lining_reach()),
    });
    let pieces = pieces.collect();
    Linings::new(move || pieces)
}
