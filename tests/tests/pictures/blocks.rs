//! Blocks are drawn whole, wherever they are.

use glam::{DVec3, IVec3};
use serde_json::Value;

use crate::{Set, fill, is_brick, is_red, middle};

/// The sky is far brighter than this, and an unlit room darker.
const UNLIT: u8 = 60;

#[test]
fn no_sky_shows_inside_a_sealed_room_that_spans_chunk_borders() {
    // Patches of other blocks cut the walls into quads that meet at T-junctions.
    let mut room = vec![fill([-21, -9, -21], [20, 8, 20], "stone")];
    room.extend((0..240).map(|n: i32| {
        let corner = [n * 17 % 42 - 22, n * 7 % 19 - 10, n * 29 % 41 - 22];
        let mut patch =
            fill(corner, corner.map(|at| at + 1 + n % 5), ["brick", "planks", "slate"][n as usize % 3]);
        patch["replace"] = "stone".into();
        patch
    }));
    room.push(fill([-20, -8, -20], [19, 7, 19], "air"));
    let Some(set) = Set::new("empty", &room) else { return };
    let bright = |eye: DVec3, target: DVec3| {
        set.picture(eye, target, &["--size", "640x400"])
            .count(|pixel| pixel.iter().any(|&channel| channel > UNLIT))
    };
    for pose in 0..12 {
        let turn = f64::from(pose) * 2.4;
        let eye = DVec3::new(turn.sin() * 19.5, (turn * 1.7).cos() * 7.5, (turn * 0.6).cos() * 19.5);
        let ahead = DVec3::new((turn * 1.3).cos(), turn.cos() * 0.6, (turn * 1.3).sin());
        assert_eq!(bright(eye, eye * 0.9 + ahead * 2.0), 0, "pose {pose}");
    }
    set.build(&[fill([0, 0, -21], [0, 0, -21], "air")]);
    assert!(bright(DVec3::new(0.5, 0.5, 15.0), DVec3::new(0.5, 0.5, -20.0)) > 20);
}

#[test]
fn a_scene_at_survey_coordinates_looks_as_it_does_at_the_origin() {
    let far = IVec3::new(500_000, 0, -7_000_000);
    let scene = |at: IVec3| -> Vec<Value> {
        let fill = |from: [i32; 3], to: [i32; 3], block| {
            fill((at + IVec3::from(from)).into(), (at + IVec3::from(to)).into(), block)
        };
        let point = |x: f64, y: f64, z: f64| (at.as_dvec3() + DVec3::new(x, y, z)).to_array();
        vec![
            fill([-4, 0, -4], [2, 3, 1], "brick"),
            fill([-2, 1, 1], [0, 2, 1], "glass"),
            fill([4, 0, -1], [5, 2, 0], "leaves"),
            fill([-3, -1, 3], [3, -1, 5], "water"),
            fill([4, 0, 3], [4, 0, 3], "red_flower"),
            fill([3, 0, 1], [3, 0, 1], "lamp"),
            serde_json::json!({"op": "add", "kind": "duct", "radius": 0.3, "nodes": [point(-6.1, 1.3, 2.2), point(6.2, 4.4, 2.3)]}),
        ]
    };
    let Some(set) = Set::new("flat", &[scene(IVec3::ZERO), scene(far)].concat()) else { return };
    let eye = DVec3::new(6.3, 4.7, 9.1);
    let [near, far] = [DVec3::ZERO, far.as_dvec3()].map(|at| set.picture(at + eye, at, &[]));
    assert!(near.count(is_brick) > 500, "the brick house should show");
    assert!(near.differences(&far, 2) <= 6, "{} pixels differ", near.differences(&far, 2));
}

#[test]
fn a_coloured_block_keeps_its_colour_and_its_corners_are_shaded() {
    let steps = [fill([-8, 0, -8], [8, 0, 8], "#3060c0"), fill([-8, 1, -8], [8, 3, -2], "#3060c0")];
    let Some(set) = Set::new("empty", &steps) else { return };
    let picture = set.picture([0.0, 5.0, 1.0], [0.0, 0.0, 1.0], &[]);
    let open = middle(&picture);
    assert!(
        open.iter().zip([48.0, 96.0, 192.0]).all(|(shown, named)| (shown / named - 1.0).abs() < 0.15),
        "{open:?}"
    );
    // The foot of the step is 2 m up the picture, which is 71 pixels.
    let corner = picture.crop(150..170, 31..34).mean();
    assert!(corner[2] < open[2] * 0.92, "{corner:?} against {open:?}");
}

#[test]
fn a_cutaway_shows_a_buried_room_from_above() {
    let room = [fill([-3, -70, -3], [3, -67, 3], "air"), fill([-3, -71, -3], [3, -71, 3], "#ff0000")];
    let Some(set) = Set::new("flat", &room) else { return };
    assert_eq!(set.picture([0.0, 3.0, 0.0], [0.0, -70.0, 0.0], &[]).count(is_red), 0);
    let cut = set.picture([0.0, -50.0, 0.0], [0.0, -70.0, 0.0], &["--cutaway", "-68"]);
    assert!(cut.count(is_red) > 1500);
    let [r, g, b] = cut.crop(20..60, 20..60).mean();
    assert!(
        r > 40.0 && (b - r).abs() < 25.0 && (g - r).abs() < 25.0,
        "the cut should be stone, not sky: {r} {g} {b}"
    );
}

#[test]
fn a_cutaway_fills_the_picture_from_high_above() {
    let room = [fill([-20, -30, -20], [20, -27, 20], "air"), fill([-20, -31, -20], [20, -31, 20], "#ff0000")];
    let Some(set) = Set::new("flat", &room) else { return };
    let cut =
        set.picture([0.0, 200.0, 1.0], [0.0, -30.0, 0.0], &["--cutaway", "-28", "--view-distance", "256"]);
    assert!(cut.count(is_red) > 300);
    let [r, _, b] = cut.crop(90..110, 70..90).mean();
    assert!((b - r).abs() < 25.0, "the cut should be stone, not sky: {r} {b}");
}

#[test]
fn what_is_behind_the_camera_is_not_drawn() {
    let Some(set) = Set::new("empty", &[fill([40, 0, 0], [43, 3, 3], "stone")]) else { return };
    let quads = |target: [f64; 3]| set.report([-5.0, 50.0, -5.0], target, &[]).1["quads"].clone();
    // Of the six faces, those that look away are left out too.
    assert_eq!(quads([40.0, 0.0, 0.0]), 3);
    assert_eq!(quads([-40.0, 80.0, 0.0]), 0);
}

#[test]
fn a_falling_block_shows_on_its_way() {
    let drop = [fill([0, 30, 0], [0, 30, 0], "sand"), serde_json::json!({"op": "tick", "count": 40})];
    let Some(set) = Set::new("flat", &drop) else { return };
    assert_eq!(
        set.site.ask(serde_json::json!({"op": "count", "from": [0, 0, 0], "to": [0, 30, 0]}))["filled"],
        0
    );
    let picture = set.picture([0.5, 26.0, 12.0], [0.5, 26.0, 0.0], &[]).crop(150..170, 0..120);
    assert!(picture.count(|[r, _, b]| r > b) > 90);
}
