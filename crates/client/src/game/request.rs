//! What the menu and the panels ask of the frame loop.

use std::path::PathBuf;

use super::profile::Profile;
use crate::challenges::BUILT_IN;
use crate::creation::Recipe;
use crate::ui::Notices;

/// What the player asks of the game as a whole.
pub(super) enum Request {
    Resume,
    Open(PathBuf),
    Create(PathBuf, Recipe),
    /// Go to the page that saves a copy.
    SaveCopy,
    /// Go on in this copy, and leave a world that cannot be saved.
    MoveTo(PathBuf),
    Quit,
    QuitUnsaved,
}

impl Request {
    /// Asks for a new world with this one of the built-in challenges.
    pub(super) fn challenge(number: usize, profile: &Profile, notices: &mut Notices) -> Option<Self> {
        let (name, challenge) = &BUILT_IN[number];
        let recipe = Recipe { challenge: Some((*name).to_owned()), ..Recipe::default() };
        let path = profile.new_world_path(&challenge.title).map_err(|error| notices.error(error)).ok()?;
        Some(Self::Create(path, recipe))
    }
}
