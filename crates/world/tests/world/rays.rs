use adit_world::blocks::STONE;
use adit_world::glam::{DVec3, IVec3, dvec3, ivec3};
use adit_world::{Block, Error, Terrain, World};
use proptest::prelude::*;

fn world_with(cells: &[IVec3]) -> World {
    let mut world = World::new(Terrain::empty());
    cells.iter().for_each(|&cell| _ = world.set(cell, STONE).unwrap());
    world
}

#[test]
fn hits_are_exact_on_boundaries_and_far_from_the_origin() {
    let far = ivec3(500_000, 1200, -7_000_000);
    let world = world_with(&[ivec3(2, 5, 5), ivec3(2, 2, 2), far]);
    let cast = |origin, direction, max| {
        let hit = world.raycast(origin, direction, max, Block::is_solid).unwrap();
        hit.map(|hit| (hit.cell, hit.normal, hit.distance))
    };
    for direction in [dvec3(-3.0, -0.0, -0.0), dvec3(-1e-300, 0.0, 0.0), dvec3(-1e300, 0.0, 0.0)] {
        assert_eq!(cast(DVec3::splat(5.0), direction, 2.0), Some((ivec3(2, 5, 5), Some(IVec3::X), 2.0)));
        assert_eq!(cast(DVec3::splat(5.0), direction, 1.9), None);
    }
    assert_eq!(cast(DVec3::splat(2.5), DVec3::Y, 10.0), Some((IVec3::splat(2), None, 0.0)));
    assert_eq!(
        cast(dvec3(500_000.01, 1200.5, -6_999_994.75), DVec3::NEG_Z, 10.0),
        Some((far, Some(IVec3::Z), 4.25))
    );
    assert_eq!(
        cast(dvec3(400_000.0, 1200.5, -6_999_999.5), DVec3::X, 1e5),
        Some((far, Some(IVec3::NEG_X), 1e5))
    );
}

#[test]
fn senseless_rays_are_refused() {
    let fault = |origin, direction, max| {
        world_with(&[]).raycast(origin, direction, max, Block::is_solid).unwrap_err()
    };
    assert!(matches!(fault(DVec3::ZERO, DVec3::ZERO, 1.0), Error::Invalid(_)));
    assert!(matches!(fault(DVec3::ZERO, DVec3::X, -1.0), Error::Invalid(_)));
    assert!(matches!(fault(DVec3::ZERO, DVec3::X, f64::INFINITY), Error::TooLarge { .. }));
    assert!(matches!(fault(DVec3::NAN, DVec3::X, 1.0), Error::OutOfRange(_)));
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn the_hit_is_the_nearest_box_by_the_slab_test(
        cells in prop::collection::vec([-4..4i32, -4..4i32, -4..4i32].prop_map(IVec3::from), 60),
        origin in [-6.0..6.0, -6.0..6.0, -6.0..6.0].prop_map(DVec3::from),
        target in [-2.0..2.0, -2.0..2.0, -2.0..2.0].prop_map(DVec3::from),
    ) {
        let direction = (target - origin).normalize();
        let entries = cells.iter().filter_map(|cell| {
            let [a, b] = [0.0, 1.0].map(|side| (cell.as_dvec3() + side - origin) / direction);
            let enter = a.min(b).max_element().max(0.0);
            (enter <= a.max(b).min_element()).then_some((enter, *cell))
        });
        let nearest = entries.min_by(|a, b| a.0.total_cmp(&b.0));
        let hit = world_with(&cells).raycast(origin, direction, 30.0, Block::is_solid).unwrap();
        prop_assert_eq!(hit.map(|hit| hit.cell), nearest.map(|(_, cell)| cell));
        prop_assert!(hit.zip(nearest).is_none_or(|(hit, (distance, _))| (hit.distance - distance).abs() < 1e-9));
    }
}
