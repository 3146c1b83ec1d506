//! The Import page.

use std::fs;

use adit_tests::window::{Button, Game};
use serde_json::json;

use crate::playing::{AT_THE_ORIGIN, flat};

const FIRST_ANSWER: (u32, u32) = (347, 140);
const AT_ITS_OWN_COORDINATES: (u32, u32) = (361, 226);

#[test]
fn an_ambiguous_table_is_settled_by_a_button_previewed_and_placed() {
    let site = flat();
    let table = site.file("drives.csv");
    fs::write(&table, "level,x,y,z\nL1,0,0,-20\nL1,30,9,-20\nL2,0,9,-45\nL2,30,20,-45\n").unwrap();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    game.drop_file(&table).wait_for("the lower level in the plan", |game| {
        let plan = game.click_at(FIRST_ANSWER).sync().screen().crop(215..315, 110..210);
        let is_dark = plan.count(|[r, g, b]| r.max(g).max(b) < 40) > 8000;
        (is_dark && plan.count(|[r, _, b]| b > 150 && r < 100) > 20).then_some(())
    });
    game.click_at(AT_ITS_OWN_COORDINATES).quit();

    let list = site.ask(json!({"op": "list"}));
    let mut names: Vec<_> =
        list["structures"].as_array().unwrap().iter().map(|it| it["name"].as_str()).collect();
    names.sort();
    assert_eq!(names, [Some("L1"), Some("L2")]);
}

#[test]
fn a_dropped_pack_is_in_the_picker_at_once_and_is_placed_in_a_shape() {
    let site = flat();
    fs::create_dir(site.file("pack")).unwrap();
    fs::write(site.file("pack/pack.toml"), "[ruby]\ncolor = '#c01030'\n").unwrap();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    game.drop_file(&site.file("pack"));
    game.wait_for_saved("the pack", |sim| sim.world().registry().find("ruby").is_ok());
    game.key("e").write("ruby slab").key("Return").sync().click(Button::Right).quit();
    assert_eq!(site.ask(json!({"op": "get", "at": [0, 0, 0]}))["block"], "ruby_slab");
}

#[test]
fn a_dropped_pack_restyles_the_ground_in_view_and_undo_brings_it_back() {
    let site = flat();
    fs::write(site.file("pack.toml"), "[grass]\ncolor = '#c01030'\n").unwrap();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    let is_red = |game: &mut Game| {
        let [red, green, _] = game.picture().crop(100..200, 150..250).mean();
        red > green * 2.0
    };
    game.drop_file(&site.file("pack.toml")).wait_for("red ground", |game| is_red(game).then_some(()));
    game.key("ctrl+z").wait_for("green ground", |game| (!is_red(game)).then_some(()));
    game.quit();
}
