//! Daylight, lamps and shadows.

use serde_json::json;

use crate::{Set, fill, is_red, middle};

#[test]
fn a_cave_is_dark_until_a_lamp_or_the_headlamp_lights_it() {
    let Some(set) = Set::new("flat", &[fill([-3, -35, -1], [3, -31, 5], "air")]) else { return };
    let look = |flags: &[&str]| set.picture([0.5, -33.0, 4.0], [0.5, -34.0, -5.0], flags);
    assert_eq!(look(&[]).count(|pixel| pixel.iter().any(|&channel| channel > 25)), 0);
    let beam = look(&["--headlamp"]);
    assert!(middle(&beam)[0] > 70.0 && middle(&beam)[0] > beam.crop(0..20, 0..20).mean()[0] * 1.3);
    // The lamp is behind the camera, so all that is bright is lit by it.
    set.build(&[fill([0, -33, 5], [0, -33, 5], "lamp")]);
    let [r, _, b] = look(&[]).mean();
    assert!(r > 45.0 && r > b * 1.2, "{r} {b}");
}

#[test]
fn no_light_leaks_through_a_wall_or_a_diagonal_gap() {
    let rooms = [
        fill([-6, -20, -6], [-1, -17, -1], "air"),
        // This touches the first only along an edge, and the next is one block away from it.
        fill([0, -20, 0], [3, -17, 3], "air"),
        fill([1, -20, -6], [3, -17, -1], "air"),
        fill([1, -19, 0], [1, -19, 0], "lamp"),
    ];
    let Some(set) = Set::new("flat", &rooms) else { return };
    let brightest = |eye: [f64; 3]| {
        set.picture(eye, [0.0, -19.0, 0.0], &[]).pixels().as_flattened().iter().copied().max()
    };
    assert!(brightest([-2.5, -18.0, -2.5]) < Some(25));
    assert!(brightest([3.0, -18.0, 3.0]) > Some(150));
}

#[test]
fn a_wall_structure_keeps_lamp_light_off_its_back_and_the_floor_behind_it() {
    let room = [fill([-6, -20, -3], [6, -17, 2], "air"), fill([-3, -19, 0], [-3, -19, 0], "lamp")];
    let door = json!({"left": 3, "right": 5, "bottom": 0, "top": 2, "door": "closed"});
    let wall = json!({"op": "add", "kind": "wall", "id": "w", "origin": [0, -20, 4], "yaw": 90, "length": 8,
        "height": 4, "openings": [door]});
    let Some(set) = Set::new("flat", &[&room[..], &[wall]].concat()) else { return };
    let lit_pixels = |x: f64| {
        let picture = set.picture([x, -18.5, -1.5], [0.0, -19.0, 0.0], &[]);
        picture.count(|pixel| pixel.iter().any(|&channel| channel > 25))
    };
    // On the faces of cells, and through their centres.
    for x in [0.0, 0.5] {
        set.build(&[json!({"op": "update", "id": "w", "origin": [x, -20, 4]})]);
        assert_eq!(lit_pixels(4.0), 0, "{x}");
    }
    assert!(lit_pixels(-4.0) > 320 * 200 * 9 / 10);
    set.build(&[json!({"op": "toggle_door", "id": "w", "opening": 0})]);
    assert!(lit_pixels(4.0) > 320 * 200 / 4);
    // What comes through the doorway does not light the back of the wall.
    let above_door = |x: f64| middle(&set.picture([x, -17.5, 0.0], [0.0, -17.5, 0.0], &[]))[0];
    assert!(above_door(3.0) < above_door(-2.0) / 3.0);
}

#[test]
fn noon_is_blue_dusk_is_red_and_night_is_dark_with_stars() {
    let Some(set) = Set::new("flat", &[]) else { return };
    let west =
        |hour| set.picture([0.0, 2.0, 0.0], [-100.0, 2.0, 0.0], &["--hour", hour, "--size", "480x300"]);
    let ([noon, dusk, night], horizon) = (["12", "18", "0"].map(west), || 130..146);
    let [r, _, b] = noon.crop(0..480, horizon()).mean();
    assert!(b > r + 20.0 && b > 200.0, "{r} {b}");
    let [r, _, b] = dusk.crop(0..480, horizon()).mean();
    assert!(r > b + 30.0, "{r} {b}");
    assert!(night.brightness() < noon.brightness() / 3.0);
    assert!(night.crop(0..480, 0..140).count(|pixel| pixel[0] > 110) > 5);
}

#[test]
fn with_high_quality_a_roof_casts_a_shadow_away_from_the_sun_and_edges_are_smooth() {
    let scene = [fill([-30, 0, -30], [30, 0, 30], "#a0a0a0"), fill([-3, 12, -3], [3, 12, 3], "#ff0000")];
    let Some(set) = Set::new("empty", &scene) else { return };
    let from_above =
        |quality| set.picture([-9.0, 32.0, 0.0], [-9.0, 0.0, 0.0], &["--hour", "9", "--quality", quality]);
    let (low, high) = (from_above("low"), from_above("high"));
    // The morning sun is in the east, which is on the right.
    let shaded = |picture: &adit_tests::picture::Picture| {
        let ground = picture.crop(60..180, 20..180);
        let usual = ground.mean()[1];
        ground.count(|[_, g, _]| f64::from(g) < usual * 0.8)
    };
    assert_eq!(shaded(&low), 0);
    assert!((700..1400).contains(&shaded(&high)), "{}", shaded(&high));
    let blended = |[r, g, _]: [u8; 3]| r > 170 && (50..125).contains(&g);
    assert!(high.count(blended) > low.count(blended) + 20);
}

#[test]
fn a_tunnel_that_is_longer_than_the_view_ends_in_the_dark() {
    let Some(set) = Set::new("flat", &[fill([0, -12, -3], [400, -6, 3], "air")]) else { return };
    for metres in ["48", "300"] {
        let picture = set.picture([5.0, -9.0, 0.5], [400.0, -9.0, 0.5], &["--view-distance", metres]);
        assert_eq!(picture.count(|pixel| pixel.iter().any(|&channel| channel > 25)), 0, "{metres}");
    }
}

#[test]
fn an_eye_inside_rock_sees_no_sky_but_x_ray_and_a_cutaway_see_through() {
    let duct = json!({"op": "add", "kind": "duct", "nodes": [[-8, -6, -6], [8, -6, -6]], "radius": 1,
        "start_color": "#ff0000", "end_color": "#ff0000"});
    let room = [fill([-4, -30, -4], [4, -27, 4], "air"), fill([-4, -31, -4], [4, -31, 4], "#ff0000")];
    let Some(set) = Set::new("flat", &[&room[..], &[duct]].concat()) else { return };
    let eye = [0.5, -5.5, 0.5];
    let is_bright = |pixel: [u8; 3]| pixel.iter().any(|&channel| channel > 40);
    for target in [[0.0, 9.0, 0.0], [0.5, -5.5, -9.0]] {
        assert_eq!(set.picture(eye, target, &[]).count(is_bright), 0, "{target:?}");
    }
    let [r, _, b] = set.picture(eye, [9.0, 0.0, 0.0], &["--headlamp"]).mean();
    assert!(r > 40.0 && r >= b, "the headlamp should show stone: {r} {b}");
    assert!(set.picture(eye, [0.5, -6.0, -6.0], &["--x-ray"]).count(is_red) > 1000);
    let under_the_cut = set.picture([0.5, -20.5, 0.5], [0.0, -30.0, 0.0], &["--cutaway", "-10"]);
    assert!(under_the_cut.count(is_red) > 1500);
    assert_eq!(under_the_cut.count(|[r, _, b]| b > 150 && b - 20 > r), 0);
}
