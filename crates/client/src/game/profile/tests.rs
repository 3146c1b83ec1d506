use std::fs;

use tempfile::TempDir;

use super::*;
use crate::input::Action;
use crate::render::Quality;

fn load(folder: &TempDir) -> Profile {
    Profile::load(folder.path(), folder.path())
}

fn with_settings(text: impl AsRef<[u8]>) -> (TempDir, Profile) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("settings.toml"), text).unwrap();
    let profile = load(&folder);
    (folder, profile)
}

#[test]
fn settings_survive_a_restart() {
    let folder = TempDir::new().unwrap();
    let mut profile = load(&folder);
    profile.settings.field_of_view = 95.0;
    profile.settings.graphics = Quality { view_distance: 300, ..Quality::LOW }.into();
    profile.settings.keys.rebind(Action::Forward, 0, Some("E".parse().unwrap()));
    profile.settings.save().unwrap();
    let again = load(&folder);
    assert_eq!(again.problems().count(), 0);
    assert_eq!(*again.settings, *profile.settings);
}

#[test]
fn a_file_saved_on_windows_reads_as_a_clean_one() {
    let (_folder, profile) =
        with_settings("\u{feff}field_of_view = 90\r\n\r\n[keys]\r\nfly = [\"ctrl + g\"]\r\n");
    assert_eq!(profile.settings.problem(), None);
    assert_eq!(profile.settings.field_of_view, 90.0);
    assert_eq!(profile.settings.keys.name(Action::Fly), "Ctrl+G");
}

#[test]
fn graphics_that_are_left_out_follow_the_driver() {
    let (folder, mut profile) = with_settings("[graphics]\nview_distance = 500");
    profile.settings.vsync = false;
    profile.settings.save().unwrap();
    for preset in [Quality::LOW, Quality::HIGH] {
        assert_eq!(load(&folder).settings.graphics.over(preset), Quality { view_distance: 500, ..preset });
    }
}

/// Saves the settings, checks that they read back, and gives the file's text.
fn saved_text(folder: &TempDir, profile: &mut Profile) -> String {
    profile.settings.save().unwrap();
    let again = load(folder);
    assert_eq!(again.settings.problem(), None);
    assert_eq!(*again.settings, *profile.settings);
    fs::read_to_string(folder.path().join("settings.toml")).unwrap()
}

#[test]
fn comments_outlast_a_change_of_settings() {
    let lines = [
        "# For the laptop",
        "volume = 0.5   # at night",
        "# It runs hot",
        "[graphics] # see the manual",
        "shadows = false # slow",
        "[keys]",
        "forward = [",
        "  'Z', # AZERTY",
        "  'Up',",
        "]",
        "# The end",
    ];
    let (folder, mut profile) = with_settings(lines.join("\n"));
    profile.settings.volume = 0.25;
    let text = saved_text(&folder, &mut profile);
    assert!(text.starts_with("# For the laptop\nvolume = 0.25   # at night\n"), "{text}");
    assert!(text.contains(&lines[2..5].join("\n")) && text.contains("\"Z\", # AZERTY"), "{text}");

    // Even those on what is removed.
    profile.settings.graphics = Graphics::default();
    profile.settings.keys.rebind(Action::Forward, 1, None);
    let text = saved_text(&folder, &mut profile);
    for comment in lines.iter().filter_map(|line| Some(&line[line.find('#')?..])) {
        assert_eq!(text.matches(comment).count(), 1, "{comment} in {text}");
    }
}

#[test]
fn tables_may_be_written_inline_or_with_dots() {
    for text in ["graphics = { bloom = true } # mine", "\u{feff}graphics.bloom = true # mine\r\n"] {
        let (folder, mut profile) = with_settings(text);
        profile.settings.graphics = Quality::LOW.into();
        assert!(saved_text(&folder, &mut profile).contains("# mine"));
    }
}

#[test]
fn the_key_that_0_1_saved_as_figures_shows_the_statistics() {
    let (folder, mut profile) = with_settings("[keys]\nfigures = [\"F4\"]");
    assert_eq!(profile.settings.keys.name(Action::Statistics), "F4");
    profile.settings.vsync = false;
    let text = saved_text(&folder, &mut profile);
    assert!(text.contains("statistics = [\"F4\"]") && !text.contains("figures"), "{text}");
}

#[test]
fn a_bad_file_is_reported_by_its_cause() {
    for (text, cause) in [
        (&b"vsync = true\nmouse_sped = 2"[..], "line 2: unknown field `mouse_sped`"),
        (b"mouse_speed = 1,5", "line 1"),
        (b"field_of_view = nan", "field_of_view is NaN, but must be from 30 to 120"),
        (b"[graphics]\nview_distance = 100000", "view_distance is 100000"),
        (b"[keys]\nfly = [\"Banana\"]", "line 2: \"Banana\" is not a key"),
        (b"\xff\xfev\0", "UTF-8"),
    ] {
        let (_folder, profile) = with_settings(text);
        let problem = profile.settings.problem().unwrap();
        assert!(problem.contains("settings.toml") && problem.contains(cause), "{problem}");
        assert_eq!(*profile.settings, Settings::default());
    }
}

#[test]
fn a_bad_file_is_left_alone_and_then_moved_aside_but_never_lost() {
    let (folder, mut profile) = with_settings("oops");
    assert_eq!(profile.settings.save().unwrap(), None);
    assert_eq!(fs::read_to_string(folder.path().join("settings.toml")).unwrap(), "oops");
    fs::write(folder.path().join("settings-bad.toml"), "older").unwrap();
    profile.settings.vsync = false;
    let moved = profile.settings.save().unwrap().unwrap();
    assert_eq!(fs::read_to_string(moved).unwrap(), "oops");
    assert_eq!(fs::read_to_string(folder.path().join("settings-bad.toml")).unwrap(), "older");
    assert!(!load(&folder).settings.vsync);
}

#[test]
fn the_list_holds_each_existing_world_once_latest_played_first() {
    let (folder, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut profile = load(&folder);
    let [_idle, played] = ["Idle", "Played"].map(|name| {
        let path = profile.new_world_path(name).unwrap();
        fs::write(&path, "").unwrap();
        path
    });
    let [away, gone] = ["Away.adit", "Gone.adit"].map(|name| elsewhere.path().join(name));
    for path in [&played, &away, &played, &gone] {
        fs::write(path, "").unwrap();
        profile.remember_world(path);
    }
    fs::remove_file(gone).unwrap();
    let names: Vec<_> = profile.worlds().iter().map(|world| world_name(&world.path)).collect();
    assert_eq!(names, ["Played", "Away", "Idle"]);
    assert_eq!(profile.last_world(), played.canonicalize().ok());
}

#[test]
fn a_new_world_takes_no_name_that_is_in_use_or_is_a_path() {
    let folder = TempDir::new().unwrap();
    let profile = load(&folder);
    fs::write(profile.new_world_path(" Mine v1.2 ").unwrap(), "").unwrap();
    assert!(profile.new_world_path("Mine v1.2.adit").unwrap().ends_with("worlds/Mine v1.2-2.adit"));
    assert!(profile.new_world_path("").unwrap().ends_with("worlds/World.adit"));
    assert!(profile.new_world_path("../up").is_err());
}
