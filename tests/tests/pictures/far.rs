//! The far view.

use std::fs::File;

use super::*;

/// Hills from 0 to 255 m high, on a heightmap 4 km wide.
fn hills() -> Option<Set> {
    let set = Set { xvfb: Xvfb::start()?, site: Site::vacant() };
    let height = |x: f64, z: f64| {
        (128.0 + 90.0 * (x / 9.0).sin() * (z / 7.0).cos() + 30.0 * (x / 2.0 + z / 3.0).sin()) as u8
    };
    let samples: Vec<u8> =
        (0..200 * 200).map(|index| height(f64::from(index % 200), f64::from(index / 200))).collect();
    let encoder = png::Encoder::new(File::create(set.site.file("hills.png")).unwrap(), 200, 200);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    set.site.json(&[
        "new",
        Site::WORLD,
        "--heightmap",
        "hills.png",
        "--cell-size",
        "20",
        "--height-range",
        "0,255",
    ]);
    Some(set)
}

#[test]
fn a_heightmap_fills_the_view_with_no_crack_between_levels() {
    let (Some(hills), Some(void)) = (hills(), Set::new("empty", &[])) else { return };
    let flags = ["--view-distance", "2000", "--size", "480x300"];
    // From here the picture holds full detail and four coarser levels, and ends before the fog.
    let eye = DVec3::new(2003.0, 400.0, 1990.0);
    for ahead in [DVec3::new(60.0, -100.0, 25.0), DVec3::new(-20.0, -100.0, -62.0)] {
        let [ground, sky] = [&hills, &void].map(|set| set.picture(eye, eye + ahead, &flags));
        assert_eq!(ground.differences(&sky, 4), 480 * 300, "the sky shows through, looking along {ahead}");
    }
}

#[test]
fn a_hollow_hall_shows_from_a_kilometre_away() {
    let hall =
        [fill([-60, 0, -1100], [60, 90, -1000], "#ff0000"), fill([-59, 0, -1099], [59, 89, -1001], "air")];
    let Some(set) = Set::new("flat", &hall) else { return };
    let red = |distance| {
        let picture = set.picture([0.0, 40.0, 0.0], [0.0, 40.0, -1000.0], &["--view-distance", distance]);
        picture.count(|[r, g, b]| r > g.max(b).saturating_add(20))
    };
    // 121 x 91 m cover 17 x 13 pixels, and a cell of 16 m two more each way.
    assert!((170..400).contains(&red("2000")));
    assert_eq!(red("512"), 0);
}

#[test]
fn two_kilometres_take_at_most_four_times_the_quads_of_256_metres() {
    let Some(set) = Set::new("natural", &[]) else { return };
    let quads = |distance| {
        let (_, report) = set.report([0.0, 40.0, 0.0], [-100.0, 30.0, 60.0], &["--view-distance", distance]);
        report["quads"].as_u64().unwrap()
    };
    let (near, far) = (quads("256"), quads("2000"));
    assert!(near < far && far <= 4 * near, "{near} and {far}");
}
