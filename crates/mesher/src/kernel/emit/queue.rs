//! Emitting a vector of quads at a time, where there are gathers.

use super::{Listing, Rectangles};
use crate::Quad;
use crate::cell::Cells;
use crate::kernel::merge::{Measures, Runs, Sink};
use crate::kernel::planes::{Plane, SHIFT, X, Z, row_starts};
use crate::mesh::QuadBuffer;
use crate::simd::{Lanewise, Simd, Words, table};

/// The steps that each instruction set takes in its own way.
pub(super) trait Gathering: Simd<Words: Lanewise> {
    /// The word of `table` at each of `indices`. One over 1023 gives any word.
    fn gather(self, table: &[u32; 1024], indices: Self::Words) -> Self::Words;

    /// Writes a vector's worth of quads from their two words.
    fn store_quads(self, geometry: Self::Words, look: Self::Words, out: &mut [Quad]);

    /// For the one `cell` of each row, bit i is `merged` at i + 1 cells further along z, up to the first that
    /// is clear.
    fn behind(self, merged: &Plane, row: Self::Words, cell: Self::Words) -> Self::Words;

    /// Gives a vector's worth of quads the blocks of `cells` at `indices`.
    fn name_quads(self, cells: Cells, indices: Self::Words, quads: &mut [Quad]);

    /// Queues the rows that have marks, of the vector from `z`.
    #[inline(always)]
    fn queue_rows(self, runs: &Runs<Self::Words>, y: usize, z: usize, queue: &mut Queueing) {
        static ROWS: [u32; 1024] = table!(row in 1024 => row);
        let kept = Self::Words::keeping(runs.marks[z].zero_lanes());
        let rows = Self::Words::compress_counting(self.splat(ROWS[y % 32 * 32 + z]), kept);
        queue.store(queue.tail, [runs.marks[z].compress(kept), rows, runs.joined[z].compress(kept)]);
        queue.tail += Self::Words::count(kept);
    }

    /// Queues the rows of layer `y` that have marks, if [`queue_rows`](Self::queue_rows) does not.
    #[inline(always)]
    fn queue_layer(self, _runs: &Runs<Self::Words>, _y: usize, _queue: &mut Queueing) {}
}

const CAPACITY: usize = 2048;
/// The entries so far become quads when they are this many. A vector of rows with 32 marks each still fits.
const FULL: usize = CAPACITY - 16 * 32;

/// A queue with an entry for each quad: its row's marks, of which the lowest is its own, the row as
/// `z + 32 * y`, and the row's `joined`.
#[repr(C, align(64))]
pub(super) struct Queue {
    columns: [Column; 3],
}

/// A vector fits after the last entry.
type Column = [u32; CAPACITY + 16];

impl Queue {
    pub const ZERO: Self = Self { columns: [[0; _]; 3] };

    #[inline(always)]
    pub fn listing(&mut self, [along, _]: [usize; 2]) -> Queueing<'_> {
        Queueing::new(&mut self.columns, along, 0)
    }

    /// Makes quads of all the marks in the first `count` entries.
    #[inline(always)]
    pub fn emit<G: Gathering>(
        &mut self,
        simd: G,
        rectangles: Rectangles,
        count: usize,
        quads: &mut QuadBuffer,
    ) {
        let lanes = G::Words::LANES;
        let mut queue = Queueing::new(&mut self.columns, rectangles.axes[0], count);
        loop {
            let (mut head, mut room) = (0, quads.all_spare(queue.tail + lanes));
            while head + lanes <= queue.tail && queue.tail < FULL {
                if room.len() < head + lanes {
                    room = quads.all_spare(queue.tail);
                }
                let entries = queue.load(simd, head);
                // Queueing rows again in this loop fills the time that its lookups take.
                queue.push(0, without_lowest(simd, entries));
                describe(simd, rectangles, entries, &mut room[head..head + lanes]);
                head += lanes;
            }
            quads.commit(head);
            if head + lanes <= queue.tail {
                queue.tail = drop_entries(queue.columns, head, queue.tail);
                continue;
            }
            queue.complete(simd, head);
            let room = quads.spare((queue.tail - head).next_multiple_of(lanes));
            for (vector, out) in room.chunks_exact_mut(lanes).enumerate() {
                describe(simd, rectangles, queue.load(simd, head + vector * lanes), out);
            }
            return quads.commit(queue.tail - head);
        }
    }
}

/// Moves the entries from `head` to the front, and gives the new tail.
#[cold]
fn drop_entries(columns: &mut [Column; 3], head: usize, tail: usize) -> usize {
    for column in columns {
        column.copy_within(head..tail, 0);
    }
    tail - head
}

/// Writes the quad at the lowest mark of each entry.
#[inline(always)]
fn describe<G: Gathering>(
    simd: G,
    rectangles: Rectangles,
    [marks, row, joined]: [G::Words; 3],
    out: &mut [Quad],
) {
    let Rectangles { axes: [along, across], measures: Measures { upright, behind }, look, array } =
        rectangles;
    // It changes nothing, but spares each lookup a mask of its own.
    let row = row & simd.splat(1023);
    let cell = marks & simd.splat(0).wrapping_sub(marks);
    let (x, y) = (cell.only_bit(), row.shr(5));
    let column = x.shl(5) | row & simd.splat(31);

    // A run begins at the last face, up to its mark, that is not joined to the one before.
    let length = if along == X {
        joined.ones_down_from(x)
    } else {
        simd.gather(upright.rows(), column).ones_down_from(y)
    };
    let further = if across == Z {
        simd.behind(behind, row, cell)
    } else {
        simd.gather(upright.rows(), column).shr(1).shr_each(y)
    };
    // The lowest clear bit tells how many ones there are below it.
    let runs = (further.wrapping_add(simd.splat(1)) & !further).only_bit();

    // Like `length` and `runs`, an extent is one less than the number of cells.
    let extent = length.shl(SHIFT[along] + Quad::EXTENT_SHIFT) | runs.shl(SHIFT[across] + Quad::EXTENT_SHIFT);
    let geometry = (row.shl(5) | x | extent).wrapping_sub(length.shl(SHIFT[along]));
    simd.store_quads(geometry, simd.splat(look), out);
    if let Some((cells, strides)) = array {
        simd.name_quads(cells, row_starts(simd, row, strides).wrapping_add(x), out);
    }
}

/// A [`Queue`] in use.
pub(super) struct Queueing<'a> {
    columns: &'a mut [Column; 3],
    /// How many columns are written: runs along y make no use of `joined`.
    in_use: usize,
    pub tail: usize,
}

impl<G: Gathering> Sink<G> for Queueing<'_> {
    #[inline(always)]
    fn take_rows(&mut self, simd: G, y: usize, z: usize, runs: &Runs<G::Words>) {
        simd.queue_rows(runs, y, z, self);
    }

    #[inline(always)]
    fn take_layer(&mut self, simd: G, y: usize, runs: &Runs<G::Words>) {
        simd.queue_layer(runs, y, self);
    }
}

impl<G: Gathering> Listing<G> for Queueing<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.tail
    }
}

impl<'a> Queueing<'a> {
    #[inline(always)]
    fn new(columns: &'a mut [Column; 3], along: usize, tail: usize) -> Self {
        Self { columns, in_use: if along == X { 3 } else { 2 }, tail }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> [S::Words; 3] {
        let ([marks, rows, joined], at) = (&*self.columns, at % CAPACITY);
        [simd.load(&marks[at..]), simd.load(&rows[at..]), simd.load(&joined[at..])]
    }

    #[inline(always)]
    pub fn store<W: Words>(&mut self, at: usize, entries: [W; 3]) {
        for (column, words) in self.columns.iter_mut().zip(&entries).take(self.in_use) {
            words.store(&mut column[at % CAPACITY..]);
        }
    }

    /// Appends the entries that have marks, but for the `unused` lanes. Gives whether there were any.
    #[inline(always)]
    fn push<W: Lanewise>(&mut self, unused: u32, [marks, rows, joined]: [W; 3]) -> bool {
        let kept = W::keeping(unused | marks.zero_lanes());
        self.store(self.tail, [marks.compress(kept), rows.compress(kept), joined.compress(kept)]);
        self.tail += W::count(kept);
        W::count(kept) != 0
    }

    /// Queues all the further marks of the entries from `head`, which are too few for a vector.
    #[inline(always)]
    fn complete<G: Gathering>(&mut self, simd: G, head: usize) {
        // They stay in registers: loading what was only just stored in pieces would stall.
        let (mut last, unused) = (self.load(simd, head), u32::MAX << (self.tail - head));
        loop {
            last = without_lowest(simd, last);
            if !self.push(unused, last) {
                return;
            }
        }
    }
}

#[inline(always)]
fn without_lowest<G: Gathering>(simd: G, [marks, rows, joined]: [G::Words; 3]) -> [G::Words; 3] {
    [marks & marks.wrapping_sub(simd.splat(1)), rows, joined]
}
