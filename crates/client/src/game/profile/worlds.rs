//! The player's worlds: those in the data folder, and those played from elsewhere.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::{Profile, file_stem, unused_path};

const FOLDER: &str = "worlds";
const EXTENSION: &str = "adit";
const MOST_RECENT: usize = 30;

pub(crate) struct WorldEntry {
    pub(crate) path: PathBuf,
    pub(crate) bytes: u64,
    pub(crate) modified: SystemTime,
}

pub(crate) fn world_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn is_world(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

impl Profile {
    /// Those played most lately first, then the rest by the time of their last change.
    pub(crate) fn worlds(&self) -> Vec<WorldEntry> {
        let recent = &self.progress.recent;
        let in_folder = std::fs::read_dir(self.data_folder.join(FOLDER)).into_iter().flatten().flatten();
        let others = in_folder
            .filter_map(|file| file.path().canonicalize().ok())
            .filter(|path| is_world(path) && !recent.contains(path));
        let mut others: Vec<_> = others.filter_map(entry).collect();
        others.sort_by_key(|world| Reverse(world.modified));
        recent.iter().cloned().filter_map(entry).chain(others).collect()
    }

    /// The world played last, of those that still exist.
    pub(crate) fn last_world(&self) -> Option<PathBuf> {
        self.progress.recent.iter().find(|path| path.is_file()).cloned()
    }

    pub(crate) fn remember_world(&mut self, path: &Path) {
        // TOML holds only Unicode.
        if let Some(path) = path.canonicalize().ok().filter(|path| path.to_str().is_some()) {
            let recent = &mut self.progress.recent;
            recent.retain(|other| *other != path);
            recent.insert(0, path);
            recent.truncate(MOST_RECENT);
        }
    }

    pub(crate) fn demo_path(&self) -> Result<PathBuf> {
        Ok(self.folder(FOLDER)?.join("Demo").with_extension(EXTENSION))
    }

    /// A free place in the data folder for a world that the player has named, or left unnamed.
    pub(crate) fn new_world_path(&self, name: &str) -> Result<PathBuf> {
        let name = file_stem(name, EXTENSION, "world")?;
        Ok(unused_path(&self.folder(FOLDER)?, if name.is_empty() { "World" } else { name }, EXTENSION))
    }
}

fn entry(path: PathBuf) -> Option<WorldEntry> {
    let file = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some(WorldEntry { path, bytes: file.len(), modified: file.modified().ok()? })
}
