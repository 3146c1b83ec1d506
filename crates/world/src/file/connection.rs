//! Connecting to a file, once it is known to be a world of a format that this release reads.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::{Error, FileFault};

/// "Adit" in ASCII.
pub(super) const APPLICATION_ID: u32 = 0x4164_6974;
pub(super) const FORMAT_VERSION: u32 = 1;

/// A fault that does not know its file yet.
#[derive(Debug)]
pub(super) struct Fault(pub FileFault);

impl Fault {
    pub fn damaged(what: impl Into<String>) -> Self {
        Self(FileFault::Damaged(what.into()))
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
            Some(_) => FileFault::Io(error.to_string()),
        })
    }
}

/// The connection through which a world and its snapshots read.
#[derive(Debug)]
pub(super) struct Reader {
    path: PathBuf,
    real_path: PathBuf,
    /// Made again when needed, so that a world may outlive its `WorldFile`.
    connection: Mutex<Option<Connection>>,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let real_path = path.canonicalize()?;
        let connection = Mutex::new(Some(connect_checked(&real_path)?));
        Ok(Self { path: path.to_owned(), real_path, connection })
    }

    /// As the user gave it, for messages.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Absolute and without links.
    pub fn real_path(&self) -> &Path {
        &self.real_path
    }

    pub fn with<T>(&self, read: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut slot = self.slot();
        let connection = slot.take().map_or_else(|| connect(&self.real_path), Ok)?;
        read(slot.insert(connection))
    }

    pub fn disconnect(&self) {
        self.slot().take();
    }

    fn slot(&self) -> MutexGuard<'_, Option<Connection>> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Never creates the file. SQLite falls back to reading if it cannot be written.
pub(super) fn connect(path: &Path) -> Result<Connection, Fault> {
    Ok(Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?)
}

/// The path with `suffix` after its extension.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Reads the header through SQLite, which writes nothing for it. Opening and closing a sound world
/// by other means would drop the POSIX locks of every connection that this process has to it.
fn connect_checked(path: &Path) -> Result<Connection, Fault> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(FileFault::NotAWorld.into());
    }
    let keep_log = DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
    let db = connect(path)?;
    db.set_db_config(keep_log, beside(path, "-wal").exists())?;
    let header = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0)).map_err(Fault::from);
    match header("application_id") {
        Ok(id) if id == i64::from(APPLICATION_ID) => {}
        Ok(_) | Err(Fault(FileFault::Damaged(_))) => return Err(diagnose(path)?.into()),
        Err(fault) => return Err(fault),
    }
    match header("user_version")? as u32 {
        0 => return Err(Fault::damaged("it has no format version")),
        version if version > FORMAT_VERSION => return Err(FileFault::NewerFormat(version).into()),
        _ => {}
    }
    if metadata.len() % header("page_size")? as u64 != 0 {
        return Err(FileFault::CutShort.into());
    }
    db.set_db_config(keep_log, false)?;
    Ok(db)
}

/// Tells a world that is cut short from a damaged one and from other files, by SQLite's 100-byte header.
fn diagnose(path: &Path) -> io::Result<FileFault> {
    const MAGIC: &[u8] = b"SQLite format 3\0";
    let mut header = Vec::new();
    File::open(path)?.take(100).read_to_end(&mut header)?;
    if header.is_empty() || header.iter().zip(MAGIC).any(|(a, b)| a != b) {
        return Ok(FileFault::NotAWorld);
    }
    let field =
        |at: usize, bytes: usize| header[at..at + bytes].iter().fold(0, |n, &b| n << 8 | u64::from(b));
    Ok(if header.len() < 100 {
        FileFault::CutShort
    } else if field(68, 4) != u64::from(APPLICATION_ID) {
        FileFault::NotAWorld
    } else if fs::metadata(path)?.len() < field(16, 2) * field(28, 4) {
        FileFault::CutShort
    } else {
        FileFault::Damaged("its header cannot be read".into())
    })
}
