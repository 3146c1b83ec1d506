//! Keeping linings true to the rock and to each other.

use std::sync::Arc;

use adit_world::{CellBox, ChunkPos};
use glam::IVec3;
use rayon::prelude::*;

use super::edit::Revision;
use super::store::{SHARED_WORK, Scene};
use crate::structure::bounds::Bounds;
use crate::structure::built::Built;
use crate::structure::id::StructureId;
use crate::structure::laneway::{BACKING_REACH, Ground, Laneway, Neighbour, line_piece};
use crate::structure::mesh::StructureMesh;

impl Scene {
    /// Notes that the ground in `cells` has changed, so that [`Scene::update_linings`] looks there again.
    pub fn ground_changed(&mut self, cells: CellBox) {
        self.mark_stale(Bounds::from(cells.grown(BACKING_REACH + 1)));
    }

    /// Builds the stretches of lining that edits have left out of date, on rayon, and gives the laneways
    /// whose meshes changed.
    ///
    /// `ground` is called for each stretch, and makes a function that says what a cell holds. That one
    /// is asked about cells close together, so it may well keep the last chunk.
    pub fn update_linings<G: FnMut(IVec3) -> Ground>(
        &mut self,
        ground: impl Fn() -> G + Sync,
    ) -> Vec<StructureId> {
        let stale = Vec::from_iter(std::mem::take(&mut self.stale));
        let line = |(id, home): (StructureId, ChunkPos)| {
            let built = self.get(&id)?;
            let index = built.geometry.tunnel()?.index_of(home)?;
            let own = neighbour(built, index)?;
            let mesh = match own.is_lined {
                true => line_piece(own, self.pieces_near(own.piece.reach).collect(), ground()),
                false => StructureMesh::default(),
            };
            (mesh != *built.linings[index]).then_some((id, index, mesh))
        };
        let lined: Vec<_> = stale.into_par_iter().with_min_len(SHARED_WORK).filter_map(line).collect();
        let mut changed = Vec::new();
        for (id, index, mesh) in lined {
            if let Some(built) = self.get_mut(&id) {
                built.linings[index] = Arc::new(mesh);
            }
            changed.push(id);
        }
        changed.dedup();
        changed
    }

    /// Marks the linings near the pieces that a revision adds or takes away.
    pub(super) fn mark_stale_around(&mut self, revision: &Revision) {
        let [before, after] = [&revision.before, &revision.after].map(Option::as_ref);
        let same_lining = before.map(is_lined) == after.map(is_lined);
        let [before, after] = [before, after].map(|built| built?.geometry.tunnel());
        for (tunnel, other) in [(before, after), (after, before)] {
            for piece in
                tunnel.into_iter().flat_map(|tunnel| tunnel.pieces_not_in(other.filter(|_| same_lining)))
            {
                self.mark_stale(piece.reach.grown(f64::from(BACKING_REACH + 1)));
            }
        }
    }

    fn mark_stale(&mut self, bounds: Bounds) {
        let pieces: Vec<_> =
            self.pieces_near(bounds).map(|near| (near.laneway.clone(), near.piece.home)).collect();
        self.stale.extend(pieces);
    }

    /// The pieces of all laneways, hidden ones too, whose reach overlaps `bounds`.
    fn pieces_near(&self, bounds: Bounds) -> impl Iterator<Item = Neighbour<'_>> {
        let bounds = bounds.grown(1e-3);
        self.tree.overlapping(bounds).map(|slot| self.at(slot)).flat_map(move |built| {
            let pieces =
                built.geometry.tunnel().into_iter().flat_map(move |tunnel| tunnel.tree().overlapping(bounds));
            pieces.filter_map(|index| neighbour(built, index as usize))
        })
    }
}

fn is_lined(built: &Built) -> bool {
    built.structure.shape.as_laneway().is_some_and(Laneway::is_lined)
}

fn neighbour(built: &Built, piece: usize) -> Option<Neighbour<'_>> {
    Some(Neighbour {
        laneway: built.id(),
        is_lined: is_lined(built),
        piece: &built.geometry.tunnel()?.pieces[piece],
    })
}
