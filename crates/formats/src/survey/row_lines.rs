//! Sorts the rows of a table of points into lines, by their names and their numbers.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::spelling::spelling;
use super::table::Table;
use crate::columns::{Column, Meaning};
use crate::table_choices::Rows;
use crate::{Answer, CentrelineOptions, Error, Result};

/// A line, as indices into the table's rows.
pub(super) struct RowLine {
    pub(super) name: String,
    pub(super) rows: Vec<usize>,
}

pub(super) fn by_name(table: &Table, places: &[DVec3], options: &CentrelineOptions) -> Result<Vec<RowLine>> {
    let mut runs: Vec<RowLine> = Vec::new();
    let splits_at_gaps = options.rows == Some(Rows::Split) && table.naming().is_empty();
    for (row, name) in table.line_names().enumerate() {
        let name = name?;
        let is_after_a_gap = splits_at_gaps && row > 0 && !table.rows()[row - 1].adjoins(&table.rows()[row]);
        match runs.last_mut().filter(|_| !is_after_a_gap) {
            Some(run) if run.name == name || spelling(&run.name) == spelling(&name) => run.rows.push(row),
            _ => runs.push(RowLine { name, rows: vec![row] }),
        }
    }
    let (mut lines, mut latest): (Vec<RowLine>, FxHashMap<String, usize>) = Default::default();
    for run in runs {
        let known = latest.get(&spelling(&run.name)).filter(|_| options.rows != Some(Rows::Split));
        let Some(&known) = known else {
            latest.insert(spelling(&run.name), lines.len());
            lines.push(run);
            continue;
        };
        let earlier = &mut lines[known].rows;
        // One point cannot be a line by itself, and a line that repeats its last point goes on from there.
        let goes_on = earlier.len() == 1
            || run.rows.len() == 1
            || places[earlier[earlier.len() - 1]].distance(places[run.rows[0]]) <= options.tolerance;
        if !(goes_on || table.has(Column::Vertex) || options.rows == Some(Rows::Join)) {
            let (line, name) = (table.rows()[run.rows[0]].line, &run.name);
            let cause =
                format!("line {line}: {name:?} comes back, as another line or as more of the same one");
            return Err(Error::ambiguous(cause, [Rows::Split, Rows::Join].map(Answer::Rows)));
        }
        earlier.extend(run.rows);
    }
    Ok(lines)
}

/// Puts the points of each line in the order of their numbers. Where numbers are used twice, each start is a line.
pub(super) fn by_vertex(table: &Table, lines: Vec<RowLine>) -> Result<Vec<RowLine>> {
    let number = |row| {
        let count = count(table, table.cell(row, Column::Vertex));
        count.ok_or_else(|| table.doubt(row, Column::Vertex, "is not a number", |_| [Meaning::IGNORE]))
    };
    let numbers = table.rows().iter().map(number).collect::<Result<Vec<_>>>()?;
    let mut ordered = Vec::new();
    for RowLine { name, rows } in lines {
        let mut sorted = rows.clone();
        sorted.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
        if sorted.is_sorted_by(|&a, &b| numbers[a] < numbers[b]) {
            ordered.push(RowLine { name, rows: sorted });
            continue;
        }
        for rising in rows.chunk_by(|&a, &b| numbers[a] < numbers[b]) {
            if let [lone] = rising {
                let cause = "is out of order, and does not start a line";
                return Err(table.doubt(&table.rows()[*lone], Column::Vertex, cause, |_| [Meaning::IGNORE]));
            }
            ordered.push(RowLine { name: name.clone(), rows: rising.to_vec() });
        }
    }
    Ok(ordered)
}

/// Parts `A12` into `A` and `12`.
pub(super) fn split_count(label: &str) -> (&str, &str) {
    label.split_at(label.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

/// The number in an index, a chainage such as `1+020`, or a label such as `P12`.
pub(super) fn count(table: &Table, cell: &str) -> Option<f64> {
    let number = table.notation.parse(&cell.replace('+', ""));
    let (series, digits) = split_count(cell);
    number.ok().or(digits.parse().ok().filter(|_| series.starts_with(char::is_alphabetic)))
}
