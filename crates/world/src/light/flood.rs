//! Spreads light through a box of cells, a whole row along x at a time.
//!
//! A chunk with a one-cell border is 34 cells wide, and light reaches it from 14 cells away, so
//! every row that matters fits one `u64`. The cells at level `n` or more are the sources of that
//! level, the cells at `n + 1` or more, and the open neighbours of those. That is 14 rounds of
//! shifts and ors, with no queue and nothing to undo when a source goes.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;

use glam::IVec3;

use super::level::Light;
use crate::{CellBox, CellMask, ChunkPos, ClosedWays};

/// The most steps that light travels.
pub(super) const REACH: u16 = Light::MAX as u16 - 1;

const SIDE: usize = 64;

/// A set of cells in a window of up to 64 a side. Bit x of `[y][z]` counts from its lowest corner.
#[derive(Clone)]
pub(super) struct Grid {
    window: CellBox,
    layers: Vec<[u64; SIDE]>,
}

impl Grid {
    /// No cells, in the window from which light reaches `target`.
    pub(super) fn around(target: CellBox) -> Self {
        let window = target.grown(REACH);
        Self { window, layers: vec![[0; SIDE]; window.size().y as usize] }
    }

    /// Adds the cells of `mask`, those of the chunk at `pos`, that lie in the window.
    pub(super) fn add_chunk(&mut self, pos: ChunkPos, mask: &CellMask) {
        let Some(shared) = self.window.intersection(pos.cells()) else { return };
        let from = (shared.min() - pos.origin()).as_usizevec3();
        let to = (shared.min() - self.window.min()).as_usizevec3();
        let size = shared.size().as_usizevec3();
        let width = (1 << size.x) - 1;
        for y in 0..size.y {
            let source = &mask.rows()[from.z + 32 * (from.y + y)..][..size.z];
            for (row, source) in self.layers[to.y + y][to.z..].iter_mut().zip(source) {
                *row |= (u64::from(*source) >> from.x & width) << to.x;
            }
        }
    }

    /// Adds `cell`, which is in the window.
    pub(super) fn insert(&mut self, cell: IVec3) {
        let at = (cell - self.window.min()).as_usizevec3();
        self.layers[at.y][at.z] |= 1 << at.x;
    }

    fn union_with(&mut self, other: &Self) {
        for (row, other) in self.layers.as_flattened_mut().iter_mut().zip(other.layers.as_flattened()) {
            *row |= other;
        }
    }

    /// Adds every cell that is above one of the set.
    pub(super) fn extend_upward(&mut self) {
        for y in 1..self.layers.len() {
            self.layers[y] = std::array::from_fn(|z| self.layers[y][z] | self.layers[y - 1][z]);
        }
    }

    /// The rows of the target, z running faster than y, with its first cell in bit 0.
    pub(super) fn target_rows(&self) -> impl Iterator<Item = u64> {
        let (ys, zs) = self.within(0);
        self.layers[ys].iter().flat_map(move |layer| layer[zs.clone()].iter().map(|row| row >> REACH))
    }

    /// The layers and rows that are at most `margin` from the target.
    fn within(&self, margin: u8) -> (Range<usize>, Range<usize>) {
        let inset = usize::from(REACH) - usize::from(margin);
        let size = self.window.size().as_usizevec3();
        (inset..size.y - inset, inset..size.z - inset)
    }

    /// Writes the set and its open neighbours to `next`, up to `margin` from the target and only in
    /// `layers`. Says whether that added a cell.
    fn grow_into(&self, next: &mut Self, obstacles: &Obstacles, margin: u8, layers: &Range<usize>) -> bool {
        let (ys, zs) = self.within(margin);
        let (z, count) = (zs.start, zs.len());
        let mut added = 0;
        for y in ys.start.max(layers.start)..ys.end.min(layers.end) {
            let layer = &self.layers[y];
            let (north, here, south) =
                (&layer[z - 1..][..count], &layer[z..][..count], &layer[z + 1..][..count]);
            let (below, above) = (&self.layers[y - 1][z..][..count], &self.layers[y + 1][z..][..count]);
            let opaque = &obstacles.opaque.layers[y][z..][..count];
            let next = &mut next.layers[y][z..][..count];
            let mut grow = |i: usize, beside: u64| {
                next[i] = here[i] | beside & !opaque[i];
                added |= next[i] ^ here[i];
            };
            match &obstacles.faces {
                None => {
                    for i in 0..count {
                        grow(i, here[i] << 1 | here[i] >> 1 | north[i] | south[i] | below[i] | above[i]);
                    }
                }
                Some([across_x, across_y, across_z]) => {
                    let [east_faces, floors, ceilings, north_faces, south_faces] = [
                        (across_x, y, z),
                        (across_y, y - 1, z),
                        (across_y, y, z),
                        (across_z, y, z - 1),
                        (across_z, y, z),
                    ]
                    .map(|(faces, y, z)| &faces.layers[y][z..][..count]);
                    for i in 0..count {
                        let along_x = (here[i] & !east_faces[i]) << 1 | (here[i] >> 1) & !east_faces[i];
                        let along_y = below[i] & !floors[i] | above[i] & !ceilings[i];
                        let along_z = north[i] & !north_faces[i] | south[i] & !south_faces[i];
                        grow(i, along_x | along_y | along_z);
                    }
                }
            }
        }
        added != 0
    }
}

/// What stops light in the window of a [`Grid`].
pub(super) struct Obstacles {
    target: CellBox,
    opaque: Grid,
    /// For each axis, the lower cells of the faces that barriers close. Most windows have none.
    faces: Option<[Grid; 3]>,
}

impl Obstacles {
    pub(super) fn around(target: CellBox) -> Self {
        Self { target, opaque: Grid::around(target), faces: None }
    }

    pub(super) fn add_chunk(&mut self, pos: ChunkPos, ways: &ClosedWays) {
        if let Some(filled) = ways.filled() {
            self.opaque.add_chunk(pos, filled);
        }
        for axis in 0..3 {
            if let Some(closed) = ways.faces(axis) {
                let faces = self.faces.get_or_insert_with(|| [self.target; 3].map(Grid::around));
                faces[axis].add_chunk(pos, closed);
            }
        }
    }

    /// The opaque cells of the target, as [`Grid::target_rows`].
    pub(super) fn opaque_rows(&self) -> Vec<u64> {
        self.opaque.target_rows().collect()
    }
}

/// The four bits of the level of each cell of the target, as [`Grid::target_rows`].
pub(super) type Planes = [Vec<u64>; 4];

/// Spreads light from `sources`, by their level. Only cells with y in `heights` may be lit by it.
pub(super) fn spread(mut sources: BTreeMap<u8, Grid>, obstacles: &Obstacles, heights: Range<i32>) -> Planes {
    let mut lit = sources.remove(&Light::MAX).unwrap_or_else(|| Grid::around(obstacles.target));
    let layer = |y: i32| (y - lit.window.min().y).max(0) as usize;
    let layers = layer(heights.start)..layer(heights.end);
    let mut rows: Vec<u64> = lit.target_rows().collect();
    let mut planes: Planes = std::array::from_fn(|_| vec![0; rows.len()]);
    let mut next = lit.clone();
    let mut growing = true;
    for level in (1..=Light::MAX).rev() {
        let joining = sources.remove(&level);
        if level < Light::MAX && growing || joining.is_some() {
            // A cell that is `level` steps from the target or more can no longer light it.
            growing = lit.grow_into(&mut next, obstacles, level - 1, &layers);
            mem::swap(&mut lit, &mut next);
            if let Some(joining) = joining {
                lit.union_with(&joining);
                next.union_with(&joining);
                growing = true;
            }
            rows.clear();
            lit.target_rows().for_each(|row| rows.push(row));
        }
        // Counting up to a cell's level flips bit `b` at each multiple of 2^b on the way.
        for plane in &mut planes[..=level.trailing_zeros() as usize] {
            plane.iter_mut().zip(&rows).for_each(|(bits, row)| *bits ^= row);
        }
    }
    planes
}
