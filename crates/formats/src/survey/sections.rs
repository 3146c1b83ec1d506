//! The sizes, friction and resistance in a table's rows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use adit_mesher::structure::LanewayNode;
use glam::DVec3;

use super::sheet::Row;
use super::table::{Table, is_blank};
use crate::centrelines::{Airway, Resistance, Section};
use crate::columns::{Column, Meaning, Unit};
use crate::table_choices::LargeSizes;
use crate::{Answer, CentrelineOptions, Error, Result, Units};

/// Anything larger, in metres, is more often a mistake than a chamber.
const MAX_USUAL_SIZE: f64 = 100.0;

/// The numbers that spreadsheets give to the days of 1954 to 2119, as when they take `1/2` for a date.
const DATES: RangeInclusive<f64> = 20_000.0..=80_000.0;

/// In metres. A width or a height below this is a 0 that stands for "not measured".
const MIN_SIZE: f64 = 0.001;

/// In kg/m³; ten times that of a shaft full of timber. Tables in imperial units have values of 10 to 300.
const MAX_FRICTION: f64 = 1.0;

/// How many lines a warning lists.
const LISTED: usize = 8;

/// What one row says of the airway. What is `None` is blank.
#[derive(Clone, Copy, Default)]
pub(super) struct Measured {
    pub(super) section: Option<Section>,
    pub(super) is_round: bool,
    pub(super) friction: Option<f64>,
    pub(super) resistance: Option<f64>,
}

impl Measured {
    /// For a stretch of `length` metres that has all of the resistance.
    pub(super) fn airway(&self, name: String, length: f64) -> Airway {
        let resistance = self.resistance.filter(|_| length > 0.0).map(|total| Resistance { total, length });
        Airway { name, is_round: self.is_round, friction: self.friction, resistance, section: None }
    }
}

pub(super) struct Sections<'a> {
    table: &'a Table<'a>,
    /// The rows in which each column is over the greatest size.
    oversized: BTreeMap<Column, Vec<&'a Row>>,
    large_sizes: Option<LargeSizes>,
    /// The lines whose whole width or height is 0.
    unmeasured: Vec<u64>,
}

impl<'a> Sections<'a> {
    pub(super) fn new(table: &'a Table<'a>, options: &CentrelineOptions) -> Self {
        Self { table, oversized: BTreeMap::new(), large_sizes: options.large_sizes, unmeasured: Vec::new() }
    }

    pub(super) fn of(&mut self, row: &'a Row) -> Result<Measured> {
        let friction = self.quantity(row, Column::Friction)?;
        if friction.is_some_and(|k| k > MAX_FRICTION) {
            let cause = "is too large for a friction factor in kg/m³";
            return Err(self.table.doubt(row, Column::Friction, cause, |_| [Meaning::IGNORE]));
        }
        let resistance = self.quantity(row, Column::Resistance)?;
        // Tables of mixed airways have 0 where a column does not apply.
        let diameter = self.size(row, Column::Diameter)?.filter(|&diameter| diameter > 0.0);
        let section = match diameter {
            Some(diameter) => {
                let radius = diameter / 2.0;
                Some(Section { left: radius, right: radius, wall_height: diameter, ..Section::DEFAULT })
            }
            None => self.arch(row)?,
        };
        let [friction, resistance] = [friction, resistance].map(|value| value.filter(|&value| value > 0.0));
        Ok(Measured { section, is_round: diameter.is_some(), friction, resistance })
    }

    /// The warnings about sizes. Large ones are refused, unless they are dates or the options settle them.
    pub(super) fn finish(self) -> Result<Vec<String>> {
        if self.large_sizes.is_none() {
            for (&column, rows) in &self.oversized {
                self.refuse_large_sizes(column, rows)?;
            }
        }
        let oversized = self.oversized.values().flatten().map(|row| row.line).collect();
        let what =
            if self.large_sizes.is_some() { "over 100 m" } else { "that a spreadsheet has made a date" };
        let warnings = [
            listed(oversized, &format!("a size {what} counts as not measured")),
            listed(self.unmeasured, "a width or height of 0 counts as not measured"),
        ];
        Ok(warnings.into_iter().flatten().collect())
    }

    fn refuse_large_sizes(&self, column: Column, rows: &[&Row]) -> Result<()> {
        let cause = format!("is over {MAX_USUAL_SIZE} m");
        let filled = self.table.rows().iter().filter(|row| !is_blank(self.table.cell(row, column)));
        // A column that is too large throughout is in another unit.
        if column == Column::Diameter || (rows.len() > 1 && rows.len() == filled.count()) {
            let in_small_units = |meaning: Meaning| {
                let [mm, cm] = [Units::Millimetres, Units::Centimetres].map(Unit::Length);
                [meaning.in_unit(mm), meaning.in_unit(cm), Meaning::IGNORE]
            };
            return Err(self.table.doubt(rows[0], column, &cause, in_small_units));
        }
        match rows.iter().find(|row| !self.is_a_date(row, column)) {
            Some(row) => Err(Error::ambiguous(
                self.table.fault(row, column, &format!("{cause}, and may be a mistake")),
                [LargeSizes::Blank, LargeSizes::Keep].map(Answer::LargeSizes),
            )),
            None => Ok(()),
        }
    }

    fn is_a_date(&self, row: &Row, column: Column) -> bool {
        let number = self.table.notation.parse(self.table.cell(row, column));
        number.is_ok_and(|number| number.fract() == 0.0 && DATES.contains(&number))
    }

    /// `None` if the row has no sizes at all.
    fn arch(&mut self, row: &'a Row) -> Result<Option<Section>> {
        use Column::*;
        let mut sizes = [None; 7];
        for (size, column) in sizes.iter_mut().zip([Left, Right, Width, Height, WallHeight, Up, Down]) {
            *size = self.size(row, column)?;
        }
        if sizes == [None; 7] {
            return Ok(None);
        }
        let [left, right, width, height, wall_height, up, down] = sizes;
        let rest_of_width =
            |side: Option<f64>| width.map(|width| (width - side.unwrap_or(width / 2.0)).max(0.0));
        let mut section = Section {
            left: left.or(rest_of_width(right)).unwrap_or(Section::DEFAULT.left),
            right: right.or(rest_of_width(left)).unwrap_or(Section::DEFAULT.right),
            drop: down.or(height.zip(up).map(|(height, up)| (height - up).max(0.0))).unwrap_or(0.0),
            ..Section::DEFAULT
        };
        let crown = height.or(up.map(|up| up + section.drop));
        let has_no_width = section.left + section.right < MIN_SIZE;
        let has_no_height = wall_height.is_none() && crown.is_some_and(|crown| crown < MIN_SIZE);
        if has_no_width || has_no_height {
            self.unmeasured.push(row.line);
        }
        if has_no_width && has_no_height {
            return Ok(None);
        }
        if has_no_width {
            section.left = Section::DEFAULT.left;
            section.right = Section::DEFAULT.right;
        }
        match (wall_height, crown.filter(|_| !has_no_height)) {
            (Some(wall_height), _) => section.wall_height = wall_height.max(MIN_SIZE),
            (None, Some(crown)) => {
                // A low, wide passage has a flatter arch, so that half of its height is still wall.
                let usual = LanewayNode::new(DVec3::ZERO, section.left, section.right, 0.0).arch_rise();
                section.rise = (usual > crown / 2.0).then_some(crown / 2.0);
                section.wall_height = crown - section.rise.unwrap_or(usual);
            }
            (None, None) => section.wall_height = section.wall_height.max(section.drop),
        }
        Ok(Some(section))
    }

    fn size(&mut self, row: &'a Row, column: Column) -> Result<Option<f64>> {
        // Cavers write P for "passage" where there is no wall to measure to.
        if ["p", "passage"].iter().any(|word| self.table.cell(row, column).eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        let size = self.quantity(row, column)?;
        if size.is_some_and(|size| size > MAX_USUAL_SIZE) && self.large_sizes != Some(LargeSizes::Keep) {
            self.oversized.entry(column).or_default().push(row);
            return Ok(None);
        }
        Ok(size)
    }

    fn quantity(&self, row: &Row, column: Column) -> Result<Option<f64>> {
        match self.table.number(row, column)? {
            Some(number) if number < 0.0 => {
                let cause = "is negative; leave it blank if unknown";
                Err(self.table.doubt(row, column, cause, |_| [Meaning::IGNORE]))
            }
            number => Ok(number),
        }
    }
}

fn listed(mut lines: Vec<u64>, cause: &str) -> Option<String> {
    lines.sort_unstable();
    lines.dedup();
    let first: Vec<_> = lines.iter().take(LISTED).map(u64::to_string).collect();
    let more = if lines.len() > LISTED { " and more" } else { "" };
    (!lines.is_empty()).then(|| format!("line {}{more}: {cause}", first.join(", ")))
}
