//! Signs that rows of a table of points are not meant to be joined.

use adit_mesher::structure::{Bounds, BoxTree};
use glam::DVec3;

use super::header::Heading;
use super::row_lines::{RowLine, count, split_count};
use super::runs::Runs;
use super::table::Table;
use crate::centrelines::MAX_COORDINATE;
use crate::columns::{Column, Meaning, is_among, words};
use crate::table_choices::Rows;
use crate::{Answer, Error, Result};

/// The points of a table, and the lines that they would make.
pub(super) struct Joining<'a> {
    pub(super) table: &'a Table<'a>,
    pub(super) lines: &'a [RowLine],
    pub(super) places: &'a [DVec3],
}

/// Nearer to both ends of a segment than they are to each other, by more than rounding.
const AT_ALL_NEARER: f64 = 0.999;
const MUCH_NEARER: f64 = 0.8;

impl Joining<'_> {
    pub(super) fn refuse_invented_segments(&self) -> Result<()> {
        for heading in self.table.unused() {
            self.refuse_parting_column(heading)?;
        }
        self.refuse_blocks_of_rows()?;
        match self.sign_of_a_station_list() {
            Some((row, sign)) => Err(Error::ambiguous(
                format!(
                    "line {}: this looks like a list of stations with no legs between them, since {sign}; \
                     export the legs or shots, or say that the rows are one line",
                    self.table.rows()[row].line
                ),
                [Answer::Rows(Rows::Join)],
            )),
            None => Ok(()),
        }
    }

    /// The row at the end of the first segment whose two rows pass `test`.
    fn first_where(&self, test: impl Fn(usize, usize) -> bool) -> Option<usize> {
        let mut segments = self.lines.iter().flat_map(|line| line.rows.array_windows());
        segments.find(|&&[a, b]| test(a, b)).map(|&[_, row]| row)
    }

    fn refuse_parting_column(&self, heading: &Heading) -> Result<()> {
        let doubt = |row: usize, sign: &str, column: Column| {
            let (line, label) = (self.table.rows()[row].line, &heading.label);
            let cause = format!(
                "line {line}: the column {label:?} {sign} here, and may say that another line starts"
            );
            Err(Error::ambiguous(cause, heading.answers([Meaning::of(column), Meaning::IGNORE])))
        };
        let runs = Runs::of(self.table.cells(heading));
        let is_remark = !runs.repeats && is_called(heading, "note notes comment comments remark remarks");
        if runs.are_several()
            && !is_remark
            && let Some(row) = self.first_where(|a, b| runs.run_of[a] != runs.run_of[b])
        {
            return doubt(row, "changes", Column::Line);
        }
        if let Some(counts) = counting_again(self.table, heading)
            && let Some(row) =
                self.first_where(|a, b| counts[b] <= counts[a] && self.places[a] != self.places[b])
        {
            return doubt(row, "starts again", Column::Vertex);
        }
        Ok(())
    }

    /// Some programs part their lines by blank rows. In other tables those mean nothing, and are crossed by no leap.
    fn refuse_blocks_of_rows(&self) -> Result<()> {
        let ([line], rows) = (self.lines, self.table.rows()) else { return Ok(()) };
        let blocks = || line.rows.chunk_by(|&a, &b| rows[a].adjoins(&rows[b]));
        if !self.table.naming().is_empty() || blocks().count() == 1 || blocks().any(|block| block.len() == 1)
        {
            return Ok(());
        }
        match leaps(&line.rows, self.places, AT_ALL_NEARER).iter().find(|&&[a, b]| !rows[a].adjoins(&rows[b]))
        {
            Some(&[_, row]) => Err(Error::ambiguous(
                format!(
                    "line {}: the gap between the rows here may say that another line starts",
                    rows[row].line
                ),
                [Rows::Split, Rows::Join].map(Answer::Rows),
            )),
            None => Ok(()),
        }
    }

    /// A row, and what is amiss there.
    fn sign_of_a_station_list(&self) -> Option<(usize, String)> {
        let Self { table, lines, places } = *self;
        let called = |names| table.unused().find(|heading| is_called(heading, names));
        let cell = |row: usize, heading| table.cell_under(&table.rows()[row], heading);
        if let Some((from, to)) = called("from").zip(called("to"))
            && let Some(row) = self.first_where(|a, b| cell(a, to) != cell(b, from))
        {
            return Some((row, "this row is not from the station above it".into()));
        }
        let stations = called("station stations stn stationname");
        if table.has(Column::Vertex) || (lines.len() > 1 && stations.is_none()) {
            return None;
        }
        let labels = stations.or_else(|| called("name point pt p label id"));
        if let Some(labels) = labels {
            let series = Runs::of(table.cells(labels).map(|label| split_count(label).0));
            // Chainages such as 1+020 are one series.
            let is_chainage =
                table.cells(labels).all(|label| label.contains('+') || label.parse::<f64>().is_ok());
            if series.repeats
                && series.are_several()
                && !is_chainage
                && let Some(row) = self.first_where(|a, b| series.run_of[a] != series.run_of[b])
            {
                return Some((row, format!("another series of names starts here in {:?}", labels.label)));
            }
        }
        // One leap is enough where the points are called stations. Bare coordinates need many.
        let (nearer, least_share, least_count) = match (stations, labels) {
            (Some(_), _) => (AT_ALL_NEARER, 0.0, 1),
            (None, Some(_)) => (MUCH_NEARER, 0.2, 1),
            (None, None) => (MUCH_NEARER, 0.5, 3),
        };
        let length = |&[a, b]: &[usize; 2]| places[a].distance(places[b]);
        lines.iter().find_map(|line| {
            let leaps = leaps(&line.rows, places, nearer);
            let whole: f64 = line.rows.array_windows().map(length).sum();
            let is_a_list =
                leaps.len() >= least_count && leaps.iter().map(length).sum::<f64>() > least_share * whole;
            is_a_list.then(|| (leaps[0][1], "the way to this row leaps past other points".into()))
        })
    }
}

fn is_called(heading: &Heading, names: &str) -> bool {
    words(&heading.text).iter().any(|word| is_among(word, names))
}

/// The numbers of a column that counts up from the same start several times.
fn counting_again(table: &Table, heading: &Heading) -> Option<Vec<f64>> {
    let counts = table.cells(heading).map(|cell| count(table, cell)).collect::<Option<Vec<_>>>()?;
    let rising: Vec<_> = counts.chunk_by(|a, b| a < b).collect();
    let starts_alike = rising.iter().all(|run| run.len() > 1 && run[0] == counts[0]);
    let is_a_count =
        starts_alike && (matches!(counts[0], 0.0 | 1.0) || rising.iter().all(|run| run[1] == counts[1]));
    (rising.len() > 1 && is_a_count).then_some(counts)
}

/// The segments that have another point within `nearer` times their length of both their ends.
///
/// A traverse has next to none, however it winds, since each of its legs goes to a neighbour.
fn leaps(rows: &[usize], places: &[DVec3], nearer: f64) -> Vec<[usize; 2]> {
    /// This keeps the cost linear. Among so many points around a segment, some lie between its ends.
    const MOST_TRIED: usize = 256;
    // Coordinates that fit no world are refused later.
    if rows.iter().any(|&row| places[row].abs().max_element() > MAX_COORDINATE) {
        return Vec::new();
    }
    let tree = BoxTree::new((0..).zip(rows.iter().map(|&row| Bounds::around([places[row]]))));
    let is_leap = |&[a, b]: &[usize; 2]| {
        let (start, end) = (places[a], places[b]);
        let reach = nearer * start.distance(end);
        let near_both = Bounds::new(start.max(end) - reach, start.min(end) + reach);
        let mut others =
            tree.overlapping(near_both).take(MOST_TRIED).map(|index| places[rows[index as usize]]);
        others.any(|other| other.distance(start).max(other.distance(end)) < reach)
    };
    rows.array_windows().copied().filter(is_leap).collect()
}
