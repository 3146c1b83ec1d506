//! Which existing files an export may replace.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use adit_formats::{dxf, obj};
use adit_world::WorldFile;
use anyhow::{Result, bail};

use super::{Format, schedule};
use crate::exchange::extension;

/// Why a file is in the way of an export.
pub(crate) enum Obstacle {
    /// Nothing replaces it.
    Protected(String),
    /// It is replaced only if the user insists.
    Spared(String),
}

/// What stands in the way of writing `path`, or the files that go with it. The worst comes first.
pub(crate) fn obstacle(path: &Path) -> Option<Obstacle> {
    let format = Format::of(path).ok();
    let mut files = vec![path.to_owned()];
    if format == Some(Format::Obj) {
        let (library, textures) = obj::companions(path);
        files.push(library);
        files.extend(fs::read_dir(textures).into_iter().flatten().flatten().map(|file| file.path()));
        files.retain(|file| file == path || matches!(&*extension(file), "mtl" | "png"));
    }
    let subject = |file: &PathBuf| if file == path { "it".to_owned() } else { file.display().to_string() };
    if let Some((file, what)) = files.iter().find_map(|file| Some((file, protection(file)?))) {
        return Some(Obstacle::Protected(format!("{} is {what}, and is never replaced", subject(file))));
    }
    let is_read_only = |file: &&PathBuf| file.metadata().is_ok_and(|file| file.permissions().readonly());
    if let Some(file) = files.iter().find(is_read_only) {
        return Some(Obstacle::Spared(format!("{} is read-only", subject(file))));
    }
    // Surveys come in these two formats, and may be the only copy of days of work.
    let (is_own, what): (fn(&[u8]) -> bool, _) = match format? {
        Format::Csv => (schedule::is_own, "a schedule"),
        Format::Dxf => (dxf::is_own, "a drawing"),
        _ => return None,
    };
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    let is_foreign = path.exists() && (read.is_err() || !(start.is_empty() || is_own(&start)));
    is_foreign.then(|| Obstacle::Spared(format!("it is not {what} that Adit wrote")))
}

pub(crate) fn check(path: &Path, force: bool) -> Result<()> {
    match obstacle(path) {
        Some(Obstacle::Protected(cause)) => bail!("{cause}"),
        Some(Obstacle::Spared(cause)) if !force => {
            bail!("{cause}; choose another name, or replace it with --force")
        }
        _ => Ok(()),
    }
}

/// What the file is, through any links, if that forbids replacing it.
fn protection(path: &Path) -> Option<&'static str> {
    let real = path.canonicalize().ok()?;
    if !real.is_file() {
        Some("not an ordinary file")
    } else if matches!(&*extension(&real), "adit-wal" | "adit-shm" | "adit-lock") {
        Some("part of an open world")
    } else {
        (extension(&real) == "adit" || WorldFile::is_world(&real)).then_some("a world")
    }
}
