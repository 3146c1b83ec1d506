//! What a file to be imported does not say by itself.

use adit_formats::survey::{ColumnChoice, DecimalMark, LargeSizes, Loops, LooseParts, Rows};
use adit_formats::{CentrelineOptions, TextEncoding, Units};

use super::{Duplicates, Listed, positive};

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Centrelines (.dxf, .csv)")]
pub(crate) struct ImportChoices {
    /// What the lines become [default: laneway]
    #[arg(long = "as", value_enum, value_name = "KIND")]
    pub kind: Option<LineKind>,
    /// The layer of a drawing to read; give it again for more
    #[arg(long = "layer", value_name = "NAME", allow_hyphen_values = true)]
    pub layers: Vec<String>,
    /// The unit of lengths [default: m, or what the file says]
    #[arg(long, value_name = "UNIT", value_parser = Units::parser())]
    pub units: Option<Units>,
    /// Join ends that are this many metres apart or less [default: 0.05]
    #[arg(long, value_name = "M")]
    pub tolerance: Option<f64>,
    /// The radius of ducts, in metres [default: half a table's diameter, or 0.5]
    #[arg(long, value_name = "M", value_parser = positive)]
    pub radius: Option<f64>,
    /// The encoding of the text, such as windows-1252 or gbk [default: UTF-8, or what a drawing says]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<TextEncoding>,
    /// What to do with segments that the world has already [default: refuse the file]
    #[arg(long, value_name = "HOW", value_parser = Duplicates::parser())]
    pub duplicates: Option<Duplicates>,
    /// Say what a column is, as in line=level, ignore=date or "azimuth (gon)=4"; give it again for more
    #[arg(long = "column", value_name = "MEANING=HEADING", help_heading = TABLES)]
    pub columns: Vec<ColumnChoice>,
    /// How points follow one another [default: refuse a table that leaves doubt]
    #[arg(long, value_name = "HOW", value_parser = Rows::parser(), help_heading = TABLES)]
    pub rows: Option<Rows>,
    /// The decimal mark in numbers such as 1,234 [default: as in the other numbers]
    #[arg(long, value_name = "MARK", value_parser = DecimalMark::parser(), help_heading = TABLES)]
    pub decimal: Option<DecimalMark>,
    /// Add this to each azimuth; east is positive [default: what the table states]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, help_heading = TABLES)]
    pub declination: Option<f64>,
    /// What to do with widths and heights over 100 m [default: refuse the table]
    #[arg(long, value_name = "HOW", value_parser = LargeSizes::parser(), help_heading = TABLES)]
    pub large_sizes: Option<LargeSizes>,
    /// What to do with shots that no others lead to, and lines of one point [default: refuse the table]
    #[arg(long, value_name = "HOW", value_parser = LooseParts::parser(), help_heading = TABLES)]
    pub loose: Option<LooseParts>,
    /// What to do with loops of shots [default: close them, but refuse one that misses grossly]
    #[arg(long, value_name = "HOW", value_parser = Loops::parser(), help_heading = TABLES)]
    pub loops: Option<Loops>,
    /// Give the structures new ids, so that a file can be imported beside its originals
    #[arg(long, help_heading = "Structures (.json)")]
    pub new_ids: bool,
}

const TABLES: &str = "Tables (.csv)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum LineKind {
    /// Tunnels with the line as their floor
    Laneway,
    /// Ducts with the line as their axis
    Duct,
}

impl ImportChoices {
    pub fn centreline_options(&self) -> CentrelineOptions {
        let mut options = CentrelineOptions::default();
        options.units = self.units;
        options.layers.clone_from(&self.layers);
        options.tolerance = self.tolerance.unwrap_or(options.tolerance);
        options.encoding = self.encoding;
        options.columns.clone_from(&self.columns);
        options.rows = self.rows;
        options.decimal = self.decimal;
        options.declination = self.declination;
        options.large_sizes = self.large_sizes;
        options.loose = self.loose;
        options.loops = self.loops;
        options
    }
}
