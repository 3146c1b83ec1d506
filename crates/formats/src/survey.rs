//! Centrelines from tables (CSV) of points, of branches or of survey shots.
//!
//! ```
//! use adit_formats::{CentrelineOptions, survey};
//!
//! let table = "Level 3\nEasting;Northing;Elevation\n0;0;-10\n30;0;-10\n30;12,5;-10\n";
//! let lines = survey::read(table.as_bytes(), &CentrelineOptions::default())?;
//! assert_eq!((lines.segment_count(), lines.length()), (2, 42.5));
//! assert_eq!(lines.laneways(|| "level-3".into()).len(), 1);
//!
//! // Nothing says what "zone" is, so this is refused until an option does.
//! let table = "zone,x,y,z\nA,0,0,-20\nA,100,0,-20\nB,0,0,-45\nB,100,0,-45\n";
//! let mut options = CentrelineOptions::default();
//! assert!(survey::read(table.as_bytes(), &options).is_err());
//! options.columns.push("line=zone".parse()?);
//! assert_eq!(survey::read(table.as_bytes(), &options)?.length(), 200.0);
//! # Ok::<(), adit_formats::Error>(())
//! ```

mod angles;
mod branches;
mod doubts;
mod header;
mod legs;
mod numbers;
mod points;
mod reading;
mod remarks;
mod row_lines;
mod runs;
mod sections;
mod sheet;
mod shots;
mod spelling;
mod table;
mod traverse;

use std::borrow::Cow;

pub use crate::columns::{ColumnChoice, Meaning};
pub use crate::table_choices::{DecimalMark, LargeSizes, Loops, LooseParts, Rows};
use crate::{Answer, CentrelineOptions, Centrelines, Error, Result};
use header::Layout;
use sheet::Sheet;
use table::Table;

/// Reads a table of points (`x`, `y`, `z`), of branches (`x1` to `z2`) or of shots (`from`, `to`, `distance`,
/// `azimuth`, `inclination`).
///
/// Each may have the name of a `line`, the sizes `left`, `right`, `width`, `height` (to the crown), `up`, `down` and
/// `diameter`, and `k` and `resistance`. Missing sizes are left 2 m, right 2 m and walls of 3 m. The first station
/// of the shots is at the origin. A warning names the columns that are not used.
///
/// The text is UTF-8, or what its byte-order mark or the options say. The separator, the decimal mark, rows above
/// the header, blank rows, `#` comments, letter case, units in the header and the usual synonyms make no difference.
///
/// # Errors
/// [`Error::Ambiguous`] if the table could be meant in several ways, or has no header in its first 200 lines.
/// [`Error::Line`] for a cell that is wrong. Also if there is no segment, or more than 2^22 rows.
pub fn read(file: &[u8], options: &CentrelineOptions) -> Result<Centrelines> {
    let text = decode(file, options)?;
    read_text(&text, options).map_err(|error| {
        // A message that quotes letters which were lost in decoding has its cause there.
        if error.to_string().contains(char::REPLACEMENT_CHARACTER) {
            return wrong_encoding(format!("{error}; the"), options);
        }
        error
    })
}

fn read_text(text: &str, options: &CentrelineOptions) -> Result<Centrelines> {
    let table = Table::parse(text, options)?;
    let mut tracing = match table.layout() {
        Layout::Points => points::trace(&table, options)?,
        Layout::Branches => branches::trace(&table, options)?,
        Layout::Shots => shots::trace(&table, options)?,
    };
    if table.layout() != Layout::Shots && !table.has_length_unit() {
        tracing.refuse_degrees()?;
    }
    tracing.warnings.extend(table.warnings());
    tracing.chained(options)
}

/// A column as [`columns`] finds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColumnPreview {
    /// Its heading, or its number if that is blank or not unique. A [`ColumnChoice`] takes either.
    pub heading: String,
    /// What it is taken for, if anything.
    pub meaning: Option<Meaning>,
    /// Its first few cells.
    pub cells: Vec<String>,
}

/// The columns of a table, to show to a user who must say what they are. It works where [`read`] refuses.
///
/// Empty if the file does not look like a table.
pub fn columns(file: &[u8], options: &CentrelineOptions) -> Vec<ColumnPreview> {
    const START_BYTES: usize = 1 << 18;
    let text = decode(&file[..file.len().min(START_BYTES)], options).unwrap_or_default();
    Sheet::find(&text, &options.columns).map(|sheet| sheet.preview()).unwrap_or_default()
}

/// The text, with each line ending in LF.
fn decode<'a>(file: &'a [u8], options: &CentrelineOptions) -> Result<Cow<'a, str>> {
    let (text, ..) = options.encoding.map_or(encoding_rs::UTF_8, |encoding| encoding.0).decode(file);
    if text.contains('\0') {
        return Err(wrong_encoding("the".into(), options));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

fn wrong_encoding(start: String, options: &CentrelineOptions) -> Error {
    let encoding = options.encoding.map_or("UTF-8".into(), |encoding| encoding.to_string());
    Error::ambiguous(format!("{start} file is not {encoding} text"), [Answer::Encoding])
}
