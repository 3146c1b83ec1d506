//! Drawing and reshaping structures in a real window.

use adit_mesher::structure::{Built, Door, Kind, Opening, Shape};
use adit_sim::Sim;
use adit_tests::binary::Site;
use adit_tests::window::Game;
use glam::{DVec3, dvec3};
use serde_json::{Value, json};

/// The tests look from here at the origin.
const EYE: DVec3 = dvec3(0.0, 9.0, 12.0);

/// Where a point shows, with the usual field of view of 70 degrees.
fn pixel(point: [f64; 3]) -> (u32, u32) {
    let (offset, forward) = (DVec3::from(point) - EYE, -EYE.normalize());
    let (width, height) = (f64::from(Game::SIZE.0), f64::from(Game::SIZE.1));
    let seen = offset / offset.dot(forward) * height / 2.0 / 35_f64.to_radians().tan();
    ((width / 2.0 + seen.x).round() as u32, (height / 2.0 - seen.dot(DVec3::X.cross(forward))).round() as u32)
}

fn site(terrain: &str, structures: &[Value]) -> Site {
    let site = Site::new(&["--terrain", terrain]);
    assert!(site.run(structures).iter().all(|reply| reply["ok"] == true));
    site
}

fn edit<'a>(site: &'a Site, eye: DVec3) -> Option<Game<'a>> {
    let mut game =
        Game::start(site, &["--eye", &format!("{},{},{}", eye.x, eye.y, eye.z), "--target", "0,0,0"])?;
    game.key("Tab").sync();
    Some(game)
}

fn pipe(id: &str, start: [f64; 3], end: [f64; 3]) -> Value {
    json!({"op": "add", "kind": "cylinder", "id": id, "start": start, "end": end, "radius": 0.25})
}

fn shapes(sim: &Sim) -> Vec<&Shape> {
    sim.structures().iter().map(|built| &built.structure().shape).collect()
}

/// Does `act` in edit mode, waits until the world file holds what `is_done` looks for, and undoes it.
fn do_and_undo(structures: &[Value], act: impl FnOnce(&mut Game), is_done: impl Fn(&Sim) -> bool) {
    let site = site("flat", structures);
    let before = Sim::open_read_only(site.world()).unwrap();
    assert!(!is_done(&before));
    let Some(mut game) = edit(&site, EYE) else { return };
    act(&mut game);
    game.wait_for_saved("the change", is_done);
    game.key("ctrl+z").wait_for_saved("the undo", |sim| sim.hash() == before.hash()).quit();
}

/// The five steps of "A first tunnel" in docs/editor.md.
#[test]
fn a_first_tunnel_is_made_in_the_top_view() {
    fn find(sim: &Sim, kind: Kind) -> Option<&Built> {
        sim.structures().iter().find(|built| built.structure().kind() == kind)
    }
    // The top view keeps the scale that the origin has from the eye, 30 m away.
    let from_top = |x: f64, z: f64| {
        let (width, height) = (f64::from(Game::SIZE.0), f64::from(Game::SIZE.1));
        let scale = height / 2.0 / (30.0 * 35_f64.to_radians().tan());
        ((width / 2.0 + x * scale).round() as u32, (height / 2.0 + z * scale).round() as u32)
    };
    let hill = json!({"op": "fill", "from": [-18, 0, -10], "to": [-3, 8, 10], "block": "stone"});
    let site = site("flat", &[hill]);
    let saved = || Sim::open_read_only(site.world()).unwrap();
    let path = |sim: &Sim, kind| find(sim, kind).unwrap().path().to_vec();
    let Some(mut game) = edit(&site, EYE * 2.0) else { return };

    let [portal, bend, end] = [dvec3(1.0, 0.0, 4.0), dvec3(-10.0, 0.0, 4.0), dvec3(-10.0, 0.0, -4.0)];
    game.key("v 1").sync();
    for node in [portal, bend, end] {
        game.click_at(from_top(node.x, node.z));
    }
    game.key("Return").wait_for_saved("the laneway", |sim| find(sim, Kind::Laneway).is_some());
    assert_eq!(path(&saved(), Kind::Laneway), [portal, bend, end]);

    game.key("2 Return").wait_for_saved("the duct", |sim| find(sim, Kind::Duct).is_some());

    game.key("4").click_at(from_top(-5.0, 4.0));
    game.wait_for_saved("the stopping", |sim| find(sim, Kind::Wall).is_some());
    let openings = |sim: &Sim| find(sim, Kind::Wall).unwrap().wall().unwrap().openings.clone();
    game.key("5").click_at(from_top(-5.0, 5.0));
    game.wait_for_saved("the door", |sim| !openings(sim).is_empty());
    let before = saved();
    assert_eq!(openings(&before), [Opening::new(1.5, 2.5, 0.0, 2.1).with_door(Door::Closed)]);

    let moved = dvec3(-11.0, 0.0, 2.0);
    game.key("Escape").click_at(from_top(-10.0, -1.0)).sync();
    game.drag(from_top(bend.x, bend.z), from_top(moved.x, moved.z));
    game.wait_for_saved("the new bend", |sim| path(sim, Kind::Laneway) != [portal, bend, end]).quit();
    let after = saved();
    assert_eq!(path(&after, Kind::Laneway), [portal, moved, end]);
    for kind in [Kind::Duct, Kind::Wall] {
        assert_ne!(path(&after, kind), path(&before, kind), "the {kind} follows");
    }
    assert_eq!(openings(&after), openings(&before));
}

#[test]
fn a_duct_is_drawn_by_clicks() {
    let clicks = [[-6.0, 0.0, 2.0], [1.0, 0.0, 2.0], [1.0, 0.0, -3.0]];
    let draw = |game: &mut Game| {
        game.key("3");
        clicks.into_iter().for_each(|point| _ = game.click_at(pixel(point)));
        game.key("Return");
    };
    let nodes = clicks.map(|point| DVec3::from(point) + DVec3::Y);
    do_and_undo(&[], draw, |sim| {
        sim.structures()
            .iter()
            .any(|built| built.structure().shape.as_duct().is_some() && built.path() == nodes)
    });
}

#[test]
fn a_cylinder_is_lengthened_by_its_end_handle() {
    let (start, end) = ([-9.0, 1.0, 0.0], [-1.0, 1.0, 0.0]);
    // The cursor strays from the axis, and the end does not.
    let stray = (pixel([3.0, 1.0, 0.0]).0, pixel(end).1 + 30);
    do_and_undo(
        &[pipe("pipe", start, end)],
        |game| _ = game.click_at(pixel([-7.0, 1.0, 0.0])).drag(pixel(end), stray),
        |sim| {
            shapes(sim)[0]
                .as_cylinder()
                .is_some_and(|pipe| (pipe.start, pipe.end) == (start.into(), dvec3(3.0, 1.0, 0.0)))
        },
    );
}

#[test]
fn a_window_is_cut_where_a_wall_is_clicked() {
    do_and_undo(
        &[json!({"op": "add", "kind": "wall", "origin": [-7, 0, 3]})],
        |game| _ = game.key("6").click_at(pixel([-2.0, 2.0, 3.1])),
        |sim| {
            shapes(sim)[0].as_wall().is_some_and(|wall| wall.openings == [Opening::new(4.4, 5.6, 1.5, 2.5)])
        },
    );
}

#[test]
fn a_rectangle_selects_what_it_holds_or_crosses() {
    let pipes = [
        pipe("inside", [-3.0, 0.0, 1.0], [-3.0, 2.0, 1.0]),
        pipe("crossing", [-12.0, 0.5, 0.0], [9.0, 0.5, 0.0]),
        pipe("outside", [3.0, 0.0, 2.0], [3.0, 2.0, 2.0]),
    ];
    do_and_undo(
        &pipes,
        |game| _ = game.drag(pixel([-6.0, 0.0, -6.0]), pixel([0.0, 0.0, 4.0])).key("Delete"),
        |sim| sim.structures().iter().map(|built| built.id().as_str()).eq(["outside"]),
    );
}

#[test]
fn a_handle_covers_the_same_pixels_from_5_m_and_from_200_m() {
    let site = site("empty", &[pipe("pipe", [0.0; 3], [80.0, 0.0, 0.0])]);
    let (x, y) = (Game::SIZE.0 / 2, Game::SIZE.1 / 2);
    let covered = |game: &mut Game| -> Vec<bool> {
        let middle = game.picture().crop(x - 20..x + 20, y - 20..y + 20);
        middle.pixels().iter().map(|&[red, green, blue]| red < 70 && green < 140 && blue > 230).collect()
    };
    let from = |distance: f64| {
        let mut game = edit(&site, DVec3::Z * distance)?;
        // Going orthographic brings the selection into the short view distance.
        let pictures = [covered(game.key("ctrl+a o")), covered(game.key("o"))];
        game.quit();
        Some(pictures)
    };
    let Some((near, far)) = from(5.0).zip(from(200.0)) else { return };
    assert!(near == far);
    // A box is 19.25 pixels wide, or 8.556 / tan(35 degrees) = 12.2 in perspective. It is
    // centred on a pixel's corner, so it covers an even number of them.
    assert_eq!(
        near.map(|pixels| pixels.into_iter().filter(|&is_handle| is_handle).count()),
        [20 * 20, 12 * 12]
    );
}
