//! Connecting to a world file, and copying one through SQLite.

use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::fault::Fault;
use super::head::Head;
use super::pin::Pin;
use super::{log, versions};
use crate::FileFault;

/// Never creates the file. SQLite falls back to reading if it cannot be written.
pub(super) fn connect(path: &Path) -> Result<Connection, Fault> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags)?;
    // On macOS a plain fsync leaves the data in the drive's cache. This holds for checkpoints too.
    db.execute_batch("PRAGMA fullfsync = ON")?;
    Ok(db)
}

/// Sets whether closing the connection leaves the log as it is, rather than folding it in.
pub(super) fn keep_log(db: &Connection, keeps: bool) -> Result<(), Fault> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keeps)?;
    Ok(())
}

/// Fails unless the world is whole and of a known format, also with its log. Nothing is written then.
pub(super) fn check_format(db: &Connection, pin: &Pin) -> Result<(), Fault> {
    keep_log(db, log::path(pin.path()).exists())?;
    let version = versions::of(db);
    let (head, length) = (Head::read(pin)?, pin.metadata()?.len());
    match version {
        Err(Fault(FileFault::Damaged(_))) if length < head.pages * head.page_size => {
            Err(FileFault::CutShort.into())
        }
        Err(fault) => Err(fault),
        Ok(_) if length % head.page_size != 0 => Err(FileFault::CutShort.into()),
        Ok(_) => keep_log(db, pin.is_read_only()?),
    }
}

/// Copies one commit, page for page, so that damage is neither hidden nor in the way.
pub(super) fn copy(from: &Connection, to: &mut Connection) -> Result<(), Fault> {
    match Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(FileFault::InUse.into()),
    }
}

/// A copy in 32 MiB of memory, and beyond that in a temporary file that has no name.
pub(super) fn private_copy(from: &Connection) -> Result<Connection, Fault> {
    let mut private = Connection::open("")?;
    private.execute_batch("PRAGMA cache_size = -32768")?;
    copy(from, &mut private)?;
    Ok(private)
}

/// Gives free pages back to the system. Waiting until they are a quarter keeps the cost in proportion.
pub(super) fn shrink(db: &Connection) -> Result<(), Fault> {
    let pages = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    if pages("freelist_count")? * 4 >= pages("page_count")?.max(64) {
        db.execute_batch("VACUUM")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sync_goes_through_the_drives_cache() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let db = super::connect(file.path()).unwrap();
        assert_eq!(db.pragma_query_value(None, "fullfsync", |row| row.get(0)), Ok(true));
    }
}
