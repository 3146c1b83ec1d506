//! Faults of SQLite and of the system, as faults of a world file.

use std::io;
use std::path::Path;

use rusqlite::ErrorCode;

use crate::{Error, FileFault};

/// A fault that does not know its file yet.
#[derive(Debug)]
pub(super) struct Fault(pub FileFault);

impl Fault {
    pub fn damaged(what: impl Into<String>) -> Self {
        Self(FileFault::Damaged(what.into()))
    }

    pub fn read_only() -> Self {
        Self(FileFault::Io("the file is read-only".into()))
    }

    pub fn at(self, path: &Path) -> Error {
        Error::File { path: path.to_owned(), fault: self.0 }
    }
}

impl From<FileFault> for Fault {
    fn from(fault: FileFault) -> Self {
        Self(fault)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self(match error.kind() {
            io::ErrorKind::NotFound => FileFault::Missing,
            io::ErrorKind::AlreadyExists => FileFault::Exists,
            _ => FileFault::Io(error.to_string()),
        })
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self(match error.sqlite_error_code() {
            // Without a code, a value has the wrong type; `Unknown` is a missing table or column.
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
                FileFault::Damaged(error.to_string())
            }
            Some(ErrorCode::DatabaseBusy) => FileFault::InUse,
            Some(_) => FileFault::Io(error.to_string()),
        })
    }
}
