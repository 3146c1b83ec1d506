//! The widths and heights in a table's rows.

use super::header::Column;
use super::table::{Row, Table};
use crate::Result;
use crate::centrelines::Section;

/// Anything larger, in metres, is a spreadsheet's accident, such as `1/2` turned into a date.
const MAX_SIZE: f64 = 100.0;

/// A station on a wall or in a crack has sizes of 0, but a laneway needs some room.
const MIN_SIZE: f64 = 0.25;

/// How many lines a warning lists.
const LISTED: usize = 8;

pub(super) struct Sections<'a> {
    table: &'a Table,
    oversized_lines: Vec<u64>,
}

impl<'a> Sections<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        Self { table, oversized_lines: Vec::new() }
    }

    /// `None` if the row has no sizes at all.
    pub(super) fn of(&mut self, row: &Row) -> Result<Option<Section>> {
        let mut size = |column| self.size(row, column);
        let (left, right, width) = (size(Column::Left)?, size(Column::Right)?, size(Column::Width)?);
        let (height, up, down) = (size(Column::Height)?, size(Column::Up)?, size(Column::Down)?);
        let height = height.or(up.map(|up| up + down.unwrap_or(0.0)));
        if left.or(right).or(width).or(height).is_none() {
            return Ok(None);
        }
        let rest_of_width =
            |side: Option<f64>| width.map(|width| (width - side.unwrap_or(width / 2.0)).max(0.0));
        let (left, right) = (
            left.or(rest_of_width(right)).unwrap_or(Section::DEFAULT.left),
            right.or(rest_of_width(left)).unwrap_or(Section::DEFAULT.right),
        );
        let height = height.unwrap_or(Section::DEFAULT.height);
        let widening = (MIN_SIZE - left - right).max(0.0) / 2.0;
        Ok(Some(Section { left: left + widening, right: right + widening, height: height.max(MIN_SIZE) }))
    }

    pub(super) fn warning(mut self) -> Option<String> {
        self.oversized_lines.dedup();
        let lines: Vec<_> = self.oversized_lines.iter().take(LISTED).map(u64::to_string).collect();
        let more = if self.oversized_lines.len() > LISTED { " and more" } else { "" };
        let cause = format!("a width or height is over {MAX_SIZE} m, so the default was taken");
        (!lines.is_empty()).then(|| format!("line {}{more}: {cause}", lines.join(", ")))
    }

    fn size(&mut self, row: &Row, column: Column) -> Result<Option<f64>> {
        // Cavers write P for "passage" where there is no wall to measure to.
        if ["p", "passage"].iter().any(|word| self.table.cell(row, column).eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        match self.table.number(row, column)? {
            Some(size) if size < 0.0 => {
                Err(self.table.fault(row, column, "is negative; leave it blank if unknown"))
            }
            Some(size) if size > MAX_SIZE => {
                self.oversized_lines.push(row.line);
                Ok(None)
            }
            size => Ok(size),
        }
    }
}
