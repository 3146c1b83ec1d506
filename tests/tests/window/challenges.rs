//! Challenges, by keyboard and mouse.

use adit_sim::Outcome;
use adit_tests::binary::Site;
use adit_tests::window::{Button, Game};
use serde_json::json;

#[test]
fn a_click_on_the_open_door_wins_and_a_key_leaves_the_world_for_free_play() {
    let site = Site::new(&["--challenge", "short-circuit"]);
    site.ask(json!({"op": "fill", "from": [-20, 0, -6], "to": [-19, 1, -6], "block": "planks"}));
    let Some(mut game) = Game::start(&site, &["--eye", "-40,1.6,3", "--target", "-39.4,1.6,1.6"]) else {
        return;
    };
    game.click(Button::Left);
    game.wait_for_saved("the win", |sim| {
        sim.attempt().is_some_and(|own| own.progress().outcome == Outcome::Won)
    });
    game.key("h").wait_for_saved("free play", |sim| sim.attempt().is_none()).quit();
    let progress = std::fs::read_to_string(Game::user_file(&site, "progress.toml")).unwrap();
    assert!(progress.contains("short-circuit"), "{progress}");
}
