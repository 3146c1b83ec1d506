//! A writer's hold on a world file: claiming it, committing, noticing its loss, and closing it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::Connection;

use super::commit::Commit;
use super::connection::{check_format, connect, keep_log, shrink};
use super::fault::Fault;
use super::head::{Head, Stamps};
use super::lock::WriterLock;
use super::log;
use super::pin::{self, Identity};
use super::reader::Reader;
use super::recovery::recover;
use crate::FileFault;

/// How long a commit waits for a reader that is taking its copy.
const COMMIT_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct Writer {
    /// `None` while the file cannot be written.
    claim: Option<Claim>,
    lock: Option<WriterLock>,
    reader: Arc<Reader>,
}

/// A connection that keeps other writers out, however they name the file. Until its first commit it
/// does so with an empty write transaction, which leaves every byte alone. From then on it is in WAL
/// mode, where its shared lock denies them the exclusive one that [`recover`] needs.
#[derive(Debug)]
struct Claim {
    db: Connection,
    /// `None` until the first commit.
    log: Option<Identity>,
    /// The stamp of the last commit seen in the file itself, which the log runs ahead of.
    in_file: u64,
    latest: u64,
    /// This writer's commits are stamped from here upwards.
    first: u64,
    commits: u64,
}

impl Writer {
    pub fn new(reader: Arc<Reader>) -> Self {
        Self { claim: None, lock: None, reader }
    }

    /// Gives the new name of a log that had to be set aside.
    pub fn claim(&mut self) -> Result<Option<PathBuf>, Fault> {
        let pin = &self.reader.pin;
        if self.lock.is_none() {
            self.lock = Some(WriterLock::take_patiently(pin.path())?);
        }
        // A reader opened while the file was read-only could not join in the log.
        let stray_log = self.reader.while_disconnected(|| recover(pin))?;
        let db = connect(pin.path())?;
        check_format(&db, pin)?;
        db.busy_timeout(Duration::ZERO)?;
        db.execute_batch("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE")?;
        db.busy_timeout(COMMIT_PATIENCE)?;
        let stamp = Head::read(pin)?.stamp;
        let first = Stamps::fresh().own;
        self.claim = Some(Claim { db, log: None, in_file: stamp, latest: stamp, first, commits: 0 });
        Ok(stray_log)
    }

    pub fn is_overwritten(&mut self) -> bool {
        self.claim.as_mut().is_some_and(|claim| !claim.recognises(Head::read(&self.reader.pin)))
    }

    /// Fails if the file is no longer the one that was opened, under its name.
    pub fn check(&mut self) -> Result<(), Fault> {
        if self.is_overwritten() {
            return Err(FileFault::Replaced.into());
        }
        let pin = &self.reader.pin;
        let Some(claim) = &self.claim else {
            return if pin.is_in_place() { Ok(()) } else { Err(FileFault::Replaced.into()) };
        };
        let has_its_log = claim.log.as_ref().is_none_or(|log| pin::leads_to(&log::path(pin.path()), log));
        if !(pin.is_in_place() && has_its_log) {
            // What was committed belongs in the file, wherever that is now, and not in one that took its name.
            claim.empty_log();
            return Err(FileFault::Replaced.into());
        }
        Ok(())
    }

    pub fn commit(&mut self, commit: &Commit<'_>) -> Result<(), Fault> {
        self.check()?;
        if self.claim.is_none() {
            self.claim()?;
        }
        let pin = &self.reader.pin;
        let claim = self.claim.as_mut().ok_or_else(Fault::read_only)?;
        if claim.log.is_none()
            && let Err(fault) = claim.start_log(&self.reader)
        {
            self.claim = None;
            return Err(fault);
        }
        let stamps = Stamps { previous: claim.latest, own: claim.first.wrapping_add(claim.commits) };
        commit.write(&mut claim.db, stamps)?;
        claim.latest = stamps.own;
        claim.commits += 1;
        if pin.has_other_names() {
            // After a kill, the log would be found under only one of them.
            claim.empty_log();
        }
        // Notes any checkpoint. If the file was overwritten just now, the next check says so.
        claim.recognises(Head::read(pin));
        self.reader.mirror(|private| commit.write(private, stamps));
        Ok(())
    }

    /// Leaves one file, as far as that can be done; the next to open it does the rest.
    pub fn close(&mut self) {
        let is_intact = self.check().is_ok();
        let (claim, lock) = (self.claim.take(), self.lock.take());
        let pin = &self.reader.pin;
        self.reader.while_disconnected(|| {
            let Some(claim) = claim.filter(|claim| claim.log.is_some()) else { return };
            if is_intact {
                let _ = shrink(&claim.db);
                drop(claim);
                let _ = recover(pin);
            } else {
                let _ = keep_log(&claim.db, true);
                drop(claim);
                if lock.as_ref().is_some_and(WriterLock::is_in_place) {
                    let _ = log::set_aside(pin.path());
                }
            }
        });
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.close();
    }
}

impl Claim {
    fn start_log(&mut self, reader: &Reader) -> Result<(), Fault> {
        if reader.pin.is_read_only()? {
            return Err(Fault::read_only());
        }
        self.db.execute_batch(
            "ROLLBACK; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
            PRAGMA journal_size_limit = 8388608; BEGIN IMMEDIATE; ROLLBACK",
        )?;
        let no_log = |_| FileFault::Io("its file system cannot keep a write-ahead log".into());
        self.log = Some(pin::identity(&log::path(reader.pin.path())).map_err(no_log)?);
        Ok(())
    }

    /// Whether the file holds what it last did, or a later commit of this writer's. If not, it was overwritten.
    fn recognises(&mut self, head: Result<Head, Fault>) -> bool {
        let Ok(head) = head else { return false };
        let number = |stamp: u64| Some(stamp.wrapping_sub(self.first)).filter(|&n| n < self.commits);
        let is_known = head.stamp == self.in_file || number(head.stamp) > number(self.in_file);
        let recognises = is_known && head.is_logged == self.log.is_some();
        if recognises {
            self.in_file = head.stamp;
        }
        recognises
    }

    fn empty_log(&self) {
        if self.log.is_some() {
            // If this fails, the commits are still in the log.
            let _ = self.db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        }
    }
}
