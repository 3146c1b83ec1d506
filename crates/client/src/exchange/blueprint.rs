//! Blueprint files: the blocks and structures of a box, for another world.

use std::path::Path;

use adit_mesher::structure::StructureId;
use adit_sim::Blueprint;
use anyhow::{Context, Result};

use super::read_file;

pub(crate) const EXTENSION: &str = "blueprint";

pub(crate) fn read(path: &Path) -> Result<Blueprint> {
    let bytes = read_file(path)?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    serde_json::from_slice(json).context("it cannot be read as a blueprint")
}

/// Whole or not at all.
pub(crate) fn write(blueprint: &Blueprint, path: &Path) -> Result<()> {
    Ok(adit_formats::save(path, |out| {
        Ok(serde_json::to_writer(out, blueprint).map_err(std::io::Error::from)?)
    })?)
}

/// Says which structures were not taken from a box, and why, if there are any.
pub(crate) fn left_behind(ids: &[StructureId]) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let mut names: Vec<_> = ids.iter().take(MOST_NAMED).map(|id| format!("\"{id}\"")).collect();
    if ids.len() > MOST_NAMED {
        names.push(format!("and {} more", ids.len() - MOST_NAMED));
    }
    let cause = "for reaching out of the box or hanging in a laneway that does";
    (!ids.is_empty()).then(|| format!("left behind, {cause}: {}", names.join(", ")))
}
