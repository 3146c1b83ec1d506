//! What a heading, or the user, says that a column is.

use std::fmt;

use super::column::{Axis, Column, NAMES};
use super::form::{Form, Sense, Unit};

/// What a column is, parsed from the heading that would say so: `line`, `x (ft)` or `inclination (gon, zenith)`.
///
/// `ignore` says that the column is not to be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    /// `None` is `ignore`.
    pub(crate) column: Option<Column>,
    pub(crate) form: Form,
}

/// Says what one column is. It is parsed from `MEANING=HEADING`.
///
/// Qualifiers in the heading that are understood still hold, unless the meaning has its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColumnChoice {
    /// What the column is.
    pub meaning: Meaning,
    /// Its heading in any letter case, or its number from 1. A table whose columns go by number needs no header.
    pub heading: String,
}

impl Meaning {
    /// Of a column that is not to be used.
    pub const IGNORE: Self = Self { column: None, form: Form { unit: None, sense: None } };

    /// Each kind of column, and the commonest qualified ones, for a list to choose from.
    pub fn common() -> Vec<Self> {
        let mut meanings = vec![Self::IGNORE];
        for (column, _) in NAMES {
            let plain = Self::of(column);
            meanings.push(plain);
            meanings.extend(plain.variants());
        }
        meanings
    }

    pub(crate) fn of(column: Column) -> Self {
        Self { column: Some(column), form: Form::default() }
    }

    pub(crate) fn in_unit(self, unit: Unit) -> Self {
        Self { form: Form { unit: Some(unit), ..self.form }, ..self }
    }

    pub(crate) fn in_sense(self, sense: Sense) -> Self {
        Self { form: Form { sense: Some(sense), ..self.form }, ..self }
    }

    /// The usual other ways in which such a column is meant.
    pub(crate) fn variants(self) -> Vec<Self> {
        let in_units = |units: &[Unit]| units.iter().map(|&unit| self.in_unit(unit)).collect::<Vec<_>>();
        match self.column {
            Some(Column::Point(Axis::Up)) => vec![self.in_sense(Sense::Downward)],
            Some(Column::Distance) => vec![self.in_sense(Sense::Horizontal)],
            Some(Column::Azimuth) => in_units(&[Unit::Gons, Unit::Packed]),
            Some(Column::Inclination) => {
                let senses = [Sense::Zenith, Sense::Downward].map(|sense| self.in_sense(sense));
                [&senses[..], &in_units(&[Unit::Gons, Unit::Percent, Unit::OneIn])].concat()
            }
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(column) = self.column else { return f.write_str("ignore") };
        let sense = self.form.sense.map(|sense| sense.name(column));
        let qualifiers: Vec<_> = self.form.unit.map(Unit::name).into_iter().chain(sense).collect();
        if qualifiers.is_empty() {
            return f.write_str(column.name());
        }
        write!(f, "{} ({})", column.name(), qualifiers.join(", "))
    }
}

impl ColumnChoice {
    /// The column with this heading or number has this meaning.
    pub fn new(meaning: Meaning, heading: impl Into<String>) -> Self {
        Self { meaning, heading: heading.into() }
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.meaning, self.heading)
    }
}
