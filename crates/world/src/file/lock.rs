//! One writer at a time under each name of a world. SQLite's own locks keep out those under other names.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::fault::Fault;
use super::pin::beside;
use crate::FileFault;

/// A lock on a file beside the world, which the system releases if the process dies. It guards the
/// log, which goes by the world's name. A lock on the world itself would collide with SQLite's own
/// on macOS and Windows.
#[derive(Debug)]
pub(super) struct WriterLock {
    path: PathBuf,
    held: Handle,
}

impl WriterLock {
    /// Waits for half a second, since a reader holds the lock while it recovers a killed world.
    pub fn take_patiently(world: &Path) -> Result<Self, Fault> {
        for _ in 0..25 {
            match Self::take(world) {
                Err(Fault(FileFault::InUse)) => std::thread::sleep(Duration::from_millis(20)),
                taken => return taken,
            }
        }
        Self::take(world)
    }

    pub fn take(world: &Path) -> Result<Self, Fault> {
        let path = beside(world, "-lock");
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(FileFault::InUse.into()),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
        let lock = Self { path, held: Handle::from_file(file)? };
        // The last holder may have removed the file just after it was opened here.
        if lock.is_in_place() { Ok(lock) } else { Err(FileFault::InUse.into()) }
    }

    /// If not, the name may have passed to another writer.
    pub fn is_in_place(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|current| current == self.held)
    }
}

impl Drop for WriterLock {
    fn drop(&mut self) {
        if self.is_in_place() {
            // A file that stays behind locks nothing.
            let _ = fs::remove_file(&self.path);
        }
    }
}
