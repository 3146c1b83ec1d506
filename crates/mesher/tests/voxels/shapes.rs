//! The quads of shaped blocks, against their boxes and against the cubes' mesher.

use std::collections::BTreeSet;

use adit_mesher::adit_world::{CellBox, Chunk, Registry, Shape, blocks};
use adit_mesher::glam::{IVec3, ivec3};
use adit_mesher::{BlockTable, Face, Mesher, Neighborhood, ShapeMesher, ShapeQuad};

/// The sixteenths just behind a quad.
fn behind(quad: ShapeQuad) -> impl Iterator<Item = IVec3> {
    let [a, _, c, _] = quad.corners().map(|corner| corner.as_ivec3());
    let normal = quad.face().normal();
    CellBox::new(a.min(c) - normal.max(IVec3::ZERO), a.max(c) - 1 + (-normal).max(IVec3::ZERO)).cells()
}

#[test]
fn a_lone_shape_shows_all_of_its_surface_once_and_wound_outwards() {
    let mut registry = Registry::new();
    let plain = Shape::FORMED.iter().map(|shape| format!("brick_{}", shape.name()));
    let posed = ["stone_stairs[facing=east,half=top,shape=inner_left]", "door[facing=west,open=true]"];
    for name in plain.chain(posed.map(String::from)) {
        let mut chunk = Chunk::default();
        let id = registry.resolve(&name).unwrap();
        chunk.set(IVec3::ZERO, id);
        let boxes = registry.block(id).lone_form().boxes();
        let cells =
            boxes.iter().flat_map(|it| CellBox::new(it.min.as_ivec3(), it.max.as_ivec3() - 1).cells());
        let solid: BTreeSet<_> = cells.map(|at| at.to_array()).collect();
        let mut shown = BTreeSet::new();
        for &quad in ShapeMesher::new().mesh_chunk(&Neighborhood::new(&chunk), &registry) {
            let [a, b, _, d] = quad.corners().map(|corner| corner.as_ivec3());
            assert_eq!((b - a).cross(d - a).signum(), quad.face().normal(), "{name}");
            for at in behind(quad).map(|at| at.to_array()) {
                assert!(solid.contains(&at) && shown.insert((at, quad.face())), "{name}");
            }
        }
        for (&at, face) in solid.iter().flat_map(|at| Face::ALL.map(|face| (at, face))) {
            let is_covered = solid.contains(&(IVec3::from(at) + face.normal()).to_array());
            assert!(is_covered || shown.contains(&(at, face)), "{name}");
        }
    }
}

/// Stone, and `others` in about a third of the cells.
fn scattered(others: &[u16]) -> Chunk {
    Chunk::from_fn(|cell| {
        let chance = (cell.dot(ivec3(7919, 104_729, 1_299_709)) as u32).wrapping_mul(0x9e37_79b9) >> 24;
        let chance = chance as usize;
        [blocks::STONE, blocks::AIR, others[chance / 3 % others.len()]][chance % 3]
    })
}

#[test]
fn a_chunk_gives_the_quads_of_its_cells_whatever_was_meshed_before() {
    let stairs = ["brick_stairs", "brick_stairs[facing=east]", "brick_stairs[facing=south]"];
    let names = [
        [stairs[0], stairs[1], stairs[2], "stone_slab", "glass", "door", "gate"],
        ["fence", "pane", "stone_wall", stairs[1], "torch", "glass_pane", "gate"],
    ];
    let mut mesher = ShapeMesher::new();
    for names in names {
        // The same ids mean other blocks in each registry.
        let mut registry = Registry::new();
        let chunk = scattered(&names.map(|name| registry.resolve(name).unwrap()));
        for around in [chunk.clone(), Chunk::default(), Chunk::uniform(blocks::STONE)] {
            let at = |offset: IVec3| if offset == IVec3::ZERO { &chunk } else { &around };
            let whole =
                mesher.mesh_chunk(&Neighborhood::from_fn(|offset| Some(at(offset))), &registry).to_vec();
            let mut by_cell = Vec::new();
            for cell in CellBox::new(IVec3::ZERO, IVec3::splat(31)).cells() {
                let block_at = |offset: IVec3| at((cell + offset) >> 5).get(cell + offset);
                by_cell.extend_from_slice(mesher.mesh_cell(cell, block_at, &registry));
            }
            assert!(whole.len() > 20_000 && whole == by_cell);
        }
    }
}

#[test]
fn a_shape_that_fills_its_cell_is_shaded_as_a_cube_that_casts_no_shade() {
    let mut registry = Registry::new();
    let full = registry.resolve("glass_carpet[layers=8]").unwrap();
    let [shapes, cubes] = [full, blocks::GLASS].map(|id| scattered(&[id]));
    let mut mesher = Mesher::new().with_ambient_occlusion(true).with_merging(false);
    let mesh = mesher.mesh_chunk(&Neighborhood::new(&cubes), &BlockTable::from_registry(&registry));
    let mut shaped = ShapeMesher::new();
    let quads = shaped.mesh_chunk(&Neighborhood::new(&shapes), &registry);
    let of_shapes: BTreeSet<_> = quads
        .iter()
        .map(|quad| (quad.cell().to_array(), quad.face(), quad.occlusion().map(|it| it as u8)))
        .collect();
    let glass: Vec<_> = mesh.quads().iter().filter(|quad| quad.block() == blocks::GLASS).collect();
    assert!(glass.len() > 1000);
    assert!(glass.iter().all(|quad| of_shapes.contains(&(
        quad.cell().to_array(),
        quad.face(),
        quad.occlusion()
    ))));
}
