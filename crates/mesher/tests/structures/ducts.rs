use std::f64::consts::PI;

use adit_mesher::structure::{Built, Corner, Duct, StructureError, limits};
use glam::{DVec3, Vec3, dvec3};
use proptest::prelude::*;

use crate::support::*;

const ELBOW: [[f64; 3]; 3] = [[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, 10.0]];
const STYLES: [Corner; 2] = [Corner::Arc, Corner::Bezier];

fn capped<P: Into<DVec3>>(nodes: impl IntoIterator<Item = P>, corner: Corner) -> Duct {
    let mut duct = Duct::new(nodes, 0.5);
    (duct.corner, duct.caps) = (corner, true);
    duct
}

fn jog(width: f64) -> [[f64; 3]; 4] {
    [[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, width], [20.0, 0.0, width]]
}

fn turning(degrees: f64) -> [DVec3; 3] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [dvec3(-10.0, 0.0, 0.0), DVec3::ZERO, dvec3(cos, 0.0, sin) * 10.0]
}

/// Each ring's vertices, measured from the mesh's origin.
fn rings(built: &Built) -> Vec<Vec<DVec3>> {
    let sides = built.structure().shape.as_duct().unwrap().sides as usize;
    let rings = built.meshes()[0].parts[0].positions.chunks(sides);
    rings.map(|ring| ring.iter().map(|&position| Vec3::from(position).as_dvec3()).collect()).collect()
}

/// Checks all that holds for any capped tube, and gives its volume.
#[track_caller]
fn assert_sound(built: &Built) -> f64 {
    let (mesh, radius) = (&built.meshes()[0], built.structure().shape.as_duct().unwrap().radius);
    let totals = totals(mesh);
    assert!(totals.is_closed && totals.euler_characteristic == 2 && totals.volume > 0.0, "{totals:?}");
    assert!(totals.least_area > 1e-9, "{totals:?}");
    assert_normals_follow_winding(mesh);
    assert!(mesh.parts[0].uvs.chunk_by(|a, b| a[0] == b[0]).count() == rings(built).len());
    assert!(mesh.parts[0].uvs.is_sorted_by_key(|uv| uv[0]));

    let frame = |ring: &Vec<DVec3>| {
        let centre = ring.iter().sum::<DVec3>() / ring.len() as f64;
        ring.iter().for_each(|vertex| assert_close(vertex.distance(centre), radius, 1e-4));
        ((ring[1] - centre).cross(ring[0] - centre).normalize(), (ring[0] - centre).normalize())
    };
    let rings = rings(built);
    for [before, after] in rings.array_windows() {
        let ((from, right), (to, next_right)) = (frame(before), frame(after));
        let carried = glam::DQuat::from_rotation_arc(from, to) * right;
        assert!(carried.distance(next_right) < 2e-3, "twisted by {}", carried.distance(next_right));
        assert!(before.iter().zip(after).all(|(a, b)| (b - a).dot(from + to) > 0.0), "folded");
    }
    totals.volume
}

#[test]
fn worked_ducts_have_their_lengths_and_volumes() {
    let survey = ELBOW.map(|node| DVec3::from(node) + dvec3(500_000.125, 1200.0, 4_400_000.3));
    let repeated = [[0.0, 0.0, 0.0], [5.0, 0.0, 0.0], ELBOW[1], ELBOW[1], ELBOW[2]];
    let worked = [
        (capped([[0.0, 0.0, 0.0], [0.0, 10.0, 0.0]], Corner::Arc), 10.0, 10.0, 7.347315654),
        (capped(ELBOW, Corner::Arc), 20.0, 19.570796327, 14.37454157),
        (capped(survey, Corner::Arc), 20.0, 19.570796327, 14.37454157),
        (capped(repeated, Corner::Arc), 20.0, 19.570796327, 14.37454157),
        (capped(jog(1.2), Corner::Arc), 21.2, 20.684955592, 15.192201501),
        (capped([ELBOW[0], ELBOW[1], [2.0, 0.0, 6.0]], Corner::Arc), 20.0, 18.07395035, 13.269035128),
        (capped(ELBOW, Corner::Bezier), 20.0, 19.0580631, 14.002560535),
    ];
    for (duct, polyline, centreline, volume) in worked {
        let tolerance = if duct.corner == Corner::Arc { 1e-5 } else { 5e-3 };
        let built = build(duct);
        assert_close(built.measures().polyline_length.unwrap(), polyline, 1e-8);
        assert_close(built.measures().centreline_length.unwrap(), centreline, 1e-8);
        assert_close(assert_sound(&built), volume, tolerance);
    }
}

#[test]
fn rings_start_on_the_right_and_climb_over_the_top() {
    let built = build(Duct::new(ELBOW, 0.5));
    let mesh = &built.meshes()[0];
    assert_eq!((mesh.parts.len(), mesh.parts[0].positions.len(), mesh.triangle_count()), (1, 130, 240));
    assert!(mesh.origin.abs_diff_eq(dvec3(20.0, 0.0, 10.0) / 3.0, 1e-12));
    let [first, second] = [0, 1].map(|i| mesh.to_world(mesh.parts[0].positions[i]));
    assert!(first.abs_diff_eq(dvec3(0.0, 0.0, 0.5), 1e-6));
    assert!(second.abs_diff_eq(dvec3(0.0, (PI / 5.0).sin(), (PI / 5.0).cos()) * 0.5, 1e-6));
    let v: Vec<_> = mesh.parts[0].uvs[..10].iter().map(|uv| uv[1]).collect();
    assert_eq!(v, [0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 0.8, 0.6, 0.4, 0.2]);
}

#[test]
fn textures_and_gradients_follow_the_true_distance() {
    for (corner, repeat) in STYLES.into_iter().zip([5.12, 10.24]) {
        let mut duct = Duct::new(ELBOW, 0.5);
        (duct.corner, duct.bend_steps) = (corner, 100);
        let built = build(duct);
        let (part, length) = (&built.meshes()[0].parts[0], built.measures().centreline_length.unwrap());
        let centres: Vec<_> = rings(&built).iter().map(|ring| ring.iter().sum::<DVec3>() / 10.0).collect();
        let mut walked = 0.0;
        for (ring, centre) in centres.iter().enumerate() {
            walked += centre.distance(centres[ring.saturating_sub(1)]);
            assert_close(f64::from(part.uvs[10 * ring][0]) * repeat, walked, 1e-4);
            assert_close(part.second_uvs[10 * ring][0].into(), walked, 1e-4);
            assert_close(part.second_uvs[10 * ring][1].into(), length, 1e-6);
        }
        assert_close(walked, length, 1e-4);
    }
}

#[test]
fn paths_that_break_naive_frames_give_sound_tubes() {
    let through_vertical =
        vec![dvec3(0.0, 0.0, 0.0), dvec3(1.0, 8.0, 0.0), dvec3(1.0, 16.0, 0.0), dvec3(0.0, 24.0, 0.0)];
    let zigzag = (0..6).map(|i| dvec3(f64::from(i) * 6.0, 0.0, f64::from(i % 2) * 6.0)).collect();
    let below_a_roof = vec![dvec3(0.0, 4.0, 0.0), DVec3::ZERO, dvec3(20.0, 0.0, 0.0), dvec3(20.0, 4.0, 0.0)];
    let collinear = vec![DVec3::ZERO, DVec3::ONE, DVec3::splat(5.0)];
    for path in [through_vertical, zigzag, below_a_roof, collinear, spiral(8.0, 30.0, 24)] {
        for corner in STYLES {
            assert_sound(&build(capped(path.clone(), corner)));
        }
    }
}

#[test]
fn a_fine_helix_keeps_its_length_and_its_bends_share_rings() {
    let built = build(capped(spiral(2.0, 10.0, 72), Corner::Arc));
    assert_close(
        built.measures().centreline_length.unwrap(),
        built.measures().polyline_length.unwrap(),
        0.005,
    );
    assert_eq!(rings(&built).len(), 2 + 71 * 10 + 1);
    assert_sound(&built);
}

#[test]
fn a_turn_of_one_degree_gets_one_ring() {
    assert_eq!(rings(&build(Duct::new(turning(1.0), 0.5))).len(), 3);
    assert_eq!(rings(&build(Duct::new(turning(1.01), 0.5))).len(), 13);
}

#[test]
fn hairpins_are_widened_and_reported() {
    for (degrees, corner, widened) in
        [(120.0, Corner::Arc, false), (135.0, Corner::Arc, true), (135.0, Corner::Bezier, true)]
    {
        let built = build(capped(turning(degrees), corner));
        assert_eq!(built.measures().widened_nodes, Some(if widened { vec![1] } else { vec![] }));
        assert_sound(&built);
    }
}

#[test]
fn a_widened_bend_may_use_all_of_an_end_segment() {
    let built = build(capped([[0.0, 0.55, 0.0], [0.0, 0.0, 0.0], [0.55, 0.0, 0.0]], Corner::Arc));
    assert_eq!(rings(&built).len(), 11);
    assert_sound(&built);
}

#[test]
fn bends_without_room_are_refused_by_their_segments() {
    let segments = |duct| match try_build(duct) {
        Err(StructureError::TightBend { segments, .. }) => segments,
        other => panic!("{other:?}"),
    };
    assert_eq!(segments(Duct::new(jog(0.6), 0.5)), [0, 1]);
    assert_eq!(segments(capped(jog(1.2), Corner::Bezier)), [0, 1]);
    assert_eq!(segments(Duct::new(turning(179.0), 0.001)), [0, 1]);
    assert_eq!(segments(Duct::new([ELBOW[0], ELBOW[0], ELBOW[1], ELBOW[0]], 0.5)), [1, 2]);
    assert!(refusal(Duct::new(jog(0.6), 0.5)).contains("segment 1 is 0.600 m long"));
}

#[test]
fn impossible_fields_are_named() {
    assert!(
        refusal(Duct::new([[1.0, 2.0, 3.0]; 2], 0.5)).contains("`nodes` must hold at least two distinct")
    );
    assert!(refusal(Duct::new(ELBOW, 0.0)).contains("`radius`"));
    assert!(refusal(Duct::new([DVec3::ZERO, DVec3::NAN], 0.5)).contains("`nodes[1]`"));
    let outside = try_build(Duct::new([DVec3::ZERO, DVec3::Y * 9000.0], 0.5));
    assert!(matches!(outside, Err(StructureError::OutOfRange { .. })));
}

#[test]
fn long_ducts_pass_sixteen_bit_indices_and_stop_at_the_limits() {
    let zigzag =
        |nodes: usize| Duct::new((0..nodes).map(|i| dvec3(i as f64 * 2.0, 0.0, (i % 2) as f64)), 0.3);
    let built = build(zigzag(700));
    assert_eq!(built.meshes()[0].parts[0].indices.iter().max(), Some(&(10 * (2 + 698 * 11) - 1)));
    assert!(refusal(zigzag(50_000)).contains("too many vertices"));
    assert!(refusal(zigzag(limits::MAX_NODES + 1)).contains("too many nodes"));
}

#[test]
fn building_twice_gives_the_same_mesh() {
    assert_eq!(build(Duct::new(ELBOW, 0.5)).meshes(), build(Duct::new(ELBOW, 0.5)).meshes());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_accepted_path_gives_a_sound_tube(
        steps in prop::collection::vec(prop::array::uniform3(prop_oneof![Just(0.0), -9.0..9.0]), 1..8),
        radius in 0.05..0.6,
        sides in 3..14_u32,
        corner in prop::sample::select(&STYLES[..]),
    ) {
        let mut at = dvec3(500_000.0, 100.0, -4_400_000.0);
        let mut duct = capped([[0.0; 3]].into_iter().chain(steps).map(|step| { at += DVec3::from(step); at }), corner);
        (duct.radius, duct.sides) = (radius, sides);
        match try_build(duct) {
            Ok(built) => {
                let section = f64::from(sides) / 2.0 * radius * radius * (2.0 * PI / f64::from(sides)).sin();
                let expected = section * built.measures().centreline_length.unwrap();
                prop_assert!((assert_sound(&built) / expected - 1.0).abs() < 0.01);
            }
            Err(StructureError::TightBend { .. } | StructureError::InvalidShape { .. }) => {}
            Err(other) => panic!("{other}"),
        }
    }
}
