//! The lamps that hang under a laneway's crown.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_world::{Barrier, CellBox, ChunkPos, ClosedWays};
use glam::{DVec3, IVec3};

use super::component::Laneway;
use super::survey::Survey;
use crate::structure::built::Built;
use crate::structure::limits::MIN_LAMP_SPACING;
use crate::structure::scene::Revision;

/// From the crown down to the middle of a lamp, in metres.
const DROP: f64 = 0.25;

impl Laneway {
    /// Where its lamps hang: the first half their spacing from its start, or in the middle of a short one.
    pub fn lamp_positions(&self) -> Vec<DVec3> {
        let Some((spacing, survey)) = self.lamps.and_then(|spacing| Some((spacing, Survey::new(self).ok()?)))
        else {
            return Vec::new();
        };
        let (mut positions, mut passed) = (Vec::new(), 0.0);
        let mut next = spacing.min(self.length()) / 2.0;
        for ([from, to], axes) in survey.nodes.array_windows().zip(&survey.axes) {
            let length = from.at.distance(to.at);
            let [first, second] = [from, to].map(|node| survey.profile.section(node, axes.forward()));
            while next < passed + length {
                let share = (next - passed) / length;
                let section = first.towards(second, share);
                let (crown, drop) = (section.crown(), DROP.min(section.height() / 2.0));
                positions
                    .push(from.at.lerp(to.at, share) + axes.right * crown.x + axes.up * (crown.y - drop));
                next += spacing.max(MIN_LAMP_SPACING);
            }
            passed += length;
        }
        positions
    }
}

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
