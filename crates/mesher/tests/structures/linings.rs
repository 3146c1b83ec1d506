use std::f64::consts::PI;
use std::sync::Arc;

use adit_mesher::structure::{
    Built, Ground, KindMask, Laneway, LanewayNode, Lining, Profile, Scene, Structure, Surface,
};
use glam::{DVec3, IVec3, dvec3};
use proptest::prelude::*;

use crate::carving::carved;
use crate::support::*;

fn area<'a>(laneways: impl IntoIterator<Item = &'a Built>, surface: Surface) -> f64 {
    let meshes = laneways.into_iter().flat_map(Built::meshes);
    let only = meshes.map(|mesh| {
        let mut only = (**mesh).clone();
        only.parts.retain(|part| part.surface == surface);
        only
    });
    only.map(|mesh| totals(&mesh).area).sum()
}

fn distance(scene: &Scene, origin: DVec3, direction: DVec3) -> Option<f64> {
    scene.raycast(origin, direction, 100.0, KindMask::ALL).map(|hit| hit.distance)
}

/// Directions spread evenly over the sphere.
fn all_round(count: u32) -> impl Iterator<Item = DVec3> {
    (0..count).map(move |i| {
        let (y, angle) = (1.0 - (2.0 * f64::from(i) + 1.0) / f64::from(count), 2.399963 * f64::from(i));
        dvec3(angle.cos(), 0.0, angle.sin()) * (1.0 - y * y).sqrt() + DVec3::Y * y
    })
}

fn straight() -> Laneway {
    laneway([[0.0, 0.0, 0.0], [40.0, 0.0, 0.0]])
}

fn lined_by(laneway: Laneway, ground: impl Fn(IVec3) -> Ground + Send + Sync + 'static) -> Scene {
    let mut scene = Scene::new();
    scene.edit([Structure::new("a", laneway).into()], []).unwrap();
    scene.update_linings(|_| ground);
    scene
}

#[test]
fn a_lining_is_the_smooth_profile_seen_from_inside() {
    let built = build(straight());
    let arch = 16.0 * 8.0_f64.sqrt() * (PI / 32.0).sin();
    assert_close(area([&built], Surface::Floor), 160.0, 1e-6);
    assert_close(area([&built], Surface::Lining), 40.0 * (6.0 + arch), 1e-6);
    for mesh in built.meshes() {
        assert_normals_follow_winding(mesh);
        let faces_in = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).dot(dvec3(a.x, 1.5, 0.0) - a) > 0.0;
        assert!(mesh.triangles().all(faces_in));
    }
    let roof = built.raycast(dvec3(10.0, 0.0, 0.0) + DVec3::Y, DVec3::Y, 9.0).unwrap();
    assert_close(roof.distance, 2.828427125, 1e-6);
    assert_eq!(built.raycast(dvec3(10.0, 1.0, 0.0), DVec3::X, 99.0), None);
}

#[test]
fn junctions_are_open_and_their_floors_do_not_overlap() {
    let crossing = laneway([[20.0, 0.0, -20.0], [20.0, 0.0, 20.0]]);
    let mut scene = scene_of([("a", straight().into()), ("b", crossing.into())]);
    assert_eq!(distance(&scene, dvec3(2.0, 1.5, 0.0), DVec3::X), None);
    assert_eq!(distance(&scene, dvec3(20.0, 3.5, -10.0), DVec3::Z), None);
    assert_close(area(scene.iter(), Surface::Floor), 2.0 * 160.0 - 16.0, 1e-6);

    scene.remove("b").unwrap();
    assert_eq!(distance(&scene, dvec3(20.0, 1.5, 0.0), DVec3::Z), Some(2.0));
    assert_close(area(scene.iter(), Surface::Floor), 160.0, 1e-6);
}

#[test]
fn an_unlined_branch_opens_the_wall_and_leaves_the_floor() {
    let mut branch = laneway([[20.0, 0.0, 0.0], [20.0, 0.0, 20.0]]);
    branch.lining = Lining::None;
    let scene = scene_of([("a", branch.into()), ("b", straight().into())]);
    assert_eq!(distance(&scene, dvec3(20.0, 1.5, 0.0), DVec3::Z), None);
    assert_close(area(scene.iter(), Surface::Floor), 160.0, 1e-6);
}

#[test]
fn laneways_that_meet_end_to_end_are_open_and_sealed() {
    for (degrees, gap) in [(0.0, 0.0), (0.0, 0.3), (10.0, -0.1), (10.0, 0.0), (45.0, 0.2), (90.0, 0.0_f64)] {
        let (joint, onward) = (dvec3(40.0 + gap, 0.0, 0.0), DVec3::X.rotate_y(f64::to_radians(degrees)));
        let scene =
            scene_of([("a", straight().into()), ("b", laneway([joint, joint + onward * 40.0]).into())]);
        let eye = dvec3(40.0, 1.5, 0.0) + (onward - DVec3::X) * 0.3;
        for side in [-1.2, 0.0, 1.2] {
            let (before, after) =
                (dvec3(38.5, 1.5, side), joint + onward * 1.5 + onward.cross(DVec3::Y) * side);
            let across = after + DVec3::Y * 1.5 - before;
            assert_eq!(
                scene.raycast(before, across, across.length(), KindMask::ALL),
                None,
                "{degrees} {gap} {side}"
            );
        }
        let leaks = all_round(2000)
            .filter(|&ray| ray.x > -0.99 && ray.dot(onward) < 0.99 && distance(&scene, eye, ray).is_none());
        assert_eq!(leaks.count(), 0, "{degrees} {gap}");
    }
}

#[test]
fn a_spiral_floor_follows_the_survey_and_does_not_roll() {
    for nodes in [spiral(20.0, 15.0, 30), spiral(20.0, 90.0, 6), spiral(8.0, 5.0, 80)] {
        let scene = scene_of([("a", laneway(nodes.clone()).into())]);
        for &[a, b] in nodes.array_windows() {
            let (middle, right) = (a.midpoint(b) + DVec3::Y, (b - a).cross(DVec3::Y).normalize());
            for side in [-1.8, 0.0, 1.8] {
                assert_close(distance(&scene, middle + right * side, DVec3::NEG_Y).unwrap(), 1.0, 0.025);
            }
        }
    }
}

#[test]
fn the_lining_is_open_where_no_rock_is_behind_it() {
    let rock_below = |top| move |cell: IVec3| if cell.y < top { Ground::Rock } else { Ground::Open };
    let in_the_air = lined_by(straight(), rock_below(-9));
    assert_eq!(area(in_the_air.iter(), Surface::Floor) + area(in_the_air.iter(), Surface::Lining), 0.0);

    let in_a_trench = lined_by(straight(), rock_below(2));
    assert_close(area(in_a_trench.iter(), Surface::Floor), 160.0, 1e-6);
    assert_close(area(in_a_trench.iter(), Surface::Lining), 2.0 * 2.0 * 40.0, 1e-6);
}

#[test]
fn digging_one_block_opens_one_square_and_rebuilds_one_piece() {
    let mut scene = lined_by(laneway([[0.0, 0.0, 0.5], [200.0, 0.0, 0.5]]), |_| Ground::Rock);
    let before = scene.get("a").unwrap().clone();
    Scene::build_linings([&before]);
    let dug = IVec3::new(100, 1, 3);
    scene.ground_changed(dug.into());
    assert_eq!(
        scene.update_linings(|_| move |cell| if cell == dug { Ground::Open } else { Ground::Rock }),
        ["a".into()]
    );

    let after = scene.get("a").unwrap();
    assert_close(area([&before], Surface::Lining) - area([after], Surface::Lining), 1.0, 1e-4);
    assert_eq!(distance(&scene, dvec3(100.5, 1.5, 0.0), DVec3::Z), None);
    assert_eq!(before.meshes().iter().zip(after.meshes()).filter(|(a, b)| !Arc::ptr_eq(a, b)).count(), 1);
}

/// A laneway in ground that `is_rock`, with the cells that it clears.
fn cut_into(laneway: Laneway, is_rock: impl Fn(IVec3) -> bool + Send + Sync + 'static) -> Scene {
    let cleared = carved(laneway.clone());
    lined_by(laneway, move |cell| match (is_rock(cell), cleared.contains(&cell.to_array())) {
        (false, _) => Ground::Open,
        (true, false) => Ground::Rock,
        (true, true) => Ground::Cleared,
    })
}

#[test]
fn an_open_cut_has_no_gap_between_its_lining_and_the_ground() {
    let (start, along) = (dvec3(0.3, -2.2, 0.1), dvec3(0.8, 0.0, 0.6));
    let cut = laneway([start, start + along * 90.0]);
    let (cleared, scene) = (carved(cut.clone()), cut_into(cut, |cell| cell.y < 0));
    let mut beside = 0;
    for (metres, side) in (8..350).flat_map(|step| (-70..70).map(move |side| (step, side))) {
        let side = f64::from(side) * 0.05 + 0.013;
        let above = (start + along * f64::from(metres) * 0.2503 + along.cross(DVec3::Y) * side).with_y(0.5);
        if side.abs() < 2.0 {
            assert_close(distance(&scene, above, DVec3::NEG_Y).unwrap(), 2.7, 1e-5);
        } else if cleared.contains(&(above - DVec3::Y).floor().as_ivec3().to_array()) {
            assert_close(distance(&scene, above, DVec3::NEG_Y).expect("no gap"), 0.5, 1e-5);
            beside += 1;
        }
    }
    assert!(beside > 5000);
    scene.get("a").unwrap().meshes().iter().for_each(|mesh| assert_normals_follow_winding(mesh));
}

#[test]
fn a_portal_is_closed_round_its_arch_and_open_within_it() {
    let scene = cut_into(laneway([[-5.0, 0.0, 0.5], [40.0, 0.0, 0.5]]), |cell| cell.x >= 0 || cell.y < 0);
    for (y, z) in [(1.5, 2.75), (1.5, -1.75), (3.9, 0.5), (3.5, 2.4)] {
        assert_eq!(distance(&scene, dvec3(-3.0, y, z), DVec3::X), Some(3.0), "{y} {z}");
    }
    assert_eq!(distance(&scene, dvec3(-3.0, 1.5, 2.4), DVec3::X), None);
}

#[test]
fn a_hole_in_the_lining_has_sides_and_a_way_dug_on_from_a_face_stays_open() {
    let is_dug = |cell: IVec3| cell == IVec3::new(20, 1, 3) || cell.to_array() == [41, 0, 0];
    let scene = cut_into(laneway([[0.0, 0.2, 0.5], [40.5, 0.2, 0.5]]), move |cell| !is_dug(cell));
    assert_eq!(distance(&scene, dvec3(20.5, 1.5, 0.0), DVec3::Z), None);
    for way in [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y] {
        assert_eq!(distance(&scene, dvec3(20.5, 1.5, 2.75), way), Some(0.5));
    }
    assert_eq!(distance(&scene, dvec3(30.0, 0.5, 0.5), DVec3::X), None);
}

#[test]
fn a_floor_just_over_the_ground_stands_on_it() {
    let scene = cut_into(laneway([[0.0, 0.4, 0.5], [40.0, 0.4, 0.5]]), |cell| cell.y < 0);
    assert_eq!(distance(&scene, dvec3(20.5, 0.2, 5.0), DVec3::NEG_Z), Some(2.5));
    assert_eq!(distance(&scene, dvec3(-3.0, 0.2, 0.3), DVec3::X), Some(3.0));
}

#[test]
fn only_the_lining_that_is_needed_is_built() {
    let scene = scene_of([("a", laneway([[0.0, 0.0, 0.0], [3200.0, 0.0, 0.0]]).into())]);
    assert_eq!(distance(&scene, dvec3(1000.0, 1.5, 0.0), DVec3::Z), Some(2.0));
    let pieces = scene.get("a").unwrap().lining();
    assert_eq!((pieces.len(), pieces.iter().filter(|piece| piece.is_built()).count()), (100, 1));
}

#[test]
fn a_snapshot_is_lined_as_of_its_own_moment() {
    let mut scene = scene_of([("a", straight().into())]);
    let before = scene.clone();
    scene.insert(Structure::new("b", laneway([[20.0, 0.0, 0.0], [20.0, 0.0, 20.0]]))).unwrap();
    let sideways = |scene| distance(scene, dvec3(20.0, 1.5, -1.0), DVec3::Z);
    assert_eq!([&scene, &before].map(sideways), [None, Some(3.0)]);
}

#[test]
fn a_noisy_survey_gets_a_smooth_lining_inside_its_carving() {
    let noise = |i: u32, salt: f64| 0.03 * libm::sin(f64::from(i * i) * salt);
    let point = |i: u32| dvec3(f64::from(i) / 15.0 + noise(i, 1.1), noise(i, 2.3), noise(i, 3.7));
    let noisy = laneway((0..=600).map(point));
    let (cells, scene) = (carved(noisy.clone()), scene_of([("a", noisy.into())]));
    assert_close(area(scene.iter(), Surface::Floor), 160.0, 0.1);
    for eye in [10.0, 20.0, 30.0].map(|x| dvec3(x, 1.5, 0.0)) {
        for ray in all_round(500).filter(|ray| ray.x.abs() < 0.9) {
            let hit = eye + ray * (distance(&scene, eye, ray).expect("no leak") - 0.03);
            assert!(cells.contains(&hit.floor().as_ivec3().to_array()), "rock shows at {hit}");
        }
        assert_close(distance(&scene, eye, DVec3::Z).unwrap(), 2.0, 0.03);
    }
}

#[test]
fn a_short_step_in_a_sparse_survey_is_lined_where_it_is() {
    let stepped = laneway([[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [20.3, 0.2, 0.0], [40.0, 0.2, 0.0]]);
    let scene = scene_of([("a", stepped.into())]);
    for (x, depth) in [(17.0, 1.0), (24.0, 0.8)] {
        assert_close(distance(&scene, dvec3(x, 1.0, 0.0), DVec3::NEG_Y).unwrap(), depth, 1e-5);
    }
}

#[test]
fn many_laneways_at_one_junction_are_open_to_each_other_and_share_one_floor() {
    let spoke = |i: u32| DVec3::X.rotate_y(f64::from(i) * PI / 12.0);
    let spokes = (0..24).map(|i| Structure::new(i.to_string(), laneway([DVec3::ZERO, spoke(i) * 30.0])));
    let scene = Scene::from_structures(spokes).unwrap();
    let eye = DVec3::Y * 1.5;
    assert!((0..24).all(|i| distance(&scene, eye, spoke(i)).is_none()));
    assert!(all_round(1000).all(|ray| ray.y.abs() < 0.1 || distance(&scene, eye, ray).is_some()));
    // Neighbours part where their walls cross.
    let parting = 2.0 / (PI / 24.0).tan();
    assert_close(area(scene.iter(), Surface::Floor), 24.0 * (4.0 * 30.0 - 2.0 * parting), 1e-4);
}

#[test]
fn a_round_shaft_opens_into_its_own_drive_and_into_an_arched_one() {
    let shaft = round(laneway([[40.0, 0.0, 0.0], [40.0, 30.0, 0.0]]));
    let bent = round(laneway([[0.0, 0.0, 0.0], [40.0, 0.0, 0.0], [40.0, 30.0, 0.0]]));
    for scene in [scene_of([("a", straight().into()), ("b", shaft.into())]), scene_of([("a", bent.into())])] {
        assert_eq!(distance(&scene, dvec3(39.0, 1.5, 0.0), DVec3::Y), None);
        assert_eq!(distance(&scene, dvec3(39.0, 1.5, 0.0), DVec3::NEG_X), None);
        for ray in all_round(200).filter(|ray| ray.y.abs() < 0.9) {
            let hit = ray * distance(&scene, dvec3(40.0, 15.0, 0.0), ray).unwrap();
            assert_close(hit.x.hypot(hit.z), 2.0, 0.01);
            assert!(distance(&scene, dvec3(39.0, 1.5, 0.0), ray).is_some() || ray.x < -0.99, "{ray}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The path is closed, so that there is no bare end to look out of.
    #[test]
    fn any_tunnel_is_sealed_and_clear_and_shows_no_rock(
        nodes in prop::collection::vec((prop::array::uniform3(prop_oneof![Just(0.0), -3.0..3.0, -25.0..25.0]), 1.0..3.0, 1.0..3.0, 2.0..4.0), 3..7),
        profile in prop_oneof![Just(Profile::Arch), Just(Profile::Round)],
    ) {
        let mut nodes: Vec<_> = nodes.into_iter().map(|(at, left, right, height)| LanewayNode::new(at, left, right, height)).collect();
        nodes.dedup_by_key(|node| node.at);
        prop_assume!(nodes[0].at != nodes[nodes.len() - 1].at);
        let mut seam = nodes[0];
        seam.at = seam.at.midpoint(nodes[nodes.len() - 1].at);
        nodes = [vec![seam], nodes, vec![seam]].concat();
        prop_assume!((nodes[1].at - seam.at).normalize().y.abs() < 0.99, "a shaft's two ends need not line up");
        let mut laneway = Laneway::new(nodes.clone());
        laneway.profile = profile;
        let cells = carved(laneway.clone());
        let scene = scene_of([("a", laneway.into())]);
        for [a, b] in nodes.array_windows() {
            let along = (b.at - a.at).normalize();
            if along.y.abs() > 0.99 {
                continue;
            }
            let right = along.cross(DVec3::Y).normalize();
            let eye = a.at.midpoint(b.at) + right.cross(along);
            for ray in all_round(300) {
                let hit = scene.raycast(eye, ray, 200.0, KindMask::ALL);
                prop_assert!(hit.is_some(), "a leak from {eye} along {ray}");
                let before_it = eye + ray * (hit.unwrap().distance - 0.02);
                prop_assert!(cells.contains(&before_it.floor().as_ivec3().to_array()), "rock shows at {before_it}");
            }
            let to_the_node = (b.at - a.at).length() / 2.0 * 0.9;
            prop_assert_eq!(scene.raycast(eye, along, to_the_node - 1.5, KindMask::ALL), None);
        }
    }
}
