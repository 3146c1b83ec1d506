//! Making a world file whole or not at all.

use std::fs::File;
use std::path::Path;

use rusqlite::Connection;

use super::at_work;
use super::connection::connect;
use super::fault::Fault;
use crate::FileFault;

/// Fills a database under a temporary name, and then gives it `path`, never in place of another file.
pub(super) fn publish(
    path: &Path,
    fill: impl FnOnce(&mut Connection) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let _at_work = at_work();
    if path.symlink_metadata().is_ok() {
        return Err(FileFault::Exists.into());
    }
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    if !folder.is_dir() {
        return Err(FileFault::Io(format!("there is no folder {}", folder.display())).into());
    }
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_temp_path();
    fill(&mut connect(&draft)?)?;
    draft.persist_noclobber(&path).map_err(|failure| failure.error)?;
    // The name must outlast a power cut too. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
