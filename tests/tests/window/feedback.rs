//! What the player hears and sees of their own doings.

use std::fs;

use adit_tests::binary::Site;
use adit_tests::window::{Button, Game};
use adit_tests::xvfb::skip;

use crate::playing::{AT_THE_ORIGIN, flat};

/// Flat ground, with these settings, where ALSA's default device writes to the file `heard`.
fn recorded(settings: &str) -> Site {
    let site = flat();
    let device = r#"pcm.default { type file  slave.pcm { type null }  file "heard"  format "raw" }"#;
    fs::write(site.file("alsa.conf"), device).unwrap();
    fs::create_dir(Game::user_file(&site, "")).unwrap();
    fs::write(Game::user_file(&site, "settings.toml"), settings).unwrap();
    site
}

/// The greatest sample so far, of 32,767.
fn peak(site: &Site) -> Option<u16> {
    let bytes = fs::read(site.file("heard")).ok()?;
    bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample).unsigned_abs()).max()
}

#[test]
fn a_blast_reaches_the_sound_device() {
    let Some(()) = fs::metadata("/usr/share/alsa").ok().map(drop).or_else(|| skip("ALSA")) else { return };
    let site = recorded("volume = 1");
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    assert_eq!(game.wait_for("the device", |_| peak(&site)), 0);
    game.key("8").click(Button::Left);
    game.wait_for("the blast", |_| peak(&site).filter(|&peak| peak > 10_000));
    game.quit();
    assert_eq!(game.errors(), "");
}

#[test]
fn at_volume_0_no_device_is_opened_and_the_hand_can_be_hidden() {
    let site = recorded("volume = 0\nshow_hand = false");
    let sleeve = |game: &mut Game| game.picture().count(|[r, g, b]| r > 150 && g < r / 3 * 2 && b < 60);
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    assert_eq!(sleeve(&mut game), 0);
    game.click(Button::Left).quit();
    assert_eq!(peak(&site), None);

    // With no device, the game plays on and says nothing.
    let site = flat();
    let Some(mut game) = Game::start(&site, AT_THE_ORIGIN) else { return };
    assert!(sleeve(&mut game) > 100);
    game.click(Button::Left).quit();
    assert_eq!(game.errors(), "");
}
