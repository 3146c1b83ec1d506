//! Terrain from a program's own generator.

use std::sync::Arc;

use adit_world::blocks::{self, AIR, GRASS, SEA, STONE};
use adit_world::glam::{IVec2, dvec3, ivec2, ivec3};
use adit_world::{
    Block, BlockId, CellBox, Chunk, ChunkPos, Error, FileFault, Generator, Site, Terrain, World, WorldFile,
};

const MARBLE: BlockId = blocks::own(0);

/// West of x = 0 there is nothing. East of it, grass at y = 40 + seed lies on marble, under glass.
struct Cliff {
    version: u32,
    rock: &'static str,
}

impl Generator for Cliff {
    fn name(&self) -> &str {
        "test:cliff"
    }

    fn version(&self) -> u32 {
        self.version
    }

    fn blocks(&self) -> Vec<Block> {
        vec![Block::named(self.rock, [1, 2, 3]).glowing(99).falling()]
    }

    fn height_range(&self, site: &Site) -> Option<(i32, i32)> {
        (site.cells().max().x >= 0).then_some((-70, 80))
    }

    fn generate(&self, site: &Site) -> Chunk {
        site.by_column(|_, z| {
            move |y| match y - 40 - site.seed() as i32 {
                -60 => BlockId::MAX,
                -61 => blocks::water(3),
                ..0 => MARBLE,
                0 => GRASS,
                30 if z == 0 => blocks::GLASS,
                // Above the range that it gives.
                50 => STONE,
                _ => AIR,
            }
        })
    }

    fn spawn_column(&self, _: u64) -> IVec2 {
        ivec2(100, -7)
    }
}

fn cliff(version: u32, rock: &'static str) -> Arc<dyn Generator> {
    Arc::new(Cliff { version, rock })
}

fn terrain() -> Terrain {
    Terrain::custom(cliff(1, "marble"), 2).unwrap()
}

#[test]
fn its_chunks_hold_its_blocks_and_nothing_that_terrain_must_not() {
    let world = World::new(terrain());
    let column = [-19, -18, 41, 42, 43, 92].map(|y| world.get(ivec3(5, y, 5)).unwrap());
    assert_eq!(column, [SEA, STONE, MARBLE, GRASS, AIR, AIR]);
    assert_eq!(world.get(ivec3(-5, 0, 5)), Ok(AIR));
    assert_eq!(world.registry().find("marble"), Ok(MARBLE));
    let marble = world.registry().block(MARBLE);
    assert_eq!((marble.emission(), marble.falls()), (15, true));
    assert_eq!(world.touched_chunks(CellBox::WORLD), []);
}

#[test]
fn sky_light_and_the_spawn_find_its_ground() {
    assert_eq!(terrain().highest_opaque(0, 0), [42; 1024]);
    assert_eq!(terrain().highest_opaque(-1, 0), [i32::MIN; 1024]);
    assert_eq!(terrain().spawn(), dvec3(100.5, 43.0, -6.5));
}

#[test]
fn the_far_view_shows_its_surface_within_the_range() {
    let terrain = terrain();
    for level in 1..=Terrain::MAX_LEVEL {
        let (low, high) = terrain.coarse_height_range(level, 0, 0).unwrap();
        let block = |y: i32| terrain.generate_coarse(level, ChunkPos::new(0, y >> 5, 0)).get(ivec3(3, y, 3));
        let top = (low..=high + 1).rfind(|&y| block(y) != AIR).unwrap();
        assert_eq!(block(top), GRASS, "level {level}");
        assert!((((top + 1) << level) - 43).abs() <= 1 << level, "level {level}");
    }
}

#[test]
fn a_world_saves_only_its_edits_and_opens_only_with_its_generator() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let (mut file, mut world) = WorldFile::create(&path, terrain()).unwrap();
    let teal = world.resolve("#008080").unwrap();
    world.set(ivec3(1, 41, 1), teal).unwrap();
    world.load(ChunkPos::new(9, 0, 9)).unwrap();
    file.save(&mut world).unwrap();
    assert_eq!(file.chunk_totals().unwrap().count, 1);
    drop(file);

    let bytes = std::fs::read(&path).unwrap();
    let refusal = |generators: &[_]| WorldFile::open_with(&path, generators).unwrap_err();
    assert!(matches!(refusal(&[]), Error::File { fault: FileFault::NeedsGenerator(_), .. }));
    let needs = r#"needs version 1 of the generator "test:cliff", and this program"#;
    assert!(refusal(&[]).to_string().ends_with(&format!("{needs} lacks that generator")));
    assert!(refusal(&[cliff(2, "marble")]).to_string().ends_with(&format!("{needs} has version 2")));
    let renamed = refusal(&[cliff(1, "chalk")]).to_string();
    assert!(renamed.contains("\"marble\"") && renamed.contains("\"chalk\""), "{renamed}");
    assert_eq!(std::fs::read(&path).unwrap(), bytes);

    let (file, world) =
        WorldFile::open_read_only_with(&path, &[cliff(2, "chalk"), cliff(1, "marble")]).unwrap();
    assert_eq!([1, 2].map(|x| world.get(ivec3(x, 41, 1)).unwrap()), [teal, MARBLE]);
    assert_eq!((world.terrain().seed(), file.verify(&world)), (2, vec![]));
}

#[test]
fn a_block_whose_name_is_taken_is_refused() {
    let refusal = Terrain::custom(cliff(1, "Stone"), 0).unwrap_err().to_string();
    assert_eq!(refusal, r#"the generator "test:cliff" adds the block "Stone", but that name is taken"#);
}

#[test]
fn every_cut_of_its_record_is_refused() {
    let (bytes, generators) = (terrain().to_bytes(), [cliff(1, "marble")]);
    assert_eq!(bytes, [&[1, 0, 0, 0, 4, 2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 10][..], b"test:cliff"].concat());
    assert!((0..bytes.len()).all(|end| Terrain::from_bytes_with(&bytes[..end], &generators).is_err()));
}
