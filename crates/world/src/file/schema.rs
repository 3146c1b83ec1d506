//! The rows that stand for terrain, chunks and records.

use std::collections::BTreeMap;
use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::blocks::{self, SavedBlocks};
use super::fault::Fault;
use super::head::Stamps;
use super::reader::Reader;
use super::versions;
use crate::world::{Compressed, SavedChunks};
use crate::{ChunkPos, Error, FileFault, Generator, Terrain};

/// Something that another crate keeps in the world file. Records of unknown kinds are left alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What it is. Start kinds of your own with your crate's name and a colon.
    pub kind: String,
    /// Which one of its kind it is.
    pub id: String,
    /// Which layout of that kind its bytes have.
    pub version: u32,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Record {
    /// A record with these fields.
    pub fn new(kind: impl Into<String>, id: impl Into<String>, version: u32, bytes: Vec<u8>) -> Self {
        Self { kind: kind.into(), id: id.into(), version, bytes }
    }

    fn checksum(&self) -> u32 {
        checksum(&[self.kind.as_bytes(), self.id.as_bytes(), &self.version.to_le_bytes(), &self.bytes])
    }
}

/// The chunks that a world file holds: those that differ from the terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChunkTotals {
    /// How many they are.
    pub count: u64,
    /// The size of their compressed records.
    pub bytes: u64,
}

/// What is read when a world opens.
pub(super) struct Contents {
    pub terrain: Terrain,
    pub blocks: SavedBlocks,
    pub chunks: Vec<ChunkPos>,
    pub commits: i64,
}

pub(super) fn write_new(db: &mut Connection, terrain: &Terrain) -> Result<(), Fault> {
    let transaction = db.transaction()?;
    versions::create(&transaction)?;
    let stamps = Stamps::fresh();
    transaction.execute("UPDATE commits SET stamps = ?", [stamps.to_bytes()])?;
    let record = terrain.to_bytes();
    transaction.execute("INSERT INTO terrain VALUES (?, ?)", params![record, checksum(&[&record])])?;
    blocks::write(&transaction, terrain.registry().iter())?;
    Ok(transaction.commit()?)
}

pub(super) fn read_contents(db: &Connection, generators: &[Arc<dyn Generator>]) -> Result<Contents, Fault> {
    let (terrain, sum): (Vec<u8>, u32) = db.query_row("SELECT data, checksum FROM terrain", [], pair)?;
    if sum != checksum(&[&terrain]) {
        return Err(Fault::damaged("the terrain record fails its checksum"));
    }
    let terrain = Terrain::from_bytes_with(&terrain, generators).map_err(|error| match error {
        Error::NeedsGenerator(missing) => FileFault::NeedsGenerator(missing).into(),
        other => Fault::damaged(other.to_string()),
    })?;

    let place = |row: &Row| Ok(ChunkPos::new(row.get(0)?, row.get(1)?, row.get(2)?));
    let chunks: Vec<_> =
        db.prepare("SELECT x, y, z FROM chunks")?.query_map([], place)?.collect::<Result<_, _>>()?;
    let chunks = chunks.into_iter().filter(|pos| pos.is_in_world()).collect();
    let commits = db.query_row("SELECT count FROM commits", [], |row| row.get(0))?;
    let blocks = blocks::read(db, versions::of(db)?, terrain.registry())?;
    Ok(Contents { blocks, terrain, chunks, commits })
}

/// Fails if anyone else has committed since `known` was read, as they may while the file cannot be claimed.
pub(super) fn count_commit(db: &Connection, known: i64, stamps: Stamps) -> Result<(), Fault> {
    let mut update = db.prepare_cached("UPDATE commits SET count = count + 1, stamps = ? WHERE count = ?")?;
    match update.execute(params![stamps.to_bytes(), known])? {
        0 => Err(FileFault::Io("another process has changed the world since it was opened".into()).into()),
        _ => Ok(()),
    }
}

/// `None` is a chunk that is as generated again.
pub(super) fn write_chunks(db: &Connection, chunks: &[(ChunkPos, Option<Compressed>)]) -> Result<(), Fault> {
    // Replacing would move the row and rewrite the index, which dirties more pages.
    let mut insert = db.prepare_cached(
        "INSERT INTO chunks VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET checksum = ?4, data = ?5",
    )?;
    let mut delete = db.prepare_cached("DELETE FROM chunks WHERE x = ? AND y = ? AND z = ?")?;
    for (pos, record) in chunks {
        match record {
            Some(Compressed(data)) => {
                insert.execute(params![pos.x, pos.y, pos.z, chunk_checksum(*pos, data), &**data])
            }
            None => delete.execute([pos.x, pos.y, pos.z]),
        }?;
    }
    Ok(())
}

impl SavedChunks for Reader {
    fn read(&self, pos: ChunkPos) -> crate::Result<Option<Compressed>> {
        let record = self.with(|db| {
            let mut select =
                db.prepare_cached("SELECT data, checksum FROM chunks WHERE x = ? AND y = ? AND z = ?")?;
            match select.query_row([pos.x, pos.y, pos.z], pair::<Vec<u8>, u32>).optional()? {
                Some((data, sum)) if sum != chunk_checksum(pos, &data) => {
                    Err(Fault::damaged("it fails its checksum"))
                }
                row => Ok(row.map(|(data, _)| Compressed(data.into()))),
            }
        });
        record.map_err(|fault| match fault.0 {
            FileFault::Damaged(cause) => Error::DamagedChunk { chunk: pos, cause },
            _ => fault.at(self.path()),
        })
    }
}

pub(super) fn chunk_totals(db: &Connection) -> Result<ChunkTotals, Fault> {
    let (count, bytes): (i64, i64) =
        db.query_row("SELECT count(*), coalesce(sum(length(data)), 0) FROM chunks", [], pair)?;
    Ok(ChunkTotals { count: count as u64, bytes: bytes as u64 })
}

pub(super) fn write_records(
    db: &Connection,
    records: &BTreeMap<(String, String), Option<Record>>,
) -> Result<(), Fault> {
    let mut insert = db.prepare_cached("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)")?;
    let mut delete = db.prepare_cached("DELETE FROM records WHERE kind = ? AND id = ?")?;
    for ((kind, id), record) in records {
        match record {
            Some(record) => {
                insert.execute(params![kind, id, record.version, record.checksum(), record.bytes])
            }
            None => delete.execute([kind, id]),
        }?;
    }
    Ok(())
}

pub(super) fn read_records(db: &Connection) -> Result<Vec<Result<Record, Fault>>, Fault> {
    let mut select = db.prepare("SELECT kind, id, version, data, checksum FROM records ORDER BY kind, id")?;
    let read = |row: &Row| {
        let (kind, id): (String, String) = pair(row)?;
        let record = row
            .get(2)
            .ok()
            .zip(row.get(3).ok())
            .map(|(version, data)| Record::new(&kind, &id, version, data));
        let sound = record.filter(|record| row.get(4).ok() == Some(record.checksum()));
        sound.ok_or_else(|| Fault::damaged(format!("the {kind} record {id:?} fails its checksum")))
    };
    Ok(select.query_map([], |row| Ok(read(row)))?.collect::<Result<_, _>>()?)
}

/// What SQLite finds wrong with its pages and indices.
pub(super) fn check_pages(db: &Connection) -> Result<Vec<Fault>, Fault> {
    let mut check = db.prepare("PRAGMA integrity_check")?;
    let lines: Vec<String> = check.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    Ok(lines.into_iter().filter(|line| line != "ok").map(Fault::damaged).collect())
}

fn pair<A: rusqlite::types::FromSql, B: rusqlite::types::FromSql>(row: &Row) -> rusqlite::Result<(A, B)> {
    Ok((row.get(0)?, row.get(1)?))
}

fn chunk_checksum(pos: ChunkPos, data: &[u8]) -> u32 {
    checksum(&[&pos.x.to_le_bytes(), &pos.y.to_le_bytes(), &pos.z.to_le_bytes(), data])
}

fn checksum(parts: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}
