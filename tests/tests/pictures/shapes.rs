//! Shaped blocks are drawn as their boxes, in the light of their own side.

use crate::{Set, fill, is_red, middle};

#[test]
fn a_slab_covers_half_of_what_a_cube_does_and_a_roof_of_them_shows_from_afar() {
    let Some(set) = Set::new("empty", &[fill([0, 0, 0], [0, 0, 0], "#ff0000")]) else { return };
    let red = || set.picture([0.5, 0.5, 4.0], [0.5, 0.5, 0.0], &[]).count(is_red) as f64;
    let cube = red();
    set.build(&[fill([0, 0, 0], [0, 0, 0], "#ff0000_slab")]);
    assert!((0.45..0.55).contains(&(red() / cube)), "{} of {cube}", red());

    set.build(&[fill([-40, 0, -340], [40, 0, -260], "#ff0000_slab")]);
    assert!(
        set.picture([0.0, 100.0, 0.0], [0.0, 0.0, -300.0], &["--view-distance", "800"]).count(is_red) > 100
    );
}

#[test]
fn a_closed_door_is_lit_outside_by_day_and_inside_by_a_torch() {
    let room = [
        fill([-3, 0, -6], [3, 4, 0], "stone"),
        fill([-2, 0, -5], [2, 3, -1], "air"),
        fill([0, 0, 0], [0, 1, 0], "#ffffff_door[facing=north]"),
    ];
    let Some(set) = Set::new("flat", &room) else { return };
    let from = |z: f64| middle(&set.picture([0.35, 1.4, z], [0.35, 1.4, 0.9], &[]))[1];
    let (outside, dark) = (from(3.0), from(-2.0));
    set.build(&[fill([1, 0, -1], [1, 0, -1], "torch")]);
    assert!(outside > dark + 50.0 && from(-2.0) > dark + 30.0, "{outside} {dark} {}", from(-2.0));
}
