//! Saved worlds lie on these exact cells. If a hash changes, undo the change or make a new version.

use super::*;

/// The FNV-1a hash, taken a cell at a time, of the surface and of the depths, over many columns.
fn hash(terrain: &Terrain, columns: i32) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for at in spread(terrain, columns) {
        let ground = terrain.highest_opaque(at.x, at.y)[0] >> 5;
        for y in [ground + 1, ground, ground - 1, -2 - at.x.rem_euclid(15)] {
            let cells = terrain.generate(ChunkPos::new(at.x, y, at.y)).to_cells();
            hash =
                cells.iter().fold(hash, |hash, &cell| (hash ^ u64::from(cell)).wrapping_mul(0x100_0000_01b3));
        }
    }
    hash
}

#[test]
fn natural_terrain_of_version_1_is_frozen() {
    let hashes = [(1, 200), (0, 20), (u64::MAX, 20)]
        .map(|(seed, columns)| hash(&Terrain::natural_of_version(seed, 1), columns));
    assert_eq!(hashes, [0x0e553320089f4afe, 0x0d6624b678c5283b, 0x3cc8c8f7841ac007]);
}

#[test]
fn natural_terrain_of_version_2_is_frozen() {
    let hashes = [(1, 200), (u64::MAX, 20)].map(|(seed, columns)| hash(&Terrain::natural(seed), columns));
    assert_eq!(hashes, [0x61b8de8ead095898, 0x11b6e24d493a59fd]);
}

#[test]
fn heightmap_terrain_of_version_1_is_frozen() {
    assert_eq!(hash(&Terrain::heightmap(massif(), 1), 60), 0x887d9da4c133e123);
}
