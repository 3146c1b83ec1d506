//! The write-ahead log beside a world: whose it is, and setting aside one that is not its own.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::fault::Fault;
use super::head::{COMMITS_PAGE, Head, Stamps, big_endian};
use super::pin::{Pin, beside};

pub(super) fn path(world: &Path) -> PathBuf {
    beside(world, "-wal")
}

/// Whether a writer is at work on it, or was and has not closed it.
pub(super) fn is_unfinished(pin: &Pin, head: Head) -> bool {
    head.is_logged || ["-wal", "-shm", "-lock"].iter().any(|suffix| beside(pin.path(), suffix).exists())
}

/// Renames the log so that SQLite never plays it, or deletes it if it is empty.
pub(super) fn set_aside(world: &Path) -> io::Result<Option<PathBuf>> {
    let _ = fs::remove_file(beside(world, "-shm"));
    let log = path(world);
    match fs::metadata(&log) {
        Err(_) => Ok(None),
        Ok(file) if file.len() == 0 => fs::remove_file(log).map(|()| None),
        Ok(_) => {
            let mut names = (1..).map(|number| beside(world, &format!(".stray-log-{number}")));
            let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
            fs::rename(log, &free).map(|()| Some(free))
        }
    }
}

/// Whether the log beside the world was written for another file, or another state of this one.
/// SQLite would play it all the same.
pub(super) fn is_stray(pin: &Pin) -> Result<bool, Fault> {
    let log = path(pin.path());
    let state = || Ok::<_, Fault>((Head::read(pin)?, log_header(&log)));
    let (head, Some(header)) = state()? else { return Ok(false) };
    let fits = head.is_logged && continues(&log, &header, head).unwrap_or(true);
    // If either has moved on meanwhile, a live writer is keeping them together.
    Ok(!fits && state()? == (head, Some(header)))
}

fn log_header(log: &Path) -> Option<[u8; 32]> {
    let mut header = [0; 32];
    File::open(log).ok()?.read_exact(&mut header).ok()?;
    Some(header)
}

/// Whether one of the log's commits is the file's last or follows it, or the log has none.
fn continues(log: &Path, header: &[u8; 32], head: Head) -> io::Result<bool> {
    if u64::from(big_endian(&header[8..12])) != head.page_size {
        return Ok(false);
    }
    let mut log = File::open(log)?;
    log.read_exact(&mut [0; 32])?;
    let mut frame = vec![0; 24 + head.page_size as usize];
    let mut has_commits = false;
    // Frames with another salt than the header's are left over from before the last checkpoint.
    while log.read_exact(&mut frame).is_ok() && frame[8..16] == header[16..24] {
        if big_endian(&frame[..4]) != COMMITS_PAGE {
            continue;
        }
        has_commits = true;
        let fits = match Stamps::in_page(&frame[24..]) {
            Some(stamps) => stamps.previous == head.stamp || stamps.own == head.stamp,
            None => !head.is_stamped,
        };
        if fits {
            return Ok(true);
        }
    }
    Ok(!has_commits)
}
