//! What the game keeps in the user's folders: settings, progress, worlds, blueprints and screenshots.

mod blueprints;
mod comments;
mod graphics;
mod settings;
mod stored;
#[cfg(test)]
mod tests;
mod worlds;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

pub(crate) use graphics::Graphics;
pub(crate) use settings::Settings;
use stored::Stored;
pub(crate) use worlds::{WorldEntry, is_world, world_name};

/// Something that a newcomer is shown until they have done it or dismissed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Lesson {
    Keys,
    Break,
    Place,
    DragHandle,
    Undo,
    Challenge,
}

/// What the game remembers without being asked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// The worlds played, latest first.
    recent: Vec<PathBuf>,
    /// Where the last import or export was.
    folder: Option<PathBuf>,
    pub(crate) learnt: BTreeSet<Lesson>,
    /// The window's last size short of full screen.
    pub(crate) window_size: Option<[u32; 2]>,
    pub(crate) fullscreen: bool,
    /// By the name of each built-in challenge that has been won.
    pub(crate) best_scores: BTreeMap<String, f64>,
}

pub(crate) struct Profile {
    data_folder: PathBuf,
    pub(crate) settings: Stored<Settings>,
    pub(crate) progress: Stored<Progress>,
}

impl Profile {
    pub(crate) fn of_user() -> Result<Self> {
        let folders = directories::ProjectDirs::from("", "", "adit")
            .context("there is no home folder to keep settings and worlds in; set HOME")?;
        Ok(Self::load(folders.config_dir(), folders.data_dir()))
    }

    fn load(config_folder: &Path, data_folder: &Path) -> Self {
        Self {
            data_folder: data_folder.to_owned(),
            settings: Stored::load(config_folder.join("settings.toml"), Settings::check),
            progress: Stored::load(data_folder.join("progress.toml"), |_| Ok(())),
        }
    }

    /// Why files were not used.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &str> {
        self.settings.problem().into_iter().chain(self.progress.problem())
    }

    /// Where to start looking for a file to import, or a place to export to.
    pub(crate) fn last_folder(&self) -> &Path {
        self.progress.folder.as_deref().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."))
    }

    pub(crate) fn remember_folder(&mut self, folder: &Path) {
        self.progress.folder = folder.to_str().map(PathBuf::from);
    }

    pub(crate) fn new_screenshot_path(&self, world: &Path) -> Result<PathBuf> {
        Ok(unused_path(&self.folder("screenshots")?, &world_name(world), "png"))
    }

    /// A folder in the data folder, made if it is missing.
    fn folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.data_folder.join(name);
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(folder)
    }
}

/// What the player typed as the name of a `thing`, without the `extension` of its file.
fn file_stem<'a>(typed: &'a str, extension: &str, thing: &str) -> Result<&'a str> {
    const MAX_BYTES: usize = 200;
    let name = typed.trim();
    let name = name.strip_suffix(&format!(".{extension}")).unwrap_or(name);
    let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    ensure!(!name.contains(is_forbidden), r#"a {thing}'s name cannot hold any of / \ : * ? " < > |"#);
    ensure!(name.len() <= MAX_BYTES, "a {thing}'s name can be at most {MAX_BYTES} bytes long");
    Ok(name)
}

/// The first of `stem.extension`, `stem-2.extension` and so on that does not exist.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let numbered = (2_u64..).map(|number| format!("{stem}-{number}.{extension}"));
    let names = std::iter::once(format!("{stem}.{extension}")).chain(numbered);
    names.map(|name| folder.join(name)).find(|path| !path.exists()).expect("the names never run out")
}
