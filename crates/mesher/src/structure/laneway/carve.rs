//! The cells that a tunnel clears: each whose interior one of its solids touches.
//!
//! What this file decides is carved again whenever a world opens: see `CARVING_VERSION`.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use adit_world::{CHUNK_SIZE, CellBox, CellMask, ChunkPos};
use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::outline::convex_outline;
use super::profile::Detail;
use super::solid::Solid;
use crate::structure::bounds::Bounds;

/// How far a solid must reach into a cell to clear it, in metres; far above any rounding error.
const GRAZE: f64 = 1e-5;

/// What a piece clears in the chunks that it has been asked about.
#[derive(Debug, Default)]
pub(super) struct KnownMasks(Mutex<FxHashMap<ChunkPos, Rows>>);

/// The rows of a [`CellMask`] from the first to the last that has any cells.
#[derive(Debug)]
struct Rows {
    first: usize,
    rows: Box<[u32]>,
}

impl KnownMasks {
    /// Adds to `cleared` the cells that `solids`, which are the same at every call, clear in one chunk.
    pub fn carve(&self, solids: &[(Solid, Bounds)], pos: ChunkPos, cleared: &mut CellMask) {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let carve = || {
            let mut mask = CellMask::new();
            for (solid, bounds) in solids {
                if let Some(cells) = bounds.cells().intersection(pos.cells()) {
                    clear(solid, cells, &mut mask);
                }
            }
            let end = mask.rows().iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
            let first = mask.rows()[..end].iter().position(|&row| row != 0).unwrap_or(0);
            Rows { first, rows: mask.rows()[first..end].into() }
        };
        let Rows { first, rows } = known.entry(pos).or_insert_with(carve);
        cleared.rows_mut()[*first..].iter_mut().zip(&**rows).for_each(|(cleared, row)| *cleared |= row);
    }
}

/// Adds to `mask` those of `cells`, which lie in one chunk, that the solid touches.
///
/// The part of a convex solid in one layer of cells is convex, and so is its shadow on the ground
/// plane: the outline of its edges, cut to the layer. Cutting that to a row gives the row's extent.
fn clear(solid: &Solid, cells: CellBox, mask: &mut CellMask) {
    let base = solid.sections[0].at.floor();
    let edges = edges(solid, base);
    let base = base.as_ivec3();
    let (low, high) = (cells.min() - base, cells.max() - base);
    let within = |range: RangeInclusive<i32>, axis: usize| {
        *range.start().max(&low[axis])..=*range.end().min(&high[axis])
    };
    let local = |offset: i32, axis: usize| (base[axis] + offset) & (CHUNK_SIZE - 1);

    let mut shadow = Vec::new();
    for y in within(cells_touched(edges.iter().flatten().map(|point| point.y)), 1) {
        shadow.clear();
        shadow
            .extend(edges.iter().flat_map(|&[a, b]| cut_to_cell([a.xz(), b.xz()], [a.y, b.y], y)).flatten());
        let outline = convex_outline(&mut shadow, |point| *point);
        for z in within(cells_touched(outline.iter().map(|point| point.y)), 2) {
            let sides = outline.iter().zip(outline.iter().cycle().skip(1));
            let cut = sides.flat_map(|(&a, &b)| cut_to_cell([a, b], [a.y, b.y], z)).flatten();
            let row = within(cells_touched(cut.map(|point| point.x)), 0);
            if !row.is_empty() {
                let bits = u32::MAX >> (CHUNK_SIZE - 1 - (row.end() - row.start())) << local(*row.start(), 0);
                mask.rows_mut()[(local(z, 2) + CHUNK_SIZE * local(y, 1)) as usize] |= bits;
            }
        }
    }
}

/// Lines in the solid that include the edges of its hull, measured from `base`.
fn edges(solid: &Solid, base: DVec3) -> Vec<[DVec3; 2]> {
    let detail = if solid.axis.is_some() { Detail::Fine } else { Detail::Coarse };
    let [from, to] = solid
        .sections
        .map(|section| section.corners(base, detail).map(|corner| corner.at).collect::<Vec<_>>());
    let mut edges = Vec::new();
    for (i, next) in (0..from.len()).map(|i| (i, (i + 1) % from.len())) {
        edges.extend([[from[i], from[next]], [to[i], to[next]]]);
        if solid.axis.is_some() {
            edges.push([from[i], to[i]]);
            // A flat quad's diagonals add nothing.
            if (from[next] - from[i]).cross(to[i] - from[i]).dot(to[next] - to[i]).abs() > 1e-9 {
                edges.extend([[from[i], to[next]], [from[next], to[i]]]);
            }
        } else {
            edges.extend(to.iter().map(|&other| [from[i], other]));
        }
    }
    edges
}

/// The cells along one axis whose interior the range of these values reaches.
fn cells_touched(values: impl Iterator<Item = f64>) -> RangeInclusive<i32> {
    let (low, high) =
        values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), v| (low.min(v), high.max(v)));
    (low + GRAZE).floor() as i32..=(high - GRAZE).floor() as i32
}

/// The part of a line on which a value, given at its two ends, lies inside `cell`.
fn cut_to_cell([a, b]: [DVec2; 2], [at_a, at_b]: [f64; 2], cell: i32) -> Option<[DVec2; 2]> {
    let (low, high) = (f64::from(cell) + GRAZE, f64::from(cell + 1) - GRAZE);
    if at_a.max(at_b) < low || at_a.min(at_b) > high {
        return None;
    }
    Some([(a, at_a), (b, at_b)].map(|(end, value)| match value.clamp(low, high) {
        inside if inside == value => end,
        border => a + (b - a) * ((border - at_a) / (at_b - at_a)),
    }))
}
