//! Folding the log that a killed writer leaves into the world.

use std::path::PathBuf;
use std::time::Duration;

use super::connection::{check_format, connect};
use super::fault::Fault;
use super::head::Head;
use super::log::{is_stray, set_aside};
use super::pin::Pin;

/// How long to wait for readers to finish taking their copies.
const READERS_PATIENCE: Duration = Duration::from_secs(2);

/// Makes the world one file again, and gives the new name of a log that was not its own.
/// The caller holds the writer's lock.
///
/// # Errors
/// `InUse` if it stays open elsewhere, under any name.
pub(super) fn recover(pin: &Pin) -> Result<Option<PathBuf>, Fault> {
    if pin.is_read_only()? {
        return Err(Fault::read_only());
    }
    let stray = if is_stray(pin)? { set_aside(pin.path())? } else { None };
    if Head::read(pin)?.is_logged {
        let db = connect(pin.path())?;
        db.busy_timeout(READERS_PATIENCE)?;
        db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
        check_format(&db, pin)?;
        // Leaving WAL mode changes only the header, so it needs no journal file that could go stale in turn.
        db.execute_batch("PRAGMA journal_mode = MEMORY")?;
    }
    Ok(stray.or(set_aside(pin.path())?))
}
