//! Reads a heading, or what the user has typed, as the meaning of a column.

use std::str::FromStr;

use crate::Error;
use crate::columns::{Axis, Column, ColumnChoice, Form, Meaning, NAMES, Quantity, Sense, is_among, words};

/// A heading with more words than this before its brackets is a sentence, and names no column.
const MAX_WORDS: usize = 8;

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

impl FromStr for ColumnChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once('=').filter(|(_, heading)| !heading.trim().is_empty());
        let (meaning, heading) =
            parts.ok_or_else(|| Error::unusable("expected MEANING=HEADING, such as line=level"))?;
        Ok(Self::new(meaning.parse()?, heading.trim()))
    }
}
