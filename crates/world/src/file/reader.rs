//! The connection through which a world and its snapshots read.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rusqlite::Connection;

use super::connection::{check_format, connect, private_copy};
use super::fault::Fault;
use super::pin::Pin;
use super::{hold, log};
use crate::FileFault;

#[derive(Debug)]
pub(super) struct Reader {
    path: PathBuf,
    source: Mutex<Source>,
    /// Last, so that it outlives the connection.
    pub pin: Pin,
}

#[derive(Debug)]
enum Source {
    /// It connects when needed, so that a world may outlive its `WorldFile`.
    Closed,
    File(Connection),
    /// A copy that nothing outside this process can change.
    Private(Connection),
}

impl Reader {
    pub fn new(path: &Path, pin: Pin) -> Self {
        Self { path: path.to_owned(), source: Mutex::new(Source::Closed), pin }
    }

    /// As the user gave it, for messages.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn with<T>(&self, read: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut source = hold(&self.source);
        loop {
            match &*source {
                Source::File(db) | Source::Private(db) => return read(db),
                Source::Closed => *source = self.connect()?,
            }
        }
    }

    fn connect(&self) -> Result<Source, Fault> {
        if !self.pin.is_in_place() {
            return Err(FileFault::Replaced.into());
        }
        if log::is_stray(&self.pin)? {
            return self.file_alone();
        }
        let db = connect(self.pin.path())?;
        match check_format(&db, &self.pin) {
            // A file in WAL mode cannot be read where its log cannot be made.
            Err(Fault(FileFault::Io(_))) if !log::path(self.pin.path()).exists() => self.file_alone(),
            checked => checked.map(|()| Source::File(db)),
        }
    }

    /// Reads the file away from whatever lies beside it.
    fn file_alone(&self) -> Result<Source, Fault> {
        let mut alone = tempfile::NamedTempFile::new()?;
        self.pin.copy(0, u64::MAX, &mut alone)?;
        let alone = alone.into_temp_path();
        Ok(Source::Private(private_copy(&connect(&alone)?)?))
    }

    /// From now on it reads the world as it is at this moment, but for what [`mirror`](Self::mirror) adds.
    pub fn make_private(&self) -> Result<(), Fault> {
        let private = self.with(private_copy)?;
        *hold(&self.source) = Source::Private(private);
        Ok(())
    }

    pub fn is_private(&self) -> bool {
        matches!(*hold(&self.source), Source::Private(_))
    }

    /// Repeats a commit on the private copy, if there is one. A copy that falls behind is given up.
    pub fn mirror(&self, commit: impl FnOnce(&mut Connection) -> Result<(), Fault>) {
        let mut source = hold(&self.source);
        if let Source::Private(db) = &mut *source
            && commit(db).is_err()
        {
            *source = Source::Closed;
        }
    }

    /// Runs `work` while this is not connected to the file.
    pub fn while_disconnected<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut source = hold(&self.source);
        if let Source::File(_) = *source {
            *source = Source::Closed;
        }
        work()
    }
}
