//! Worked examples, limits and errors.

use adit_mesher::adit_world::Chunk;
use adit_mesher::glam::{IVec3, UVec3, Vec2, Vec3};
use adit_mesher::{Backend, BlockTable, Face, Mesher, Neighborhood, Pass, Quad, Volume, VolumeMesh};

use crate::naive::cells;

fn mesh(mut mesher: Mesher, size: IVec3, table: &BlockTable, block: impl Fn(IVec3) -> u16) -> VolumeMesh {
    let ids: Vec<u16> = cells(size).map(block).collect();
    let volume = Volume::new(&ids, size.to_array().map(|side| side as usize)).unwrap();
    mesher.mesh_volume(&volume.with_blocks(table)).clone()
}

#[test]
fn a_box_is_six_quads_on_every_back_end() {
    for (backend, size) in
        Backend::available().flat_map(|b| [(b, IVec3::splat(32)), (b, IVec3::new(5, 19, 2))])
    {
        let mesher = Mesher::new().with_backend(backend).with_ambient_occlusion(true);
        assert_eq!(mesher.backend(), backend);
        let mesh = mesh(mesher, size, &BlockTable::default(), |_| 3);
        assert_eq!(mesh.quads().map(|(_, quad)| quad.face()).collect::<Vec<_>>(), Face::ALL);
    }
}

#[test]
fn a_floor_merges_along_a_wall_and_darkens_towards_it() {
    let mesher = Mesher::new().with_ambient_occlusion(true);
    let mesh =
        mesh(mesher, IVec3::new(20, 2, 9), &BlockTable::default(), |at| (at.y == 0 || at.z == 0).into());
    let beside_wall =
        mesh.quads().find(|(_, quad)| quad.face() == Face::PosY && quad.cell() == UVec3::new(1, 0, 1));
    let (_, quad) = beside_wall.unwrap();
    assert_eq!((quad.extent(), quad.occlusion()), (UVec3::new(18, 1, 1), [0, 0, 2, 2]));
    assert_eq!(quad.to_words(), [1 | 1 << 5 | 17 << 15, 1 | 0b1010_0000 << 16 | 2 << 24]);
}

#[test]
fn triangles_wind_outwards_enclose_the_cells_and_repeat_textures_once_a_cell() {
    let filled = |at: IVec3| (at - IVec3::new(30, 4, 30)).length_squared() < 60;
    let size = IVec3::new(40, 9, 37);
    let mesher = Mesher::new().with_ambient_occlusion(true);
    let triangles = mesh(mesher, size, &BlockTable::default(), |at| filled(at).into()).triangles();
    let mut volume = 0.0;
    for indices in triangles.indices.as_chunks::<3>().0 {
        let [a, b, c] = indices.map(|i| Vec3::from(triangles.positions[i as usize]));
        let [uv_a, uv_b, uv_c] = indices.map(|i| Vec2::from(triangles.uvs[i as usize]));
        let normal = Vec3::from(triangles.normals[indices[0] as usize]);
        // v runs down, so a texture that is not mirrored has the opposite winding.
        assert_eq!((b - a).cross(c - a), -normal * (uv_b - uv_a).perp_dot(uv_c - uv_a));
        assert!((b - a).cross(c - a).dot(normal) > 0.0);
        assert!(normal.y != 0.0 || uv_b.y - uv_a.y == a.y - b.y, "sides are upright");
        volume += a.dot((b - a).cross(c - a));
    }
    assert_eq!(volume, 6.0 * cells(size).filter(|&at| filled(at)).count() as f32);
}

#[test]
fn clear_blocks_show_both_sides_between_groups_and_none_within_one() {
    let table = BlockTable::default()
        .with_group(Pass::SeeThrough, &[1, 2])
        .with_group(Pass::CutOut, &[3])
        .with_empty(&[5]);
    let along_x = |pair: [u16; 2]| {
        let mesh = mesh(Mesher::new(), IVec3::new(2, 1, 1), &table, |at| pair[at.x as usize]);
        mesh.quads()
            .filter(|(_, quad)| quad.corners().iter().all(|at| at.x == 1))
            .map(|(_, quad)| quad.block())
            .collect::<Vec<_>>()
    };
    assert_eq!(along_x([1, 2]), [0; 0]);
    assert_eq!(along_x([1, 3]), [3, 1]);
    assert_eq!(along_x([1, 4]), [4]);
    assert_eq!(along_x([5, 1]), [1]);
}

#[test]
fn leaves_with_inner_faces_show_all_but_those_against_a_trunk() {
    let table = BlockTable::default().with_inner_faces(Pass::CutOut, &[2]);
    let mesh = mesh(Mesher::new(), IVec3::new(3, 2, 2), &table, |at| if at.x == 0 { 1 } else { 2 });
    let leaves = mesh.quads().filter(|(_, quad)| quad.block() == 2);
    assert_eq!(leaves.map(|(_, quad)| quad.area()).sum::<u32>(), 8 * 6 - 4);
}

#[test]
fn quads_are_their_words_as_bytes() {
    let mesh = mesh(Mesher::new(), IVec3::new(3, 2, 2), &BlockTable::default(), |_| 700);
    let quads = mesh.chunks().next().unwrap().1.quads();
    let words = quads.iter().flat_map(|quad| quad.to_words());
    assert_eq!(Quad::as_bytes(quads), words.flat_map(u32::to_ne_bytes).collect::<Vec<_>>());
}

#[test]
fn a_box_within_keeps_the_coordinates_of_its_array_and_must_lie_inside() {
    let mut cells = [1; 34 * 34 * 34];
    cells[5 + 34 * (6 + 34 * 33)] = 0;
    let whole = Volume::new(&cells, [34; 3]).unwrap();
    let mut mesher = Mesher::new();
    let quads: Vec<_> = mesher.mesh_volume(&whole.within([1; 3], [33; 3]).unwrap()).quads().collect();
    let [(origin, quad)] = quads[..] else { panic!("{quads:?}") };
    assert_eq!((origin, origin + quad.cell(), quad.face()), (UVec3::ONE, UVec3::new(5, 32, 6), Face::PosY));

    assert_eq!(mesher.mesh_volume(&whole.within([34, 0, 0], [34; 3]).unwrap()).quad_count(), 0);
    let message = |min, max| whole.within(min, max).unwrap_err().to_string();
    assert_eq!(
        message([1; 3], [33, 35, 33]),
        "the cells from [1, 1, 1] up to [33, 35, 33] are not a box inside a volume of [34, 34, 34]"
    );
    assert!(message([9, 1, 1], [8, 33, 33]).starts_with("the cells from [9, 1, 1]"));
}

/// Its layers are too far apart for the 32 bits that a vector has for an index. The zeros take no memory.
#[test]
fn a_box_within_a_vast_array_has_its_blocks() {
    let size = [1 << 14, 3, 1 << 13];
    let mut cells = vec![0; size.iter().product()];
    *cells.last_mut().unwrap() = 7;
    let corner =
        Volume::from_bytes(&cells, size).unwrap().within([size[0] - 3, 0, size[2] - 3], size).unwrap();
    let blocks: Vec<_> = Mesher::new().mesh_volume(&corner).quads().map(|(_, quad)| quad.block()).collect();
    assert_eq!(blocks, [7; 6]);
}

#[test]
fn a_chunk_too_far_away_is_ignored() {
    let rock = Chunk::uniform(1);
    let mut chunks = Neighborhood::new(&rock);
    chunks.set(IVec3::new(3, 0, 0), &rock);
    chunks.set(IVec3::Y, &rock);
    assert_eq!(Mesher::new().mesh_chunk(&chunks, &BlockTable::default()).quads().len(), 5);
}

#[test]
fn a_volume_without_cells_has_no_quads() {
    let volume = Volume::new(&[], [Volume::MAX_SIDE, 0, Volume::MAX_SIDE]).unwrap();
    assert_eq!(Mesher::new().mesh_volume(&volume).quad_count(), 0);
}

#[test]
fn wrong_sizes_and_names_are_explained() {
    let message = |size| Volume::new(&[0; 5], size).unwrap_err().to_string();
    assert_eq!(message([2, 2, 2]), "a volume of [2, 2, 2] has 8 cells, but the array has 5");
    assert!(message([usize::MAX; 3]).ends_with("a side may have 16777216 cells"));
    assert_eq!("AVX2".parse(), Ok(Backend::Avx2));
    assert_eq!(
        "sse".parse::<Backend>().unwrap_err().to_string(),
        r#""sse" is not a mesher back end: use avx512, avx2 or portable"#
    );
}
