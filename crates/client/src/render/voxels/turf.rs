//! Turf under more turf has sides of soil, so that a stack of it shows no green stripes.

use adit_world::{BlockId, CHUNK_SIZE, CellBox, CellMask, Chunk};
use glam::IVec3;

use crate::render::looks::Looks;

/// The cells of turf in `centre` that have turf on them, if there are any. `above` is the next chunk up.
pub(super) fn buried(centre: &Chunk, above: Option<&Chunk>, looks: &Looks) -> Option<CellMask> {
    const LAYER: usize = CHUNK_SIZE as usize;
    let is_turf = |id| is_turf(id, looks);
    if !centre.may_contain(is_turf) {
        return None;
    }
    let mut cells = centre.mask(is_turf);
    let rows = cells.rows_mut();
    let top = rows.len() - LAYER;
    for row in 0..top {
        rows[row] &= rows[row + LAYER];
    }
    let reaches_top = rows[top..].iter().any(|&row| row != 0);
    let next =
        above.filter(|above| reaches_top && above.may_contain(is_turf)).map(|above| above.mask(is_turf));
    for (z, row) in rows[top..].iter_mut().enumerate() {
        *row &= next.as_ref().map_or(0, |next| next.rows()[z]);
    }
    (rows.iter().fold(0, |all, row| all | row) != 0).then_some(cells)
}

pub(super) fn is_turf(id: BlockId, looks: &Looks) -> bool {
    looks.get(id).has_turf && looks.is_opaque(id)
}

/// Cuts the `cells` of an upright quad of turf into boxes, each with whether it is `buried`.
pub(super) fn for_each_part(cells: CellBox, buried: &CellMask, mut visit: impl FnMut(CellBox, bool)) {
    let (min, max) = (cells.min(), cells.max());
    if min.y < max.y {
        visit(CellBox::new(min, max - IVec3::Y), true);
    }
    let top: Vec<_> = CellBox::new(min.with_y(max.y), max).cells().collect();
    for run in top.chunk_by(|&a, &b| buried.contains(a) == buried.contains(b)) {
        visit(CellBox::new(run[0], run[run.len() - 1]), buried.contains(run[0]));
    }
}
