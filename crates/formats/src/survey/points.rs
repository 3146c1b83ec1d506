//! Tables of points: each row follows the last one of its line.

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::doubts::Joining;
use super::row_lines::{RowLine, by_name, by_vertex};
use super::sections::{Measured, Sections};
use super::table::Table;
use crate::centrelines::{Point, Section, Tracing, length_of};
use crate::columns::{Column, Meaning};
use crate::table_choices::{LooseParts, Rows};
use crate::{Answer, CentrelineOptions, Error, Result};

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
            answers
                .extend(table.naming().iter().map(|heading| Answer::column(Meaning::IGNORE, &heading.label)));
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
