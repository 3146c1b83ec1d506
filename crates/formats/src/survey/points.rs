//! Tables of points: each row follows the last one of its line.

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::column::Column;
use super::doubts::{self, Joining, spelling};
use super::meaning::Meaning;
use super::sections::{Measured, Sections};
use super::shots::LooseParts;
use super::table::Table;
use crate::centrelines::{Point, Section, Tracing, length_of};
use crate::{Answer, CentrelineOptions, Error, Result};

/// How the rows of a table of points follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows {
    /// Each follows the last one that has its line's name, whatever speaks against it.
    Join,
    /// A name that comes back after another starts a new line. In a table with no names, so does a blank row.
    Split,
}

/// A line, as indices into the table's rows.
pub(super) struct RowLine {
    name: String,
    pub(super) rows: Vec<usize>,
}

pub(super) fn trace(table: &Table, options: &CentrelineOptions) -> Result<Tracing> {
    let places =
        table.rows().iter().map(|row| table.place(row, Column::Point)).collect::<Result<Vec<_>>>()?;
    let mut lines = by_name(table, &places, options)?;
    if table.has(Column::Vertex) {
        lines = by_vertex(table, lines)?;
    }
    if options.rows != Some(Rows::Join) {
        Joining { table, lines: &lines, places: &places }.refuse_invented_segments()?;
    }

    let (mut tracing, mut sections) = (Tracing::default(), Sections::new(table, options));
    let (lone, lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.rows.len() == 1);
    for line in &lines {
        add_line(&mut tracing, table, line, &places, &mut sections)?;
    }
    if lines.is_empty() {
        return Err(Error::unusable("a line needs two points, and the table has no such line"));
    }
    // One that only names a point of another line loses nothing.
    let key = |row: usize| places[row].to_array().map(f64::to_bits);
    let traced: FxHashSet<_> = lines.iter().flat_map(|line| &line.rows).map(|&row| key(row)).collect();
    let lone: Vec<_> = lone.iter().filter(|line| !traced.contains(&key(line.rows[0]))).collect();
    if let [first, others @ ..] = &lone[..] {
        let (line, name) = (table.rows()[first.rows[0]].line, &first.name);
        let others =
            if others.is_empty() { String::new() } else { format!(", as have {} more", others.len()) };
        let fault = format!("line {line}: {name:?} has only one point{others}");
        if options.loose.is_none() {
            let mut answers = vec![Answer::Loose(LooseParts::Skip)];
            answers.extend(table.naming().iter().map(|heading| Meaning::IGNORE.for_column(&heading.label)));
            return Err(Error::ambiguous(
                format!("{fault}, which may be a mark or belong to a line"),
                answers,
            ));
        }
        tracing.warnings.push(format!("{fault}; such points were left out"));
    }
    tracing.warnings.extend(sections.finish()?);
    Ok(tracing)
}

fn by_name(table: &Table, places: &[DVec3], options: &CentrelineOptions) -> Result<Vec<RowLine>> {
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
fn by_vertex(table: &Table, lines: Vec<RowLine>) -> Result<Vec<RowLine>> {
    let number = |row| {
        let count = doubts::count(table, table.cell(row, Column::Vertex));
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

/// Adds one line, cut where its profile or its friction changes.
fn add_line<'a>(
    tracing: &mut Tracing,
    table: &'a Table<'a>,
    line: &RowLine,
    places: &[DVec3],
    sections: &mut Sections<'a>,
) -> Result<()> {
    let rows = || line.rows.iter().map(|&row| &table.rows()[row]);
    let mut measured = rows().map(|row| sections.of(row)).collect::<Result<Vec<_>>>()?;
    let resistance = measured.iter().find_map(|point| point.resistance);
    let differs = |point: &Measured| point.resistance.is_some() && point.resistance != resistance;
    if let Some((row, _)) = rows().zip(&measured).find(|(_, point)| differs(point)) {
        let cause = "is not the one above it; give a line one resistance, or use a table of branches";
        return Err(table.doubt(row, Column::Resistance, cause, |_| [Meaning::IGNORE]));
    }
    fill_blanks(measured.iter_mut());
    fill_blanks(measured.iter_mut().rev());

    let points = line.rows.iter().zip(&measured);
    let points: Vec<_> = points
        .map(|(&row, point)| Point::surveyed(places[row], point.section.unwrap_or(Section::DEFAULT)))
        .collect();
    let length = length_of(&points);
    let segments: Vec<_> = measured
        .array_windows()
        .map(|[a, b]| (a.is_round && b.is_round, a.friction.zip(b.friction).map(|(a, b)| a.midpoint(b))))
        .collect();
    let mut start = 0;
    for alike in segments.chunk_by(|a, b| a == b) {
        let (is_round, friction) = alike[0];
        let stretch = Measured { section: None, is_round, friction, resistance };
        tracing.add(stretch.airway(line.name.clone(), length), points[start..=start + alike.len()].to_vec());
        start += alike.len();
    }
    Ok(())
}

/// A friction or a diameter that is given once holds until the next.
fn fill_blanks<'a>(points: impl Iterator<Item = &'a mut Measured>) {
    let mut last = Measured::default();
    for point in points {
        point.friction = point.friction.or(last.friction);
        if point.section.is_none() && last.is_round {
            point.section = last.section;
            point.is_round = true;
        }
        last = *point;
    }
}
