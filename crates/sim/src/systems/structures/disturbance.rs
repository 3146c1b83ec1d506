//! Where a change of structures may set water or loose rock moving, although no block changes.

use std::collections::HashSet;

use adit_mesher::structure::{Bounds, Built, Kind, Revision};
use adit_world::{CellBox, World};
use glam::DVec3;

/// Boxes that each lie in one chunk. Terrain is at rest, so only the chunks that are edited or carved count.
pub(crate) fn disturbed_cells(revisions: &[Revision], world: &World) -> Vec<CellBox> {
    let mut boxes = Vec::new();
    for revision in revisions {
        if revision.changes_barrier() {
            let barriers = [&revision.before, &revision.after].into_iter().flatten();
            boxes.extend(barriers.filter_map(|built| Some(built.barrier(world.registry())?.bounds())));
        } else if let Some(before) = &revision.before {
            boxes.extend(lost_supports(before, revision));
        }
    }
    let mut parts = Vec::new();
    for cells in boxes.into_iter().filter_map(|cells| cells.grown(1).intersection(CellBox::WORLD)) {
        parts.extend(
            world.touched_chunks(cells).into_iter().filter_map(|pos| cells.intersection(pos.cells())),
        );
    }
    parts
}

/// The stretches of a duct or pipe that no longer hold up what lay on them.
fn lost_supports(before: &Built, revision: &Revision) -> Vec<CellBox> {
    let is_tube = ![Kind::Laneway, Kind::Wall, Kind::Cable, Kind::Rail].contains(&before.structure().kind());
    let after = revision.after.as_ref().filter(|after| !after.structure().hidden);
    if !is_tube || (after.is_some() && !revision.changes_geometry()) {
        return Vec::new();
    }
    let section = before.measures().section_area;
    let key = |ends: &[DVec3; 2]| ends.map(|end| end.to_array().map(f64::to_bits));
    // With the same path it is the section or the bends that differ, and so every stretch may.
    let moved =
        after.filter(|after| after.measures().section_area == section && after.path() != before.path());
    let kept: HashSet<_> =
        moved.into_iter().flat_map(|after| after.path().array_windows()).map(key).collect();
    // The diameter, which covers a mitred corner too.
    let margin = 2.0 * (section.unwrap_or(0.0) / std::f64::consts::PI).sqrt();
    let lost = before.path().array_windows().filter(|ends| !kept.contains(&key(ends)));
    lost.map(|&ends| Bounds::around(ends).grown(margin).cells()).collect()
}
