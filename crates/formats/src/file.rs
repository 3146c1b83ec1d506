//! Replacing a file whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, IntoInnerError};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Result;

/// Calls `write` on a temporary file beside `path`, and renames it to `path` once it is complete and on disk.
///
/// # Errors
/// Those of `write` and of the file system. `path` is then as it was, and the temporary file is gone.
pub fn save<T>(path: impl AsRef<Path>, write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>) -> Result<T> {
    let draft = Draft::beside(path.as_ref())?;
    let answer = draft.fill(write)?;
    draft.publish()?;
    Ok(answer)
}

/// A file that still has its temporary name. Dropping it deletes it.
pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub(crate) fn beside(path: &Path) -> Result<Self> {
        // Writing through a link replaces its target, as writing in place would.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        // Unlike `NamedTempFile::new_in`, this gives the permissions of any other new file.
        let file = tempfile::Builder::new()
            .prefix(".adit-")
            .suffix(".part")
            .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
        Ok(Self { file, path })
    }

    pub(crate) fn fill<T>(&self, write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>) -> Result<T> {
        let mut out = BufWriter::with_capacity(1 << 16, self.file.as_file());
        let answer = write(&mut out)?;
        out.into_inner().map_err(IntoInnerError::into_error)?.sync_all()?;
        Ok(answer)
    }

    pub(crate) fn publish(self) -> Result<()> {
        self.file.persist(self.path).map_err(|failure| failure.error)?;
        Ok(())
    }
}
