//! The solids of a tunnel, grouped by place.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_world::ChunkPos;
use rustc_hash::FxHashSet;

use super::backfill::FILL_REACH;
use super::carve::KnownMasks;
use super::joints::KnownJoints;
use super::lining::KnownHulls;
use super::solid::{Section, Solid};
use super::survey::{JUNCTION_GAP, Survey};
use super::sweep::sweep;
use crate::structure::bounds::Bounds;
use crate::structure::check;
use crate::structure::error::Result;
use crate::structure::limits::MAX_CARVED_CHUNKS;
use crate::structure::query::BoxTree;

/// The solids of a tunnel whose middles lie in one chunk: the unit of carving and lining.
#[derive(Debug)]
pub(in crate::structure) struct Piece {
    pub home: ChunkPos,
    /// Around the solids, and around any joint that an end of the laneway makes with another.
    pub reach: Bounds,
    pub(super) solids: Vec<(Solid, Bounds)>,
    /// The ends of the laneway among them: 0 for its first and 1 for its last, and the section.
    pub(super) ends: Vec<(usize, Section)>,
    pub(super) joints: KnownJoints,
    pub(super) masks: KnownMasks,
    pub(super) hulls: KnownHulls,
}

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

impl Piece {
    /// Around its lining, with the backfill.
    pub fn lining_reach(&self) -> Bounds {
        self.reach.grown(FILL_REACH)
    }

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
            joints: KnownJoints::default(),
            masks: KnownMasks::default(),
            hulls: KnownHulls::default(),
        }
    }
}
