//! One writer at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::connection::{Fault, beside};
use crate::FileFault;

/// A lock on a file beside the world, which the system releases if the process dies.
/// A lock on the world itself would collide with SQLite's own on macOS and Windows.
#[derive(Debug)]
pub(super) struct WriterLock {
    path: PathBuf,
    _held: Handle,
}

impl WriterLock {
    pub fn take(world: &Path) -> Result<Self, Fault> {
        let path = beside(world, "-lock");
        let file = File::create(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(FileFault::InUse.into()),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
        let held = Handle::from_file(file)?;
        // The last holder may have removed the file just after it was opened here.
        if Handle::from_path(&path).is_ok_and(|current| current == held) {
            Ok(Self { path, _held: held })
        } else {
            Err(FileFault::InUse.into())
        }
    }
}

impl Drop for WriterLock {
    fn drop(&mut self) {
        // A file that stays behind locks nothing.
        let _ = fs::remove_file(&self.path);
    }
}
