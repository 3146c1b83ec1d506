//! Emitting a vector of quads at a time, where there are gathers.

use crate::kernel::merge::{Rectangles, merge_axes};
use crate::kernel::planes::{Bits, Plane, SHIFT, X, Z, vectors};
use crate::kernel::tile::Tile;
use crate::mesh::QuadBuffer;
use crate::simd::{Lanewise, Simd, Words, table};
use crate::{Face, Quad};

/// The steps that each instruction set takes in its own way.
pub(super) trait Gathering: Simd<Words: Lanewise> {
    /// The word of `table` at each of `indices`, modulo 1024.
    fn gather(self, table: &[u32; 1024], indices: Self::Words) -> Self::Words;

    /// The two blocks at each even x and the next, in the low and high half. Coordinates are modulo 32.
    fn block_pairs(self, tile: Tile, cell: [Self::Words; 3]) -> Self::Words;

    /// Writes a vector's worth of quads from their two words.
    fn store_quads(self, geometry: Self::Words, look: Self::Words, out: &mut [Quad]);

    /// Rearranges a layer of `merged` for [`behind`](Self::behind).
    #[inline(always)]
    fn turn_layer(self, _layer: &mut [u32; 32]) {}

    /// For each cell, bit i is `merged` at i + 1 cells further along z, up to the first that is clear.
    fn behind(self, merged: &Plane, cell: [Self::Words; 3]) -> Self::Words;

    /// Writes from `at` an entry for each row of layer `y` that has marks, and gives how many they are.
    #[inline(always)]
    fn queue_layer(self, shapes: &Rectangles, y: usize, columns: &mut Columns, at: usize) -> usize {
        const COUNTING: [u32; 16] = table!(i in 16 => 32 * i);
        let mut count = 0;
        for z in vectors::<Self>() {
            let cells = self.load(&COUNTING).wrapping_add(self.splat((y * 1024 + z * 32) as u32));
            let entries =
                [shapes.marks.load(self, Plane::at(y, z)), cells, shapes.joined.load(self, Plane::at(y, z))];
            count += columns.push((at + count) % 1024, u32::MAX, entries);
        }
        count
    }
}

/// A queue with an entry for each quad: its row's marks, of which the lowest is its own, the index of
/// the row's first cell, and the row's `joined`.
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
        face: Face,
        shapes: &mut Rectangles,
        turned: &Plane,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) {
        let ([along, across], lanes) = (merge_axes(face), G::Words::LANES);
        let count = self.fill(simd, face, shapes);

        let (low_five, one) = (simd.splat(31), simd.splat(1));
        let columns = self.reserve(face, count);
        for (vector, out) in quads.spare(count.next_multiple_of(lanes)).chunks_exact_mut(lanes).enumerate() {
            let [marks, cells, joined] = columns.load(simd, lanes * vector);
            let below_mark = marks.wrapping_sub(one);
            let (x, y, z) =
                ((marks & !below_mark).only_bit(), cells.shr(10) & low_five, cells.shr(5) & low_five);

            // A run begins at the last face, up to its mark, that is not joined to the one before.
            let length = if along == X {
                x.wrapping_sub((!joined & (marks ^ below_mark)).highest_bit())
            } else {
                let up_to_mark = simd.splat(u32::MAX).shr_each(y ^ low_five);
                y.wrapping_sub((!simd.gather(turned.rows(), x.shl(5) | z) & up_to_mark).highest_bit())
            };
            let further = if across == Z {
                simd.behind(&shapes.merged, [x, y, z])
            } else {
                simd.gather(turned.rows(), x.shl(5) | z).shr(1).shr_each(y)
            };
            // The lowest clear bit tells how many ones there are below it.
            let runs = (further.wrapping_add(one) & !further).only_bit();

            // Like `length` and `runs`, an extent is one less than the number of cells.
            let extent = length.shl(SHIFT[along]) | runs.shl(SHIFT[across]);
            let geometry =
                (cells | x).wrapping_sub(length.shl(SHIFT[along])) | extent.shl(Quad::EXTENT_SHIFT);
            let mut look = simd.splat(Quad::bare_look(face));
            if let Some(tile) = tile {
                look =
                    look | simd.block_pairs(tile, [x, y, z]).shr_each((x & one).shl(4)) & simd.splat(0xffff);
            }
            simd.store_quads(geometry, look, out);
        }
        quads.commit(count);
    }

    /// Queues each row that has marks, and then again, without its lowest, each entry that has more.
    /// Gives the number of entries.
    #[inline(always)]
    fn fill<G: Gathering>(&mut self, simd: G, face: Face, shapes: &mut Rectangles) -> usize {
        let lanes = G::Words::LANES;
        let (mut head, mut tail) = (0, 0);
        let mut columns = self.reserve(face, 1024 + 16);
        for y in Bits(shapes.marked_layers) {
            if merge_axes(face)[1] == Z {
                simd.turn_layer(shapes.merged.layer_mut(y));
            }
            tail += simd.queue_layer(shapes, y, &mut columns, tail % 1024);
        }
        while tail - head >= lanes {
            if tail + lanes > columns.words[0].len() {
                columns = self.reserve(face, tail);
            }
            tail += columns.push(tail, u32::MAX, without_lowest(simd, columns.load(simd, head)));
            head += lanes;
        }
        // The last few stay in registers: loading what was only just stored in pieces would stall.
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
        let [marks, cells, joined] = &mut self.columns;
        let len = marks.len();
        // Said once here, it spares the loops their bounds checks.
        assert!(len >= count + 16);
        Columns {
            words: [marks, &mut cells[..len], &mut joined[..len]],
            in_use: if merge_axes(face)[0] == X { 3 } else { 2 },
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.columns.iter_mut().for_each(|column| column.resize(len.next_power_of_two(), 0));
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
        let ([marks, cells, joined], end) = (&self.words, at + S::Words::LANES);
        [simd.load(&marks[at..end]), simd.load(&cells[at..end]), simd.load(&joined[at..end])]
    }

    #[inline(always)]
    pub fn store<W: Words>(&mut self, at: usize, entries: [W; 3]) {
        for (column, words) in self.words.iter_mut().zip(&entries).take(self.in_use) {
            words.store(&mut column[at..at + W::LANES]);
        }
    }

    /// Writes from `at` those of the `lanes` that have marks, and gives how many they are.
    #[inline(always)]
    fn push<W: Lanewise>(&mut self, at: usize, lanes: u32, [marks, cells, joined]: [W; 3]) -> usize {
        let lanes = lanes & !marks.zero_lanes() & ((1 << W::LANES) - 1);
        self.store(at, [marks.compress(lanes), cells.compress(lanes), joined.compress(lanes)]);
        lanes.count_ones() as usize
    }
}

#[inline(always)]
fn without_lowest<G: Gathering>(simd: G, [marks, cells, joined]: [G::Words; 3]) -> [G::Words; 3] {
    [marks & marks.wrapping_sub(simd.splat(1)), cells, joined]
}

/// Where in `tile` each cell with an even x lies. Whatever the coordinates, that cell and the next are
/// inside the tile, and the index fits an `i32`.
#[inline(always)]
pub(super) fn pair_indices<G: Gathering>(simd: G, tile: Tile, [x, y, z]: [G::Words; 3]) -> G::Words {
    let [row_stride, layer_stride] = tile.strides();
    let rows = (z & simd.splat(31)).wrapping_mul(simd.splat(row_stride));
    let layers = (y & simd.splat(31)).wrapping_mul(simd.splat(layer_stride));
    (x & simd.splat(30)).wrapping_add(rows).wrapping_add(layers)
}
