//! The qualifiers of a heading: `(ft)`, `(zenith)`, `(DDD.MMSS)`, `(1 in)`.

use super::column::{Axis, Column, Quantity};
use crate::Units;

/// How a column's numbers are meant. What is `None` was not said.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Form {
    pub(super) unit: Option<Unit>,
    pub(super) sense: Option<Sense>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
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
pub(super) enum Sense {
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

/// Phrases, and the one word that stands for each.
const PHRASES: [(&str, &str); 16] = [
    ("u s", "us"),
    ("us survey feet|us survey foot|us survey ft|us feet|us foot|us ft|ft us|survey feet", "usft"),
    ("1 in n|1 in x|1 in|one in|1 n|1 x", "onein"),
    ("mm m|m km|per mille|per mil", "permille"),
    ("per cent", "%"),
    ("ddd mmss|dd mmss|d mmss|ddd mm ss|dd mm ss|d m s|d ms|deg min sec|degrees minutes seconds", "dms"),
    ("0 360|decimal degrees", "deg"),
    ("a s l|above sea level|above mean sea level", "asl"),
    ("positive ve", "positive"),
    ("negative ve", "negative"),
    (
        "positive up negative down|up positive down negative|negative down positive up|down negative up positive",
        "up",
    ),
    (
        "positive down negative up|down positive up negative|negative up positive down|up negative down positive",
        "down",
    ),
    ("negative down|down negative", "up"),
    ("negative up|up negative", "down"),
    ("kg m3|ns2 m4|n s2 m4", "kgm3"),
    ("ns2 m8|n s2 m8|kg m7", "gaul"),
];

/// Names of grids and datums, which say nothing of a coordinate's unit or direction.
const SYSTEMS: &str = "grid local mine utm zone epsg mga amg bng osgb gk floor invert \
                       asl masl amsl msl ahd mahd aod maod nn nhn";

/// The words of a heading or a remark in lower case, with symbols spelled out and phrases made one word.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    // As in "dip (- down)". Elsewhere a sign is only punctuation.
    let has_signs = text.split(|c: char| !c.is_alphabetic()).any(|word| is_among(word, "up down"));
    let mut spelled = String::from(" ");
    for letter in text.chars() {
        match letter {
            '+' if has_signs => spelled += " positive ",
            '-' | '\u{2212}' if has_signs && !spelled.ends_with(char::is_alphanumeric) => {
                spelled += " negative "
            }
            '°' | 'º' => spelled += " deg ",
            '%' => spelled += " % ",
            '‰' => spelled += " permille ",
            '²' => spelled.push('2'),
            '³' => spelled.push('3'),
            '⁴' => spelled.push('4'),
            '⁸' => spelled.push('8'),
            '^' => {}
            _ => spelled.push(if letter.is_alphanumeric() { letter } else { ' ' }),
        }
    }
    let mut text = format!(" {} ", spelled.split_whitespace().collect::<Vec<_>>().join(" "));
    for (phrases, word) in PHRASES {
        for phrase in phrases.split('|') {
            if text.contains(phrase) {
                text = text.replace(&format!(" {phrase} "), &format!(" {word} "));
            }
        }
    }
    text.split_whitespace().map(str::to_owned).collect()
}

/// Whether `word` is in a list with spaces between its words.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

impl Unit {
    pub(super) fn called(word: &str) -> Option<Self> {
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

    /// A word that [`Self::called`] knows, once it has been through [`words`].
    pub(super) fn name(self) -> &'static str {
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

    pub(super) fn is_gradient(self) -> bool {
        matches!(self, Self::Percent | Self::PerMille | Self::OneIn)
    }

    pub(super) fn fits(self, column: Column) -> bool {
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

    pub(super) fn name(self, column: Column) -> &'static str {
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
    pub(super) fn read(column: Column, words: &[String]) -> (Self, bool) {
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
    pub(super) fn or(self, other: Self) -> Self {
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
