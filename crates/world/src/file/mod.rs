//! The world file: one SQLite database. `docs/world-format.md` is its specification.

mod blocks;
mod commit;
mod connection;
mod draft;
mod fault;
mod head;
mod lock;
mod log;
mod pin;
mod reader;
mod recovery;
mod schema;
mod styles;
mod versions;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, Weak};

pub use self::commit::RecordChanges;
use self::commit::{Commit, Saved};
use self::fault::Fault;
use self::head::{Head, Stamps};
use self::lock::WriterLock;
use self::pin::Pin;
use self::reader::Reader;
pub use self::schema::{ChunkTotals, Record};
use self::writer::Writer;
use crate::world::map_chunks;
use crate::{Error, FileFault, Generator, Result, Terrain, World};

/// Held for reading by whatever changes files, so that [`WorldFile::close_all`] never cuts in.
static AT_WORK: RwLock<()> = RwLock::new(());
static WRITERS: Mutex<Vec<Weak<Mutex<Writer>>>> = Mutex::new(Vec::new());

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
    /// `None` if it was opened to be read.
    writer: Option<Arc<Mutex<Writer>>>,
    saved: Saved,
    damaged_blocks: Vec<Error>,
    stray_log: Option<PathBuf>,
}

impl WorldFile {
    /// The format version that this release writes.
    pub const FORMAT_VERSION: u32 = versions::FORMAT_VERSION;

    /// Makes a new world and opens it. The file appears whole or not at all, and never replaces one.
    ///
    /// # Errors
    /// [`Error::File`], with [`FileFault::Exists`] if `path` is taken.
    pub fn create(path: impl AsRef<Path>, terrain: Terrain) -> Result<(Self, World)> {
        let path = path.as_ref();
        draft::publish(path, |db| schema::write_new(db, &terrain)).map_err(|fault| fault.at(path))?;
        Self::open_with(path, terrain.generator().cloned().as_slice())
    }

    /// Opens a world to change it. A file that cannot be written opens too, and its commits fail.
    ///
    /// # Errors
    /// [`Error::File`], if another writer has it open under any name, or it is no sound world.
    /// The file is left untouched.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, World)> {
        Self::open_with(path, &[])
    }

    /// As [`open`](Self::open), for a world that one of `generators` may have made.
    ///
    /// # Errors
    /// Also [`FileFault::NeedsGenerator`] and [`FileFault::OtherBlocks`].
    pub fn open_with(path: impl AsRef<Path>, generators: &[Arc<dyn Generator>]) -> Result<(Self, World)> {
        Self::open_as(path.as_ref(), false, generators).map_err(|fault| fault.at(path.as_ref()))
    }

    /// Opens a world to read it as it is now, even while another process writes it. Commits fail.
    /// It takes a private copy: in memory up to 32 MiB, and beyond that in the temporary folder.
    ///
    /// # Errors
    /// [`Error::File`], if it is no sound world.
    pub fn open_read_only(path: impl AsRef<Path>) -> Result<(Self, World)> {
        Self::open_read_only_with(path, &[])
    }

    /// As [`open_read_only`](Self::open_read_only), with generators as for [`open_with`](Self::open_with).
    pub fn open_read_only_with(
        path: impl AsRef<Path>,
        generators: &[Arc<dyn Generator>],
    ) -> Result<(Self, World)> {
        Self::open_as(path.as_ref(), true, generators).map_err(|fault| fault.at(path.as_ref()))
    }

    fn open_as(
        path: &Path,
        is_read_only: bool,
        generators: &[Arc<dyn Generator>],
    ) -> Result<(Self, World), Fault> {
        let _at_work = at_work();
        let pin = Pin::open(path)?;
        let head = Head::read(&pin)?;
        let reader = Arc::new(Reader::new(path, pin));
        let (writer, stray_log) = if is_read_only {
            (None, start_reading(&reader, head)?)
        } else {
            let mut writer = Writer::new(Arc::clone(&reader));
            let stray_log = match writer.claim() {
                // Where nothing can be written, the first commit tries again and says why not.
                Err(Fault(FileFault::Io(_))) => None,
                claimed => claimed?,
            };
            let writer = Arc::new(Mutex::new(writer));
            let mut writers = hold(&WRITERS);
            writers.retain(|other| other.strong_count() > 0);
            writers.push(Arc::downgrade(&writer));
            (Some(writer), stray_log)
        };
        let schema::Contents { terrain, blocks, chunks, commits } =
            reader.with(|db| schema::read_contents(db, generators))?;
        let world = World::saved_in(reader.clone(), terrain, blocks.registry, chunks);
        let damaged_blocks = blocks.faults.into_iter().map(|fault| fault.at(path)).collect();
        let saved = Saved { commits, ids: blocks.ids, registry: world.registry().clone() };
        Ok((Self { reader, writer, saved, damaged_blocks, stray_log }, world))
    }

    /// Whether the file starts as a world does, of any format and however damaged.
    /// Unlike reading it yourself, this is safe while the process has that world open.
    pub fn is_world(path: impl AsRef<Path>) -> bool {
        let head = Pin::open(path.as_ref()).and_then(|pin| Head::read(&pin));
        matches!(
            head,
            Ok(_) | Err(Fault(FileFault::CutShort | FileFault::NewerFormat(_) | FileFault::Damaged(_)))
        )
    }

    /// Closes every world that the process has open, each after any commit that is under way.
    /// It is for a thread that handles signals, which must then end the process: from now on,
    /// opening, committing and closing never return.
    pub fn close_all() {
        std::mem::forget(AT_WORK.write());
        for writer in hold(&WRITERS).iter().filter_map(Weak::upgrade) {
            hold(&writer).close();
        }
    }

    /// The path that it was opened by.
    pub fn path(&self) -> &Path {
        self.reader.path()
    }

    /// The format that it has now. The first commit upgrades an older one.
    pub fn format_version(&self) -> Result<u32> {
        self.reader.with(versions::of).map_err(|fault| fault.at(self.path()))
    }

    /// Where opening it has put a log that lay beside it but was another file's, as when a backup is
    /// copied over a world whose process was killed.
    pub fn stray_log(&self) -> Option<&Path> {
        self.stray_log.as_deref()
    }

    /// Checks that commits would still reach the file under its name. Each commit does this too.
    ///
    /// # Errors
    /// [`FileFault::Replaced`], if it was renamed, replaced, overwritten or deleted.
    pub fn check_in_place(&self) -> Result<()> {
        let _at_work = at_work();
        let Some(writer) = &self.writer else { return Ok(()) };
        hold(writer).check().map_err(|fault| fault.at(self.path()))
    }

    /// Takes a private copy, as [`open_read_only`](Self::open_read_only) does, and repeats each commit
    /// on it. The world then stays whole even if another program overwrites the file.
    pub fn keep_private_copy(&mut self) -> Result<()> {
        self.check_in_place()?;
        self.reader.make_private().map_err(|fault| fault.at(self.path()))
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
    /// [`Error::File`], if the file is read-only, cannot be written or is no longer in its place.
    /// It is then as it was.
    pub fn commit(&mut self, world: &World, records: &RecordChanges) -> Result<()> {
        let commit = Commit::new(self.saved.clone(), world, records)?;
        let _at_work = at_work();
        let writer = self.writer.as_ref().ok_or_else(Fault::read_only);
        writer.and_then(|writer| hold(writer).commit(&commit)).map_err(|fault| fault.at(self.path()))?;
        self.saved = commit.after();
        Ok(())
    }

    /// Writes a new world file: this one, with what [`commit`](Self::commit) would add to it. It appears
    /// whole or not at all. This also works when the file can no longer be written, or is gone.
    ///
    /// # Errors
    /// [`Error::File`], with [`FileFault::Exists`] if `path` is taken. Also if the file was overwritten,
    /// unless there is a [private copy](Self::keep_private_copy).
    pub fn save_copy(&self, path: impl AsRef<Path>, world: &World, records: &RecordChanges) -> Result<()> {
        let is_overwritten = self.writer.as_ref().is_some_and(|writer| hold(writer).is_overwritten());
        if is_overwritten && !self.reader.is_private() {
            return Err(Fault(FileFault::Replaced).at(self.path()));
        }
        let commit = Commit::new(self.saved.clone(), world, records)?;
        let written = draft::publish(path.as_ref(), |copy| {
            self.reader.with(|original| connection::copy(original, copy))?;
            copy.execute_batch("PRAGMA journal_mode = MEMORY")?;
            if !commit.is_empty() {
                commit.write(copy, Stamps::fresh())?;
            }
            // A damaged world is worth copying, even if it cannot be tidied.
            let _ = connection::shrink(copy);
            Ok(())
        });
        written.map_err(|fault| fault.at(path.as_ref()))
    }

    /// The kinds of block whose rows were found damaged when it was opened.
    pub fn damaged_blocks(&self) -> &[Error] {
        &self.damaged_blocks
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
        faults.extend_from_slice(&self.damaged_blocks);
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
        let _at_work = at_work();
        self.writer = None;
    }
}

/// Recovers a killed world if it can, and fixes the commit that `reader` sees. Gives a log that was set aside.
fn start_reading(reader: &Reader, head: Head) -> Result<Option<PathBuf>, Fault> {
    let pin = &reader.pin;
    let mut stray_log = None;
    if log::is_unfinished(pin, head)
        && let Ok(_lock) = WriterLock::take(pin.path())
    {
        match recovery::recover(pin) {
            Ok(set_aside) => stray_log = set_aside,
            // Its writer knows it by another name, and has its latest commits in a log of that name.
            Err(Fault(FileFault::InUse)) if !log::path(pin.path()).exists() => {
                return Err(FileFault::InUse.into());
            }
            // It can be read as it is.
            Err(_) => {}
        }
    }
    if reader.make_private().is_err() {
        // With no room for a copy, one long transaction serves, though it may hold up a writer.
        reader.with(|db| Ok(db.execute_batch("BEGIN")?))?;
    }
    Ok(stray_log)
}

fn at_work() -> RwLockReadGuard<'static, ()> {
    AT_WORK.read().unwrap_or_else(PoisonError::into_inner)
}

/// Nothing that these mutexes guard is left half changed by a panic.
fn hold<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
