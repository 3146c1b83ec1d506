//! Every back end against the naive mesher, face by face.

use std::cell::RefCell;

use adit_mesher::adit_world::{CellBox, Registry};
use adit_mesher::glam::{IVec3, UVec3};
use adit_mesher::{Backend, BlockTable, Mesher, Neighborhood, Volume};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::naive::{self, UnitFace};
use crate::scenes::scene;

#[derive(Clone, Copy, Debug)]
struct Settings {
    merging: bool,
    occlusion: bool,
    built_in_blocks: bool,
}

/// Runs `test` with a mesher for each back end. They are reused and trade back ends, so that anything
/// left over from one chunk would show in the next.
fn check<V: std::fmt::Debug>(
    cases: u32,
    values: impl Strategy<Value = V>,
    test: impl Fn(V, Settings, Option<&Registry>, &mut [Mesher]) -> Result<(), TestCaseError>,
) {
    let registry = Registry::new();
    let meshers = RefCell::new(vec![Mesher::new(); Backend::available().count()]);
    let settings = (prop::bool::weighted(0.85), any::<bool>(), prop::bool::weighted(0.7))
        .prop_map(|(merging, occlusion, built_in_blocks)| Settings { merging, occlusion, built_in_blocks });
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(32),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&(values, settings), |(value, settings)| {
        let set_up = |(mesher, backend): (Mesher, _)| {
            mesher
                .with_backend(backend)
                .with_merging(settings.merging)
                .with_ambient_occlusion(settings.occlusion)
        };
        meshers.borrow_mut().rotate_left(1);
        meshers.replace(meshers.take().into_iter().zip(Backend::available()).map(set_up).collect());
        test(value, settings, settings.built_in_blocks.then_some(&registry), &mut meshers.borrow_mut())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

fn compare(found: &[UnitFace], expected: &[UnitFace]) -> Result<(), TestCaseError> {
    let first_difference = found.iter().zip(expected).find(|(found, expected)| found != expected);
    prop_assert_eq!(first_difference, None, "(found, expected)");
    prop_assert_eq!(found.len(), expected.len());
    Ok(())
}

#[test]
fn arrays_of_any_size_give_the_faces_of_the_naive_mesher() {
    let side = || prop_oneof![2 => 1..8, 4 => 30..36, 1 => 63..67];
    check(150, (scene(), [side(), side(), side()]), |(scene, size), settings, registry, meshers| {
        let grid = scene.paint(CellBox::new(IVec3::ZERO, IVec3::from(size) - 1));
        let table = registry.map(BlockTable::from_registry).unwrap_or_default();
        let volume = Volume::new(&grid.cells, size.map(|side| side as usize))?.with_blocks(&table);

        let mesh = meshers[0].par_mesh_volume(&volume);
        let faces = naive::covered(mesh.chunks());
        compare(&faces, &naive::faces(size.into(), |cell| grid.get(cell), registry, settings.occlusion))?;
        prop_assert!(settings.merging || mesh.quad_count() == faces.len());
        for mesher in meshers {
            prop_assert!(*mesher.mesh_volume(&volume) == mesh, "{} differs", mesher.backend());
        }
        Ok(())
    });
}

#[test]
fn a_very_wide_array_has_no_seams() {
    let size = IVec3::new(2100, 3, 3);
    check(4, any::<u32>(), |seed, settings, registry, meshers| {
        let block = |cell: IVec3| {
            let random = (cell.dot(IVec3::new(1, 7919, 104_729)) as u32 ^ seed).wrapping_pow(3) >> 20;
            if CellBox::new(IVec3::ZERO, size - 1).contains(cell) {
                [0, 1, 1, 6][random as usize % 4]
            } else {
                0
            }
        };
        let cells: Vec<_> = naive::cells(size).map(block).collect();
        let table = registry.map(BlockTable::from_registry).unwrap_or_default();
        let volume = Volume::new(&cells, [2100, 3, 3])?.with_blocks(&table);
        let expected = naive::faces(size, block, registry, settings.occlusion);
        compare(&naive::covered(meshers[0].par_mesh_volume(&volume).chunks()), &expected)?;
        meshers
            .iter_mut()
            .try_for_each(|mesher| compare(&naive::covered(mesher.mesh_volume(&volume).chunks()), &expected))
    });
}

/// Arrays are read a byte a cell up to the first such id, where 257 would pass for 255.
#[test]
fn the_first_id_over_255_may_be_in_any_layer_of_either_of_two_chunks() {
    let size = IVec3::new(64, 32, 32);
    for (x, y) in [3, 40].into_iter().flat_map(|x| [0, 1, 2, 9, 10, 31].map(|y| (x, y))) {
        let block = |cell: IVec3| match cell.to_array() {
            _ if !CellBox::new(IVec3::ZERO, size - 1).contains(cell) => 0,
            at if at == [x, y, 5] => 257,
            [x, y, z] => 255 * u16::from(z <= 5 || (x + z + y / 5) % 7 == 0),
        };
        let cells: Vec<_> = naive::cells(size).map(block).collect();
        let expected = naive::faces(size, block, None, false);
        for backend in Backend::available() {
            let mut mesher = Mesher::new().with_backend(backend);
            let mesh = mesher.mesh_volume(&Volume::new(&cells, [64, 32, 32]).unwrap());
            compare(&naive::covered(mesh.chunks()), &expected)
                .unwrap_or_else(|fault| panic!("{backend}, ({x}, {y}): {fault}"));
        }
    }
}

#[test]
fn stored_chunks_with_26_neighbours_give_the_faces_of_the_naive_mesher() {
    check(120, scene(), |scene, settings, registry, meshers| {
        let grid = scene.paint(CellBox::new(IVec3::splat(-3), IVec3::splat(34)));
        let table = registry.map(BlockTable::from_registry).unwrap_or_default();
        let stored: Vec<_> = naive::cells(IVec3::splat(3)).map(|at| (at - 1, grid.chunk(at - 1))).collect();
        let chunks = Neighborhood::from_fn(|offset| {
            stored.iter().find(|(at, _)| *at == offset).map(|(_, chunk)| chunk)
        });

        let mesh = meshers[0].par_mesh_chunks(&[chunks], &table).remove(0);
        let expected = naive::faces(IVec3::splat(32), |cell| grid.get(cell), registry, settings.occlusion);
        compare(&naive::covered([(UVec3::ZERO, &mesh)]), &expected)?;
        for mesher in meshers {
            prop_assert!(*mesher.mesh_chunk(&chunks, &table) == mesh, "{} differs", mesher.backend());
        }
        Ok(())
    });
}

/// A stretched quad blends between its corners, which looks like its faces only if they are alike.
#[test]
fn shading_never_changes_in_a_direction_in_which_faces_merged() {
    check(40, scene(), |scene, _, _, _| {
        let grid = scene.paint(CellBox::new(IVec3::ZERO, IVec3::splat(33)));
        let mut mesher = Mesher::new().with_ambient_occlusion(true);
        for (_, quad) in mesher.mesh_volume(&Volume::new(&grid.cells, [34; 3])?).quads() {
            let [a, b, c, d] = quad.occlusion();
            prop_assert!(quad.size().x == 1 || (a, d) == (b, c), "{quad:?}");
            prop_assert!(quad.size().y == 1 || (a, b) == (d, c), "{quad:?}");
        }
        Ok(())
    });
}
