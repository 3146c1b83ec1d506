//! Ducts, walls, tunnels and cylinders.

use serde_json::{Value, json};

use crate::{Set, fill, is_red, middle};

fn red_duct(y: f64) -> Value {
    json!({"op": "add", "id": "d", "kind": "duct", "radius": 1, "nodes": [[-8, y, 0], [8, y, 0]],
        "start_color": "#ff0000", "end_color": "#ff0000", "show_arrows": false})
}

fn change(fields: Value) -> Value {
    let mut command = json!({"op": "update", "id": "d"});
    command.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    command
}

#[test]
fn a_duct_shows_its_gradient_arrows_and_highlight() {
    let Some(set) = Set::new("empty", &[red_duct(0.0)]) else { return };
    let after = |fields| {
        set.build(&[change(fields)]);
        set.picture([0.0, 0.0, 9.0], [0.0; 3], &[]).crop(40..280, 90..110)
    };
    let plain = after(json!({"end_color": "#0000ff"}));
    let ([left_red, _, left_blue], [right_red, _, right_blue]) =
        (plain.crop(0..20, 0..20).mean(), plain.crop(220..240, 0..20).mean());
    assert!(left_red > left_blue * 2.0 && right_blue > right_red * 2.0);
    let forward = after(json!({"show_arrows": true}));
    assert!(forward.differences(&plain, 60) > 300);
    assert!(after(json!({"arrow_direction": -1})).differences(&forward, 60) > 100);
    assert!(after(json!({"show_arrows": false, "highlight": true})).mean()[1] > plain.mean()[1] + 40.0);
    assert!(after(json!({"hidden": true})).mean()[1] > 180.0, "only sky should be left");
}

#[test]
fn a_buried_duct_is_lit_like_its_cave_and_shows_from_outside_by_x_ray() {
    let Some(set) = Set::new("flat", &[fill([-9, -14, -3], [9, -7, 6], "air"), red_duct(-10.0)]) else {
        return;
    };
    let inside = || middle(&set.picture([0.0, -10.0, 5.0], [0.0, -10.0, 0.0], &[]))[0];
    assert!(inside() < 30.0);
    set.build(&[fill([0, -8, 3], [0, -8, 3], "lamp")]);
    assert!(inside() > 130.0);
    let outside = |flags: &[&str]| middle(&set.picture([0.0, 4.0, 8.0], [0.0, -10.0, 0.0], flags));
    assert!(outside(&["--x-ray"])[1] < outside(&[])[1] - 15.0, "red should show through the grass");
}

#[test]
fn a_wall_wears_its_material_and_a_closed_door_fills_its_opening() {
    let door = |state: &str| json!([{"left": 4, "right": 6, "bottom": 0, "top": 3, "door": state}]);
    let wall = json!({"op": "add", "id": "d", "kind": "wall", "origin": [-5, 0, 0], "material": "#ff0000", "openings": door("open")});
    let Some(set) = Set::new("empty", &[wall]) else { return };
    let look = || set.picture([0.0, 1.5, 7.0], [0.0, 1.5, 0.0], &[]);
    let open = look();
    assert!(open.count(is_red) > 10_000 && middle(&open)[2] > 200.0);
    set.build(&[change(json!({"openings": door("closed")}))]);
    let [r, g, b] = middle(&look());
    assert!(r > g && g > b, "the leaf should be brown: {r} {g} {b}");
}

#[test]
fn a_lining_hides_the_rock_even_where_it_lies_on_its_faces() {
    let node = |x: i32| json!({"at": [x, -20, 0], "left": 2, "right": 2, "height": 3});
    let tunnel = json!({"op": "add", "id": "d", "kind": "laneway", "nodes": [node(-12), node(12)]});
    let Some(set) = Set::new("flat", &[fill([-16, -24, -6], [16, -12, 6], "#ff0000"), tunnel]) else {
        return;
    };
    let rock = || set.picture([-9.0, -18.3, 0.4], [-7.0, -18.5, 2.0], &["--headlamp"]).count(is_red);
    assert_eq!(rock(), 0);
    set.build(&[change(json!({"lining": "none"}))]);
    assert!(rock() > 20_000);
}

#[test]
fn the_wireframe_of_a_cylinder_is_black() {
    let post = json!({"op": "add", "kind": "cylinder", "start": [0, -2, 0], "end": [0, 2, 0], "radius": 1.5, "sides": 6});
    let Some(set) = Set::new("empty", &[post]) else { return };
    let black = |flags: &[&str]| set.picture([2.0, 3.0, 6.0], [0.0; 3], flags).count(|pixel| pixel == [0; 3]);
    assert_eq!(black(&[]), 0);
    assert!(black(&["--wireframe"]) > 300);
}

#[test]
fn the_arrows_of_a_ventilated_duct_follow_its_air_and_not_its_setting() {
    let Some(set) = Set::new("empty", &[red_duct(0.0)]) else { return };
    let after = |fields| {
        set.build(&[change(fields)]);
        set.picture([0.0, 0.0, 9.0], [0.0; 3], &[])
    };
    let tube = |picture: &adit_tests::picture::Picture| picture.crop(100..220, 90..110);
    let forward = after(json!({"show_arrows": true}));
    let reversed = after(json!({"arrow_direction": -1}));
    let blown = after(json!({"fan": {"pressure": 500}}));
    assert_eq!(tube(&blown).differences(&tube(&forward), 2), 0);
    assert!(tube(&blown).differences(&tube(&reversed), 60) > 50);
    assert!(
        blown.crop(0..60, 70..130).differences(&forward.crop(0..60, 70..130), 30) > 50,
        "the fan should show"
    );
}

#[test]
fn a_laneway_takes_the_colour_of_its_air_speed() {
    let node = |x: i32| json!({"at": [x, -20, 0], "left": 2, "right": 2, "height": 3});
    let tunnel = json!({"op": "add", "id": "d", "kind": "laneway", "nodes": [node(-30), node(30)], "portal": [true, true]});
    let Some(set) = Set::new("flat", &[tunnel]) else { return };
    let with_flow = |flow: f64| {
        set.build(&[change(json!({"fan": {"flow": flow}}))]);
        middle(&set.picture([0.0, -18.0, 0.0], [3.0, -18.0, 2.0], &["--air-speeds"]))
    };
    let ([slow_red, _, slow_blue], [fast_red, _, fast_blue]) = (with_flow(3.0), with_flow(100.0));
    assert!(slow_blue > slow_red * 2.0 && fast_red > fast_blue * 2.0);
}
