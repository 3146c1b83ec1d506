//! Emitting a vector of quads at a time, where there are gathers.

use super::{Measures, keep_behind, merge};
use crate::kernel::merge::{Found, Merger, Runs, Sink, merge_axes};
use crate::kernel::planes::{Plane, SHIFT, Sheet, X, Z, vectors};
use crate::kernel::tile::Tile;
use crate::mesh::QuadBuffer;
use crate::simd::{Lanewise, Simd, Words, table};
use crate::{Face, Quad};

/// The steps that each instruction set takes in its own way.
pub(super) trait Gathering: Simd<Words: Lanewise> {
    /// The word of `table` at each of `indices`, modulo 1024.
    fn gather(self, table: &[u32; 1024], indices: Self::Words) -> Self::Words;

    /// The blocks at each x and its neighbour, with the even one in the low half.
    fn block_pairs(self, tile: Tile, row: Self::Words, x: Self::Words) -> Self::Words;

    /// Writes a vector's worth of quads from their two words.
    fn store_quads(self, geometry: Self::Words, look: Self::Words, out: &mut [Quad]);

    /// Rearranges a layer of `merged` for [`behind`](Self::behind).
    #[inline(always)]
    fn turn_layer(self, layer: Sheet<Self::Words>) -> Sheet<Self::Words> {
        layer
    }

    /// For each cell, bit i is `merged` at i + 1 cells further along z, up to the first that is clear.
    fn behind(self, merged: &Plane, row: Self::Words, x: Self::Words) -> Self::Words;

    /// Writes from `at` an entry for each row of layer `y` that has marks, and gives how many they are.
    #[inline(always)]
    fn queue_layer(self, runs: &Runs<Self::Words>, y: usize, columns: &mut Columns, at: usize) -> usize {
        static ROWS: [u32; 1024] = table!(row in 1024 => row);
        let mut count = 0;
        for z in vectors::<Self::Words>() {
            let rows = self.load(&ROWS[y % 32 * 32 + z..]);
            let entries = [runs.marks[z], rows, runs.joined[z]];
            count += columns.push((at + count) % 1024, u32::MAX, entries);
        }
        count
    }
}

/// A queue with an entry for each quad: its row's marks, of which the lowest is its own, the row as
/// `z + 32 * y`, and the row's `joined`.
pub(super) struct Queue {
    /// Equally long, and so that a vector fits after the last entry.
    columns: [Vec<u32>; 3],
}

impl Queue {
    pub const EMPTY: Self = Self { columns: [const { Vec::new() }; 3] };

    #[inline(always)]
    pub fn rectangles<G: Gathering>(
        &mut self,
        simd: G,
        merger: Merger,
        planes: &mut Measures,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) -> Found {
        let face = merger.faces.face;
        let mut queueing =
            Queueing { columns: self.reserve(face, 1024 + 16), behind: &mut planes.behind, count: 0 };
        let found = merge(simd, merger, &mut planes.upright, &mut queueing);
        if !found.any_merged {
            return found;
        }
        let lanes = G::Words::LANES;
        let (mut head, mut tail, mut is_complete) = (0, queueing.count, false);
        while head < tail {
            if !is_complete && tail - head < lanes {
                (tail, is_complete) = (self.complete(simd, face, head, tail), true);
            }
            let mut columns = self.reserve(face, tail);
            let entries = columns.load(simd, head);
            // Queueing rows again in this loop fills the time that its lookups take.
            if !is_complete {
                tail += columns.push(tail, u32::MAX, without_lowest(simd, entries));
            }
            let [geometry, look] = describe(simd, face, entries, planes, tile);
            simd.store_quads(geometry, look, &mut quads.spare(tail + lanes)[head..]);
            head += lanes;
        }
        quads.commit(tail);
        found
    }

    /// Queues all the further marks of the last entries, which are too few for a vector. Gives the new tail.
    #[inline(always)]
    fn complete<G: Gathering>(&mut self, simd: G, face: Face, head: usize, mut tail: usize) -> usize {
        let lanes = G::Words::LANES;
        // They stay in registers: loading what was only just stored in pieces would stall.
        let mut columns = self.reserve(face, tail + lanes * 32);
        let (mut last, in_use) = (columns.load(simd, head), (1 << (tail - head)) - 1);
        loop {
            last = without_lowest(simd, last);
            match columns.push(tail, in_use, last) {
                0 => return tail,
                added => tail += added,
            }
        }
    }

    /// Makes room for a vector at any place up to `count`.
    #[inline(always)]
    fn reserve(&mut self, face: Face, count: usize) -> Columns<'_> {
        if self.columns[0].len() < count + 16 {
            self.grow(count + 16);
        }
        let [marks, rows, joined] = &mut self.columns;
        let len = marks.len();
        // Said once here, it spares the loops their bounds checks.
        assert!(len >= count + 16);
        Columns {
            words: [marks, &mut rows[..len], &mut joined[..len]],
            in_use: if merge_axes(face)[0] == X { 3 } else { 2 },
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.columns.iter_mut().for_each(|column| column.resize(len.next_power_of_two(), 0));
    }
}

/// The two words of the quad at the lowest mark of each entry.
#[inline(always)]
fn describe<G: Gathering>(
    simd: G,
    face: Face,
    [marks, row, joined]: [G::Words; 3],
    Measures { upright, behind }: &Measures,
    tile: Option<Tile>,
) -> [G::Words; 2] {
    let ([along, across], one) = (merge_axes(face), simd.splat(1));
    // It changes nothing, but spares each lookup a mask of its own.
    let row = row & simd.splat(1023);
    let (x, y) = (lowest_bit(simd, marks), row.shr(5));
    let column = x.shl(5) | row & simd.splat(31);

    // A run begins at the last face, up to its mark, that is not joined to the one before.
    let length = if along == X {
        joined.ones_down_from(x)
    } else {
        simd.gather(upright.rows(), column).ones_down_from(y)
    };
    let further = if across == Z {
        simd.behind(behind, row, x)
    } else {
        simd.gather(upright.rows(), column).shr(1).shr_each(y)
    };
    // The lowest clear bit tells how many ones there are below it.
    let runs = (further.wrapping_add(one) & !further).only_bit();

    // Like `length` and `runs`, an extent is one less than the number of cells.
    let extent = length.shl(SHIFT[along] + Quad::EXTENT_SHIFT) | runs.shl(SHIFT[across] + Quad::EXTENT_SHIFT);
    let geometry = (row.shl(5) | x | extent).wrapping_sub(length.shl(SHIFT[along]));
    let mut look = simd.splat(Quad::bare_look(face));
    if let Some(tile) = tile {
        look = look | simd.block_pairs(tile, row, x).skip_bits(x.shl(4)) & simd.splat(0xffff);
    }
    [geometry, look]
}

/// Queues each row that has marks.
struct Queueing<'a> {
    columns: Columns<'a>,
    behind: &'a mut Plane,
    count: usize,
}

impl<G: Gathering> Sink<G> for Queueing<'_> {
    #[inline(always)]
    fn take(&mut self, simd: G, face: Face, y: usize, runs: &Runs<G::Words>) {
        if merge_axes(face)[1] == Z {
            keep_behind(self.behind, y, simd.turn_layer(runs.merged));
        }
        self.count += simd.queue_layer(runs, y, &mut self.columns, self.count % 1024);
    }
}

/// The columns of a [`Queue`], cut to one length so that one bounds check serves all three.
pub(super) struct Columns<'a> {
    words: [&'a mut [u32]; 3],
    /// How many are written: runs along y make no use of `joined`.
    in_use: usize,
}

impl Columns<'_> {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> [S::Words; 3] {
        let ([marks, rows, joined], end) = (&self.words, at + S::Words::LANES);
        [simd.load(&marks[at..end]), simd.load(&rows[at..end]), simd.load(&joined[at..end])]
    }

    #[inline(always)]
    pub fn store<W: Words>(&mut self, at: usize, entries: [W; 3]) {
        for (column, words) in self.words.iter_mut().zip(&entries).take(self.in_use) {
            words.store(&mut column[at..at + W::LANES]);
        }
    }

    /// Writes from `at` those of the `lanes` that have marks, and gives how many they are.
    #[inline(always)]
    fn push<W: Lanewise>(&mut self, at: usize, lanes: u32, [marks, rows, joined]: [W; 3]) -> usize {
        let lanes = lanes & !marks.zero_lanes() & ((1 << W::LANES) - 1);
        self.store(at, [marks.compress(lanes), rows.compress(lanes), joined.compress(lanes)]);
        lanes.count_ones() as usize
    }
}

#[inline(always)]
fn without_lowest<G: Gathering>(simd: G, [marks, rows, joined]: [G::Words; 3]) -> [G::Words; 3] {
    [marks & marks.wrapping_sub(simd.splat(1)), rows, joined]
}

/// Where in `tile` each cell with an even x lies. Whatever the coordinates, that cell and the next are
/// inside the tile, and the index fits an `i32`.
#[inline(always)]
pub(super) fn pair_indices<G: Gathering>(simd: G, tile: Tile, row: G::Words, x: G::Words) -> G::Words {
    let [row_stride, layer_stride] = tile.strides();
    let rows = (row & simd.splat(31)).wrapping_mul(simd.splat(row_stride));
    let layers = (row & simd.splat(1023)).shr(5).wrapping_mul(simd.splat(layer_stride));
    (x & simd.splat(30)).wrapping_add(rows).wrapping_add(layers)
}

#[inline(always)]
fn lowest_bit<G: Gathering>(simd: G, words: G::Words) -> G::Words {
    (words & simd.splat(0).wrapping_sub(words)).only_bit()
}
