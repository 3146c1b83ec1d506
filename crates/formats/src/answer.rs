//! What a caller can say to settle a file that is ambiguous.

#[cfg(feature = "survey")]
use crate::columns::{ColumnChoice, Meaning};
#[cfg(feature = "survey")]
use crate::table_choices::{DecimalMark, LargeSizes, Loops, LooseParts, Rows};
use crate::{GridUnits, HeightColors, Outliers, Units};

/// One way to settle an [`Error::Ambiguous`](crate::Error::Ambiguous): an option to set before reading again.
///
/// Each is named for its field in `CentrelineOptions` or [`HeightmapOptions`](crate::HeightmapOptions).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// Lengths are in this unit.
    Units(Units),
    /// This layer holds the lines.
    Layer(String),
    /// The text has some other encoding, which the user must name.
    Encoding,
    /// A column has this meaning.
    #[cfg(feature = "survey")]
    Column(ColumnChoice),
    /// Some column, which the user must name, has this meaning.
    #[cfg(feature = "survey")]
    SomeColumn(Meaning),
    /// Rows follow one another in this way.
    #[cfg(feature = "survey")]
    Rows(Rows),
    /// Numbers have this decimal mark.
    #[cfg(feature = "survey")]
    Decimal(DecimalMark),
    /// Sizes over 100 m are dealt with in this way.
    #[cfg(feature = "survey")]
    LargeSizes(LargeSizes),
    /// What is tied to nothing is dealt with in this way.
    #[cfg(feature = "survey")]
    Loose(LooseParts),
    /// Loops are dealt with in this way.
    #[cfg(feature = "survey")]
    Loops(Loops),
    /// The user must give the declination.
    Declination,
    /// A grid's coordinates are in this unit.
    GridUnits(GridUnits),
    /// Heights are in this unit.
    HeightUnits(Units),
    /// A height is its sample times the first number, plus the second.
    HeightScale([f64; 2]),
    /// The user must give the range of heights.
    HeightRange,
    /// Heights beyond the world's are dealt with in this way.
    Outliers(Outliers),
    /// The heights are in this band.
    Band(u16),
    /// Colours code heights in this way.
    Colors(HeightColors),
}

#[cfg(feature = "survey")]
impl Answer {
    /// The column with this heading or number has this meaning.
    pub(crate) fn column(meaning: Meaning, heading: &str) -> Self {
        Self::Column(ColumnChoice::new(meaning, heading))
    }
}
