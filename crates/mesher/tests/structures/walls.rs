use adit_mesher::structure::{Door, Opening, Surface, Wall, limits};
use glam::{DVec3, dvec3};
use proptest::prelude::*;

use crate::support::*;

fn wall(openings: &[[f64; 4]]) -> Wall {
    let mut wall = Wall::new(DVec3::ZERO);
    wall.openings =
        openings.iter().map(|&[left, right, bottom, top]| Opening::new(left, right, bottom, top)).collect();
    wall
}

/// Checks a wall against the area of its face, and gives its totals. A T-junction would unbalance an edge.
#[track_caller]
fn assert_face(wall: Wall, face_area: f64) -> Totals {
    let (thickness, built) = (wall.thickness, build(wall));
    let totals = totals(&built.meshes()[0]);
    assert_close(built.measures().face_area.unwrap(), face_area, 1e-9);
    assert_close(totals.volume, face_area * thickness, 1e-5);
    assert!(totals.is_closed && totals.least_area > 1e-9, "{totals:?}");
    assert_normals_follow_winding(&built.meshes()[0]);
    totals
}

#[test]
fn worked_walls_have_their_areas_and_holes() {
    let door_and_window = assert_face(wall(&[[5.0, 8.0, 1.0, 3.0], [1.0, 2.0, 0.0, 2.0]]), 32.0);
    assert_close(door_and_window.area, 72.4, 1e-6);
    assert_eq!(door_and_window.euler_characteristic, 0);

    let stacked =
        wall(&[[2.0, 5.0, 1.0, 3.0], [4.0, 7.0, 2.0, 3.5], [8.0, 9.0, 0.5, 1.5], [8.0, 9.0, 2.5, 3.5]]);
    let stacked = assert_face(stacked, 28.5);
    assert_close(stacked.area, 67.2, 1e-6);
    assert_eq!(stacked.euler_characteristic, -4);
}

#[test]
fn openings_at_edges_or_touching_leave_no_empty_panels() {
    assert_face(wall(&[[8.0, 10.0, 1.0, 3.0]]), 36.0);
    assert_eq!(assert_face(wall(&[[4.0, 5.0, 0.0, 4.0]]), 36.0).euler_characteristic, 4);
    assert_face(wall(&[[0.1, 0.1 + 0.2, 1.0, 2.0], [0.3, 1.1, 1.0, 2.0]]), 39.0);
    assert_face(wall(&[[1.0, 2.0, 1.0, 2.0], [2.0, 3.0, 2.0, 3.0]]), 38.0);
    assert_face(wall(&[[3.0, 3.0, 1.0, 2.0]]), 40.0);
    assert_face(wall(&[[-1.0, 11.0, -1.0, 5.0]]), 0.0);
}

#[test]
fn openings_are_clipped_dropped_or_refused() {
    let past_the_edge = wall(&[[9.0, 12.0, 3.0, 5.0], [20.0, 30.0, 0.0, 2.0]]);
    assert!(build(past_the_edge.clone()).bounds().max().abs_diff_eq(dvec3(10.0, 4.0, 0.1), 1e-6));
    assert_face(past_the_edge, 39.0);
    assert!(
        refusal(wall(&[[0.0, 1.0, 0.0, 1.0], [5.0, 2.0, 0.0, 2.0]])).contains("`openings[1]` has `left` 5")
    );
    assert!(refusal(wall(&[[0.0, 1.0, 2.0, 1.0]])).contains("`bottom` 2"));
    assert!(refusal(wall(&vec![[0.0; 4]; limits::MAX_OPENINGS + 1])).contains("too many openings"));
}

#[test]
fn a_wall_without_thickness_is_one_sheet_facing_forward() {
    let mut sheet = wall(&[[5.0, 8.0, 1.0, 3.0]]);
    sheet.thickness = 0.0;
    let built = build(sheet);
    assert_close(totals(&built.meshes()[0]).area, 34.0, 1e-6);
    assert!(built.meshes()[0].parts[0].normals.iter().all(|&normal| normal == [0.0, 0.0, 1.0]));
}

#[test]
fn vertices_are_local_and_textures_planar() {
    let mut turned = wall(&[[5.0, 8.0, 1.0, 3.0]]);
    (turned.origin, turned.yaw, turned.uv_scale) = (dvec3(500_000.25, 5.0, -7_000_000.0), 90.0, 2.0);
    let built = build(turned.clone());
    assert!(built.bounds().min().abs_diff_eq(dvec3(500_000.15, 5.0, -7_000_010.0), 1e-6));
    assert!(built.bounds().max().abs_diff_eq(dvec3(500_000.35, 9.0, -7_000_000.0), 1e-6));
    let part = &built.meshes()[0].parts[0];
    let front: Vec<_> = (0..part.uvs.len()).filter(|&i| part.normals[i][0] == 1.0).collect();
    assert!(front.len() >= 16);
    assert!(front.iter().all(|&i| part.uvs[i] == [-2.0 * part.positions[i][2], 2.0 * part.positions[i][1]]));

    turned.uv_scale = 0.0;
    assert!(refusal(turned).contains("`uv_scale`"));
}

#[test]
fn a_closed_leaf_fills_its_doorway_and_an_open_one_stands_aside() {
    let through_the_doorway = |door| {
        let mut wall = wall(&[[5.0, 8.0, 1.0, 3.0]]);
        wall.openings.push(Opening::new(1.0, 2.0, 0.0, 2.0).with_door(door));
        let built = build(wall);
        assert!(totals(&built.meshes()[0]).is_closed);
        assert_normals_follow_winding(&built.meshes()[0]);
        built.raycast(dvec3(1.5, 1.0, 5.0), DVec3::NEG_Z, 10.0).map(|hit| hit.surface)
    };
    assert!(matches!(through_the_doorway(Door::Closed), Some(Surface::DoorLeaf { opening: 1, .. })));
    assert_eq!(through_the_doorway(Door::Open), None);
}

#[test]
fn the_mesh_grows_with_the_openings_and_not_with_their_square() {
    let triangles = |count: u32| {
        let window = |i| [0.1, 0.2, 0.1, 0.2].map(|edge| edge + f64::from(i) * 0.25);
        let mut diagonal = wall(&(0..count).map(window).collect::<Vec<_>>());
        (diagonal.length, diagonal.height) = (300.0, 300.0);
        build(diagonal).meshes()[0].triangle_count()
    };
    assert!(triangles(1000) < 11 * triangles(100));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_wall_is_its_rectangle_less_the_union_of_its_openings(
        holes in prop::collection::vec((-4..44_i32, 0..16_i32, -4..20_i32, 0..10_i32), 0..12),
        yaw in -400.0..400.0,
    ) {
        let edges: Vec<_> = holes.iter().map(|&(x, w, y, h)| [x, x + w, y, y + h]).collect();
        let is_solid = |&(x, y): &(i32, i32)| !edges.iter().any(|e| (e[0]..e[1]).contains(&x) && (e[2]..e[3]).contains(&y));
        let squares = (0..40).flat_map(|x| (0..16).map(move |y| (x, y))).filter(is_solid).count();
        let mut random = wall(&edges.iter().map(|edges| edges.map(|edge| f64::from(edge) / 4.0)).collect::<Vec<_>>());
        random.yaw = yaw;
        assert_face(random, squares as f64 / 16.0);
    }
}
