//! What a heading, or the user, says that a column is.

use std::fmt;
use std::str::FromStr;

use super::column::{Axis, Column, NAMES, Quantity};
use super::form::{Form, Sense, Unit, is_among, words};
use crate::{Answer, Error};

/// A heading with more words than this before its brackets is a sentence, and names no column.
const MAX_WORDS: usize = 8;

/// What a column is, parsed from the heading that would say so: `line`, `x (ft)` or `inclination (gon, zenith)`.
///
/// `ignore` says that the column is not to be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    /// `None` is `ignore`.
    pub(super) column: Option<Column>,
    pub(super) form: Form,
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

/// What a heading says by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reading {
    pub(super) column: Column,
    pub(super) form: Form,
    /// Whether its brackets hold only what is understood.
    pub(super) is_understood: bool,
    pub(super) vagueness: Option<Vagueness>,
}

/// Names for the inclination that leave its form open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vagueness {
    /// Degrees, per cent or 1 in so many.
    Gradient,
    /// From level or from the zenith.
    VerticalAngle,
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

    pub(super) fn of(column: Column) -> Self {
        Self { column: Some(column), form: Form::default() }
    }

    pub(super) fn in_unit(self, unit: Unit) -> Self {
        Self { form: Form { unit: Some(unit), ..self.form }, ..self }
    }

    pub(super) fn in_sense(self, sense: Sense) -> Self {
        Self { form: Form { sense: Some(sense), ..self.form }, ..self }
    }

    /// The usual other ways in which such a column is meant.
    pub(super) fn variants(self) -> Vec<Self> {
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

    pub(super) fn for_column(self, heading: &str) -> Answer {
        Answer::Column(ColumnChoice::new(self, heading))
    }
}

impl FromStr for Meaning {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("ignore") {
            return Ok(Self::IGNORE);
        }
        match Reading::of(text) {
            Some(Reading { column, form, is_understood: true, .. }) => {
                Ok(Self { column: Some(column), form })
            }
            Some(_) => Err(Error::unusable(format!("the qualifier in {text:?} is not understood"))),
            None => {
                let names = NAMES.map(|(column, _)| column.name()).join(", ");
                Err(Error::unusable(format!(
                    "a column cannot be {text:?}; the meanings are {names} and ignore"
                )))
            }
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

impl FromStr for ColumnChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once('=').filter(|(_, heading)| !heading.trim().is_empty());
        let (meaning, heading) =
            parts.ok_or_else(|| Error::unusable("expected MEANING=HEADING, such as line=level"))?;
        Ok(Self::new(meaning.parse()?, heading.trim()))
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.meaning, self.heading)
    }
}

impl Reading {
    /// Reads headings such as `X`, `from_station`, `Easting (m)`, `Elevation in feet` and `Horizontal distance`.
    ///
    /// Outside brackets, a word that is not understood makes it some other column, as in `x error`.
    pub(super) fn of(heading: &str) -> Option<Self> {
        if !heading.contains(char::is_alphabetic) {
            return None;
        }
        let (name, remark) = heading.split_once(['(', '[']).unwrap_or((heading, ""));
        let (name, remark) = (words(name), words(remark));
        if name.len() > MAX_WORDS {
            return None;
        }
        // The longest stretch of words that names a column is the name, and the others qualify it.
        for length in (1..=name.len()).rev() {
            for start in 0..=name.len() - length {
                let called = name[start..start + length].concat();
                let beside = [&name[..start], &name[start + length..]].concat();
                if let Some(reading) = Self::named(&called, &beside, &remark) {
                    return Some(reading);
                }
            }
        }
        None
    }

    fn named(name: &str, beside: &[String], remark: &[String]) -> Option<Self> {
        let (column, sense, vagueness) = match name {
            "zenith" | "zenithangle" | "zenithdistance" => (Column::Inclination, Some(Sense::Zenith), None),
            "gradient" | "grade" | "slope" => (Column::Inclination, None, Some(Vagueness::Gradient)),
            "verticalangle" | "vertangle" => (Column::Inclination, None, Some(Vagueness::VerticalAngle)),
            "horizontaldistance" => (Column::Distance, Some(Sense::Horizontal), None),
            "linename" | "lineid" | "stringid" => (Column::Line, None, None),
            "fromname" => (Column::From, None, None),
            "toname" => (Column::To, None, None),
            _ => (Column::called(name)?, None, None),
        };
        let qualifiers = [beside, remark].concat();
        let says = |list| qualifiers.iter().any(|word| is_among(word, list));
        let fits = |column| Form::read(column, &qualifiers).1;
        let column = match (name, column) {
            // In many national grids x is north, and a careful heading says so.
            ("x", _) if says("north northing") => Column::Point(Axis::North),
            ("y", _) if says("east easting") => Column::Point(Axis::East),
            ("r", _) if says("gaul") => Column::Resistance,
            (_, Column::Height) if remark == ["wall"] => return Self::of("wall height"),
            (_, Column::Height) if !fits(column) && fits(Column::Point(Axis::Up)) => Column::Point(Axis::Up),
            _ => column,
        };
        if !Form::read(column, beside).1 {
            return None;
        }
        let (form, is_understood) = Form::read(column, &qualifiers);
        Some(Self {
            column,
            form: form.or(Form { unit: None, sense }),
            is_understood: is_understood || column.quantity() == Quantity::Text,
            vagueness,
        })
    }
}
