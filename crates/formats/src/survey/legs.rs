//! The way that one shot measures, from its distance and its angles.

use glam::{DVec3, dvec3};

use super::numbers::{Flaw, Notation};
use super::reading::Vagueness;
use super::sheet::Row;
use super::table::{Table, first_reading, is_blank};
use super::{angles, remarks};
use crate::columns::{Column, Sense, Unit};
use crate::{CentrelineOptions, Error, Result};

type ReadAngle = fn(&str, Option<Unit>, &Notation) -> Result<f64, Flaw>;

pub(super) struct Legs<'a> {
    table: &'a Table<'a>,
    /// Degrees east, each from its line of the file on.
    declinations: Vec<(u64, f64)>,
    /// Whether the table's own declinations count.
    takes_stated: bool,
}

impl<'a> Legs<'a> {
    pub(super) fn new(table: &'a Table<'a>, options: &CentrelineOptions) -> Result<Self> {
        if options.declination.is_some_and(|degrees| !(-180.0..=180.0).contains(&degrees)) {
            return Err(Error::unusable("the declination must be -180 to 180 degrees"));
        }
        let takes_stated =
            options.declination.is_none() && sense(table, Column::Azimuth) != Some(Sense::Corrected);
        let mut declinations = vec![(0, options.declination.unwrap_or(0.0))];
        for (line, remark) in table.remarks().filter(|_| takes_stated) {
            declinations.extend(remarks::declination(remark, line)?.map(|degrees| (line, degrees)));
        }
        // One that stands below all the shots is for all of them.
        if let [(_, first), (line, only)] = &mut declinations[..]
            && table.rows().last().is_some_and(|row| row.line < *line)
        {
            *first = *only;
        }
        let legs = Self { table, declinations, takes_stated };
        legs.refuse_likely_zenith_angles()?;
        Ok(legs)
    }

    /// Says which declination the file stated, if it did.
    pub(super) fn warning(&self) -> Option<String> {
        let (line, degrees) = self.declinations[1..].iter().find(|(_, degrees)| *degrees != 0.0)?;
        let way = if *degrees > 0.0 { "east" } else { "west" };
        Some(format!("line {line}: the declination of {:.2} degrees {way} was applied", degrees.abs()))
    }

    /// Metres east, north and up, from the first station to the second.
    pub(super) fn offset(&self, row: &Row) -> Result<DVec3> {
        let table = self.table;
        let distance = table.required(row, Column::Distance)?;
        if distance < 0.0 {
            return Err(table.fault(row, Column::Distance, "is negative"));
        }
        // A shot of no length says that two names are one station, and needs no direction.
        if distance == 0.0 && table.number(row, Column::Rise)?.unwrap_or(0.0) == 0.0 {
            return Ok(DVec3::ZERO);
        }
        let (level, mut up) = self.level_and_up(row, distance)?;
        up += table.number(row, Column::InstrumentHeight)?.unwrap_or(0.0);
        up -= table.number(row, Column::TargetHeight)?.unwrap_or(0.0);
        if level == 0.0 {
            return Ok(DVec3::Z * up);
        }
        let (east, north) = self.azimuth(row)?.to_radians().sin_cos();
        Ok(dvec3(east * level, north * level, up))
    }

    fn level_and_up(&self, row: &Row, distance: f64) -> Result<(f64, f64)> {
        let table = self.table;
        let is_horizontal = sense(table, Column::Distance) == Some(Sense::Horizontal);
        if table.has(Column::Rise) {
            let rise = table.required(row, Column::Rise)?;
            if !is_horizontal && rise.abs() > distance {
                return Err(table.fault(row, Column::Rise, "is more than the distance along the slope"));
            }
            return Ok((
                if is_horizontal { distance } else { (distance.powi(2) - rise.powi(2)).sqrt() },
                rise,
            ));
        }
        let inclination = self.inclination(row)?;
        let is_plumb = inclination.abs() > 90.0 - 1e-9;
        let (sin, cos) = inclination.to_radians().sin_cos();
        match (is_horizontal, is_plumb) {
            (false, false) => Ok((distance * cos, distance * sin)),
            (false, true) => Ok((0.0, distance.copysign(inclination))),
            (true, false) => Ok((distance, distance * sin / cos)),
            (true, true) => {
                Err(table.fault(row, Column::Inclination, "is vertical, but the distance is horizontal"))
            }
        }
    }

    fn azimuth(&self, row: &Row) -> Result<f64> {
        let table = self.table;
        let azimuth = self.angle(row, Column::Azimuth, angles::azimuth)?;
        if azimuth > 360.5 && unit(table, Column::Azimuth).is_none() {
            let units = [Unit::Gons, Unit::Mils, Unit::Degrees];
            let cause = "is over 360 degrees";
            return Err(
                table.doubt(row, Column::Azimuth, cause, |meaning| units.map(|unit| meaning.in_unit(unit)))
            );
        }
        if azimuth.abs() > 720.0 {
            return Err(table.fault(row, Column::Azimuth, "is more than two full turns"));
        }
        if self.takes_stated && !is_blank(table.cell(row, Column::Declination)) {
            return Ok(azimuth + self.angle(row, Column::Declination, angles::declination)?);
        }
        let stated_above = self.declinations.partition_point(|&(line, _)| line < row.line);
        Ok(azimuth + self.declinations[stated_above - 1].1)
    }

    /// Degrees up from level.
    fn inclination(&self, row: &Row) -> Result<f64> {
        let table = self.table;
        let cell = table.cell(row, Column::Inclination).to_lowercase();
        match &*cell {
            "up" | "u" | "+v" => return Ok(90.0),
            "down" | "d" | "-v" => return Ok(-90.0),
            "level" | "flat" | "h" => return Ok(0.0),
            _ => {}
        }
        let angle = self.angle(row, Column::Inclination, angles::inclination)?;
        let inclination = match sense(table, Column::Inclination) {
            // With the telescope turned over, it reads from 180 to 360.
            Some(Sense::Zenith) if (0.0..=360.0).contains(&angle) => 90.0 - angle.min(360.0 - angle),
            Some(Sense::Zenith) => {
                return Err(table.fault(row, Column::Inclination, "is not 0 to 360 degrees from the zenith"));
            }
            Some(Sense::Downward) if !cell.contains("up") && !cell.contains("down") => -angle,
            _ => angle,
        };
        if inclination.abs() > 90.0 + 1e-9 {
            let cause = "is not between -90 and 90 degrees from level";
            return Err(
                table.doubt(row, Column::Inclination, cause, |meaning| [meaning.in_sense(Sense::Zenith)])
            );
        }
        Ok(inclination)
    }

    /// In degrees. A bare number is refused if the table suggests a unit in which it would be another angle.
    fn angle(&self, row: &Row, column: Column, read: ReadAngle) -> Result<f64> {
        let table = self.table;
        let own_unit = unit(table, column);
        let is_gradient =
            own_unit.is_some_and(Unit::is_gradient) || vagueness(table, column) == Some(Vagueness::Gradient);
        let cell = table.cell(row, column).to_lowercase();
        // A gradient of 1/7 is no foresight and backsight.
        let is_ratio = is_gradient && cell.trim_start_matches(['+', '-']).starts_with("1/");
        let cell = if is_ratio { &cell } else { first_reading(&cell) };
        let degrees =
            read(cell, own_unit, &table.notation).map_err(|flaw| table.flawed(row, column, flaw))?;
        if own_unit.is_some() {
            return Ok(degrees);
        }
        let differs =
            |unit| read(cell, Some(unit), &table.notation).is_ok_and(|other| (other - degrees).abs() > 1e-9);
        if is_gradient && (differs(Unit::Percent) || cell.matches(':').count() > 1) {
            let units = [Unit::Percent, Unit::OneIn, Unit::Degrees];
            let cause = "could be in per cent, 1 in so many, or degrees";
            return Err(table.doubt(row, column, cause, |meaning| units.map(|unit| meaning.in_unit(unit))));
        }
        let other = if column == Column::Azimuth { Column::Inclination } else { Column::Azimuth };
        let rival =
            unit(table, other).filter(|&unit| unit != Unit::Degrees && !unit.is_gradient() && !is_gradient);
        if let Some(rival) = rival.filter(|&rival| differs(rival)) {
            let cause = format!("could be in degrees, or in {} as the {} is", rival.name(), other.name());
            let units = [rival, Unit::Degrees];
            return Err(table.doubt(row, column, &cause, |meaning| units.map(|unit| meaning.in_unit(unit))));
        }
        Ok(degrees)
    }

    /// Total stations call the zenith angle "vertical angle" too. Few traverses climb steeply all the way.
    fn refuse_likely_zenith_angles(&self) -> Result<()> {
        let (table, column) = (self.table, Column::Inclination);
        let is_steep = |row| self.angle(row, column, angles::inclination).ok().map(|degrees| degrees > 45.0);
        let mut steep = table.rows().iter().filter_map(|row| Some((row, is_steep(row)?)));
        if vagueness(table, column) == Some(Vagueness::VerticalAngle)
            && sense(table, column).is_none()
            && let Some((row, true)) = steep.next()
            && steep.all(|(_, is_steep)| is_steep)
        {
            let (cause, senses) =
                ("could be from the zenith, or up from level", [Sense::Zenith, Sense::Usual]);
            return Err(
                table.doubt(row, column, cause, |meaning| senses.map(|sense| meaning.in_sense(sense)))
            );
        }
        Ok(())
    }
}

fn unit(table: &Table, column: Column) -> Option<Unit> {
    table.heading(column)?.form.unit
}

fn sense(table: &Table, column: Column) -> Option<Sense> {
    table.heading(column)?.form.sense
}

fn vagueness(table: &Table, column: Column) -> Option<Vagueness> {
    table.heading(column)?.vagueness
}
