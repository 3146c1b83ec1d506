//! Where an edit of a scene changes what is carved.

use std::collections::BTreeSet;
use std::sync::Arc;

use adit_world::{CellBox, ChunkPos};
use rustc_hash::FxHashSet;

use super::revision::Revision;
use super::store::Scene;
use crate::structure::laneway::{End, Pieces, Tunnel};

impl Scene {
    /// The chunks in which other cells may be cleared than in `earlier`, a clone from before the edit that
    /// gave these `revisions`. [`Scene::carver`] says what is cleared there.
    pub fn recarved_chunks(&self, earlier: &Self, revisions: &[Revision]) -> BTreeSet<ChunkPos> {
        let (mut chunks, mut changed_ends) = (BTreeSet::new(), Vec::new());
        for revision in revisions.iter().filter(|revision| revision.changes_geometry()) {
            let tunnels = revision.tunnels();
            let pieces = Pieces::differing(tunnels.map(|tunnel| Some(&**tunnel?.carved())));
            chunks.extend(pieces.flat_map(|piece| piece.chunks_within(CellBox::WORLD)));
            let [before, after] = tunnels.map(ends_of);
            for (own, others) in [(&before, &after), (&after, &before)] {
                let changed = own.iter().filter(|end| !others.iter().any(|other| end.is_like(other)));
                changed_ends.extend(changed.map(End::at));
            }
        }
        let [before, after] =
            [earlier, self].map(|scene| scene.index.joints_at(changed_ends.iter().copied()));
        for (own, others) in [(&before, &after), (&after, &before)] {
            let kept: FxHashSet<_> = others.iter().map(Arc::as_ptr).collect();
            let changed = own.iter().filter(|joint| !kept.contains(&Arc::as_ptr(joint)));
            chunks.extend(changed.flat_map(|joint| joint.chunks_within(CellBox::WORLD)));
        }
        chunks
    }
}

fn ends_of(tunnel: Option<&Tunnel>) -> Vec<End<'_>> {
    let Some(tunnel) = tunnel else { return Vec::new() };
    tunnel.carved().all.iter().flat_map(|piece| End::all_in(tunnel, piece)).collect()
}
