//! A value kept in a TOML file that people may edit.

use std::io::{ErrorKind, Read, Write};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{comments, unused_path};

const MAX_BYTES: u64 = 1 << 20;

/// The file is written only when the value has changed, and keeps its comments. One that could not be read is never overwritten.
pub(crate) struct Stored<T> {
    path: PathBuf,
    value: T,
    written: T,
    problem: Option<String>,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Stored<T> {
    /// Gives the default value if the file is missing, or if it is bad or fails `check`.
    pub(super) fn load(path: PathBuf, check: impl FnOnce(&T) -> Result<()>) -> Self {
        let (value, problem) = match read(&path).and_then(|value| check(&value).map(|()| value)) {
            Ok(value) => (value, None),
            Err(error) => (T::default(), Some(format!("{} was not used: {error:#}", path.display()))),
        };
        Self { path, written: value.clone(), value, problem }
    }

    /// Why the file was not used.
    pub(crate) fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Writes the value if it has changed. Returns where a bad file was moved to make room.
    pub(crate) fn save(&mut self) -> Result<Option<PathBuf>> {
        if self.value == self.written {
            return Ok(None);
        }
        // After a failure, wait for the next change instead of failing on every frame.
        self.written = self.value.clone();
        self.write().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn write(&mut self) -> Result<Option<PathBuf>> {
        // People link their settings to a file kept elsewhere; the link must survive.
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let folder = path.parent().context("it is in no folder")?;
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        let plain = toml::to_string(&self.value)?;
        let old = read_text(&path).ok().flatten().filter(|_| self.problem.is_none());
        let text = old.and_then(|old| comments::keep(&old, &plain)).unwrap_or(plain);
        file.write_all(text.as_bytes())?;
        let mut moved = None;
        if self.problem.is_some() && path.exists() {
            let stem = format!("{}-bad", path.file_stem().unwrap_or_default().display());
            std::fs::rename(&path, moved.insert(unused_path(folder, &stem, "toml")))?;
        }
        self.problem = None;
        file.persist(&path)?;
        Ok(moved)
    }
}

/// `None` if the file is missing.
fn read_text(path: &Path) -> Result<Option<String>> {
    let file = match std::fs::File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    ensure!(file.metadata()?.len() <= MAX_BYTES, "it is larger than {MAX_BYTES} bytes");
    Ok(Some(std::io::read_to_string(file.take(MAX_BYTES))?))
}

fn read<T: Default + DeserializeOwned>(path: &Path) -> Result<T> {
    let Some(text) = read_text(path)? else { return Ok(T::default()) };
    toml::from_str(&text).map_err(|error| {
        let before = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(before).filter(|&byte| byte == b'\n').count();
        let quoted: String = text.lines().nth(line - 1).unwrap_or_default().trim().chars().take(60).collect();
        anyhow!("line {line}: {}, in `{quoted}`", error.message())
    })
}

impl<T> Deref for Stored<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Stored<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
