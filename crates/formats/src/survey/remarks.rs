//! What the titles and comments of a table say of its units and its declination.

use super::angles;
use super::header::Header;
use super::numbers::Notation;
use super::reading::Reading;
use crate::columns::{Column, Quantity, Unit, is_among, words};
use crate::{Answer, Error, Result, Units};

/// Of a longer remark only the start is read.
const MAX_CHARACTERS: usize = 400;

/// A unit, and the columns that were named before it, as in `compass clino grad`. None means all that it fits.
type Statement = (Unit, Vec<Column>);

/// Gives a unit to each column that has none in its heading.
///
/// A length takes that of a remark above the header, the user's, or another heading's.
pub(super) fn settle_units(header: &mut Header, line: u64, above: &str, given: Option<Units>) -> Result<()> {
    let mut statements = Vec::new();
    for (remark, line) in above.lines().zip(1_u64..) {
        let stated = units_in(remark);
        if stated.as_ref().is_some_and(Vec::is_empty) && given.is_none() {
            let cause = format!("line {line}: the units in {:?} are not understood", excerpt(remark));
            return Err(Error::ambiguous(cause, [Units::Metres, Units::Feet].map(Answer::Units)));
        }
        statements.extend(stated.into_iter().flatten());
    }
    // A width in centimetres says nothing of the other columns, but the tape's unit is that of the sizes too.
    let is_main = |column: &Column| *column == Column::Distance || column.axis().is_some();
    let remarked = statements.iter().filter(|(_, columns)| columns.is_empty() || columns.iter().any(is_main));
    let remarked = remarked.filter_map(|(unit, _)| length(*unit));
    let headed = header.numeric().filter_map(|heading| length(heading.form.unit?));
    let headed = headed.filter(|&unit| unit == Units::Metres || unit.agrees_with(Units::Feet));
    let stated: Vec<_> = remarked.chain(headed).collect();
    if given.is_some_and(|given| !stated.is_empty() && !stated.iter().any(|unit| unit.agrees_with(given))) {
        return Err(Error::line(
            line,
            "the table names its own units, and they are not the ones that were given",
        ));
    }
    let of_lengths = given.or(stated.first().copied()).map(Unit::Length);

    for heading in &mut header.headings {
        let Some(column) = heading.column else { continue };
        let fitting = || statements.iter().filter(|(unit, _)| unit.fits(column));
        let named = fitting().find(|(_, columns)| columns.contains(&column)).map(|(unit, _)| *unit);
        let general = match column.quantity() {
            Quantity::Length => of_lengths,
            _ => fitting().find(|(_, columns)| columns.is_empty()).map(|(unit, _)| *unit),
        };
        let unit = heading.form.unit.or(named).or(general);
        // "ft" in a heading is the user's kind of foot.
        let foot =
            given.filter(|given| unit == Some(Unit::Length(Units::Feet)) && given.agrees_with(Units::Feet));
        heading.form.unit = foot.map(Unit::Length).or(unit);
    }
    Ok(())
}

/// Refuses a comment among the rows that names other units than the columns have.
pub(super) fn check_units_stay(header: &Header, comments: &[(u64, &str)]) -> Result<()> {
    for &(line, comment) in comments.iter().filter(|(_, comment)| mentions(comment, "unit")) {
        for (unit, named) in units_in(comment).into_iter().flatten() {
            let differs = header.numeric().any(|heading| {
                let is_meant = |column| unit.fits(column) && (named.is_empty() || named.contains(&column));
                let is_same = match (heading.form.unit, unit) {
                    (Some(Unit::Length(own)), Unit::Length(stated)) => own.agrees_with(stated),
                    (None, _) => matches!(unit, Unit::Length(Units::Metres) | Unit::Degrees),
                    (Some(own), _) => own == unit,
                };
                heading.column.is_some_and(is_meant) && !is_same
            });
            if differs {
                return Err(Error::line(line, "the units change here; save each part as a file of its own"));
            }
        }
    }
    Ok(())
}

/// The declination that a remark states, in degrees east. One that is called undefined is 0.
pub(super) fn declination(remark: &str, line: u64) -> Result<Option<f64>> {
    if !mentions(remark, "decl") {
        return Ok(None);
    }
    let lower = excerpt(remark).to_lowercase();
    // In a mine, "Decl. 3" is a decline.
    let names = ["declination", "decl:", "decl=", "decl.:", "decl.", "decl "];
    let names = if lower.contains("mag") { &names[..] } else { &names[..4] };
    let Some((_, rest)) = names.iter().find_map(|name| lower.split_once(name)) else { return Ok(None) };
    // The header of a later survey may name a column for it.
    if rest.starts_with([',', ';', '\t']) && !rest.contains(|c: char| c.is_ascii_digit()) {
        return Ok(None);
    }
    let bracketed = rest.trim_start().strip_prefix(['(', '[']).and_then(|rest| rest.split_once([')', ']']));
    let (qualifier, value) = bracketed.unwrap_or(("", rest));
    let value = value.trim_matches([':', '=', ',', ';', '|', ' ', '\t', '"']);
    if value.is_empty() || is_among(value, "undefined unknown none nil n/a -") {
        return Ok(Some(0.0));
    }
    let unit = words(qualifier).iter().find_map(|word| Unit::called(word));
    let degrees = angles::declination(&value.replace(',', "."), unit, &Notation::default());
    match degrees {
        Ok(degrees) if degrees.abs() <= 180.0 && (unit.is_some() || qualifier.is_empty()) => {
            Ok(Some(degrees))
        }
        _ => {
            let cause = format!("line {line}: the declination in {:?} is not understood", excerpt(remark));
            Err(Error::ambiguous(cause, [Answer::Declination]))
        }
    }
}

/// What `Units: cm`, `units: tape feet compass grad` or `Coordinates in feet` says. `None` for other remarks.
fn units_in(remark: &str) -> Option<Vec<Statement>> {
    let words = words(excerpt(remark));
    let is_headed = words.len() > 1 && is_among(&words[0], "unit units");
    let (mut statements, mut named) = (Vec::new(), Vec::new());
    let mut is_listing = false;
    for (index, word) in words.iter().enumerate() {
        is_listing |= is_among(word, "unit units");
        let is_inch = is_listing && word == "in" && index + 1 == words.len();
        let follows_in = index > 0 && words[index - 1] == "in";
        match Unit::called(if is_inch { "inch" } else { word }) {
            Some(unit) if is_listing || follows_in => statements.push((unit, std::mem::take(&mut named))),
            _ if word.len() > 1 || is_among(word, "x y z") => {
                let singular = word.strip_suffix('s').unwrap_or(word);
                named.extend(
                    Reading::of(word).or_else(|| Reading::of(singular)).map(|reading| reading.column),
                );
                named.retain(|column: &Column| column.quantity() != Quantity::Text);
            }
            _ => {}
        }
    }
    // "Unit 3" is a place, and "Units: metric" says what is assumed anyway.
    let is_about_units = is_headed && words[0] == "units" && !is_among(&words[1], "metric si");
    (is_about_units || !statements.is_empty()).then_some(statements)
}

fn length(unit: Unit) -> Option<Units> {
    if let Unit::Length(units) = unit { Some(units) } else { None }
}

fn mentions(remark: &str, word: &str) -> bool {
    excerpt(remark).as_bytes().windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes()))
}

fn excerpt(remark: &str) -> &str {
    remark.char_indices().nth(MAX_CHARACTERS).map_or(remark, |(end, _)| &remark[..end])
}
