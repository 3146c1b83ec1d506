//! Tables of branches: each row is a straight airway, with the coordinates of both its ends.

use super::sections::Sections;
use super::table::Table;
use crate::centrelines::{Point, Section, Tracing};
use crate::columns::Column;
use crate::{CentrelineOptions, Error, Result};

pub(super) fn trace(table: &Table, options: &CentrelineOptions) -> Result<Tracing> {
    let (mut tracing, mut sections) = (Tracing::default(), Sections::new(table, options));
    for (row, name) in table.rows().iter().zip(table.line_names()) {
        let ends = [table.place(row, Column::Start)?, table.place(row, Column::End)?];
        let measured = sections.of(row)?;
        let points = ends.map(|at| Point::surveyed(at, measured.section.unwrap_or(Section::DEFAULT)));
        let mut airway = measured.airway(name?, ends[0].distance(ends[1]));
        airway.section = measured.section;
        tracing.add(airway, points.into());
    }
    if tracing.segments == 0 {
        return Err(Error::unusable("the table has no branch"));
    }
    tracing.warnings = sections.finish()?;
    Ok(tracing)
}
