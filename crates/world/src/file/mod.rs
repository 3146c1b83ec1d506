//! The world file: one SQLite database. `docs/world-format.md` is its specification.

mod connection;
mod lock;
mod schema;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::{Connection, TransactionBehavior};

pub use schema::{ChunkTotals, Record};

use self::connection::{Fault, Reader, beside, connect};
use self::lock::WriterLock;
use crate::world::{Compressed, map_chunks};
use crate::{Error, FileFault, Result, Terrain, World};

/// Changes to the [`Record`]s of a world file, committed together with its blocks.
#[derive(Clone, Debug, Default)]
pub struct RecordChanges(std::collections::BTreeMap<(String, String), Option<Record>>);

impl RecordChanges {
    /// Adds the record, or replaces the one with its kind and id.
    pub fn put(&mut self, record: Record) {
        self.0.insert((record.kind.clone(), record.id.clone()), Some(record));
    }

    /// Deletes a record, if there is one.
    pub fn delete(&mut self, kind: &str, id: &str) {
        self.0.insert((kind.to_owned(), id.to_owned()), None);
    }

    /// Adds changes that were made after these.
    pub fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A world on disk. A commit is all or nothing, and survives a killed process.
/// Dropping it closes the file, which then needs nothing beside it.
///
/// ```
/// use adit_world::{Terrain, WorldFile, blocks, glam::ivec3};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("home.adit");
///
/// let (mut file, mut world) = WorldFile::create(&path, Terrain::flat(0))?;
/// world.set(ivec3(3, 0, -5), blocks::BRICK)?;
/// file.save(&mut world)?;
/// drop(file);
///
/// let (_file, world) = WorldFile::open(&path)?;
/// assert_eq!(world.get(ivec3(3, 0, -5))?, blocks::BRICK);
/// # Ok::<(), adit_world::Error>(())
/// ```
#[derive(Debug)]
pub struct WorldFile {
    reader: Arc<Reader>,
    /// Opened by the first commit, and again after a failed one.
    writer: Option<Connection>,
    is_read_only: bool,
    commits: i64,
    /// Blocks with lower ids are in the file.
    saved_ids: usize,
    /// Last, so that it is held until the connections have closed.
    lock: Option<WriterLock>,
}

impl WorldFile {
    /// The format version that this release writes.
    pub const FORMAT_VERSION: u32 = connection::FORMAT_VERSION;

    /// Makes a new world and opens it. The file appears whole or not at all, and never replaces one.
    ///
    /// # Errors
    /// [`Error::File`], with [`FileFault::Exists`] if `path` is taken.
    pub fn create(path: impl AsRef<Path>, terrain: Terrain) -> Result<(Self, World)> {
        let path = path.as_ref();
        write_new(path, &terrain).map_err(|fault| fault.at(path))?;
        Self::open(path)
    }

    /// Opens a world to change it. A file that cannot be written opens too, and its commits fail.
    ///
    /// # Errors
    /// [`Error::File`], if another writer has it open or it is no sound world. The file is left untouched.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, World)> {
        Self::open_as(path.as_ref(), false).map_err(|fault| fault.at(path.as_ref()))
    }

    /// Opens a world to read it, even while another process writes it. Commits fail.
    ///
    /// # Errors
    /// [`Error::File`], if it is no sound world.
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<(Self, World)> {
        Self::open_as(path.as_ref(), true).map_err(|fault| fault.at(path.as_ref()))
    }

    fn open_as(path: &Path, is_read_only: bool) -> Result<(Self, World), Fault> {
        let reader = Arc::new(Reader::open(path)?);
        let lock = match (!is_read_only).then(|| WriterLock::take(reader.real_path())) {
            Some(Err(Fault(FileFault::InUse))) => return Err(FileFault::InUse.into()),
            // In a folder that cannot be written, the first commit tries again and says why not.
            attempt => attempt.and_then(Result::ok),
        };
        let contents = reader.with(|db| schema::read_contents(db, is_read_only))?;
        let saved_ids = contents.saved_ids;
        let world = World::saved_in(reader.clone(), contents.terrain, contents.registry, contents.chunks);
        Ok((Self { reader, writer: None, is_read_only, commits: contents.commits, saved_ids, lock }, world))
    }

    /// The path that it was opened by.
    pub fn path(&self) -> &Path {
        self.reader.path()
    }

    /// Commits the world's unsaved edits, and marks them saved. Fails as [`commit`](Self::commit) does.
    pub fn save(&mut self, world: &mut World) -> Result<()> {
        let snapshot = world.clone();
        self.commit(&snapshot, &RecordChanges::default())?;
        world.mark_saved(&snapshot);
        Ok(())
    }

    /// Commits a snapshot's unsaved edits and `records` in one transaction. This suits another
    /// thread: when it has succeeded, pass the snapshot to [`World::mark_saved`].
    ///
    /// `world` must be the one opened with this file, or a snapshot of it.
    ///
    /// # Errors
    /// [`Error::File`], if the file is read-only or cannot be written. It is then as it was.
    pub fn commit(&mut self, world: &World, records: &RecordChanges) -> Result<()> {
        let chunks = map_chunks(&world.unsaved_chunks().collect::<Vec<_>>(), |&pos| {
            let layers = world.layers(pos)?;
            Ok((pos, (layers != world.generated(pos)).then(|| Compressed::new(&layers))))
        })?;
        let write = |file: &mut Self| -> Result<(), Fault> {
            let mut writer = file.writer.take().map_or_else(|| file.connect_writer(), Ok)?;
            let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            schema::count_commit(&transaction, file.commits)?;
            schema::write_blocks(&transaction, world.registry().iter_from(file.saved_ids))?;
            schema::write_chunks(&transaction, &chunks)?;
            schema::write_records(&transaction, &records.0)?;
            transaction.commit()?;
            file.writer = Some(writer);
            Ok(())
        };
        write(self).map_err(|fault| fault.at(self.path()))?;
        self.commits += 1;
        self.saved_ids = world.registry().id_count();
        Ok(())
    }

    fn connect_writer(&mut self) -> Result<Connection, Fault> {
        let path = self.reader.real_path();
        if self.is_read_only || fs::metadata(path)?.permissions().readonly() {
            return Err(FileFault::Io("the file is read-only".into()).into());
        }
        if self.lock.is_none() {
            self.lock = Some(WriterLock::take(path)?);
        }
        // A reader opened while the file was read-only could not join in the log.
        self.reader.disconnect();
        let writer = connect(path)?;
        writer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        Ok(writer)
    }

    /// Every record of other crates, ordered by kind and id. A damaged one is an error in its place.
    pub fn records(&self) -> Result<Vec<Result<Record>>> {
        let records = self.reader.with(schema::read_records).map_err(|fault| fault.at(self.path()))?;
        Ok(records.into_iter().map(|record| record.map_err(|fault| fault.at(self.path()))).collect())
    }

    /// How much of the file is chunks.
    pub fn chunk_totals(&self) -> Result<ChunkTotals> {
        self.reader.with(schema::chunk_totals).map_err(|fault| fault.at(self.path()))
    }

    /// Reads all that is saved and gives every fault found. `world` is the one opened with this file.
    pub fn verify(&self, world: &World) -> Vec<Error> {
        let pages = self.reader.with(schema::check_pages).unwrap_or_else(|fault| vec![fault]);
        let mut faults: Vec<_> = pages.into_iter().map(|fault| fault.at(self.path())).collect();
        let chunks = map_chunks(&world.touched_chunks(crate::CellBox::WORLD), |&chunk| {
            let is_unknown = |id| world.registry().get(id).is_none();
            Ok(match world.layers(chunk) {
                Ok(layers)
                    if layers.base.may_contain(is_unknown) || layers.overlay.may_contain(is_unknown) =>
                {
                    Some(Error::DamagedChunk {
                        chunk,
                        cause: "it holds a block that the world does not list".into(),
                    })
                }
                read => read.err(),
            })
        });
        faults.extend(chunks.into_iter().flatten().flatten());
        faults.extend(
            self.records().unwrap_or_else(|error| vec![Err(error)]).into_iter().filter_map(Result::err),
        );
        faults
    }
}

impl Drop for WorldFile {
    fn drop(&mut self) {
        self.reader.disconnect();
        if let Some(writer) = self.writer.take() {
            // Folds the log into the file, which can then be read even where nothing can be written.
            // If another process is reading, this fails, and that process folds the log in as it closes.
            let _ = writer.busy_timeout(std::time::Duration::ZERO);
            let _ = writer.execute_batch("PRAGMA journal_mode = DELETE");
        }
    }
}

fn write_new(path: &Path, terrain: &Terrain) -> Result<(), Fault> {
    if path.symlink_metadata().is_ok() {
        return Err(FileFault::Exists.into());
    }
    let folder: PathBuf = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    if !folder.is_dir() {
        return Err(FileFault::Io(format!("there is no folder {}", folder.display())).into());
    }
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_temp_path();
    schema::write_new(&mut connect(&draft)?, terrain)?;
    // The log of a deleted world with this name would be played into the new one.
    for leftover in ["-wal", "-shm", "-journal"] {
        let _ = fs::remove_file(beside(path, leftover));
    }
    Ok(draft.persist_noclobber(path).map_err(|failure| failure.error)?)
}
