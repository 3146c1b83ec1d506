//! Carving: cells that show as air while something covers them, and lose nothing.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use imbl::OrdMap;
use rustc_hash::FxBuildHasher;

use super::read::collect_within;
use super::{Loaded, Stamp, World};
use crate::{Carver, CellBox, CellMask, ChunkPos};

/// What is carved: the answers of a carver, but in the chunks that were set since.
#[derive(Clone, Default)]
pub(super) struct Carving {
    asked: Option<Arc<Asked>>,
    set: OrdMap<ChunkPos, (Stamp, Option<Arc<CellMask>>)>,
}

/// A carver with the answers that it has given, which all snapshots share.
struct Asked {
    stamp: Stamp,
    carver: Arc<dyn Carver>,
    answers: Answers,
}

/// A hash trie that only grows, so that it lends out its masks and is read without a lock.
#[derive(Default)]
struct Answers(OnceLock<Box<Answer>>);

struct Answer {
    pos: ChunkPos,
    cells: Arc<CellMask>,
    children: [Answers; 4],
}

impl Answers {
    /// `None` is not kept: most chunks have no carved cells.
    fn get_or(&self, pos: ChunkPos, answer: impl Fn() -> Option<Arc<CellMask>>) -> Option<&CellMask> {
        let (mut node, mut hash) = (self, FxBuildHasher.hash_one(pos));
        loop {
            if node.0.get().is_none() {
                // If another thread is quicker, with this chunk or another, the search goes on from its entry.
                let _ = node.0.set(Box::new(Answer { pos, cells: answer()?, children: Default::default() }));
            }
            let Answer { pos: own, cells, children } = &**node.0.get()?;
            if *own == pos {
                return Some(cells);
            }
            node = &children[hash as usize % children.len()];
            hash = hash.rotate_right(2);
        }
    }
}

impl Carving {
    #[inline]
    pub fn cells(&self, pos: ChunkPos) -> Option<&CellMask> {
        match self.set.get(&pos) {
            Some((_, cells)) => cells.as_deref(),
            None => self.ask(pos),
        }
    }

    fn ask(&self, pos: ChunkPos) -> Option<&CellMask> {
        let Asked { carver, answers, .. } = self.asked.as_deref().filter(|_| pos.is_in_world())?;
        answers.get_or(pos, || carver.carved_cells(pos))
    }

    /// It differs between any two moments in which the chunk is carved differently.
    pub fn stamp(&self, pos: ChunkPos) -> Option<Stamp> {
        self.set.get(&pos).map(|(stamp, _)| *stamp).or(self.asked.as_ref().map(|asked| asked.stamp))
    }

    /// The carved chunks that `cells` touches.
    pub fn chunks_within(&self, cells: CellBox) -> impl Iterator<Item = ChunkPos> {
        let mut chunks =
            self.asked.as_ref().map(|asked| asked.carver.chunks_within(cells)).unwrap_or_default();
        collect_within(&self.set, cells, &mut chunks);
        chunks.into_iter().filter(|&pos| self.cells(pos).is_some())
    }

    /// The same in these chunks, and holding on to nothing that was set in others.
    pub fn excerpt(&self, chunks: impl Iterator<Item = ChunkPos>) -> Self {
        let set = chunks.filter_map(|pos| Some((pos, self.set.get(&pos)?.clone())));
        Self { asked: self.asked.clone(), set: set.collect() }
    }
}

impl World {
    /// Replaces all carving by that of `carver`, which is asked about each chunk when that is first
    /// needed. This is for a world that has just been opened: it adds nothing to [`changes`](Self::changes).
    ///
    /// A carved cell shows as air, and shows its block again when nothing carves it. A block put
    /// into it meanwhile lies over both, and stays. Carving is not saved: set it again after opening.
    pub fn set_carver(&mut self, carver: Arc<dyn Carver>) {
        let asked = Asked { stamp: Stamp::new(), carver, answers: Answers::default() };
        self.carving = Carving { asked: Some(Arc::new(asked)), set: OrdMap::new() };
        let recarve =
            |pos| Some((pos, Loaded::new(self.loaded.get(&pos)?.layers.clone(), self.carving.cells(pos))));
        self.loaded = self.loaded.keys().filter_map(recarve).collect();
    }

    /// Sets which cells of one chunk are carved, whatever the [carver](Self::set_carver) says.
    pub fn set_carved_cells(&mut self, pos: ChunkPos, cells: Option<Arc<CellMask>>) {
        let cells = cells.filter(|cells| pos.is_in_world() && cells.count() > 0);
        let mut flipped = CellMask::new();
        for mask in self.carving.cells(pos).into_iter().chain(cells.as_deref()) {
            for (row, other) in flipped.rows_mut().iter_mut().zip(mask.rows()) {
                *row ^= other;
            }
        }
        let Some(flipped) = flipped.bounds() else { return };
        if let Some(loaded) = self.loaded.get_mut(&pos) {
            *loaded = Loaded::new(loaded.layers.clone(), cells.as_deref());
        }
        self.note_change(pos, flipped.moved(pos.origin()));
        if self.carving.ask(pos) == cells.as_deref() {
            self.carving.set.remove(&pos);
        } else {
            self.carving.set.insert(pos, (Stamp::new(), cells));
        }
    }

    /// The carved cells of a chunk, if it has any.
    #[inline]
    pub fn carved_cells(&self, pos: ChunkPos) -> Option<&CellMask> {
        self.carving.cells(pos)
    }
}
