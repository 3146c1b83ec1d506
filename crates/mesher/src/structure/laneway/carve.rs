//! The cells that a tunnel clears: each whose interior one of its solids touches.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use adit_world::{CHUNK_SIZE, CellMask, ChunkPos};
use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};

use super::outline::convex_outline;
use super::solid::{COARSE_STEPS, FINE_STEPS, Solid};
use super::tunnel::Tunnel;
use crate::structure::bounds::Bounds;

/// The version of the rule that turns a laneway into cleared cells.
///
/// Carving is done again whenever a world opens, so its result is part of the world format. It uses
/// only exact IEEE operations and `libm`, and is the same on every platform.
pub const CARVING_VERSION: u32 = 1;

/// How far a solid must reach into a cell to clear it, in metres; far above any rounding error.
const GRAZE: f64 = 1e-5;

/// The new mask of each chunk in which `new` may clear other cells than `old`; `None` if it clears none.
pub(in crate::structure) fn carve_changes(
    old: Option<&Tunnel>,
    new: Option<&Tunnel>,
) -> Vec<(ChunkPos, Option<CellMask>)> {
    let mut dirty = BTreeSet::new();
    for (tunnel, other) in [(old, new), (new, old)] {
        let pieces = tunnel.into_iter().flat_map(|tunnel| tunnel.pieces_not_in(other));
        dirty.extend(pieces.flat_map(|piece| &piece.solids).flat_map(|&(_, bounds)| chunks_of(bounds)));
    }
    let [before, mut after] =
        [old, new].map(|tunnel| tunnel.map_or_else(BTreeMap::new, |tunnel| carve(tunnel, &dirty)));
    let changes = dirty.into_iter().map(|pos| (pos, after.remove(&pos)));
    changes.filter(|(pos, mask)| before.get(pos) != mask.as_ref()).collect()
}

fn chunks_of(bounds: Bounds) -> impl Iterator<Item = ChunkPos> {
    bounds.cells().chunks().filter(|pos| pos.is_in_world())
}

fn carve(tunnel: &Tunnel, wanted: &BTreeSet<ChunkPos>) -> BTreeMap<ChunkPos, CellMask> {
    let mut masks: BTreeMap<ChunkPos, CellMask> = BTreeMap::new();
    let solids = tunnel.pieces.iter().flat_map(|piece| &piece.solids);
    for (solid, _) in solids.filter(|&&(_, bounds)| chunks_of(bounds).any(|pos| wanted.contains(&pos))) {
        for_each_row(solid, |mut cell, last_x| {
            while cell.x <= last_x {
                let (pos, local) = (ChunkPos::containing(cell), cell & (CHUNK_SIZE - 1));
                let count = (last_x - cell.x + 1).min(CHUNK_SIZE - local.x);
                if wanted.contains(&pos) {
                    let row = &mut masks.entry(pos).or_default().rows_mut()
                        [(local.z + CHUNK_SIZE * local.y) as usize];
                    *row |= u32::MAX >> (CHUNK_SIZE - count) << local.x;
                }
                cell.x += count;
            }
        });
    }
    masks
}

/// Calls `clear` with the first cell and the last x of each row that the solid touches.
///
/// The part of a convex solid in one layer of cells is convex, and so is its shadow on the ground
/// plane: the outline of its edges, cut to the layer. Cutting that to a row gives the row's extent.
fn for_each_row(solid: &Solid, mut clear: impl FnMut(IVec3, i32)) {
    let base = solid.sections[0].at.floor();
    let edges = edges(solid, base);
    let mut shadow = Vec::new();
    for y in cells_touched(edges.iter().flatten().map(|point| point.y)) {
        shadow.clear();
        shadow
            .extend(edges.iter().flat_map(|&[a, b]| cut_to_cell([a.xz(), b.xz()], [a.y, b.y], y)).flatten());
        let outline = convex_outline(&mut shadow, |point| *point);
        for z in cells_touched(outline.iter().map(|point| point.y)) {
            let sides = outline.iter().zip(outline.iter().cycle().skip(1));
            let cut = sides.flat_map(|(&a, &b)| cut_to_cell([a, b], [a.y, b.y], z)).flatten();
            let row = cells_touched(cut.map(|point| point.x));
            if !row.is_empty() {
                clear(base.as_ivec3() + IVec3::new(*row.start(), y, z), base.x as i32 + row.end());
            }
        }
    }
}

/// Lines in the solid that include the edges of its hull, measured from `base`.
fn edges(solid: &Solid, base: DVec3) -> Vec<[DVec3; 2]> {
    let steps = if solid.axis.is_some() { FINE_STEPS } else { COARSE_STEPS };
    let [from, to] = solid
        .sections
        .map(|section| section.corners(base, steps).map(|corner| corner.at).collect::<Vec<_>>());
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
