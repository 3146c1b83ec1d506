use adit_mesher::structure::{
    Bounds, Built, Cable, Convex, Cylinder, Door, Duct, Kind, KindMask, Opening, Scene, Structure, Wall,
};
use glam::{DVec2, DVec3, dvec2, dvec3, dvec4};
use proptest::prelude::*;

use crate::support::*;

fn elbow() -> Duct {
    Duct::new([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, 10.0]], 0.5)
}

fn ids(found: Vec<&Built>) -> Vec<&str> {
    found.iter().map(|built| built.id().as_str()).collect()
}

/// A rectangle on the screen of a camera at the origin that looks along -z, with a view of 90 degrees.
fn rectangle(a: DVec2, b: DVec2) -> Convex {
    let (near, far) = (0.1, 1000.0);
    let depth = dvec4(0.0, 0.0, (far + near) / (near - far), -1.0);
    let projection = glam::DMat4::from_cols(
        glam::DVec4::X,
        glam::DVec4::Y,
        depth,
        glam::DVec4::Z * 2.0 * far * near / (near - far),
    );
    Convex::from_screen_rectangle(projection, a, b)
}

fn body(feet: DVec3) -> Bounds {
    Bounds::new(feet - dvec3(0.3, 0.0, 0.3), feet + dvec3(0.3, 1.8, 0.3))
}

#[test]
fn points_are_projected_on_the_node_polyline() {
    let built = build(elbow());
    let foot = built.foot(dvec3(4.0, 3.0, 0.0)).unwrap();
    assert_eq!((foot.point, foot.segment, foot.distance), (dvec3(4.0, 0.0, 0.0), 0, 3.0));
    assert_eq!(built.foot(dvec3(8.0, 0.0, 2.0)).unwrap().segment, 0, "the earliest on a tie");
    assert_eq!(built.foot(dvec3(10.0, 1.0, 10.0)).unwrap().segment, 1, "ends count");

    let in_the_wedge = dvec3(10.3, 0.0, -0.3);
    assert_eq!(built.foot(in_the_wedge), None);
    assert_eq!(built.nearest(in_the_wedge).point, dvec3(10.0, 0.0, 0.0));
    assert_close(built.nearest(in_the_wedge).distance, 0.18_f64.sqrt(), 1e-12);
}

#[test]
fn every_point_of_the_centreline_projects_on_itself() {
    let (start, end) = (dvec3(0.1, 0.2, 0.3), dvec3(31.7, -12.9, 8.3));
    let built = build(Duct::new([start, end], 0.5));
    assert!((0..=1000).all(|i| built.foot(start.lerp(end, f64::from(i) / 1000.0)).unwrap().distance < 1e-12));
}

#[test]
fn rays_hit_triangles_from_either_side_up_to_their_limit() {
    let mut wall = Wall::new([0.0, 0.0, -20.0]);
    wall.openings.push(Opening::new(5.0, 8.0, 1.0, 3.0));
    let scene = scene_of([("duct", elbow().into()), ("wall", wall.into())]);
    let cast = |origin, direction, max| scene.raycast(origin, direction, max, KindMask::ALL);
    let hit = cast(dvec3(2.0, 2.0, -15.0), DVec3::NEG_Z * 1e-200, 20.0).unwrap();
    assert_eq!((hit.id.as_str(), hit.normal), ("wall", DVec3::Z));
    assert_close(hit.distance, 4.9, 1e-7);
    assert_eq!(cast(dvec3(2.0, 2.0, -15.0), DVec3::NEG_Z, 4.8), None);
    assert_eq!(cast(dvec3(6.0, 2.0, -15.0), DVec3::NEG_Z, 20.0), None);
    assert_eq!(cast(dvec3(2.0, 2.0, -15.0), DVec3::ZERO, 20.0), None);

    let from_inside_at_an_edge = cast(dvec3(3.0, 0.0, 0.0), DVec3::Z, 9.0).unwrap();
    assert_close(from_inside_at_an_edge.distance, 0.5, 1e-6);
    assert!(from_inside_at_an_edge.normal.z < 0.0);
    assert_eq!(
        scene.raycast(dvec3(3.0, 0.1, 5.0), DVec3::NEG_Z, 99.0, Kind::Wall).unwrap().id.as_str(),
        "wall"
    );
}

#[test]
fn a_rectangle_selects_by_nodes_and_segments_in_front_of_the_camera() {
    let pipe = |start: [f64; 3], end: [f64; 3]| Cylinder::new(start, end, 0.1).into();
    let scene = scene_of([
        ("across", pipe([-20.0, 0.0, -10.0], [20.0, 0.0, -10.0])),
        ("behind", pipe([0.0, 0.0, 10.0], [1.0, 0.0, 10.0])),
        ("on_the_edge", pipe([5.0, 1.0, -10.0], [9.0, 1.0, -10.0])),
        ("passing", pipe([6.0, 1.0, -10.0], [1.0, 1.0, 10.0])),
    ]);
    let found = scene.in_convex_by_path(&rectangle(dvec2(0.5, 0.5), dvec2(-0.5, -0.5)), KindMask::ALL);
    assert_eq!(ids(found), ["across", "on_the_edge"]);
}

#[test]
fn boxes_meet_bounds_and_volumes_meet_triangles() {
    let scene = scene_of([("duct", elbow().into())]);
    let cube = |centre: DVec3| {
        let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        Convex::new(sides.map(|inward| inward.extend(0.2 - inward.dot(centre))))
    };
    let (beside, on_the_skin) = (dvec3(3.0, 0.0, 7.0), dvec3(3.0, 0.5, 0.0));
    assert_eq!(ids(scene.in_box(Bounds::around([beside]), KindMask::ALL)), ["duct"]);
    assert!(scene.in_box(Bounds::around([beside + DVec3::Y]), KindMask::ALL).is_empty());
    assert!(scene.in_convex(&cube(beside), KindMask::ALL).is_empty());
    assert_eq!(ids(scene.in_convex(&cube(on_the_skin), Kind::Duct | Kind::Wall)), ["duct"]);
    assert!(scene.in_convex(&cube(on_the_skin), KindMask::ALL.without(Kind::Duct)).is_empty());
    assert_eq!(scene.nearest(beside, 7.5, KindMask::ALL).unwrap().1.distance, 7.0);
    assert!(scene.nearest(beside, 6.5, KindMask::ALL).is_none());
}

#[test]
fn a_hidden_structure_misses_in_all_queries() {
    let answers = |hidden| {
        let mut structure = Structure::new("duct", elbow());
        structure.hidden = hidden;
        let (scene, above, all) =
            (Scene::from_structures([structure]).unwrap(), dvec3(3.0, 2.0, 0.0), KindMask::ALL);
        [
            scene.raycast(above, DVec3::NEG_Y, 9.0, all).is_some(),
            !scene.in_box(Bounds::new(above, -above), all).is_empty(),
            !scene.in_convex(&Convex::new([]), all).is_empty(),
            !scene.in_convex_by_path(&Convex::new([]), all).is_empty(),
            scene.nearest(above, 9.0, all).is_some(),
            scene.iter().any(|built| built.foot(above).is_some()),
            scene.sweep(body(above), DVec3::NEG_Y * 9.0, all).is_some(),
        ]
    };
    assert_eq!((answers(false), answers(true)), ([true; 7], [false; 7]));
}

#[test]
fn walls_and_closed_doors_stop_bodies_but_open_doors_and_cables_do_not() {
    let mut wall = Wall::new([0.0, 0.0, 3.0]);
    wall.openings = vec![
        Opening::new(2.0, 3.0, 0.0, 2.0).with_door(Door::Closed),
        Opening::new(5.0, 6.0, 0.0, 2.0).with_door(Door::Open),
    ];
    let scene = scene_of([
        ("wall", wall.into()),
        ("cable", Cable::new([0.0, 1.0, 1.0], [9.0, 1.0, 1.0], 9.0).into()),
    ]);
    let walk = |x| scene.sweep(body(dvec3(x, 0.0, 0.0)), DVec3::Z * 10.0, KindMask::ALL);
    assert_close(walk(1.0).unwrap().fraction, 0.25999, 1e-7);
    assert_eq!(walk(1.0).unwrap().normal, DVec3::NEG_Z);
    assert_close(walk(2.5).unwrap().fraction, 0.26749, 1e-7);
    assert_eq!(walk(5.32), None);
}

#[test]
fn a_body_slides_up_a_ramp_without_catching_or_sinking() {
    let scene = scene_of([("ramp", laneway([[0.0, 0.0, 0.0], [70.0, 10.0, 30.0]]).into())]);
    let uphill = dvec3(7.0, 0.0, 3.0).normalize();
    let mut feet = dvec3(7.0, 0.5, 3.0);
    feet += scene.push_out(body(feet), KindMask::ALL);
    assert!((1.0..1.06).contains(&feet.y), "{feet}");
    for _ in 0..600 {
        let motion = uphill * 0.1 + DVec3::NEG_Y * 0.01;
        let contact = scene.sweep(body(feet), motion, KindMask::ALL).unwrap();
        assert!(contact.normal.y > 0.99, "{contact:?}");
        feet += motion * contact.fraction;
        let slide = (motion * (1.0 - contact.fraction)).reject_from_normalized(contact.normal);
        assert_eq!(scene.sweep(body(feet), slide, KindMask::ALL), None, "at {feet}");
        feet += slide;
    }
    assert!(feet.x > 60.0 && (0.0..0.06).contains(&(feet.y - feet.x / 7.0)), "{feet}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_index_agrees_with_asking_every_structure(
        edits in prop::collection::vec((0..24_u8, prop::option::weighted(0.7, prop::array::uniform3(-9.0..9.0_f64))), 1..90),
    ) {
        let mut scene = Scene::new();
        for (id, place) in edits {
            let id = id.to_string();
            match place.map(DVec3::from) {
                Some(at) => scene.insert(Structure::new(&id, Cylinder::new(at, at + DVec3::ONE, 2.0))).unwrap(),
                None => prop_assert_eq!(scene.get(&id).is_some(), scene.remove(&id).is_ok()),
            }
            let (origin, bounds) = (dvec3(-20.0, -3.0, 1.0), Bounds::new(DVec3::ZERO, DVec3::splat(4.0)));
            let direction = place.map_or(DVec3::X, |at| DVec3::from(at) - origin);
            let hits = scene.iter().filter_map(|built| built.raycast(origin, direction, 50.0));
            let nearest = hits.min_by(|a, b| a.distance.total_cmp(&b.distance)).map(|hit| hit.id);
            prop_assert_eq!(scene.raycast(origin, direction, 50.0, KindMask::ALL).map(|hit| hit.id), nearest);
            prop_assert_eq!(ids(scene.in_box(bounds, KindMask::ALL)), ids(scene.iter().filter(|built| built.overlaps_box(bounds)).collect()));
        }
    }
}
