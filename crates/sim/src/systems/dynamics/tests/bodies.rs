use adit_world::blocks::{AIR, GLASS, GRAVEL, RED_FLOWER, SAND, STONE, TALL_GRASS, WATER};
use adit_world::glam::DVec3;
use adit_world::{Block, ChunkPos, Error, Shape, Terrain, materials};

use super::{Reach, Rig};

#[test]
fn a_column_falls_as_entities_and_lands_in_its_order() {
    let mut rig = Rig::flat();
    let column: Vec<_> = (0..70).map(|index| if index % 3 == 0 { GRAVEL } else { SAND }).collect();
    (40..).zip(&column).for_each(|(y, block)| rig.set([0, y, 0], *block));
    assert_eq!(rig.tick(1), 70);
    assert_eq!((rig.in_flight(), rig.get([0, 40, 0])), (70, AIR));
    rig.settle_within(300);
    assert_eq!((0..70).map(|y| rig.get([0, y, 0])).collect::<Vec<_>>(), column);
}

#[test]
fn removing_a_support_wakes_gravel_across_a_chunk_border() {
    let mut rig = Rig::flat();
    rig.fill([31, 0, 31], [31, 31, 31], STONE);
    rig.set([31, 32, 31], GRAVEL);
    rig.settle_within(1);
    rig.fill([31, 0, 31], [31, 31, 31], AIR);
    rig.settle_within(200);
    assert_eq!(rig.get([31, 0, 31]), GRAVEL);
}

#[test]
fn nothing_falls_through_the_bottom_of_the_world() {
    let mut rig = Rig::new(Terrain::empty());
    rig.fill([0, -8100, 0], [0, -8099, 0], SAND);
    rig.set([-(1 << 30), -8180, -(1 << 30)], WATER);
    rig.fill([100, -8190, 0], [103, -8187, 3], STONE);
    let debris = rig.blast([102.0, -8188.0, 2.0], 4.0);
    rig.settle_within(400);
    assert_eq!(rig.count([0, -8192, 0], [0, -8191, 0], SAND), 2);
    assert_eq!(rig.eighths([-(1 << 30), -8192, -(1 << 30)], [8 - (1 << 30), -8192, 8 - (1 << 30)]), 8);
    assert_eq!((debris, rig.count([70, -8192, -30], [130, -8185, 30], GRAVEL)), (64, 64));
}

#[test]
fn a_block_that_is_built_over_in_flight_comes_out_on_top() {
    let mut rig = Rig::flat();
    rig.set([0, 20, 0], SAND);
    rig.tick(30);
    rig.fill([0, 0, 0], [0, 50, 0], STONE);
    rig.settle_within(2);
    assert_eq!(rig.get([0, 51, 0]), SAND);
}

#[test]
fn sand_sinks_and_pushes_the_water_up() {
    let mut rig = Rig::flat();
    rig.fill([0, -10, 0], [1, -1, 1], AIR);
    rig.fill([0, -10, 0], [1, -6, 1], WATER);
    rig.fill([0, 5, 0], [1, 7, 1], SAND);
    rig.settle_within(300);
    assert_eq!(rig.count([0, -10, 0], [1, -8, 1], SAND), 12);
    assert_eq!(rig.count([0, -7, 0], [1, -3, 1], WATER), 20);
}

#[test]
fn sand_that_sinks_in_a_sealed_tank_keeps_the_water_in() {
    let mut rig = Rig::flat();
    rig.fill([0, -20, 0], [6, -10, 6], WATER);
    rig.set([6, -9, 6], AIR);
    rig.fill([2, -10, 2], [3, -10, 3], SAND);
    rig.settle_within(300);
    assert_eq!(rig.count([0, -20, 0], [6, -20, 6], SAND), 4);
    assert_eq!(rig.eighths([0, -20, 0], [6, -9, 6]), (7 * 11 * 7 - 4) * 8);
}

#[test]
fn plants_give_way_and_go_with_their_ground() {
    let mut rig = Rig::flat();
    rig.fill([0, 0, 0], [2, 0, 0], TALL_GRASS);
    rig.set([0, 3, 0], SAND);
    rig.set([1, -1, 0], AIR);
    rig.set([5, 0, 0], RED_FLOWER);
    rig.settle_within(60);
    assert_eq!([0, 1, 2, 5].map(|x| rig.get([x, 0, 0])), [SAND, AIR, TALL_GRASS, RED_FLOWER]);
}

#[test]
fn what_hangs_and_what_was_imported_need_no_ground() {
    let mut rig = Rig::flat();
    let still = Block::named("mine:pond", [0; 3]).with_shape(Shape::Liquid);
    let hanging = materials::named("stalactite").unwrap().block();
    let fan = Block::named("mine:fan", [0; 3]).with_shape(Shape::Cross).with_source_version(1);
    let ids = [still, hanging, fan].map(|block| rig.state.world.register(block).unwrap());
    for (x, id) in (0..).zip(ids) {
        rig.set([x, 3, 0], id);
    }
    rig.settle_within(60);
    assert_eq!([0, 1, 2].map(|x| rig.get([x, 3, 0])), ids);
}

#[test]
fn a_blast_in_a_chamber_keeps_its_rock() {
    let mut rig = Rig::flat();
    rig.fill([-8, -12, -8], [7, -2, 7], AIR);
    rig.fill([-3, -10, -3], [2, -5, 2], STONE);
    assert_eq!(rig.blast([0.0, -5.0, 0.0], 2.0), 28);
    assert_eq!(rig.count([-8, -12, -8], [7, -2, 7], STONE), 188);
    rig.settle_within(300);
    assert_eq!(rig.count([-8, -12, -8], [7, -2, 7], GRAVEL), 28);
}

#[test]
fn a_buried_blast_refills_its_crater_and_nothing_else() {
    let mut rig = Rig::flat();
    let debris = rig.blast([0.3, -50.0, 0.0], 14.0);
    rig.settle_within(600);
    assert_eq!(rig.count([-15, -65, -15], [15, -35, 15], GRAVEL), debris);
    assert_eq!(rig.count([-15, -65, -15], [15, -35, 15], AIR), 0);
}

#[test]
fn a_blast_at_the_surface_leaves_a_crater_with_gravel_around_it() {
    let mut rig = Rig::flat();
    let debris = rig.blast([0.0, 0.0, 0.0], 5.0);
    rig.settle_within(600);
    assert_eq!(rig.count([-20, -5, -20], [20, 3, 20], GRAVEL), debris);
    let thrown_out = rig.count([-20, 0, -20], [20, 3, 20], GRAVEL);
    assert!(thrown_out > debris / 3, "{thrown_out} of {debris}");
}

#[test]
fn debris_does_not_pass_a_thin_wall() {
    let mut rig = Rig::new(Terrain::empty());
    rig.fill([-8, 0, -8], [8, 12, 8], GLASS);
    rig.fill([-7, 1, -7], [7, 11, 7], AIR);
    rig.fill([-4, 2, -4], [4, 10, 4], STONE);
    let debris = rig.blast([0.5, 6.5, 0.5], 5.4);
    rig.settle_within(600);
    assert_eq!(rig.count([-7, 1, -7], [7, 11, 7], GRAVEL), debris);
}

#[test]
fn a_blast_past_the_limit_is_refused_and_changes_nothing() {
    let mut rig = Rig::flat();
    for radius in [64.01, 1e9, f64::INFINITY] {
        let blast = rig.change(|draft| draft.blast(DVec3::ZERO, radius));
        assert!(matches!(blast, Err(Error::TooLarge { .. })), "{radius}");
    }
    assert_eq!((rig.hash(), rig.tick(0)), (0, 0));
    assert_eq!(rig.blast([0.0, 100.0, 0.0], 64.0), 0);
}

#[test]
fn a_body_waits_for_ground_that_is_not_loaded() {
    let mut rig = Rig::flat();
    rig.reach = Reach::Loaded;
    rig.set([5, 40, 5], SAND);
    assert!(rig.tick(200) > 0);
    assert_eq!((rig.get([5, 40, 5]), rig.world.loaded_chunks().len()), (SAND, 0));
    for y in [1, 0, -1] {
        assert_eq!(rig.wanted_chunks(), [ChunkPos::new(0, y, 0)]);
        rig.world.load(ChunkPos::new(0, y, 0)).unwrap();
        rig.tick(200);
    }
    assert_eq!((rig.get([5, 0, 5]), rig.tick(0)), (SAND, 0));
}

#[test]
fn one_thread_and_two_give_the_same_world() {
    let hash_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut rig = Rig::flat();
            rig.fill([-20, -6, -20], [-12, -1, 20], WATER);
            rig.fill([-10, 10, -10], [20, 19, 20], SAND);
            assert!(rig.blast([0.0, -4.0, 0.0], 17.0) > 10_000);
            rig.settle_within(1500);
            rig.hash()
        })
    };
    assert_eq!(hash_on(1), hash_on(2));
}

#[test]
fn a_checkpoint_takes_back_bodies_and_flow() {
    let mut rig = Rig::flat();
    rig.fill([0, -9, 0], [3, -1, 3], AIR);
    rig.fill([0, 20, 0], [0, 22, 0], SAND);
    rig.fill([1, 6, 1], [2, 7, 2], WATER);
    rig.tick(10);
    let checkpoint = rig.checkpoint();
    rig.settle_within(300);
    rig.restore(checkpoint);
    assert_eq!(rig.in_flight(), 3);
    rig.settle_within(300);
    assert_eq!((rig.count([0, -9, 0], [0, -7, 0], SAND), rig.eighths([0, -9, 0], [3, -9, 3])), (3, 64));
}
