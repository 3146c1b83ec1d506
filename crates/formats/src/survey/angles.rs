//! Angles as surveyors write them. All functions take a cell in lower case, and give degrees.

use super::numbers::{Flaw, Notation};
use crate::columns::Unit;

const NO_ANGLE: Flaw = Flaw::Wrong("is not an angle");
const OVER_SIXTY: Flaw = Flaw::Wrong("has 60 or more minutes or seconds");

const DEGREE_SIGNS: [char; 3] = ['°', 'º', '˚'];

/// Clockwise from north: any angle, a quadrant bearing such as `N45°30'E`, or a point of the compass.
pub(super) fn azimuth(cell: &str, unit: Option<Unit>, notation: &Notation) -> Result<f64, Flaw> {
    const POINTS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    if let Some(point) = POINTS.iter().position(|point| *point == cell) {
        return Ok(45.0 * point as f64);
    }
    let quadrant = cell.strip_prefix(['n', 's']).and_then(|rest| rest.strip_suffix(['e', 'w']));
    let Some(between) = quadrant else { return angle(cell, unit, notation) };
    let turn = angle(between.trim_matches([' ', '-']), unit, notation)?;
    if !(0.0..=90.0).contains(&turn) {
        return Err(Flaw::Wrong("turns more than 90 degrees from north or south"));
    }
    let from_north = if cell.starts_with('n') { turn } else { 180.0 - turn };
    Ok(if cell.ends_with('e') { from_north } else { 360.0 - from_north })
}

/// Any angle, or a gradient such as `14%`, `-1:7` or `1 in 7 down`.
pub(super) fn inclination(cell: &str, unit: Option<Unit>, notation: &Notation) -> Result<f64, Flaw> {
    for (way, sign) in [("up", 1.0), ("down", -1.0)] {
        if let Some(size) = cell.strip_suffix(way).or(cell.strip_prefix(way)).map(str::trim) {
            return Ok(gradient_or_angle(size, unit, notation)?.copysign(sign));
        }
    }
    gradient_or_angle(cell, unit, notation)
}

/// East is positive: any angle, perhaps with `E` or `W` before or after it.
pub(super) fn declination(cell: &str, unit: Option<Unit>, notation: &Notation) -> Result<f64, Flaw> {
    for (way, sign) in [("east", 1.0), ("west", -1.0), ("e", 1.0), ("w", -1.0)] {
        if let Some(size) = cell.strip_suffix(way).or(cell.strip_prefix(way))
            && let Ok(size) = angle(size.trim(), unit, notation)
        {
            return Ok(size.copysign(sign));
        }
    }
    angle(cell, unit, notation)
}

fn gradient_or_angle(cell: &str, unit: Option<Unit>, notation: &Notation) -> Result<f64, Flaw> {
    for (sign, unit) in [('%', Unit::Percent), ('‰', Unit::PerMille)] {
        if let Some(number) = cell.strip_suffix(sign) {
            return in_degrees(notation.parse(number.trim())?, unit);
        }
    }
    // Two numbers with a colon are degrees and minutes only where the heading says so.
    let has_minutes = matches!(unit, Some(Unit::Packed | Unit::Degrees)) || cell.matches(':').count() > 1;
    let ratio =
        cell.split_once("in").or(cell.split_once('/')).or(cell.split_once(':').filter(|_| !has_minutes));
    let Some((rise, run)) = ratio else { return angle(cell, unit, notation) };
    let (rise, run) = (notation.parse(rise.trim())?, notation.parse(run.trim())?);
    // Some write 7:1 for the same slope, and some for a steep one.
    if rise.abs() != 1.0 {
        return Err(Flaw::Wrong("could be rise to run, or run to rise; write it as 1:7 or in per cent"));
    }
    in_degrees(run * rise, Unit::OneIn)
}

/// A number in the column's unit or with one of its own, or degrees, minutes and seconds.
fn angle(cell: &str, unit: Option<Unit>, notation: &Notation) -> Result<f64, Flaw> {
    let number = cell.trim_end_matches(|c: char| c.is_alphabetic() || DEGREE_SIGNS.contains(&c));
    let own_unit = match &cell[number.len()..] {
        "" => Some(unit.unwrap_or(Unit::Degrees)),
        "g" => Some(Unit::Gons),
        "°" | "º" | "˚" => Some(unit.filter(|&unit| unit == Unit::Packed).unwrap_or(Unit::Degrees)),
        word => Unit::called(word).filter(|unit| !matches!(unit, Unit::Length(_))),
    };
    match (notation.parse(number.trim()), own_unit) {
        (Ok(number), Some(unit)) => in_degrees(number, unit),
        (Err(Flaw::EitherMark), _) => Err(Flaw::EitherMark),
        _ => sexagesimal(cell),
    }
}

fn in_degrees(number: f64, unit: Unit) -> Result<f64, Flaw> {
    Ok(match unit {
        Unit::Degrees => number,
        Unit::Gons => number * 0.9,
        Unit::Mils => number * 360.0 / 6400.0,
        Unit::Radians => number.to_degrees(),
        Unit::Percent => (number / 100.0).atan().to_degrees(),
        Unit::PerMille => (number / 1000.0).atan().to_degrees(),
        // Schedules write 0 for a level drive.
        Unit::OneIn if number == 0.0 => 0.0,
        Unit::OneIn => number.recip().atan().to_degrees(),
        Unit::Packed => {
            // In whole numbers, since 45.3 is a little under 45° 30' as a float.
            let digits = (number.abs() * 1e8).round() as u64;
            let parts = [digits / 100_000_000, digits / 1_000_000 % 100].map(|part| part as f64);
            from_parts(parts[0], parts[1], (digits % 1_000_000) as f64 / 1e4)?.copysign(number)
        }
        Unit::Length(_) => return Err(NO_ANGLE),
    })
}

/// Reads `45°30'15"`, `45d30m15s`, `45 30 15`, `45-30-15`, `45.30.15` and `45:30.25`.
fn sexagesimal(cell: &str) -> Result<f64, Flaw> {
    let size = cell.trim_start_matches(['+', '-', '\u{2212}']);
    let has_dots = size.matches('.').count() == 2;
    let is_mark =
        |c: char| (has_dots && c == '.') || DEGREE_SIGNS.contains(&c) || "dms'\"′″’”´:- \u{a0}".contains(c);
    let parts: Vec<_> = size.split(is_mark).filter(|part| !part.is_empty()).collect();
    if !(2..=3).contains(&parts.len()) || size.starts_with(is_mark) {
        return Err(NO_ANGLE);
    }
    let mut numbers = [0.0; 3];
    for (index, part) in parts.iter().enumerate() {
        let may_have_decimals = index + 1 == parts.len();
        if !part.chars().all(|c| c.is_ascii_digit() || (may_have_decimals && matches!(c, '.' | ','))) {
            return Err(NO_ANGLE);
        }
        numbers[index] = part.replace(',', ".").parse().map_err(|_| NO_ANGLE)?;
    }
    // Seconds may follow the degrees with no minutes between them.
    if parts.len() == 2 && size.ends_with(['"', '″', '”', 's']) {
        numbers.swap(1, 2);
    }
    let degrees = from_parts(numbers[0], numbers[1], numbers[2])?;
    Ok(if cell.starts_with(['-', '\u{2212}']) { -degrees } else { degrees })
}

fn from_parts(degrees: f64, minutes: f64, seconds: f64) -> Result<f64, Flaw> {
    if minutes >= 60.0 || seconds >= 60.0 {
        return Err(OVER_SIXTY);
    }
    Ok(degrees + minutes / 60.0 + seconds / 3600.0)
}
