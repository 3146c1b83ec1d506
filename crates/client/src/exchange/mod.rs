//! Other programs' files on their way into and out of a sim, for the command line and the game alike.

pub(crate) mod blueprint;
mod choices;
mod duplicates;
mod export;
mod flags;
mod heightmap;
mod import;
mod listed;
mod machines;
mod old_imports;
mod pack;
mod textures;

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

pub(crate) use choices::{ImportChoices, LineKind};
pub(crate) use duplicates::{Duplicates, Repeated};
pub(crate) use export::{Export, ExportChoices, Exported, Format, Only, Origin, PlanChoices, target};
pub(crate) use flags::with_flags;
pub(crate) use heightmap::{HeightmapChoices, is_heightmap};
pub(crate) use import::{Import, LineFile, Surveyed};
pub(crate) use listed::Listed;
pub(crate) use old_imports::renew_old_imports;
pub(crate) use pack::{Pack, is_pack};

/// A file is read into memory whole.
const MAX_FILE_BYTES: u64 = 2 << 30;

/// In lower case; empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let check = |bytes: u64| {
        ensure!(bytes <= MAX_FILE_BYTES, "the file is larger than the limit of 2 GiB");
        Ok(())
    };
    let file = std::fs::File::open(path)?;
    let size = file.metadata()?.len();
    check(size)?;
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::with_capacity(size as usize);
    check(file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// Such as `1 cart` or `2 carts`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number of metres above zero.
fn positive(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or_else(|| "expected a number above zero, such as 0.5".into())
}
