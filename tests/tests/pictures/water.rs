//! Water, from above and from within.

use crate::{Set, fill, is_red, middle};

#[test]
fn water_covers_what_is_under_it_and_not_a_hill_in_front() {
    let land = [
        fill([-20, -3, -30], [20, -1, -6], "air"),
        fill([-20, -4, -30], [20, -4, -6], "#ff0000"),
        fill([-2, 0, -2], [2, 3, 0], "#ffff00"),
    ];
    let Some(set) = Set::new("flat", &land) else { return };
    let look = |quality| set.picture([0.5, 6.0, 6.0], [0.5, 2.0, 0.0], &["--quality", quality]);
    let dry = ["low", "high"].map(look);
    set.build(&[fill([-20, -3, -30], [20, -1, -6], "water")]);
    for (dry, wet) in dry.iter().zip(["low", "high"].map(look)) {
        // The top of the hill has the lake behind it.
        assert_eq!(dry.crop(130..190, 68..110).differences(&wet.crop(130..190, 68..110), 0), 0);
        assert!(dry.count(is_red) > 2000 && wet.count(is_red) < dry.count(is_red) / 10);
        // The bed shows through.
        let [r, g, b] = wet.crop(40..80, 45..55).mean();
        assert!(b > 70.0 && r > 70.0, "{r} {g} {b}");
    }
}

#[test]
fn under_water_all_is_blue() {
    let pool = [fill([-9, -7, -9], [9, -1, 9], "#ffffff"), fill([-8, -6, -8], [8, -1, 8], "air")];
    let Some(set) = Set::new("flat", &pool) else { return };
    let look = || middle(&set.picture([0.0, -3.0, 6.0], [0.0, -4.0, -8.0], &[]));
    let [r, _, b] = look();
    assert!(b < r * 1.2);
    set.build(&[fill([-8, -6, -8], [8, -1, 8], "water")]);
    let [r, _, b] = look();
    assert!(b > r * 1.5, "{r} {b}");
}

#[test]
fn water_dims_the_glass_under_it_and_not_the_glass_over_it() {
    let Some(set) = Set::new("flat", &[fill([-9, -5, -9], [9, -1, 9], "water")]) else { return };
    let look = || {
        let picture = |quality| set.picture([0.5, 7.0, 3.0], [0.5, 0.0, 0.5], &["--quality", quality]);
        ["low", "high"].map(|quality| middle(&picture(quality))[0])
    };
    let sheet = |y, block| fill([-6, y, -6], [6, y, 6], block);
    let clear = look();
    set.build(&[sheet(-3, "red_glass")]);
    let under = look();
    set.build(&[sheet(-3, "water"), sheet(0, "red_glass")]);
    for ((clear, under), over) in clear.into_iter().zip(under).zip(look()) {
        assert!(under > clear + 3.0 && under - clear < (over - clear) * 0.6, "{clear} {under} {over}");
    }
}
