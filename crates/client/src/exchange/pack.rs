//! A pack of blocks and textures, on its way into a world.

use std::fmt;
use std::path::{Path, PathBuf};

use adit_formats::pack;
use adit_sim::command::DefineBlock;
use adit_world::{Definition, materials};
use anyhow::{Context, Result, ensure};

use super::extension;

/// It displays as a few words that say what it holds.
pub(crate) struct Pack(Vec<Definition>);

/// A pack is given as its folder, or as the TOML file in that.
pub(crate) fn is_pack(path: &Path) -> bool {
    path.is_dir() || extension(path) == "toml"
}

impl Pack {
    pub fn read(path: &Path) -> Result<Self> {
        let manifest = if path.is_dir() { path.join(pack::MANIFEST) } else { PathBuf::from(path) };
        let is_missing = path.is_dir() && !manifest.is_file();
        ensure!(
            !is_missing,
            "{}: a folder is imported as a pack, and needs a {}",
            path.display(),
            pack::MANIFEST
        );
        pack::read(&manifest).map(Self).with_context(|| manifest.display().to_string())
    }

    pub fn command(&self) -> DefineBlock {
        DefineBlock::all(self.0.clone())
    }

    /// The names of its own blocks, and those of the built-in materials that it restyles.
    pub fn names(&self) -> (Vec<String>, Vec<String>) {
        let names = self.0.iter().map(|block| block.name.trim().to_lowercase());
        names.partition(|name| materials::named(name).is_none())
    }
}

impl fmt::Display for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMED: usize = 6;
        let (own, restyled) = self.names();
        let mut parts = Vec::new();
        for (verb, names) in [("defines", own), ("restyles", restyled)] {
            match names.len() {
                0 => {}
                1..=MOST_NAMED => parts.push(format!("{verb} {}", names.join(", "))),
                count => parts.push(format!("{verb} {count} blocks")),
            }
        }
        write!(f, "a pack that {}", parts.join(" and "))
    }
}
