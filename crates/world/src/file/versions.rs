//! The tables of format 1, and the step from each format to the next. A new world takes the same steps.

use rusqlite::Connection;

use super::blocks;
use super::fault::Fault;
use crate::FileFault;

/// "Adit" in ASCII.
pub(super) const APPLICATION_ID: u32 = 0x4164_6974;
pub(super) const FORMAT_VERSION: u32 = UPGRADES.len() as u32 + 1;

type Upgrade = fn(&Connection) -> Result<(), Fault>;

/// A step is fixed once its format is released. Until then, it grows.
const UPGRADES: [Upgrade; 1] = [to_format_2];

const FORMAT_1: &str = "
    CREATE TABLE terrain (data BLOB NOT NULL, checksum INTEGER NOT NULL);
    CREATE TABLE commits (count INTEGER NOT NULL);
    CREATE TABLE blocks (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, state INTEGER NOT NULL, shape INTEGER NOT NULL,
        opacity INTEGER NOT NULL, cull_group INTEGER NOT NULL, color INTEGER NOT NULL, look INTEGER,
        emission INTEGER NOT NULL, falls INTEGER NOT NULL);
    CREATE TABLE chunks (
        x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
        checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (x, z, y));
    CREATE TABLE records (
        kind TEXT NOT NULL, id TEXT NOT NULL, version INTEGER NOT NULL,
        checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (kind, id));
    INSERT INTO commits VALUES (0);
    PRAGMA user_version = 1;";

fn to_format_2(db: &Connection) -> Result<(), Fault> {
    // `stamps` is also read without SQLite, as the last column of its row.
    db.execute_batch(
        "ALTER TABLE commits ADD COLUMN stamps BLOB;
        ALTER TABLE blocks ADD COLUMN style INTEGER;
        ALTER TABLE blocks ADD COLUMN material TEXT;
        ALTER TABLE blocks ADD COLUMN source_version INTEGER;
        ALTER TABLE blocks ADD COLUMN checksum INTEGER;
        CREATE TABLE styles (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL);",
    )?;
    blocks::add_checksums(db)
}

/// Makes the tables of an empty database.
pub(super) fn create(db: &Connection) -> Result<(), Fault> {
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.execute_batch(FORMAT_1)?;
    upgrade(db)
}

/// Call it within a transaction.
pub(super) fn upgrade(db: &Connection) -> Result<(), Fault> {
    for version in of(db)?..FORMAT_VERSION {
        UPGRADES[version as usize - 1](db)?;
        db.pragma_update(None, "user_version", version + 1)?;
    }
    Ok(())
}

/// From 1 to [`FORMAT_VERSION`].
pub(super) fn of(db: &Connection) -> Result<u32, Fault> {
    match db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))?.cast_unsigned() {
        0 => Err(Fault::damaged("it has no format version")),
        version if version > FORMAT_VERSION => Err(FileFault::NewerFormat(version).into()),
        version => Ok(version),
    }
}
