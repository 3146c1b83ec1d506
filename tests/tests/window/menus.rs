//! The first start, the menu, and files that come and go.

use std::fs;

use adit_sim::Sim;
use adit_sim::glam::ivec3;
use adit_tests::binary::Site;
use adit_tests::window::{Button, Game};
use adit_world::{TerrainKind, blocks};
use serde_json::json;

use crate::playing::{AT_THE_ORIGIN, block, count, flat};

const WORLDS: (u32, u32) = (130, 151);
const EXPORT: (u32, u32) = (130, 200);
const KEYS: (u32, u32) = (130, 273);
pub const QUIT: (u32, u32) = (130, 333);

/// Waits for the menu, because a click can only hit what has been laid out.
fn open_page(game: &mut Game, page: (u32, u32)) {
    game.key("Escape").sync().sync().click_at(page).sync();
}

#[test]
fn the_first_start_is_the_demo_and_the_menu_makes_and_opens_other_worlds() {
    let site = Site::vacant();
    let Some(mut game) = Game::start_with(&site, &[]) else { return };
    let demo = Sim::open_read_only(Game::user_file(&site, "worlds/Demo.adit")).unwrap();
    assert!(!demo.structures().is_empty());
    drop(demo);

    let wait_to_play = |game: &mut Game, name: &str| {
        game.wait_for(name, |_| {
            let progress = fs::read_to_string(Game::user_file(&site, "progress.toml")).ok()?;
            progress.split(".adit").next()?.ends_with(name).then_some(())
        });
    };
    open_page(&mut game, WORLDS);
    let (flat_grass, name_field, second_world) = ((340, 263), (370, 285), (300, 122));
    game.click_at(flat_grass).click_at(name_field).sync().write("My site").key("Return");
    wait_to_play(&mut game, "My site");
    open_page(&mut game, WORLDS);
    game.click_at(second_world);
    wait_to_play(&mut game, "Demo");
    game.key("Escape").sync().sync().click_at(QUIT);
    assert!(game.wait_for_end().success());

    let made = Sim::open(Game::user_file(&site, "worlds/My site.adit")).unwrap();
    assert_eq!(made.world().terrain().kind(), TerrainKind::Flat);
}

#[test]
fn bad_settings_are_reported_and_kept_and_a_rebound_key_lasts() {
    let site = flat();
    fs::create_dir(Game::user_file(&site, "")).unwrap();
    fs::write(Game::user_file(&site, "settings.toml"), "mouse_speed = fast").unwrap();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    assert!(game.errors().contains("settings.toml was not used: line 1"), "{}", game.errors());
    open_page(&mut game, KEYS);
    let second_key_of_break = (495, 291);
    game.click_at(second_key_of_break).key("b").quit();
    assert_eq!(
        fs::read_to_string(Game::user_file(&site, "settings-bad.toml")).unwrap(),
        "mouse_speed = fast"
    );

    let Some(mut game) = Game::start(&site, &[]) else { return };
    game.key("b").quit();
    assert_eq!(game.errors(), "");
    assert_eq!(block(&site, [0, -1, 0]), "air");
}

#[test]
fn a_dropped_model_is_turned_and_placed_and_a_selection_exported() {
    let maker = Site::new(&["--terrain", "empty"]);
    maker.ask(json!({"op": "fill", "from": [0, 0, 0], "to": [2, 0, 0], "block": "#ff0000"}));
    maker.json(&["export", Site::WORLD, "beam.vox"]);
    let site = flat();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    let centre = (Game::SIZE.0 / 2, Game::SIZE.1 / 2 - 8);
    game.drop_file(&maker.file("beam.vox")).wait_for("the preview", |game| {
        let [r, g, _] = game.picture().pixel(centre.0, centre.1);
        (r > g).then_some(())
    });
    game.key("r").click(Button::Left).key("7").click(Button::Left).click(Button::Left);
    open_page(&mut game, EXPORT);
    let name_field = (300, 310);
    game.click_at(name_field).sync().key("ctrl+a").write("end.vox").key("Return").quit();

    assert_eq!([0, -1, -2].map(|z| block(&site, [0, 0, z])), ["#ff0000"; 3]);
    assert_eq!(count(&site, "#ff0000"), 3);
    assert_eq!(site.json(&["import", Site::WORLD, "end.vox"])["cells"], 1);
}

#[test]
fn a_failure_to_save_is_shown_and_the_edit_is_saved_when_it_can_be() {
    let site = flat();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    let other_program = rusqlite::Connection::open(site.world()).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let warns = |game: &mut Game| {
        let right_edge = game.screen().crop(Game::SIZE.0 - 190..Game::SIZE.0, 140..260);
        right_edge.count(|[r, g, b]| r > 170 && g < 110 && b < 110) > 10
    };
    game.click(Button::Right).wait_for("the warning", |game| warns(game).then_some(()));
    drop(other_program);
    game.wait_for_saved("the planks", |sim| sim.world().get(ivec3(0, 0, 0)) == Ok(blocks::PLANKS));
    game.wait_for("the warning to go", |game| (!warns(game)).then_some(()));
}

#[test]
fn when_the_file_is_overwritten_the_game_goes_on_in_a_copy() {
    let site = flat();
    let backup = fs::read(site.world()).unwrap();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    game.click(Button::Right);
    game.wait_for_saved("the planks", |sim| sim.world().get(ivec3(0, 0, 0)) == Ok(blocks::PLANKS));
    fs::write(site.world(), &backup).unwrap();

    let (save_a_copy, save) = ((191, 235), (421, 301));
    game.key("Escape").sync().sync().click_at(QUIT).sync().sync();
    game.click_at(save_a_copy).sync().sync().click_at(save);
    game.wait_for("the copy to open", |_| site.file("w copy.adit-lock").exists().then_some(()));
    game.quit();
    assert_eq!(Sim::open(site.file("w copy.adit")).unwrap().world().get(ivec3(0, 0, 0)), Ok(blocks::PLANKS));
    assert!(fs::read(site.world()).unwrap() == backup);
}

#[cfg(unix)]
#[test]
fn a_signal_rescues_a_world_whose_file_is_gone() {
    let site = flat();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    fs::remove_file(site.world()).unwrap();
    assert_eq!(game.click(Button::Right).sync().signal("TERM").code(), Some(1));
    let rescued = Sim::open(Game::user_file(&site, "worlds/w rescued.adit")).unwrap();
    assert_eq!(rescued.world().get(ivec3(0, 0, 0)), Ok(blocks::PLANKS));
}

#[test]
fn a_world_that_is_being_played_is_refused_to_another_writer() {
    let site = flat();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    assert!(site.failure(&["run", Site::WORLD, "-"]).contains("another"));
    game.quit();
}

#[test]
fn a_last_world_that_no_longer_opens_is_left_alone_and_the_game_still_starts() {
    let site = flat();
    fs::create_dir(Game::user_file(&site, "")).unwrap();
    fs::write(Game::user_file(&site, "progress.toml"), format!("recent = [{:?}]", site.world())).unwrap();
    fs::write(site.world(), "not a world").unwrap();
    let Some(mut game) = Game::open_window(&site, &[]) else { return };
    game.wait_for("the report", |game| game.errors().contains(Site::WORLD).then_some(()));
    assert!(game.signal("TERM").success(), "{}", game.errors());
    assert_eq!(fs::read_to_string(site.world()).unwrap(), "not a world");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_game_says_so_and_makes_no_world() {
    let site = Site::vacant();
    let output = site.command(&[Site::WORLD]).env_remove("DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
    assert!(!site.world().exists());
}
