//! What version 2 adds to the caves of version 1.

use std::collections::BTreeSet;

use super::*;
use crate::Shape;
use crate::blocks::*;

#[test]
fn finds_lie_deep_hold_on_to_something_and_open_nothing() {
    let (old, new, registry) = (Terrain::natural_of_version(5, 1), Terrain::natural(5), Registry::new());
    let mut found = BTreeSet::new();
    for at in spread(&new, 40) {
        let ground = new.highest_opaque(at.x, at.y);
        assert_eq!(ground, old.highest_opaque(at.x, at.y));
        for pos in (-10..4).map(|y| ChunkPos::new(at.x, y, at.y)) {
            let [before, after] = [&old, &new].map(|terrain| terrain.generate(pos));
            if before.to_cells() == after.to_cells() {
                continue;
            }
            for cell in pos.cells().cells().filter(|&cell| before.get(cell) != after.get(cell)) {
                let (was, id) = (before.get(cell), after.get(cell));
                let block = registry.block(id);
                if found.insert(id) && id == GLOW_FUNGUS {
                    assert_eq!(crate::World::new(new.clone()).light(cell).unwrap().lamp(), block.emission());
                }
                assert!(block.emission() == 0 || new.may_glow(pos), "{cell}");
                assert!(cell.y < ground[cell_index(cell) % TILE_AREA] - 7, "{cell}");
                assert!(was == AIR || block.is_solid() && !block.falls(), "{cell}");
                let holder =
                    cell + if [STALACTITE, HANGING_MOSS].contains(&id) { IVec3::Y } else { IVec3::NEG_Y };
                assert!(
                    block.shape() != Shape::Cross || registry.block(after.get(holder)).is_solid(),
                    "{cell}"
                );
            }
        }
    }
    assert_eq!(
        [BLUE_CRYSTAL, HANGING_MOSS].map(|id| registry.block(id).name()),
        ["blue_crystal", "hanging_moss"]
    );
    let all = [DIRT, LAMP, PLANKS, LOG, GOLD_ORE].into_iter().chain(BLUE_CRYSTAL..=HANGING_MOSS);
    assert_eq!(found, all.collect());
}
