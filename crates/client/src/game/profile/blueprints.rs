//! The player's blueprints, which all their worlds share.

use std::path::PathBuf;

use anyhow::Result;

use super::{Profile, file_stem, unused_path};
use crate::exchange::blueprint::EXTENSION;
use crate::exchange::extension;

const FOLDER: &str = "blueprints";

impl Profile {
    /// In the order of their names.
    pub(crate) fn blueprints(&self) -> Vec<PathBuf> {
        let files = std::fs::read_dir(self.data_folder.join(FOLDER)).into_iter().flatten().flatten();
        let mut paths: Vec<_> =
            files.map(|file| file.path()).filter(|path| extension(path) == EXTENSION).collect();
        paths.sort_by_key(|path| path.to_string_lossy().to_lowercase());
        paths
    }

    /// A free place for a blueprint that the player has named, or left unnamed.
    pub(crate) fn new_blueprint_path(&self, name: &str) -> Result<PathBuf> {
        let name = file_stem(name, EXTENSION, "blueprint")?;
        Ok(unused_path(&self.folder(FOLDER)?, if name.is_empty() { "Blueprint" } else { name }, EXTENSION))
    }
}
