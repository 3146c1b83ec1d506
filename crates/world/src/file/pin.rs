//! A world file by its identity rather than its name, and its bytes without SQLite.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::fault::Fault;
use super::hold;
use crate::FileFault;

/// What stays the same when a file is renamed, and differs when it is replaced.
#[cfg(unix)]
pub(super) type Identity = (u64, u64);
#[cfg(not(unix))]
pub(super) type Identity = same_file::Handle;

#[cfg(unix)]
pub(super) fn identity(path: &Path) -> io::Result<Identity> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
pub(super) fn identity(path: &Path) -> io::Result<Identity> {
    Identity::from_path(path)
}

/// Whether `path` still leads to the file that it did.
pub(super) fn leads_to(path: &Path, file: &Identity) -> bool {
    identity(path).is_ok_and(|current| current == *file)
}

/// Closing any handle on a file drops all of the process's POSIX locks on it, SQLite's too.
/// So each file has one handle, which is closed with the last [`Pin`] on it.
static HANDLES: Mutex<Vec<Arc<Handle>>> = Mutex::new(Vec::new());

#[derive(Debug)]
struct Handle {
    identity: Identity,
    file: Mutex<File>,
}

/// An open file. It must outlive the SQLite connections to that file.
#[derive(Debug)]
pub(super) struct Pin {
    path: PathBuf,
    handle: Arc<Handle>,
}

impl Pin {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let path = path.canonicalize()?;
        if !path.is_file() {
            return Err(FileFault::NotAWorld.into());
        }
        let identity = identity(&path)?;
        let mut handles = hold(&HANDLES);
        if let Some(handle) = handles.iter().find(|handle| handle.identity == identity) {
            return Ok(Self { path, handle: Arc::clone(handle) });
        }
        let handle = Arc::new(Handle { identity, file: Mutex::new(File::open(&path)?) });
        handles.push(Arc::clone(&handle));
        Ok(Self { path, handle })
    }

    /// Where it was when it was opened: absolute, and without symbolic links.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_in_place(&self) -> bool {
        leads_to(&self.path, &self.handle.identity)
    }

    pub fn metadata(&self) -> io::Result<fs::Metadata> {
        hold(&self.handle.file).metadata()
    }

    pub fn is_read_only(&self) -> io::Result<bool> {
        Ok(self.metadata()?.permissions().readonly())
    }

    /// Whether it has hard links, where the system tells.
    pub fn has_other_names(&self) -> bool {
        #[cfg(unix)]
        return self.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1);
        #[cfg(not(unix))]
        return false;
    }

    /// Fewer bytes than `length` at the end of the file.
    pub fn read(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length as usize);
        self.copy(offset, length, &mut bytes)?;
        Ok(bytes)
    }

    pub fn copy(&self, offset: u64, length: u64, out: &mut impl Write) -> io::Result<u64> {
        let mut file = hold(&self.handle.file);
        file.seek(SeekFrom::Start(offset))?;
        io::copy(&mut Read::take(&*file, length), out)
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        let mut handles = hold(&HANDLES);
        // The list holds the other reference.
        if Arc::strong_count(&self.handle) == 2 {
            handles.retain(|handle| !Arc::ptr_eq(handle, &self.handle));
        }
    }
}

/// The path with `suffix` after its extension.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
