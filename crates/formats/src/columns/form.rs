//! The qualifiers of a heading: `(ft)`, `(zenith)`, `(DDD.MMSS)`, `(1 in)`.

use super::column::{Axis, Column, Quantity};
use super::words::is_among;
use crate::Units;

/// How a column's numbers are meant. What is `None` was not said.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Form {
    pub(crate) unit: Option<Unit>,
    pub(crate) sense: Option<Sense>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Length(Units),
    Degrees,
    Gons,
    Mils,
    Radians,
    /// 45.3015 is 45° 30' 15".
    Packed,
    Percent,
    PerMille,
    /// 7 is a gradient of 1 in 7.
    OneIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    /// What the column means anyway: along the slope, from level, positive upwards, magnetic.
    Usual,
    Horizontal,
    /// Measured from straight up.
    Zenith,
    /// Positive downwards.
    Downward,
    /// From true or grid north, so that no declination is due.
    Corrected,
}

/// Names of grids and datums, which say nothing of a coordinate's unit or direction.
const SYSTEMS: &str = "grid local mine utm zone epsg mga amg bng osgb gk floor invert \
                       asl masl amsl msl ahd mahd aod maod nn nhn";

impl Unit {
    pub(crate) fn called(word: &str) -> Option<Self> {
        Some(match word {
            "deg" | "degs" | "degree" | "degrees" | "dd" => Self::Degrees,
            "gon" | "gons" | "grad" | "grads" | "gradians" => Self::Gons,
            "mil" | "mils" => Self::Mils,
            "rad" | "radians" => Self::Radians,
            "dms" | "dddmmss" | "ddmmss" => Self::Packed,
            "%" | "percent" | "pct" => Self::Percent,
            "permille" => Self::PerMille,
            "onein" => Self::OneIn,
            _ => Self::Length(Units::called(word)?),
        })
    }

    /// A word that [`Self::called`] knows, once it has been through [`words`](super::words()).
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Length(units) => units.name(),
            Self::Degrees => "degrees",
            Self::Gons => "gon",
            Self::Mils => "mils",
            Self::Radians => "radians",
            Self::Packed => "DDD.MMSS",
            Self::Percent => "%",
            Self::PerMille => "per mille",
            Self::OneIn => "1 in",
        }
    }

    pub(crate) fn is_gradient(self) -> bool {
        matches!(self, Self::Percent | Self::PerMille | Self::OneIn)
    }

    pub(crate) fn fits(self, column: Column) -> bool {
        match self {
            Self::Length(_) => column.quantity() == Quantity::Length,
            _ if self.is_gradient() => column == Column::Inclination,
            _ => column.quantity() == Quantity::Angle,
        }
    }
}

impl Sense {
    fn called(word: &str, column: Column) -> Option<Self> {
        let is = |list| is_among(word, list);
        let is_vertical =
            column.axis() == Some(Axis::Up) || matches!(column, Column::Inclination | Column::Rise);
        Some(match column {
            Column::Distance if is("slope sloping inclined 3d") => Self::Usual,
            Column::Distance if is("horizontal horiz hor hd hz plan level 2d") => Self::Horizontal,
            // "(M)" after a bearing means magnetic.
            Column::Azimuth if is("magnetic mag m") => Self::Usual,
            Column::Azimuth if is("true t grid corrected") => Self::Corrected,
            Column::Inclination if is("horizontal level") => Self::Usual,
            Column::Inclination if is("zenith zenithal za") => Self::Zenith,
            _ if is_vertical && is("up upward upwards") => Self::Usual,
            _ if is_vertical && is("down downward downwards") => Self::Downward,
            _ => return None,
        })
    }

    pub(crate) fn name(self, column: Column) -> &'static str {
        match (self, column) {
            (Self::Usual, Column::Distance) => "slope",
            (Self::Usual, Column::Azimuth) => "magnetic",
            (Self::Usual, _) => "up",
            (Self::Horizontal, _) => "horizontal",
            (Self::Zenith, _) => "zenith",
            (Self::Downward, _) => "down",
            (Self::Corrected, _) => "true",
        }
    }
}

impl Form {
    /// What the words say of a column, and whether all of them were understood.
    pub(crate) fn read(column: Column, words: &[String]) -> (Self, bool) {
        let (mut form, mut is_understood) = (Self::default(), true);
        for (index, word) in words.iter().enumerate() {
            let is_inch = word == "in" && index + 1 == words.len();
            let unit = Unit::called(if is_inch { "inch" } else { word }).filter(|unit| unit.fits(column));
            let previous = index.checked_sub(1).map_or("", |before| &words[before]);
            is_understood &= match (unit, Sense::called(word, column)) {
                (Some(unit), _) => *form.unit.get_or_insert(unit) == unit,
                (_, Some(sense)) => *form.sense.get_or_insert(sense) == sense,
                _ => changes_nothing(word, previous, column),
            };
        }
        (form, is_understood)
    }

    /// With `other` for what it does not say.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { unit: self.unit.or(other.unit), sense: self.sense.or(other.sense) }
    }
}

fn changes_nothing(word: &str, previous: &str, column: Column) -> bool {
    let is = |list| is_among(word, list);
    if let Some(axis) = column.axis() {
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        // As in NAD83, and in "zone 32N".
        let is_dated = (3..word.len()).contains(&letters.len()) && letters.chars().all(char::is_alphabetic);
        let is_zone =
            is_among(previous, "utm zone epsg mga") && word.starts_with(|c: char| c.is_ascii_digit());
        let is_own_name = Column::called(word) == Some(Column::Point(axis));
        return is("in positive") || is(SYSTEMS) || is_dated || is_zone || is_own_name;
    }
    match column {
        Column::Azimuth => is("in from north clockwise cw quadrant decimal angle fore foresight forward fs"),
        Column::Inclination => is("in from positive decimal angle 90 fore foresight forward fs"),
        Column::Declination => is("in magnetic mag east positive"),
        Column::Height => is("in to crown roof total overall"),
        Column::Width => is("in floor total overall"),
        Column::Diameter => is("in inner inside internal"),
        Column::Friction => is("in k kgm3 atkinson"),
        Column::Resistance => is("in r gaul total atkinson"),
        Column::Line | Column::Vertex | Column::From | Column::To => is("name id no number"),
        _ => is("in"),
    }
}
