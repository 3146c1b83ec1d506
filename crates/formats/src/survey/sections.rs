//! The sizes, friction and resistance in a table's rows.

use std::collections::BTreeMap;

use adit_mesher::structure::{LanewayNode, Profile};
use glam::DVec3;

use super::column::Column;
use super::form::Unit;
use super::meaning::Meaning;
use super::sheet::Row;
use super::table::{Table, is_blank};
use crate::centrelines::{Airway, Resistance, Section};
use crate::{Result, Units};

/// Anything larger, in metres, is a spreadsheet's accident, such as `1/2` turned into a date.
const MAX_SIZE: f64 = 100.0;

/// A station on a wall or in a crack has sizes of 0, but a laneway needs some room.
const MIN_SIZE: f64 = 0.25;

/// Of a passage so low and wide that it is all arch.
const MIN_WALL_HEIGHT: f64 = 0.001;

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
    /// The lines whose height is less than the arch over their width.
    too_low: Vec<u64>,
}

impl<'a> Sections<'a> {
    pub(super) fn new(table: &'a Table<'a>) -> Self {
        Self { table, oversized: BTreeMap::new(), too_low: Vec::new() }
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
                Some(Section { left: radius, right: radius, wall_height: diameter, drop: 0.0 })
            }
            None => self.arch(row)?,
        };
        let [friction, resistance] = [friction, resistance].map(|value| value.filter(|&value| value > 0.0));
        Ok(Measured { section, is_round: diameter.is_some(), friction, resistance })
    }

    /// The warnings about sizes. A column that is too large throughout is in another unit, and is refused.
    pub(super) fn finish(self) -> Result<Vec<String>> {
        for (&column, rows) in &self.oversized {
            let filled = self.table.rows().iter().filter(|row| !is_blank(self.table.cell(row, column)));
            if column == Column::Diameter || (rows.len() > 1 && rows.len() == filled.count()) {
                let in_small_units = |meaning: Meaning| {
                    let [mm, cm] = [Units::Millimetres, Units::Centimetres].map(Unit::Length);
                    [meaning.in_unit(mm), meaning.in_unit(cm), Meaning::IGNORE]
                };
                return Err(self.table.doubt(
                    rows[0],
                    column,
                    &format!("is over {MAX_SIZE} m"),
                    in_small_units,
                ));
            }
        }
        let oversized = self.oversized.values().flatten().map(|row| row.line).collect();
        let warnings = [
            listed(oversized, &format!("a width or height is over {MAX_SIZE} m, so the default was taken")),
            listed(
                self.too_low,
                "the roof is higher than surveyed, since its arch rises a fifth of the width",
            ),
        ];
        Ok(warnings.into_iter().flatten().collect())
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
        let (left, right) = (
            left.or(rest_of_width(right)).unwrap_or(Section::DEFAULT.left),
            right.or(rest_of_width(left)).unwrap_or(Section::DEFAULT.right),
        );
        let widening = (MIN_SIZE - left - right).max(0.0) / 2.0;
        let (left, right) = (left + widening, right + widening);

        let drop = down.or(height.zip(up).map(|(height, up)| (height - up).max(0.0))).unwrap_or(0.0);
        let wall_height = match (wall_height, height.or(up.map(|up| up + drop))) {
            (Some(wall_height), _) => wall_height.max(MIN_SIZE),
            (None, Some(crown)) => {
                let arch = Profile::Arch
                    .section(&LanewayNode::new(DVec3::ZERO, left, right, 0.0), DVec3::X)
                    .height();
                if arch > crown.max(MIN_SIZE) {
                    self.too_low.push(row.line);
                }
                (crown.max(MIN_SIZE) - arch).max(MIN_WALL_HEIGHT)
            }
            (None, None) => Section::DEFAULT.wall_height.max(drop),
        };
        Ok(Some(Section { left, right, wall_height, drop }))
    }

    fn size(&mut self, row: &'a Row, column: Column) -> Result<Option<f64>> {
        // Cavers write P for "passage" where there is no wall to measure to.
        if ["p", "passage"].iter().any(|word| self.table.cell(row, column).eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        let size = self.quantity(row, column)?;
        if size.is_some_and(|size| size > MAX_SIZE) {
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
