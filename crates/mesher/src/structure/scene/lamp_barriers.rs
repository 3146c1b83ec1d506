//! The lamps of a scene's laneways as barriers of a world, which shine.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_world::{Barrier, CellBox, ChunkPos, ClosedWays};
use glam::IVec3;

use super::revision::Revision;
use crate::structure::built::Built;
use crate::structure::laneway::Laneway;

/// The cells of the lamps in one chunk.
#[derive(PartialEq)]
struct Lamps(Vec<IVec3>);

impl Barrier for Lamps {
    fn bounds(&self) -> CellBox {
        self.0.iter().map(|&cell| CellBox::from(cell)).reduce(CellBox::union).expect("it has a lamp")
    }

    fn close_ways(&self, _: ChunkPos, ways: &mut ClosedWays) {
        for &cell in &self.0 {
            ways.hang_lamp(cell);
        }
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn stops_matter(&self) -> bool {
        false
    }
}

/// Lamps for `World::set_barrier`, under a name for each chunk of each laneway. `None` takes some away.
pub type LampChanges = Vec<(String, Option<Arc<dyn Barrier>>)>;

impl Built {
    /// The lamps of a laneway, as barriers that shine.
    pub fn lamp_barriers(&self) -> LampChanges {
        lamp_changes(None, Some(self))
    }
}

impl Revision {
    /// Those of the structure's [lamps](Built::lamp_barriers) that differ.
    pub fn lamp_changes(&self) -> LampChanges {
        lamp_changes(self.before.as_ref(), self.after.as_ref())
    }
}

fn lamp_changes(before: Option<&Built>, after: Option<&Built>) -> LampChanges {
    let Some(id) = before.or(after).map(Built::id) else { return Vec::new() };
    let [mut old, new] = [before, after].map(lamps_by_chunk);
    let name = |pos: ChunkPos| format!("{id}\0{pos}");
    let mut changes = LampChanges::new();
    for (pos, lamps) in new {
        if old.remove(&pos).as_ref() != Some(&lamps) {
            changes.push((name(pos), Some(Arc::new(lamps))));
        }
    }
    changes.extend(old.into_keys().map(|pos| (name(pos), None)));
    changes
}

fn lamps_by_chunk(built: Option<&Built>) -> BTreeMap<ChunkPos, Lamps> {
    let laneway = built.and_then(|built| built.structure().shape.as_laneway());
    let mut chunks = BTreeMap::new();
    for position in laneway.into_iter().flat_map(Laneway::lamp_positions) {
        let cell = position.floor().as_ivec3();
        chunks.entry(ChunkPos::containing(cell)).or_insert(Lamps(Vec::new())).0.push(cell);
    }
    chunks
}
