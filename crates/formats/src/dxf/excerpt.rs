//! Cuts a text drawing down to what is needed of it, checking what the `dxf` crate does not.
//!
//! That crate accepts an empty or unfinished file, stops silently at a bad number in an entity, fails on
//! parts of a drawing that have no bearing on its lines, and looks layers up in a list.

use rustc_hash::FxHashSet;

use super::cut_short;
use crate::{Error, Result};

const MAX_LAYERS: u64 = 4096;

/// The version and the code page decide how text is decoded.
const VARIABLES: [&[u8]; 3] = [b"$ACADVER", b"$DWGCODEPAGE", b"$INSUNITS"];

/// What is read, and the curves that are reported as left out.
const ENTITIES: [&[u8]; 11] = [
    b"LINE",
    b"ARC",
    b"POLYLINE",
    b"VERTEX",
    b"SEQEND",
    b"LWPOLYLINE",
    b"SPLINE",
    b"ELLIPSE",
    b"CIRCLE",
    b"HELIX",
    b"INSERT",
];

/// A valid drawing with three header variables, and the geometry and layers of the entities above.
pub(super) fn header_and_entities(file: &[u8]) -> Result<Vec<u8>> {
    if file.starts_with(b"AC10") {
        return Err(Error::unusable("this is a DWG drawing; save it as DXF"));
    }
    let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).zip(1..);
    let mut excerpt = Vec::new();
    let mut layers = FxHashSet::default();
    let (mut section, mut item): (&[u8], &[u8]) = (b"", b"");
    loop {
        let (code_text, line) = lines.find(|(text, _)| !text.is_empty()).ok_or_else(cut_short)?;
        let code: i16 = parse(code_text).ok_or_else(|| {
            let start = code_text[..code_text.len().min(40)].escape_ascii();
            let advice = if line == 1 { "; save it as UTF-8 or ANSI, with LF or CRLF line ends" } else { "" };
            Error::line(line, format!("a DXF group code should be here, not \"{start}\"{advice}"))
        })?;
        let (value, line) = lines.next().ok_or_else(cut_short)?;
        if matches!(code, 0 | 9) {
            item = value;
        }
        let keep = match (code, item) {
            (0, b"EOF") => break,
            (0, b"SECTION" | b"ENDSEC") => true,
            (2, b"SECTION") => {
                section = value;
                true
            }
            _ if section == b"HEADER" => VARIABLES.contains(&item),
            _ if section == b"ENTITIES" && ENTITIES.contains(&item) => is_needed(code),
            _ => false,
        };
        if !keep {
            continue;
        }
        if code >= 10 && !parse(value).is_some_and(f64::is_finite) {
            return Err(Error::line(line, format!("\"{}\" is not a number", value.escape_ascii())));
        }
        if code == 8 && layers.insert(value) {
            Error::check_limit("layers", layers.len(), MAX_LAYERS)?;
        }
        excerpt.extend([code_text, b"\n", value, b"\n"].concat());
    }
    excerpt.extend(b"0\nEOF\n");
    Ok(excerpt)
}

/// Type, layer, coordinates, elevation, radius, bulge, angles, paper space, flags and the normal.
fn is_needed(code: i16) -> bool {
    matches!(code, 0 | 8 | 10 | 11 | 20 | 21 | 30 | 31 | 38 | 40 | 42 | 50 | 51 | 67 | 70 | 210 | 220 | 230)
}

fn parse<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}
