//! The picture on other OpenGL drivers, and what the player is told when one fails.

use std::fs;

use adit_sim::Sim;
use adit_tests::binary::Site;
use adit_tests::driver::Driver;
use adit_tests::picture::Picture;
use adit_tests::window::Game;

use crate::playing::{AT_THE_ORIGIN, flat};

/// Looks down on the demo's portal, with no drifting clouds in view.
const AT_THE_PORTAL: &[&str] = &["--eye", "-80,16,-140", "--target", "-90,7,-142"];

fn play<'a>(site: &'a Site, driver: Driver, flags: &[&str]) -> Option<Game<'a>> {
    let mut command = Game::command(site, &[&[Site::WORLD], flags].concat());
    driver.apply(site, &mut command);
    Game::launch(site, driver.server()?, command)
}

/// The picture from `adit render` unless it fails, and what it says.
fn render(site: &Site, driver: Driver, flags: &[&str]) -> Option<(Option<Picture>, String)> {
    let xvfb = driver.server()?;
    let mut command = Game::command(site, &[&["render", Site::WORLD, "p.png"], flags].concat());
    driver.apply(site, &mut command);
    let output = command.env("DISPLAY", xvfb.display()).output().unwrap();
    let picture = output.status.success().then(|| Picture::read(site.file("p.png")));
    Some((picture, String::from_utf8(output.stderr).unwrap()))
}

fn write_user_file(site: &Site, name: &str, text: &str) {
    fs::create_dir_all(Game::user_file(site, "")).unwrap();
    fs::write(Game::user_file(site, name), text).unwrap();
}

/// Waits until the window itself, above the hotbar, shows `expected`.
fn wait_to_show(game: &mut Game, expected: &Picture) {
    let above_hotbar = |picture: &Picture| picture.crop(0..Game::SIZE.0, 0..Game::SIZE.1 - 100);
    let expected = above_hotbar(expected);
    assert!(expected.brightness() > 40.0);
    game.wait_for("the picture", |game| {
        (above_hotbar(&game.screen()).differences(&expected, 8) < expected.pixels().len() / 50).then_some(())
    });
}

/// Stops the clock at noon, dismisses the hints, and hides the hand, which `adit render` does not draw.
fn hold_still(site: &Site) {
    let mut sim = Sim::open(site.world()).unwrap();
    sim.set_note("game", br#"{"day": {"hour": 12, "passes": false}}"#.to_vec());
    sim.flush().unwrap();
    write_user_file(
        site,
        "progress.toml",
        r#"learnt = ["keys", "break", "place", "drag_handle", "undo", "challenge"]"#,
    );
    write_user_file(site, "settings.toml", "show_hand = false");
}

#[test]
fn the_demo_looks_the_same_on_every_driver() {
    let site = Site::new(&["--demo"]);
    hold_still(&site);
    let fine = [AT_THE_PORTAL, &["--quality", "high"]].concat();
    let Some((Some(fast_on_mesa), _)) = render(&site, Driver::Mesa, AT_THE_PORTAL) else {
        return assert!(Driver::Mesa.server().is_none(), "Mesa draws the demo");
    };
    let fine_on_mesa = render(&site, Driver::Mesa, &fine).unwrap().0.unwrap();
    for driver in [Driver::Exact, Driver::Strict, Driver::Es] {
        let (picture, errors) = render(&site, driver, &fine).unwrap();
        assert!(!errors.contains("adit:"), "{driver:?}: {errors}");
        assert!(picture.unwrap().differences(&fine_on_mesa, 2) < 64, "{driver:?}");

        let Some(mut game) = play(&site, driver, AT_THE_PORTAL) else { return };
        wait_to_show(&mut game, &fast_on_mesa);
        game.quit();
        assert!(!game.errors().contains("adit:"), "{driver:?}: {}", game.errors());
    }
}

#[test]
fn a_driver_that_fails_at_the_high_settings_gets_the_low_ones() {
    let site = flat();
    hold_still(&site);
    let settings = "show_hand = false\n[graphics]\nshadows = true\nanti_aliasing = true\n";
    write_user_file(&site, "settings.toml", settings);
    let Some((low, _)) = render(&site, Driver::Mesa, AT_THE_ORIGIN) else { return };
    let low = low.unwrap();
    for (driver, cause) in [
        (Driver::Refusing("#define SHADOWS"), "the imitated driver says no"),
        (Driver::Erring("multisample"), "GL_INVALID_VALUE"),
    ] {
        let is_told = |errors: &str| errors.contains("at the low settings") && errors.contains(cause);
        let (picture, errors) =
            render(&site, driver, &[AT_THE_ORIGIN, &["--quality", "high"]].concat()).unwrap();
        assert!(is_told(&errors), "{errors}");
        assert!(picture.unwrap().differences(&low, 2) < 64);

        let Some(mut game) = play(&site, driver, AT_THE_ORIGIN) else { return };
        wait_to_show(&mut game, &low);
        game.quit();
        assert!(is_told(&game.errors()), "{}", game.errors());
    }
    assert_eq!(fs::read_to_string(Game::user_file(&site, "settings.toml")).unwrap(), settings);
}

#[test]
fn a_driver_that_fails_at_any_setting_is_reported_in_the_window() {
    let site = flat();
    for (driver, cause) in [
        (Driver::Refusing("u_chunk"), "the imitated driver says no"),
        (Driver::Erring("blit"), "GL_INVALID_VALUE"),
    ] {
        let Some((picture, errors)) = render(&site, driver, AT_THE_ORIGIN) else { return };
        assert!(picture.is_none() && errors.contains(cause) && errors.contains("llvmpipe"), "{errors}");

        let Some(mut game) = play(&site, driver, AT_THE_ORIGIN) else { return };
        game.wait_for("the red text", |game| {
            (game.screen().count(|[r, g, b]| r > 170 && g < 120 && b < 120) > 100).then_some(())
        });
        game.quit();
        assert!(game.errors().contains(cause), "{}", game.errors());
        assert_eq!(game.errors().matches("adit:").count(), 1, "{}", game.errors());
    }
}

#[test]
fn a_player_without_a_terminal_is_shown_why_the_game_cannot_start() {
    let site = flat();
    let Some(xvfb) = Driver::Mesa.server() else { return };
    let mut command = Game::command(&site, &[Site::WORLD]);
    let output =
        command.env("DISPLAY", xvfb.display()).env("MESA_GL_VERSION_OVERRIDE", "2.1").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let Some(window) = xvfb.run("xdotool", &["search", "--sync", "--onlyvisible", "--name", "^Adit cannot"])
    else {
        return;
    };
    let shows_text = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        let picture = xvfb.capture(window.trim().parse().unwrap());
        picture.brightness() > 200.0 && picture.count(|[grey, ..]| grey < 100) > 1000
    };
    assert!((0..1000).any(shows_text));
}
