//! Digging, building and moving, and that none of it is lost.

use adit_sim::Sim;
use adit_sim::glam::ivec3;
use adit_tests::binary::Site;
use adit_tests::window::{Button, Game};
use adit_world::blocks;
use serde_json::{Value, json};

/// Looks at the top of the cell 0, -1, 0 of flat terrain, from the south.
pub const AT_THE_ORIGIN: &[&str] = &["--eye", "0.5,6,6.5", "--target", "0.5,0,0.5"];

pub fn flat() -> Site {
    Site::new(&["--terrain", "flat"])
}

pub fn block(site: &Site, at: [i32; 3]) -> Value {
    site.ask(json!({"op": "get", "at": at}))["block"].take()
}

pub fn count(site: &Site, name: &str) -> u64 {
    let reply = site.ask(json!({"op": "count", "from": [-30, -30, -30], "to": [30, 30, 30]}));
    reply["blocks"][name].as_u64().unwrap_or(0)
}

#[test]
fn a_broken_and_a_placed_block_are_in_the_world_file_after_closing_the_window() {
    let site = Site::vacant();
    let Some(mut game) = Game::start(&site, &[AT_THE_ORIGIN, &["--terrain", "flat"]].concat()) else {
        return;
    };
    game.click(Button::Left).turn(90.0, 0.0).key("3").click(Button::Right).quit();

    assert!(!site.file("w.adit-wal").exists(), "a closed world is one file");
    assert_eq!(block(&site, [0, -1, 0]), "air");
    assert_eq!(block(&site, [6, 0, 6]), "brick");
    assert_eq!(count(&site, "brick"), 1);
}

#[test]
fn an_edit_and_its_undoing_show_at_once() {
    let site = flat();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    let (x, y) = (Game::SIZE.0 / 2, Game::SIZE.1 / 2);
    let redness = |game: &mut Game| {
        let [r, g, b] = game.picture().crop(x - 6..x + 6, y - 12..y).mean();
        r - g.max(b)
    };
    game.wait_for("grass", |game| (game.picture().pixel(x, y + 40)[2] < 120).then_some(()));
    assert!(redness(&mut game) < 0.0);
    game.key("3").click(Button::Right);
    assert!(redness(&mut game) > 10.0);
    assert!(redness(game.key("ctrl+z")) < 0.0);
}

#[test]
fn edits_survive_a_kill_and_the_view_and_the_hotbar_a_request_to_end() {
    let site = flat();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    game.click(Button::Right);
    game.wait_for_saved("the planks", |sim| sim.world().get(ivec3(0, 0, 0)) == Ok(blocks::PLANKS));
    game.signal("KILL");
    assert_eq!(block(&site, [0, 0, 0]), "planks");

    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    game.click(Button::WheelDown).click(Button::WheelDown).turn(-90.0, 0.0).sync();
    assert!(game.signal("TERM").success(), "{}", game.errors());

    // With no world named, it is the last one played.
    let Some(mut game) = Game::start_with(&site, &[]) else { return };
    game.click(Button::Right).quit();
    assert_eq!(block(&site, [-6, 0, 6]), "brick");
}

#[test]
fn the_player_lands_walks_up_a_step_and_opens_a_door() {
    let site = flat();
    site.ask(json!({"op": "fill", "from": [-5, 0, -2], "to": [5, 0, -40], "block": "stone"}));
    site.ask(json!({"op": "add", "kind": "wall", "id": "wall", "origin": [-4.5, 1, -4],
        "openings": [{"left": 4, "right": 6, "bottom": 0, "top": 2.5, "door": "closed"}]}));
    let Some(mut game) = Game::start(&site, &["--eye", "0.5,3,0.5"]) else { return };
    let feet = |sim: &Sim| sim.player().position();
    game.key("f").wait_for_saved("the landing", |sim| feet(sim).y.abs() < 0.01);
    game.send(&["keydown", "w"]).wait_for_saved("the walk to the door", |sim| feet(sim).z < -3.5);
    game.click(Button::Right).wait_for_saved("the walk through it", |sim| feet(sim).z < -5.0);
    game.send(&["keyup", "w"]).quit();

    let sim = Sim::open_read_only(site.world()).unwrap();
    assert!((feet(&sim).y - 1.0).abs() < 0.01, "{}", feet(&sim));
    assert_eq!(site.ask(json!({"op": "describe", "id": "wall"}))["openings"][0]["door"], "open");
    assert_eq!(count(&site, "planks"), 0);
}

#[test]
fn a_block_from_the_picker_is_brushed_on_and_the_stroke_undone_in_one_step() {
    let site = flat();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    game.key("e").write("slate").key("Return e").write("box brush").key("Return minus").sync();
    game.send(&["mousedown", "3"]).sync().turn(90.0, 0.0).sync().send(&["mouseup", "3"]);
    let has_slate = |sim: &Sim, x, z| sim.world().get(ivec3(x, 0, z)) == Ok(blocks::SLATE);
    game.wait_for_saved("the stroke", |sim| {
        has_slate(sim, 0, 0) && has_slate(sim, 3, 3) && has_slate(sim, 6, 6)
    });
    game.key("ctrl+z").quit();
    assert_eq!(count(&site, "slate"), 0);
}

#[test]
fn a_damaged_chunk_is_reported_and_the_rest_is_played() {
    let site = flat();
    site.ask(json!({"op": "set", "at": [-10, 0, -10], "block": "lamp"}));
    let file = rusqlite::Connection::open(site.world()).unwrap();
    assert_eq!(file.execute("UPDATE chunks SET data = x'00'", []), Ok(1));
    drop(file);
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    game.wait_for("the report", |game| game.errors().contains("damaged").then_some(()));
    game.click(Button::Left).quit();
    assert_eq!(block(&site, [0, -1, 0]), "air");
}

#[test]
fn a_door_is_picked_placed_opened_and_broken_whole() {
    let site = flat();
    site.run(&[json!({"op": "set", "at": [0, 0, 0], "block": "door[facing=north]"})]);
    let at_the_door = ["--eye", "0.5,3,5.5", "--target", "0.5,0.3,1"];
    let Some(mut game) = Game::start(&site, &at_the_door) else { return };
    // The ground is 5 m ahead, and a door there is in the line of sight.
    game.click(Button::Middle).click(Button::Right).turn(90.0, 0.0).click(Button::Right).sync();
    game.click(Button::Right).turn(90.0, 0.0).click(Button::Right).sync().click(Button::Left).quit();

    assert_eq!(block(&site, [0, 0, 0]), "planks_door[facing=north,open=true]");
    assert_eq!(block(&site, [5, 1, 5]), "planks_door[facing=east,half=upper,open=true]");
    assert_eq!([block(&site, [0, 0, 10]), block(&site, [0, 1, 10])], ["air"; 2]);
    assert_eq!(block(&site, [0, -1, 10]), "grass");
}
