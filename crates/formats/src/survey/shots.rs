//! Tables of shots: each row measures the way from one station to another, and rows come in any order.

use std::collections::VecDeque;

use glam::{DVec3, dvec3};
use rustc_hash::FxHashMap;

use super::header::Column;
use super::sections::Sections;
use super::table::{Row, Table};
use crate::centrelines::{Line, Point, Section, Tracing};
use crate::{Error, Result};

/// Metres between parts of a survey that share no station, and so have no known places.
const PART_GAP: f64 = 20.0;

/// A loop that misses its start by less than this many metres is not worth a warning.
const CLOSE_ENOUGH: f64 = 0.5;

struct Shot {
    line: u64,
    stations: [usize; 2],
    /// Metres east, north and up.
    offset: DVec3,
    section: Option<Section>,
}

struct Station<'a> {
    name: &'a str,
    shots: Vec<usize>,
    /// The first that was measured here.
    section: Option<Section>,
    at: Option<DVec3>,
}

#[derive(Default)]
struct Survey<'a> {
    index_of: FxHashMap<&'a str, usize>,
    stations: Vec<Station<'a>>,
    shots: Vec<Shot>,
}

pub(super) fn trace(table: &Table) -> Result<Tracing> {
    let (mut survey, mut sections) = (Survey::default(), Sections::new(table));
    for row in table.rows() {
        survey.add(table, row, &mut sections)?;
    }
    if survey.shots.is_empty() {
        return Err(Error::unusable("the table has no shot from one station to another"));
    }
    let mut tracing = Tracing { segments: survey.shots.len(), ..Tracing::default() };
    tracing.warnings.extend(sections.warning());
    let is_past_north =
        |row: &&Row| matches!(table.number(row, Column::Azimuth), Ok(Some(turn)) if turn > 360.5);
    tracing.warnings.extend(table.rows().iter().find(is_past_north).map(|row| {
        let cause =
            "is over 360 degrees; if the angles are gons, say so in their headings, as in \"azimuth (gon)\"";
        table.fault(row, Column::Azimuth, cause).to_string()
    }));
    tracing.warnings.extend(survey.place_stations());
    let mut worst_closure = (CLOSE_ENOUGH, None);
    for shot in &survey.shots {
        let [from, to] = shot.stations.map(|station| &survey.stations[station]);
        let [start, end] = [from, to].map(|station| station.at.unwrap_or_default());
        let miss = end.distance(start + shot.offset);
        if miss > worst_closure.0 {
            worst_closure = (miss, Some(shot.line));
        }
        let sections = [from.section.or(shot.section), shot.section.or(to.section)];
        let ends = [start, end].into_iter().zip(sections);
        let points =
            ends.map(|(at, section)| Point::surveyed(at, section.unwrap_or(Section::DEFAULT))).collect();
        tracing.lines.push(Line { name: String::new(), points });
        tracing.length += shot.offset.length();
    }
    if let (miss, Some(line)) = worst_closure {
        let warning = format!(
            "line {line}: the worst loop misses its station by {miss:.2} m; its last shot was bent to fit"
        );
        tracing.warnings.push(warning);
    }
    Ok(tracing)
}

impl<'a> Survey<'a> {
    fn add(&mut self, table: &Table, row: &'a Row, sections: &mut Sections) -> Result<()> {
        let [from, to] = [table.name(row, Column::From)?, table.name(row, Column::To)?];
        let is_wall = |name: &str| matches!(name.split('@').next(), Some("" | "-" | "." | ".."));
        let section = sections.of(row)?;
        // A row with one station is a shot at the wall, or gives only that station's sizes.
        if is_wall(from) || is_wall(to) || from == to {
            if let Some(name) = [to, from].into_iter().find(|name| section.is_some() && !is_wall(name)) {
                self.station(name, section);
            }
            return Ok(());
        }
        let stations = [self.station(from, None), self.station(to, section)];
        stations.iter().for_each(|&station| self.stations[station].shots.push(self.shots.len()));
        self.shots.push(Shot { line: row.line, stations, offset: offset(table, row)?, section });
        Ok(())
    }

    fn station(&mut self, name: &'a str, section: Option<Section>) -> usize {
        let index = *self.index_of.entry(name).or_insert(self.stations.len());
        match self.stations.get_mut(index) {
            Some(station) => station.section = station.section.or(section),
            None => self.stations.push(Station { name, shots: Vec::new(), section, at: None }),
        }
        index
    }

    /// Gives each station a place by the fewest shots from the first. Warns if that does not reach them all.
    fn place_stations(&mut self) -> Option<String> {
        let (mut east_edge, mut loose) = (None, Vec::new());
        for first in (0..self.shots.len()).map(|shot| self.shots[shot].stations[0]).collect::<Vec<_>>() {
            if self.stations[first].at.is_some() {
                continue;
            }
            let part = self.spread_from(first);
            let easts = || part.iter().filter_map(|&station| Some(self.stations[station].at?.x));
            let (west, east) = (easts().fold(0.0, f64::min), easts().fold(0.0, f64::max));
            let shift = east_edge.map_or(0.0, |edge| edge + PART_GAP - west);
            if east_edge.replace(east + shift).is_some() {
                loose.push(self.stations[first].name);
            }
            for station in part {
                self.stations[station].at.iter_mut().for_each(|at| at.x += shift);
            }
        }
        let name = loose.first()?;
        let others =
            if loose.len() > 1 { format!(", nor to {} more parts", loose.len() - 1) } else { String::new() };
        Some(format!(
            "no shots lead from the first station to {name:?}{others}; such parts were laid out to the east"
        ))
    }

    fn spread_from(&mut self, first: usize) -> Vec<usize> {
        self.stations[first].at = Some(DVec3::ZERO);
        let (mut part, mut queue) = (Vec::new(), VecDeque::from([(first, DVec3::ZERO)]));
        while let Some((station, at)) = queue.pop_front() {
            part.push(station);
            for shot in std::mem::take(&mut self.stations[station].shots) {
                let Shot { stations: [from, to], offset, .. } = self.shots[shot];
                let (next, there) = if from == station { (to, at + offset) } else { (from, at - offset) };
                if self.stations[next].at.is_none() {
                    self.stations[next].at = Some(there);
                    queue.push_back((next, there));
                }
            }
        }
        part
    }
}

fn offset(table: &Table, row: &Row) -> Result<DVec3> {
    let distance = table.required(row, Column::Distance)?;
    if distance < 0.0 {
        return Err(table.fault(row, Column::Distance, "is negative"));
    }
    // A shot of no length says that two names are one station, and needs no direction.
    if distance == 0.0 {
        return Ok(DVec3::ZERO);
    }
    let inclination = match table.cell(row, Column::Inclination).to_lowercase().as_str() {
        "up" | "u" | "+v" => 90.0,
        "down" | "d" | "-v" => -90.0,
        _ => table.required(row, Column::Inclination)?,
    };
    if inclination.abs() > 90.0 + 1e-9 {
        return Err(table.fault(row, Column::Inclination, "is not between -90 and 90 degrees from level"));
    }
    let is_plumb = inclination.abs() > 90.0 - 1e-9;
    if is_plumb {
        return Ok(DVec3::Z * distance.copysign(inclination));
    }
    let (east, north) = table.required(row, Column::Azimuth)?.to_radians().sin_cos();
    let (up, level) = inclination.to_radians().sin_cos();
    Ok(distance * dvec3(east * level, north * level, up))
}
