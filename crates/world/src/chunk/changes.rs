//! Where blocks change, along a chunk or between two, read from the index planes without unpacking.

use std::sync::Arc;

use super::{Cells, Chunk, IndexPlane, Packed};
use crate::{BlockId, CHUNK_VOLUME, CellMask};

impl Chunk {
    /// Calls `visit` with the block and length of each run of equal cells, in the order of their indices.
    pub(crate) fn for_each_run(&self, mut visit: impl FnMut(BlockId, usize)) {
        let (palette, planes) = self.index_planes();
        match planes.len() {
            0 => return visit(palette[0], CHUNK_VOLUME),
            // So many kinds make many runs, and each would read every plane.
            9.. => return self.to_cells().chunk_by(|a, b| a == b).for_each(|run| visit(run[0], run.len())),
            _ => {}
        }
        let mut starts = [0u32; 1024];
        for rows in planes.iter().map(|plane| plane.0.as_flattened()) {
            starts[0] |= (rows[0] ^ rows[0] << 1) & !1;
            for ((starts, row), before) in starts[1..].iter_mut().zip(&rows[1..]).zip(rows) {
                *starts |= row ^ (row << 1 | before >> 31);
            }
        }
        let mut first = 0;
        let mut end_run = |end: usize| {
            visit(palette[IndexPlane::read(planes, first)], end - first);
            first = end;
        };
        // Which rows start a run cannot be predicted, so they are listed with no branch.
        let (mut rows, mut count) = ([0u16; 1024], 0);
        for row in 0..1024 {
            (rows[count], starts[count]) = (row as u16, starts[row]);
            count += usize::from(starts[row] != 0);
        }
        // Nor can how many a row starts, so one loop takes them all.
        let mut at = 0;
        while at < count {
            end_run(32 * usize::from(rows[at]) + starts[at].trailing_zeros() as usize);
            starts[at] &= starts[at] - 1;
            at += usize::from(starts[at] == 0);
        }
        end_run(CHUNK_VOLUME);
    }

    /// Takes runs, none of them empty, until the chunk is full. `None` if they end early or overshoot.
    pub(crate) fn from_runs(mut next_run: impl FnMut() -> Option<(BlockId, usize)>) -> Option<Self> {
        let (mut palette, mut planes) = (Vec::new(), Vec::new());
        // By id, one more than its index.
        let mut slots: Vec<u16> = Vec::new();
        let (mut filled, mut previous) = (0, 0);
        while filled < CHUNK_VOLUME {
            let (id, length) = next_run()?;
            if (filled, length) == (0, CHUNK_VOLUME) {
                return Some(Self::uniform(id));
            }
            slots.resize(slots.len().max(usize::from(id) + 1), 0);
            let slot = &mut slots[usize::from(id)];
            if *slot == 0 {
                palette.push(id);
                planes.resize(palette.len().next_power_of_two().ilog2() as usize, IndexPlane::ZERO);
                *slot = palette.len() as u16;
            }
            // For now a plane only marks where its bit flips.
            let flipped = u32::from(previous ^ (*slot - 1));
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane.0.as_flattened_mut()[filled / 32] |= (flipped >> bit & 1) << (filled % 32);
            }
            (filled, previous) = (filled + length, *slot - 1);
        }
        for plane in &mut planes {
            let mut carry = 0;
            for row in plane.0.as_flattened_mut() {
                // Each bit becomes the parity of the flips up to it.
                *row = [1, 2, 4, 8, 16].into_iter().fold(*row, |row, shift| row ^ row << shift) ^ carry;
                carry = (*row >> 31).wrapping_neg();
            }
        }
        planes.shrink_to_fit();
        (filled == CHUNK_VOLUME).then(|| match *palette {
            [id] => Self::uniform(id),
            _ => Self(Cells::Packed(Arc::new(Packed { palette, planes }))),
        })
    }

    /// The cells in which the two differ.
    pub(crate) fn differing(&self, other: &Self) -> CellMask {
        self.differing_indices(other)
            .unwrap_or_else(|| CellMask::differing(&self.to_cells(), &other.to_cells()))
    }

    /// [`differing`](Self::differing), if one palette begins with the other, as after a [`set`](Self::set).
    pub(crate) fn differing_indices(&self, other: &Self) -> Option<CellMask> {
        let ((palette, planes), (other_palette, other_planes)) = (self.index_planes(), other.index_planes());
        (palette.starts_with(other_palette) || other_palette.starts_with(palette)).then(|| {
            let mut mask = CellMask::new();
            for bit in 0..planes.len().max(other_planes.len()) {
                let [a, b] = [planes, other_planes]
                    .map(|of| of.get(bit).unwrap_or(&IndexPlane::ZERO).0.as_flattened());
                mask.rows_mut().iter_mut().zip(a).zip(b).for_each(|((row, a), b)| *row |= a ^ b);
            }
            mask
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec3;

    use super::*;

    #[test]
    fn runs_are_those_of_the_cells_and_make_the_same_chunk() {
        for (kinds, step) in [(1, 1), (2, 1), (3, 31), (5, 32), (17, 1000), (5000, 3)] {
            let cells = std::array::from_fn(|i| (7 + (i + 1) / step * 7919 % kinds * 13) as BlockId);
            let mut runs = Vec::new();
            Chunk::from_cells(&cells).for_each_run(|id, length| runs.push((id, length)));
            assert!(runs.iter().copied().eq(cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()))));

            let mut runs = runs.into_iter();
            let chunk = Chunk::from_runs(|| runs.next()).unwrap();
            assert!(*chunk.to_cells() == cells && chunk.as_uniform().is_some() == (kinds == 1));
        }
        assert_eq!(Chunk::from_runs(|| Some((1, 5))), None);
    }

    #[test]
    fn differing_cells_are_found_whatever_the_palettes() {
        let mut chunks = vec![Chunk::uniform(3)];
        for n in 0..12 {
            let mut next = chunks[chunks.len() - 1].clone();
            next.set(ivec3(31 - n % 5, n % 5, 0), n as BlockId);
            chunks.push(next);
        }
        for (a, b) in chunks.iter().flat_map(|a| chunks.iter().map(move |b| (a, b))) {
            assert_eq!(a.differing(b), CellMask::differing(&a.to_cells(), &b.to_cells()));
        }
    }
}
