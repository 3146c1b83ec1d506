use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Error;
use crate::blocks::SNOW;

fn grid(columns: u32, heights: &[f32], cell_size: f64) -> Result<Heightmap> {
    let size = UVec2::new(columns, heights.len() as u32 / columns);
    Heightmap::new(size, heights.to_vec(), DVec2::ZERO, DVec2::splat(cell_size))
}

#[test]
fn a_sample_is_the_top_of_its_cell_and_row_zero_is_north() {
    let terrain = Terrain::heightmap(grid(3, &[159.0, 6.4, 6.6, -30.0, 8190.0, -8191.0], 1.0).unwrap(), 0);
    let highest = terrain.highest_opaque(0, 0);
    assert_eq!([&highest[..3], &highest[32..35]], [[158, 5, 6], [-31, 8189, -8192]]);
    assert_eq!(block_at(&terrain, ivec3(0, -30, 1)), AIR, "there is no sea");
}

#[test]
fn a_plane_stays_a_plane_through_its_voids() {
    let plane = |x: f64, z: f64| 100.0 + 0.25 * x - 0.125 * z;
    let mut heights: Vec<f32> = (0..400)
        .map(|index| plane(f64::from(index % 20) * 8.0 + 4.0, f64::from(index / 20) * 8.0 + 4.0) as f32)
        .collect();
    let whole = grid(20, &heights, 8.0).unwrap();
    (6..13).for_each(|row| heights[row * 20 + 5..row * 20 + 14].fill(f32::NAN));
    let holed = grid(20, &heights, 8.0).unwrap();
    for at in (0..900).map(|index| DVec2::new(f64::from(index % 30), f64::from(index / 30)) * 5.1 + 4.0) {
        assert!((whole.height_at(at) - plane(at.x, at.y)).abs() < 1e-9, "{at}");
        assert!((holed.height_at(at) - plane(at.x, at.y)).abs() < 1.0, "{at}");
    }
}

#[test]
fn beyond_its_edge_the_ground_slopes_down_to_a_plain() {
    let map = grid(2, &[40.0, 240.0], 10.0).unwrap();
    let heights: Vec<f64> = (15..700).map(|x| map.height_at(DVec2::new(x.into(), 5.0))).collect();
    assert!(heights.windows(2).all(|pair| (0.0..1.0).contains(&(pair[0] - pair[1]))));
    assert_eq!((heights[0], heights[684]), (240.0, 40.0));
    assert!((40.0..=240.0).contains(&map.height_at(DVec2::splat(f64::INFINITY))));
}

#[test]
fn cover_follows_height_and_slope() {
    let surface = |heights: [f32; 2]| {
        let terrain = Terrain::heightmap(grid(2, &heights, 20.0).unwrap(), 4);
        block_at(&terrain, terrain.spawn().floor().as_ivec3() - IVec3::Y)
    };
    assert_eq!(
        [surface([0.0, 1.0]), surface([900.0, 910.0]), surface([4000.0, 4010.0])],
        [GRASS, GRASS, SNOW]
    );
    assert!(![GRASS, SNOW, AIR].contains(&surface([900.0, 960.0])));
}

#[test]
fn bad_grids_are_refused_by_cause() {
    let message = |result: Result<Heightmap>| result.unwrap_err().to_string();
    assert!(message(grid(2, &[f32::NAN; 4], 1.0)).contains("void"));
    assert!(message(grid(2, &[], 1.0)).contains("no samples"));
    assert!(message(grid(2, &[1.0; 3], 1.0)).contains("was given 3"));
    assert!(message(grid(1, &[8848.0], 1.0)).contains("8848 m"));
    assert!(message(grid(2, &[f32::NEG_INFINITY, f32::NAN], 1.0)).contains("-inf m"));
    for cell_size in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(message(grid(1, &[1.0], cell_size)).contains("at least"));
    }
    assert!(matches!(grid(2, &[1.0; 2], 1e9), Err(Error::OutOfRange(_))));
    assert!(matches!(
        Heightmap::new(UVec2::ONE, vec![1.0], DVec2::NAN, DVec2::ONE),
        Err(Error::OutOfRange(_))
    ));
    assert!(matches!(
        Heightmap::new(UVec2::MAX, vec![], DVec2::ZERO, DVec2::ONE),
        Err(Error::TooLarge { .. })
    ));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_ground_meets_every_sample_and_never_overshoots(
        (columns, samples) in (1..9_u32, 1..9_usize).prop_flat_map(|(columns, rows)| {
            (Just(columns), prop::collection::vec(prop::option::weighted(0.6, -8191..=8190), columns as usize * rows))
        }),
        at in (-50.0..80.0, -50.0..80.0),
    ) {
        let known = || samples.iter().flatten().map(|&height| f64::from(height));
        prop_assume!(known().count() > 0);
        let heights: Vec<f32> = samples.iter().map(|sample| sample.map_or(f32::NAN, |height| height as f32)).collect();
        let map = grid(columns, &heights, 4.0).unwrap();
        for (index, height) in (0..).zip(heights).filter(|(_, height)| !height.is_nan()) {
            let centre = (UVec2::new(index % columns, index / columns) * 4 + 2).as_dvec2();
            prop_assert_eq!(map.height_at(centre), f64::from(height));
        }
        let height = map.height_at(at.into());
        prop_assert!(known().any(|known| known <= height + 1e-6) && known().any(|known| known >= height - 1e-6));
    }
}
