//! Every back end against the naive mesher, face by face.

use std::cell::RefCell;

use adit_mesher::adit_world::CellBox;
use adit_mesher::glam::{IVec3, UVec3};
use adit_mesher::{AxisOrder, Backend, Mesher, Neighborhood, Volume};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::naive::{self, Blocks, UnitFace};
use crate::say_which_back_ends_are_skipped;
use crate::scenes::scene;

#[derive(Clone, Copy, Debug)]
struct Settings {
    merging: bool,
    occlusion: bool,
    blocks: Blocks,
}

/// Runs `test` with a mesher for each back end. They are reused and trade back ends, so that anything
/// left over from one chunk would show in the next.
fn check<V: std::fmt::Debug>(
    cases: u32,
    values: impl Strategy<Value = V>,
    test: impl Fn(V, Settings, &mut [Mesher]) -> Result<(), TestCaseError>,
) {
    say_which_back_ends_are_skipped();
    let meshers = RefCell::new(vec![Mesher::new(); Backend::available().count()]);
    let settings = (
        prop::bool::weighted(0.85),
        any::<bool>(),
        prop::sample::select(&[Blocks::Plain, Blocks::BuiltIn, Blocks::Leafy]),
    )
        .prop_map(|(merging, occlusion, blocks)| Settings { merging, occlusion, blocks });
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
        test(value, settings, &mut meshers.borrow_mut())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

fn from_origin(size: IVec3) -> CellBox {
    CellBox::new(IVec3::ZERO, size - 1)
}

fn compare(found: &[UnitFace], expected: &[UnitFace]) -> Result<(), TestCaseError> {
    let first_difference = found.iter().zip(expected).find(|(found, expected)| found != expected);
    prop_assert_eq!(first_difference, None, "(found, expected)");
    prop_assert_eq!(found.len(), expected.len());
    Ok(())
}

#[test]
fn arrays_of_any_size_give_the_faces_of_the_naive_mesher() {
    let side = || prop_oneof![2 => 1..8, 2 => 8..30, 4 => 30..36, 1 => 61..67];
    check(150, (scene(), [side(), side(), side()]), |(scene, size), settings, meshers| {
        let grid = scene.paint(from_origin(size.into()));
        let table = settings.blocks.table();
        let volume = Volume::new(&grid.cells, size.map(|side| side as usize))?.with_blocks(&table);

        let mesh = meshers[0].mesh_volume(&volume).clone();
        #[cfg(feature = "rayon")]
        prop_assert!(meshers[0].par_mesh_volume(&volume) == mesh);
        let faces = naive::covered(mesh.chunks());
        compare(
            &faces,
            &naive::faces(grid.area, |cell| grid.get(cell), settings.blocks, settings.occlusion),
        )?;
        prop_assert!(settings.merging || mesh.quad_count() == faces.len());
        for mesher in meshers {
            prop_assert!(*mesher.mesh_volume(&volume) == mesh, "{} differs", mesher.backend());
        }
        Ok(())
    });
}

const ORDERS: [(AxisOrder, [usize; 3]); 6] = [
    (AxisOrder::Xzy, [0, 2, 1]),
    (AxisOrder::Xyz, [0, 1, 2]),
    (AxisOrder::Yxz, [1, 0, 2]),
    (AxisOrder::Yzx, [1, 2, 0]),
    (AxisOrder::Zxy, [2, 0, 1]),
    (AxisOrder::Zyx, [2, 1, 0]),
];

#[test]
fn a_box_within_an_array_of_any_order_and_id_gives_the_faces_of_the_naive_mesher() {
    let side = || prop_oneof![2 => 1..8, 3 => 15..19, 2 => 30..34, 3 => Just(32), 1 => 62..66];
    let border = || prop_oneof![1 => Just(0), 3 => Just(1), 1 => 2..4];
    let axis = || (border(), side(), border());
    let values = (scene(), [axis(), axis(), axis()], prop::sample::select(&ORDERS), any::<bool>());
    check(300, values, |(scene, spans, (order, axes), is_narrow), settings, meshers| {
        let min = spans.map(|(before, _, _)| before);
        let max = spans.map(|(before, side, _)| before + side);
        let size = spans.map(|(before, side, after)| before + side + after);
        let mut grid = scene.paint(from_origin(size.into()));
        if is_narrow {
            grid.cells.iter_mut().for_each(|id| *id %= 256);
        }
        let (table, wide) = (settings.blocks.table(), grid.in_order(axes));
        let narrow: Vec<_> = wide.iter().map(|&id| id as u8).collect();
        let unsigned = |cell: [i32; 3]| cell.map(|at| at as usize);
        let whole = if is_narrow {
            Volume::from_bytes(&narrow, unsigned(size))
        } else {
            Volume::new(&wide, unsigned(size))
        };
        let volume = whole?.with_order(order).within(unsigned(min), unsigned(max))?.with_blocks(&table);

        let mesh = meshers[0].mesh_volume(&volume).clone();
        let area = CellBox::new(min.into(), IVec3::from(max) - 1);
        let expected = naive::faces(area, |cell| grid.get(cell), settings.blocks, settings.occlusion);
        compare(&naive::covered(mesh.chunks()), &expected)?;
        for mesher in meshers {
            prop_assert!(*mesher.mesh_volume(&volume) == mesh, "{} differs", mesher.backend());
        }
        Ok(())
    });
}

#[test]
fn triangles_have_the_corners_of_their_quads() {
    check(20, scene(), |scene, _, meshers| {
        let grid = scene.paint(from_origin(IVec3::new(40, 32, 33)));
        let mesh = meshers[0].mesh_volume(&Volume::new(&grid.cells, [40, 32, 33])?);
        let triangles = mesh.triangles();
        prop_assert!(triangles == mesh.quads().collect());
        prop_assert_eq!(triangles.indices.len(), 6 * mesh.quad_count());
        for (number, (origin, quad)) in mesh.quads().enumerate() {
            let (own, [width, height]) = (4 * number..4 * number + 4, quad.size().as_vec2().to_array());
            let corners = quad.corners().map(|corner| (origin + corner).as_vec3().to_array());
            prop_assert_eq!(&triangles.positions[own.clone()], corners);
            prop_assert_eq!(&triangles.normals[own.clone()], [quad.face().normal().as_vec3().to_array(); 4]);
            prop_assert_eq!(
                &triangles.uvs[own.clone()],
                [[0.0, height], [width, height], [width, 0.0], [0.0, 0.0]]
            );
            prop_assert_eq!(&triangles.blocks[own.clone()], [quad.block(); 4]);
            prop_assert_eq!(&triangles.occlusion[own.clone()], quad.occlusion());
            prop_assert_eq!(
                &triangles.indices[6 * number..][..6],
                quad.indices().map(|at| own.start as u32 + at)
            );
        }
        Ok(())
    });
}

#[test]
fn a_very_wide_array_has_no_seams() {
    let size = IVec3::new(2100, 3, 3);
    check(4, any::<u32>(), |seed, settings, meshers| {
        let block = |cell: IVec3| {
            let random = (cell.dot(IVec3::new(1, 7919, 104_729)) as u32 ^ seed).wrapping_pow(3) >> 20;
            if from_origin(size).contains(cell) { [0, 1, 1, 6][random as usize % 4] } else { 0 }
        };
        let cells: Vec<_> = naive::cells(size).map(block).collect();
        let table = settings.blocks.table();
        let volume = Volume::new(&cells, [2100, 3, 3])?.with_blocks(&table);
        let expected = naive::faces(from_origin(size), block, settings.blocks, settings.occlusion);
        #[cfg(feature = "rayon")]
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
            _ if !from_origin(size).contains(cell) => 0,
            at if at == [x, y, 5] => 257,
            [x, y, z] => 255 * u16::from(z <= 5 || (x + z + y / 5) % 7 == 0),
        };
        let cells: Vec<_> = naive::cells(size).map(block).collect();
        let expected = naive::faces(from_origin(size), block, Blocks::Plain, false);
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
    check(120, scene(), |scene, settings, meshers| {
        let grid = scene.paint(CellBox::new(IVec3::splat(-3), IVec3::splat(34)));
        let table = settings.blocks.table();
        let stored: Vec<_> = naive::cells(IVec3::splat(3)).map(|at| (at - 1, grid.chunk(at - 1))).collect();
        let chunks = Neighborhood::from_fn(|offset| {
            stored.iter().find(|(at, _)| *at == offset).map(|(_, chunk)| chunk)
        });

        let mesh = meshers[0].mesh_chunk(&chunks, &table).clone();
        #[cfg(feature = "rayon")]
        prop_assert!(meshers[0].par_mesh_chunks(&[chunks], &table) == [mesh.clone()]);
        let expected = naive::faces(
            from_origin(IVec3::splat(32)),
            |cell| grid.get(cell),
            settings.blocks,
            settings.occlusion,
        );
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
    check(40, scene(), |scene, _, _| {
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
