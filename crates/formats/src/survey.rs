//! Centrelines from tables (CSV) of points or of survey shots.
//!
//! ```
//! use adit_formats::{CentrelineOptions, survey};
//!
//! let table = "Level 3\nEasting;Northing;Elevation\n0;0;-10\n30;0;-10\n30;12,5;-10\n";
//! let lines = survey::read(table.as_bytes(), &CentrelineOptions::default())?;
//! assert_eq!((lines.segment_count(), lines.length()), (2, 42.5));
//! assert_eq!(lines.laneways(|| "level-3".into()).len(), 1);
//! # Ok::<(), adit_formats::Error>(())
//! ```

mod header;
mod numbers;
mod points;
mod sections;
mod shots;
mod table;

use crate::{CentrelineOptions, Centrelines, Result};
use header::Layout;
use table::Table;

/// Reads a table of points (`x`, `y`, `z`) or of shots (`from`, `to`, `distance`, `azimuth`, `inclination`).
///
/// Either may have `left`, `right`, `width`, `height`, `up` and `down`; missing sizes are left 2 m, right 2 m and
/// height 3 m. Points may have the `name` of their line. The first station of the shots is at the origin.
///
/// The text is UTF-8, or what its byte-order mark says. The separator, the decimal mark, rows above the header,
/// blank rows, `#` comments, letter case, units in the header and the usual synonyms make no difference.
///
/// # Errors
/// [`Error::Line`](crate::Error::Line) for a cell that is wrong or ambiguous. Also if there is no header in the
/// first 200 lines, no segment, or more than 2^22 rows.
pub fn read(file: &[u8], options: &CentrelineOptions) -> Result<Centrelines> {
    let (text, ..) = encoding_rs::UTF_8.decode(file);
    let table = Table::parse(&text, options.units)?;
    let tracing = match table.layout() {
        Layout::Points => points::trace(&table)?,
        Layout::Shots => shots::trace(&table)?,
    };
    tracing.chained(options)
}
