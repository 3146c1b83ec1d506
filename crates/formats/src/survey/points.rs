//! Tables of points: each row follows the last one of its line.

use glam::dvec3;
use rustc_hash::FxHashMap;

use super::header::Column;
use super::sections::Sections;
use super::table::Table;
use crate::centrelines::{Line, Point, Section, Tracing};
use crate::{Error, Result};

pub(super) fn trace(table: &Table) -> Result<Tracing> {
    let names = line_column(table);
    let (mut tracing, mut sections) = (Tracing::default(), Sections::new(table));
    let (mut index_of, mut first_rows, mut name) = (FxHashMap::default(), Vec::new(), "");
    for row in table.rows() {
        // A blank name continues the line, as a merged cell does.
        if let Some(column) = names.filter(|&column| !table.cell(row, column).is_empty()) {
            name = table.name(row, column)?;
        }
        let coordinate = |column| table.required(row, column);
        let at = dvec3(coordinate(Column::East)?, coordinate(Column::North)?, coordinate(Column::Elevation)?);
        let point = Point::surveyed(at, sections.of(row)?.unwrap_or(Section::DEFAULT));
        let index = *index_of.entry(spelling(name)).or_insert_with(|| {
            first_rows.push(row.line);
            tracing.lines.push(Line { name: name.to_owned(), points: Vec::new() });
            tracing.lines.len() - 1
        });
        let points = &mut tracing.lines[index].points;
        if let Some(previous) = points.last() {
            tracing.segments += 1;
            tracing.length += previous.at.distance(point.at);
        }
        points.push(point);
    }
    if tracing.segments == 0 {
        return Err(Error::unusable("a line needs two points, and the table has no such line"));
    }
    let mut lone = tracing.lines.iter().zip(first_rows).filter(|(line, _)| line.points.len() == 1);
    if let Some((line, row)) = lone.next() {
        let others = match lone.count() {
            0 => String::new(),
            count => format!(", as were {count} more"),
        };
        tracing
            .warnings
            .push(format!("line {row}: {:?} has only one point and was left out{others}", line.name));
    }
    tracing.warnings.extend(sections.warning());
    Ok(tracing)
}

/// Letter case and the kind of space do not make another line.
fn spelling(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The column that says which line a row belongs to.
///
/// `name` is that if most names stand in runs. Otherwise it labels the points, which are then one line.
fn line_column(table: &Table) -> Option<Column> {
    if table.has(Column::Line) {
        return Some(Column::Line);
    }
    let names: Vec<_> = table.rows().iter().map(|row| spelling(table.cell(row, Column::Name))).collect();
    let runs = names.chunk_by(|a, b| a == b || b.is_empty()).filter(|run| !run[0].is_empty());
    let (long, single): (Vec<_>, Vec<_>) = runs.map(<[_]>::len).partition(|&rows| rows > 1);
    let starts_named = names.first().is_some_and(|name| !name.is_empty());
    let repeats = names.windows(2).any(|pair| pair[0] == pair[1] && !pair[0].is_empty());
    // With no name repeated, lone labels among blanks are landmarks on one line, unless each heads a run.
    let is_grouping =
        if repeats { long.iter().sum::<usize>() > single.len() } else { starts_named && single.is_empty() };
    is_grouping.then_some(Column::Name)
}
