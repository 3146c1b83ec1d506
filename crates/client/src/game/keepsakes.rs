//! What the game keeps in a world's file besides the world.

use adit_sim::Sim;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::clock::Day;
use super::hotbar::Hotbar;

/// The key of the [`Keepsakes`] among the world file's notes.
const NOTE: &str = "game";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Keepsakes {
    pub(super) hotbar: Hotbar,
    pub(super) day: Day,
    /// Where the feet were, and which way the player faced, when the world was first played.
    pub(super) start: Option<(DVec3, DVec3)>,
}

impl Keepsakes {
    /// Nothing in the note is worth refusing a world for, so one that cannot be read gives the default.
    pub(super) fn read(sim: &Sim) -> Self {
        sim.note(NOTE).and_then(|note| serde_json::from_slice(note).ok()).unwrap_or_default()
    }

    pub(super) fn write(&self, sim: &mut Sim) {
        let note = serde_json::to_vec(self).expect("keepsakes are plain data");
        if sim.note(NOTE) != Some(&note) {
            sim.set_note(NOTE, note);
        }
    }
}
