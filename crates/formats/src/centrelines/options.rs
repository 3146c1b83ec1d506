//! What a caller can say about a survey or a drawing.

use std::fmt;
use std::str::FromStr;

use encoding_rs::Encoding;

#[cfg(feature = "survey")]
use crate::columns::ColumnChoice;
#[cfg(feature = "survey")]
use crate::table_choices::{DecimalMark, LargeSizes, Loops, LooseParts, Rows};
use crate::{Error, Units};

/// How to read a survey or a drawing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CentrelineOptions {
    /// The unit of lengths. `None` means metres, unless the file names another.
    pub units: Option<Units>,
    /// The layers of a drawing to read, in any letter case. None are needed if only one has lines.
    pub layers: Vec<String>,
    /// Points closer than this many metres are one point; 0.05 by default.
    pub tolerance: f64,
    /// The encoding of the text. `None` means UTF-8 for a table, and what a drawing says of itself.
    pub encoding: Option<TextEncoding>,
    /// What columns of a table are, where their headings do not say.
    #[cfg(feature = "survey")]
    pub columns: Vec<ColumnChoice>,
    /// How the rows of a table of points follow one another. `None` refuses a table that leaves doubt.
    #[cfg(feature = "survey")]
    pub rows: Option<Rows>,
    /// The decimal mark in numbers such as `1,234`. `None` goes by the table's other numbers.
    #[cfg(feature = "survey")]
    pub decimal: Option<DecimalMark>,
    /// Degrees to add to each azimuth of a table, in place of the declination that it states. East is positive.
    #[cfg(feature = "survey")]
    pub declination: Option<f64>,
    /// What to do with sizes over 100 m. `None` refuses them, but for those that a spreadsheet has made dates.
    #[cfg(feature = "survey")]
    pub large_sizes: Option<LargeSizes>,
    /// What to do with shots and single points that are tied to nothing. `None` refuses them.
    #[cfg(feature = "survey")]
    pub loose: Option<LooseParts>,
    /// What to do with loops of shots. `None` adjusts them, and refuses one that misses grossly.
    #[cfg(feature = "survey")]
    pub loops: Option<Loops>,
}

impl Default for CentrelineOptions {
    fn default() -> Self {
        Self {
            units: None,
            layers: Vec::new(),
            tolerance: 0.05,
            encoding: None,
            #[cfg(feature = "survey")]
            columns: Vec::new(),
            #[cfg(feature = "survey")]
            rows: None,
            #[cfg(feature = "survey")]
            decimal: None,
            #[cfg(feature = "survey")]
            declination: None,
            #[cfg(feature = "survey")]
            large_sizes: None,
            #[cfg(feature = "survey")]
            loose: None,
            #[cfg(feature = "survey")]
            loops: None,
        }
    }
}

/// An encoding of text, parsed from a label of the WHATWG Encoding Standard such as `windows-1252` or `gbk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextEncoding(pub(crate) &'static Encoding);

impl FromStr for TextEncoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            Error::unusable(format!("{label:?} is no encoding; try windows-1252, gbk, shift_jis or utf-16le"))
        })
    }
}

impl fmt::Display for TextEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}
