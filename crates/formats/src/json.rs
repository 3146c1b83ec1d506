//! Structures as JSON, with their ids and all their fields.
//!
//! ```
//! use adit_formats::json;
//! use adit_formats::structure::{Structure, Wall};
//!
//! let walls = [Structure::new("w1", Wall::new([0.0, 0.0, 0.0])).named("Stopping")];
//! let mut file = Vec::new();
//! json::write(&walls, &mut file)?;
//! assert_eq!(json::read(&file)?, walls);
//! # Ok::<(), adit_formats::Error>(())
//! ```

use std::io::Write;

use adit_mesher::structure::Structure;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<M> {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    structures: Vec<Structure>,
    machines: Option<M>,
}

/// Read first, since a later version may have fields that this one refuses.
#[derive(Deserialize)]
struct Versioned {
    version: Option<f64>,
}

/// Reads `{"version": 1, "structures": [...]}`, or the list alone. Geometry is not checked, and
/// `machines` are passed over.
///
/// # Errors
/// If the text is not such JSON, a field is unknown, an id is used twice, or the version is a later one.
pub fn read(file: &[u8]) -> Result<Vec<Structure>> {
    Ok(read_with_machines::<IgnoredAny>(file)?.0)
}

/// As [`read`], with the file's `machines` if it has any. Their type is the caller's.
///
/// # Errors
/// As [`read`], or if the machines are no `M`.
pub fn read_with_machines<M: DeserializeOwned>(file: &[u8]) -> Result<(Vec<Structure>, Option<M>)> {
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(file);
    if is_garbled {
        return Err(Error::malformed("JSON", "it is not UTF-8 text"));
    }
    let malformed = |cause| Error::malformed("structures JSON", cause);
    let (structures, machines): (Vec<Structure>, _) = if text.trim_start().starts_with('[') {
        (serde_json::from_str(&text).map_err(malformed)?, None)
    } else {
        let Versioned { version } = serde_json::from_str(&text).map_err(malformed)?;
        if let Some(version) = version.filter(|&version| version > VERSION.into()) {
            return Err(Error::unusable(format!("the file has version {version}, which needs a newer Adit")));
        }
        let document: Document<M> = serde_json::from_str(&text).map_err(malformed)?;
        (document.structures, document.machines)
    };
    let mut ids = rustc_hash::FxHashSet::default();
    match structures.iter().find(|structure| !ids.insert(structure.id.as_str())) {
        Some(again) => Err(Error::unusable(format!("two structures have the id {:?}", again.id.as_str()))),
        None => Ok((structures, machines)),
    }
}

/// Writes one structure a line, in the order given. A routed duct keeps its route, so give its laneways too.
///
/// # Errors
/// If `out` fails.
pub fn write<'a>(structures: impl IntoIterator<Item = &'a Structure>, out: impl Write) -> Result<()> {
    write_with_machines(structures, None::<&()>, out)
}

/// As [`write()`], and then `machines` if there are any.
///
/// # Errors
/// If `out` fails, or the machines cannot be written as JSON.
pub fn write_with_machines<'a>(
    structures: impl IntoIterator<Item = &'a Structure>,
    machines: Option<&impl Serialize>,
    mut out: impl Write,
) -> Result<()> {
    write!(out, "{{\"version\": {VERSION}, \"structures\": [")?;
    for (index, structure) in structures.into_iter().enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut out, structure).map_err(std::io::Error::from)?;
    }
    out.write_all(b"\n]")?;
    if let Some(machines) = machines {
        out.write_all(b", \"machines\": ")?;
        serde_json::to_writer(&mut out, machines).map_err(std::io::Error::from)?;
    }
    Ok(out.write_all(b"}\n")?)
}
