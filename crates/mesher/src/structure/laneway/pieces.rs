//! The solids of a tunnel, grouped by place.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_world::ChunkPos;
use rustc_hash::FxHashSet;

use super::piece::Piece;
use super::survey::Survey;
use super::sweep::sweep;
use crate::structure::bounds::Bounds;
use crate::structure::check;
use crate::structure::error::Result;
use crate::structure::limits::MAX_CARVED_CHUNKS;
use crate::structure::query::BoxTree;

#[derive(Debug)]
pub(in crate::structure) struct Pieces {
    /// In order of their homes.
    pub all: Vec<Arc<Piece>>,
    /// Around the solids.
    pub bounds: Bounds,
    /// The boxes around the pieces' linings, by index.
    pub tree: BoxTree,
}

impl Pieces {
    /// Takes over those of `old` that are still the same.
    pub fn new(survey: &Survey, old: Option<&Self>) -> Self {
        let mut homes: BTreeMap<ChunkPos, Vec<_>> = BTreeMap::new();
        let mut bounds = Bounds::EMPTY;
        for solid in sweep(survey) {
            let around = solid.bounds();
            bounds = bounds.union(around);
            let home = ChunkPos::containing(around.centre().floor().as_ivec3());
            homes.entry(home).or_default().push((solid, around));
        }
        let piece = |(home, solids)| {
            let piece = Piece::new(home, solids);
            let same = old.and_then(|old| Some(old.all[old.find(&piece)?].clone()));
            same.unwrap_or_else(|| Arc::new(piece))
        };
        let all: Vec<_> = homes.into_iter().map(piece).collect();
        Self { tree: BoxTree::new((0..).zip(all.iter().map(|piece| piece.lining_reach()))), all, bounds }
    }

    /// Refuses a tunnel that passes through too many chunks.
    pub fn check_size(&self) -> Result<()> {
        let (mut chunks, mut visits) = (FxHashSet::default(), 0);
        for (_, bounds) in self.all.iter().flat_map(|piece| &piece.solids) {
            visits += bounds.cells().chunk_count() as usize;
            check::at_most("passes through chunks", visits, 16 * MAX_CARVED_CHUNKS)?;
            chunks.extend(bounds.cells().chunks());
            check::at_most("chunks carved", chunks.len(), MAX_CARVED_CHUNKS)?;
        }
        Ok(())
    }

    /// The index of the piece that is the same as `piece` of another tunnel.
    pub fn find(&self, piece: &Piece) -> Option<usize> {
        let is_same = |own: &Piece| std::ptr::eq(own, piece) || own.solids == piece.solids;
        let index = self.all.binary_search_by_key(&piece.home, |own| own.home).ok()?;
        is_same(&self.all[index]).then_some(index)
    }

    /// The pieces that only one of the two has.
    pub fn differing([a, b]: [Option<&Self>; 2]) -> impl Iterator<Item = &Piece> {
        [(a, b), (b, a)].into_iter().flat_map(|(own, other)| {
            let pieces = own.into_iter().flat_map(|own| &own.all).map(|piece| &**piece);
            pieces.filter(move |piece| other.is_none_or(|other| other.find(piece).is_none()))
        })
    }

    /// Those whose reach overlaps `bounds`, each with its index.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = (usize, &Piece)> {
        let pieces = self.tree.overlapping(bounds).map(|index| (index as usize, &*self.all[index as usize]));
        pieces.filter(move |(_, piece)| piece.reach.overlaps(bounds))
    }
}
