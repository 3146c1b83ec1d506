//! Runs of rows that share a value.

use super::spelling::spelling;

/// How the values of a column stand together.
pub(super) struct Runs {
    /// Whether most rows share their value with a neighbour.
    pub(super) is_grouping: bool,
    /// Whether a value is written again, and does not only stand above blank cells.
    pub(super) repeats: bool,
    /// The number of runs of two or more rows.
    long: usize,
    /// For each row, the number of its run.
    pub(super) run_of: Vec<u32>,
}

impl Runs {
    /// A blank cell continues the run above it.
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let (mut run_of, mut lengths) = (Vec::new(), Vec::<usize>::new());
        let (mut value, mut repeats) = ("", false);
        for cell in cells {
            let is_same = !cell.is_empty() && (cell == value || spelling(cell) == spelling(value));
            repeats |= is_same;
            if !cell.is_empty() && !is_same {
                value = cell;
                lengths.push(0);
            }
            if let Some(length) = lengths.last_mut() {
                *length += 1;
            }
            run_of.push(lengths.len() as u32);
        }
        let single = lengths.iter().filter(|&&rows| rows == 1).count();
        let in_long_runs = lengths.iter().sum::<usize>() - single;
        // With no value repeated, lone labels among blanks are landmarks on one line, unless each heads a run.
        let is_grouping =
            if repeats { in_long_runs > single } else { run_of.first() == Some(&1) && single == 0 };
        Self { is_grouping, repeats, long: lengths.len() - single, run_of }
    }

    pub(super) fn are_several(&self) -> bool {
        self.is_grouping && self.long >= 2
    }
}
