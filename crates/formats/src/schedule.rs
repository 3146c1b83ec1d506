//! A schedule of structures for a spreadsheet (CSV): lengths, areas and excavated volumes.
//!
//! ```
//! use adit_formats::schedule::Schedule;
//! use adit_formats::structure::{Scene, Structure, Wall};
//!
//! let scene = Scene::from_structures([Structure::new("w1", Wall::new([0.0, 0.0, 0.0])).named("Stopping")])?;
//! let mut file = Vec::new();
//! Schedule::new(scene.iter()).with_column("cost", |_| Some(950.0)).write(&mut file)?;
//! assert!(String::from_utf8(file)?.ends_with("w1,Stopping,wall,10,,40,8,,950\r\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::{self, Write};

use adit_mesher::structure::{Built, Kind};

use crate::Result;

/// A table with one row for each structure, hidden ones too.
///
/// After `id`, `name` and `kind` come `length_m` (a duct's runs round its bends), `section_area_m2` (a laneway's is
/// at its first node), `surface_area_m2` (a wall's is one face less its openings), `volume_m3` and, for laneways,
/// `excavated_m3`. Each laneway is measured alone, so rock at a junction counts for both.
#[derive(Clone, Debug)]
pub struct Schedule<'a> {
    rows: Vec<&'a Built>,
    columns: Vec<(String, Vec<Option<f64>>)>,
}

impl<'a> Schedule<'a> {
    /// The rows keep the order given.
    pub fn new(structures: impl IntoIterator<Item = &'a Built>) -> Self {
        let is_laneway = |built: &Built| built.structure().kind() == Kind::Laneway;
        Self { rows: structures.into_iter().collect(), columns: Vec::new() }
            .with_column("length_m", length)
            .with_column("section_area_m2", |built| built.measures().section_area)
            .with_column("surface_area_m2", |built| {
                built.measures().surface_area.or(built.measures().face_area)
            })
            .with_column("volume_m3", |built| (!is_laneway(built)).then_some(built.measures().volume))
            .with_column("excavated_m3", |built| is_laneway(built).then_some(built.measures().volume))
    }

    /// Adds a column of your own. `None` leaves a cell blank.
    #[must_use]
    pub fn with_column(
        mut self,
        heading: impl Into<String>,
        value: impl FnMut(&'a Built) -> Option<f64>,
    ) -> Self {
        self.columns.push((heading.into(), self.rows.iter().copied().map(value).collect()));
        self
    }

    /// Writes UTF-8 with a byte-order mark, which spreadsheets need, and numbers to three decimals.
    ///
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        out.write_all("\u{feff}".as_bytes())?;
        let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
        let headings =
            ["id", "name", "kind"].into_iter().chain(self.columns.iter().map(|(heading, _)| &**heading));
        table.write_record(headings.map(inert)).map_err(io::Error::from)?;
        for (row, built) in self.rows.iter().enumerate() {
            let structure = built.structure();
            let texts = [structure.id.as_str(), &structure.name, structure.kind().name()].map(inert);
            let numbers = self.columns.iter().map(|(_, values)| values[row].map(rounded).unwrap_or_default());
            table.write_record(texts.into_iter().chain(numbers)).map_err(io::Error::from)?;
        }
        Ok(table.flush()?)
    }
}

fn length(built: &Built) -> Option<f64> {
    let cable = built.structure().shape.as_cable().filter(|cable| cable.swings());
    let given = built.wall().map(|wall| wall.length).or(cable.map(|cable| cable.length));
    given.or(built.measures().centreline_length).or(built.measures().length)
}

fn rounded(number: f64) -> String {
    // Adding zero turns -0 into 0.
    ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// A spreadsheet that splits at semicolons or tabs starts a cell after those too, and after a line break.
fn inert(text: &str) -> String {
    let pieces = text.split_inclusive([';', '\t', '\r', '\n']);
    let is_formula = |piece: &str| piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    pieces.flat_map(|piece| [if is_formula(piece) { "'" } else { "" }, piece]).collect()
}
