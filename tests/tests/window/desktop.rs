//! Keyboard layouts, the window's size and scale, and drags from a file manager.

use adit_sim::Sim;
use adit_tests::binary::Site;
use adit_tests::window::{Button, Drag, Game};
use adit_tests::xvfb::Xvfb;
use serde_json::json;

use crate::playing::{AT_THE_ORIGIN, block, count, flat};

// X's numbers for keys, by their places on a US keyboard.
const KEY_W: &str = "25";
const KEY_A: &str = "38";
const KEY_Y: &str = "29";
const KEY_Z: &str = "52";
const KEY_3: &str = "12";

#[test]
fn moving_the_hotbar_and_undo_work_on_other_keyboards() {
    for (layout, labelled_z) in [("fr", KEY_W), ("de", KEY_Y), ("ru", KEY_Z)] {
        let site = flat();
        let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
        // The layout may change while the game runs.
        game.server().run("setxkbmap", &[layout]).unwrap();
        game.key(KEY_3).click(Button::Right).turn(90.0, 0.0).click(Button::Right);
        game.send(&["keydown", "Control_L", "key", labelled_z, "keyup", "Control_L"]);

        // Facing +x, forward is +x and left is -z. Sprinting forward undoes nothing.
        let feet = |sim: &Sim| sim.player().position();
        game.send(&["keydown", KEY_A]).wait_for_saved("a step left", |sim| feet(sim).z < 5.0);
        game.send(&["keyup", KEY_A, "keydown", "Control_L", "keydown", KEY_W]);
        game.wait_for_saved("a sprint", |sim| feet(sim).x > 20.0);
        game.send(&["keyup", KEY_W, "keyup", "Control_L"]).quit();
        assert_eq!((block(&site, [0, 0, 0]), count(&site, "brick")), (json!("brick"), 1), "{layout}");
    }
}

#[test]
fn a_double_space_lands_a_flier_and_sneaking_stops_at_the_edge() {
    let site = flat();
    site.ask(json!({"op": "fill", "from": [0, 0, 5], "to": [0, 2, 6], "block": "stone"}));
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    let feet = |sim: &Sim| sim.player().position();
    game.key("space space").wait_for_saved("the landing", |sim| feet(sim).y == 3.0);
    game.send(&["keydown", "Shift_L", "keydown", KEY_W]);
    game.wait_for_saved("the edge", |sim| feet(sim).z < 4.8 && sim.player().velocity().z == 0.0).quit();
    assert_eq!(feet(&Sim::open_read_only(site.world()).unwrap()).y, 3.0);
}

#[test]
fn the_window_comes_back_at_its_size_or_filling_the_screen() {
    let site = flat();
    let start = || {
        let xvfb = Xvfb::start()?.with_window_manager()?;
        Game::launch(&site, xvfb, site.command(&[Site::WORLD, "--view-distance", "16"]))
    };
    let wait_for_size = |game: &mut Game, size| {
        game.wait_for("the size", |game| (game.picture().size() == size).then_some(()));
    };
    let Some(mut game) = start() else { return };
    // The window manager may take its borders off a window that is as wide as the screen.
    game.wait_for("the first size", |game| matches!(game.picture().size(), (1270..=1280, 720)).then_some(()));
    wait_for_size(game.send(&["getwindowfocus", "windowsize", "500", "300"]), (500, 300));
    wait_for_size(game.key("F11"), Xvfb::SIZE);
    game.quit();

    let mut game = start().unwrap();
    wait_for_size(&mut game, Xvfb::SIZE);
    wait_for_size(game.key("F11"), (500, 300));
    game.quit();

    wait_for_size(&mut start().unwrap(), (500, 300));
}

#[test]
fn at_a_scale_of_2_the_window_and_the_menu_are_twice_the_size() {
    let site = flat();
    let Some(xvfb) = Xvfb::start() else { return };
    xvfb.set_resources("Xft.dpi: 192\n");
    let Some(mut game) = Game::launch(&site, xvfb, site.command(&[Site::WORLD, "--view-distance", "16"]))
    else {
        return;
    };
    // Twice the first size is more than the screen has.
    game.wait_for("the size", |game| (game.picture().size() == Xvfb::SIZE).then_some(()));
    let (x, y) = crate::menus::QUIT;
    game.key("Escape").sync().sync().click_at((x * 2, y * 2));
    assert!(game.wait_for_end().success());
}

#[test]
fn a_drag_goes_on_outside_the_window_and_after_it_comes_back() {
    let site = flat();
    let pipe = json!({"op": "add", "kind": "cylinder", "start": [3, 0, 0], "end": [3, 1, 0], "radius": 0.2});
    site.ask(pipe);
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    // Only the rectangle as it ends reaches the pipe.
    game.key("Tab").sync().sync().point((250, 120)).send(&["mousedown", "1"]).point((270, 140)).sync();
    game.point((270, 600)).sync().point((270, 300)).sync().point((460, 700)).sync().send(&["mouseup", "1"]);
    game.key("Delete").wait_for_saved("the removal", |sim| sim.structures().is_empty());
}

#[test]
fn a_drop_takes_the_focus_from_another_window() {
    let (site, other) = (flat(), flat());
    site.ask(json!({"op": "set", "at": [9, 0, 9], "block": "#ff0000"}));
    site.json(&["export", Site::WORLD, "red.vox"]);
    let Some(xvfb) = Xvfb::start().and_then(Xvfb::with_window_manager) else { return };
    let Some(mut game) = Game::launch(&site, xvfb, Game::command(&site, &[Site::WORLD])) else { return };
    let wait_for_focus = |game: &mut Game, title: &str| {
        game.wait_for(title, |game| {
            game.server()
                .run("xdotool", &["getwindowfocus", "getwindowname"])
                .filter(|name| name.trim() == title)
        });
    };
    game.sync();
    // Its message box is the other window.
    std::fs::write(other.world(), "not a world").unwrap();
    other.command(&[Site::WORLD]).env("DISPLAY", game.server().display()).output().unwrap();
    wait_for_focus(&mut game, "Adit cannot go on");
    wait_for_focus(game.drop_file(&site.file("red.vox")), "Adit");
}

#[test]
fn a_uri_list_from_a_file_manager_imports_the_file() {
    let maker = Site::new(&["--terrain", "empty"]);
    maker.ask(json!({"op": "set", "at": [0, 0, 0], "block": "#ff0000"}));
    maker.json(&["export", Site::WORLD, "red café.vox"]);
    let list = format!("file://{}red%20caf%C3%A9.vox\r\nfile:///another.vox\r\n", maker.file("").display());
    for drag in [Drag::ThroughProxy, Drag::Straight] {
        let site = flat();
        let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
        game.drop_data(drag, "text/uri-list", list.as_bytes()).wait_for("the preview", |game| {
            let [r, g, _] = game.picture().pixel(Game::SIZE.0 / 2, Game::SIZE.1 / 2 - 8);
            (r > g).then_some(())
        });
        game.click(Button::Left).quit();
        assert_eq!(block(&site, [0, 0, 0]), "#ff0000");
    }
}
