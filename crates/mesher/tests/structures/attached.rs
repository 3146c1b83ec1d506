//! Ducts, pipes, cables and fans along laneways.

use adit_mesher::structure::{
    Built, Cable, Duct, Ends, Fan, Laneway, LanewayNode, Opening, Order, Pipe, RouteLeg, Scene, Shape,
    Structure, StructureError, Wall,
};
use glam::{DVec3, dvec3};
use serde_json::json;

use crate::support::{assert_close, build, laneway, scene_of, totals};

fn route() -> [RouteLeg; 1] {
    [RouteLeg::new("d", Order::Forward)]
}

fn in_elbow(shape: impl Into<Shape>) -> Scene {
    scene_of([
        ("d", laneway([[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [20.0, 0.0, 20.0]]).into()),
        ("s", shape.into()),
    ])
}

fn straight(extend: [f64; 2]) -> Duct {
    let mut duct = Duct::routed(route(), 0.4);
    duct.ends = Ends::Straight;
    duct.vertical_offset = Some(-1.0);
    duct.hanging.extend = extend;
    duct
}

#[track_caller]
fn assert_path(built: &Built, expected: &[[f64; 3]]) {
    let is_same = built.path().len() == expected.len()
        && built.path().iter().zip(expected).all(|(found, &expected)| found.distance(expected.into()) < 1e-3);
    assert!(is_same, "{:?}", built.path());
}

#[test]
fn a_straight_duct_runs_on_beyond_a_portal_and_stops_short_of_a_face() {
    let y = 2.8284;
    let scene = in_elbow(straight([6.0, -5.0]));
    assert_path(scene.get("s").unwrap(), &[[-6.0, y, 0.0], [20.0, y, 0.0], [20.0, y, 15.0]]);
    // Too little is left of the second segment for a bend.
    assert_path(in_elbow(straight([-3.0, -19.9])).get("s").unwrap(), &[[3.0, y, 0.0], [20.0, y, 0.0]]);
    let error = scene.preview(Structure::new("s", straight([-30.0, -15.0]))).unwrap_err();
    assert!(error.to_string().contains("leaves nothing"), "{error}");
}

#[test]
fn a_pipe_and_a_cable_keep_to_their_walls_when_the_laneway_changes() {
    let mut scene = in_elbow(Pipe::routed(route(), 0.1));
    scene.insert(Structure::new("c", Cable::routed(route()))).unwrap();
    assert_path(scene.get("s").unwrap(), &[[0.0, 0.15, 1.85], [18.15, 0.15, 1.85], [18.15, 0.15, 20.0]]);

    let narrow = Laneway::new([0.0, 40.0].map(|x| LanewayNode::new([x, -9.0, 0.0], 1.0, 1.0, 2.0)));
    scene.insert(Structure::new("d", narrow)).unwrap();
    assert_path(scene.get("s").unwrap(), &[[0.0, -8.85, 0.85], [40.0, -8.85, 0.85]]);
    let cable = scene.get("c").unwrap();
    assert!(
        cable.path().iter().all(|joint| (-7.4..-7.0).contains(&joint.y) && (-1.0..-0.7).contains(&joint.z))
    );
    assert_close(cable.measures().sag.unwrap(), 0.16, 1e-9);
    assert!(matches!(scene.remove("d").unwrap_err().cause, StructureError::InUse { .. }));
}

#[test]
fn what_is_attached_round_trips_through_json_and_stays_put_when_detached() {
    let shapes: [Shape; 4] = [
        straight([2.0, -1.0]).into(),
        Pipe::routed(route(), 0.1).into(),
        Cable::routed(route()).into(),
        Wall::stopping("d", 7.0).into(),
    ];
    for shape in shapes {
        let scene = in_elbow(shape);
        let built = scene.get("s").unwrap();
        assert_eq!(serde_json::from_value::<Structure>(json!(built.standing())).unwrap(), *built.structure());
        let free = build(built.detached().shape);
        assert!(free.nearest(built.path()[0]).distance < 1e-9, "{:?}", built.structure());
    }
}

#[test]
fn fields_that_contradict_an_attachment_are_refused() {
    let (across, route) = (json!({"laneway": "d", "at": 1}), json!([{"laneway": "d"}]));
    for (fields, words) in [
        (json!({"id": "s", "kind": "wall", "across": across, "origin": [0, 0, 0]}), "`origin` follows"),
        (json!({"id": "s", "kind": "wall", "across": across, "height": 2}), "`height` follows"),
        (json!({"id": "s", "kind": "cable", "route": route, "length": 2}), "cannot be given with"),
        (json!({"id": "s", "kind": "cable", "route": []}), "at least one laneway"),
        (json!({"id": "s", "kind": "pipe", "radius": 1}), "`nodes` or `route` is missing"),
    ] {
        let error = serde_json::from_value::<Structure>(fields).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_duct_that_ends_where_it_starts_is_a_closed_ring() {
    // The second leaves its plane, so that its frame comes back twisted.
    for rise in [0.0, 7.0] {
        let corners =
            [[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, rise, 10.0], [0.0, 0.0, 8.0], [0.0, 0.0, 0.0]];
        let mut duct = Duct::new(corners, 0.5);
        duct.caps = true;
        let built = build(duct);
        let totals = totals(&built.meshes()[0]);
        assert!(built.is_loop() && totals.is_closed && totals.least_area > 1e-4, "{totals:?}");
        assert_eq!(totals.euler_characteristic, 0);
        assert_close(totals.volume, 0.9355 * built.measures().volume, 0.005);
    }
    let ring = laneway([[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [20.0, 0.0, 20.0], [0.0, 0.0, 0.0]]);
    assert!(scene_of([("d", ring.into()), ("s", straight([0.0; 2]).into())]).get("s").unwrap().is_loop());
}

#[test]
fn a_fan_stands_where_it_is_put_and_a_ray_finds_it() {
    let mut duct = straight([0.0; 2]);
    duct.fan = Some(Fan::Pressure(100.0));
    duct.fan_at = 30.0;
    let scene = in_elbow(duct);
    let fan = scene.get("s").unwrap().fan().unwrap();
    assert!(fan.centre.distance(dvec3(20.0, 2.8284, 10.0)) < 1e-3 && fan.axis == DVec3::Z, "{fan:?}");
    assert_eq!(scene.fan_along(dvec3(20.0, 0.0, 10.0), DVec3::Y, 5.0).unwrap().0.id().as_str(), "s");
    assert!(scene.fan_along(dvec3(20.0, 0.0, 8.0), DVec3::Y, 5.0).is_none());

    let mut wall = Wall::stopping("d", 10.0);
    wall.fan = Some(Fan::Pressure(100.0));
    wall.openings.push(Opening::new(0.5, 2.0, 0.0, 3.0));
    let fan = in_elbow(wall).get("s").unwrap().fan().unwrap();
    assert!(
        fan.axis == DVec3::X && fan.centre.z - fan.radius > 0.0 && fan.centre.z + fan.radius < 2.0,
        "{fan:?}"
    );
}
