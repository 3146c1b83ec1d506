//! Tables of shots: each row measures the way from one station to another, and rows come in any order.

use std::collections::VecDeque;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::column::Column;
use super::doubts::{Runs, spelling};
use super::legs::Legs;
use super::meaning::Meaning;
use super::sections::{Measured, Sections};
use super::sheet::Row;
use super::table::Table;
use crate::centrelines::{Line, Point, Section, Tracing};
use crate::{CentrelineOptions, Error, Result};

/// Metres between parts of a survey that share no station, and so have no known places.
const PART_GAP: f64 = 20.0;

/// A loop that misses its start by less than this many metres is not worth a warning.
const CLOSE_ENOUGH: f64 = 0.5;

/// A loop that misses by more than this many metres, and by half of its last shot, may be no loop.
const GROSS_MISS: f64 = 5.0;

struct Shot {
    line: u64,
    name: String,
    stations: [usize; 2],
    /// Metres east, north and up.
    offset: DVec3,
    measured: Measured,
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

pub(super) fn trace(table: &Table, options: &CentrelineOptions) -> Result<Tracing> {
    let (mut survey, mut sections) = (Survey::default(), Sections::new(table));
    let legs = Legs::new(table, options)?;
    for (row, name) in table.rows().iter().zip(table.line_names()) {
        survey.add(table, row, name?, sections.of(row)?, &legs)?;
    }
    if survey.shots.is_empty() {
        return Err(Error::unusable("the table has no shot from one station to another"));
    }
    let mut tracing = Tracing { segments: survey.shots.len(), ..Tracing::default() };
    tracing.warnings.extend(sections.finish()?);
    tracing.warnings.extend(legs.warning());
    tracing.warnings.extend(survey.place_stations()?);
    let (mut worst_miss, mut worst_shot) = (CLOSE_ENOUGH, None);
    for shot in &survey.shots {
        let [from, to] = shot.stations.map(|station| &survey.stations[station]);
        let [start, end] = [from, to].map(|station| station.at.unwrap_or_default());
        let miss = end.distance(start + shot.offset);
        if miss > worst_miss {
            worst_miss = miss;
            worst_shot = Some(shot);
        }
        let own = shot.measured.section;
        let sections =
            if shot.measured.is_round { [own; 2] } else { [from.section.or(own), own.or(to.section)] };
        let ends = [start, end].into_iter().zip(sections);
        let points =
            ends.map(|(at, section)| Point::surveyed(at, section.unwrap_or(Section::DEFAULT))).collect();
        let mut airway = shot.measured.airway(shot.name.clone(), start.distance(end));
        airway.section = own.filter(|_| airway.is_round);
        tracing.lines.push(Line { airway, points });
        tracing.length += shot.offset.length();
    }
    if let Some(shot) = worst_shot {
        let fault = format!("line {}: the worst loop misses its station by {worst_miss:.2} m", shot.line);
        if worst_miss > GROSS_MISS.max(shot.offset.length() / 2.0) {
            refuse_stations_named_twice(table, &fault)?;
        }
        tracing.warnings.push(format!("{fault}; its last shot was bent to fit"));
    }
    Ok(tracing)
}

/// Surveys in one table may each number their stations from 1, and would then be tied together at random.
fn refuse_stations_named_twice(table: &Table, fault: &str) -> Result<()> {
    let mut parting = table.unused().chain(table.naming());
    match parting.find(|heading| Runs::of(table.cells(heading)).are_several()) {
        Some(heading) => Err(Error::ambiguous(
            format!(
                "{fault}, so the stations may be numbered afresh for each {:?}; give each station its own name",
                heading.label
            ),
            heading.answers([Meaning::IGNORE]),
        )),
        None => Ok(()),
    }
}

impl<'a> Survey<'a> {
    fn add(
        &mut self,
        table: &'a Table,
        row: &Row,
        name: String,
        measured: Measured,
        legs: &Legs,
    ) -> Result<()> {
        let station = |column| table.heading(column).map_or(Ok(""), |heading| table.name(row, heading));
        let [from, to] = [station(Column::From)?, station(Column::To)?];
        let is_wall = |name: &str| matches!(name.split('@').next(), Some("" | "-" | "." | ".."));
        // A diameter is the shot's own, and says nothing of the passages at its ends.
        let section = measured.section.filter(|_| !measured.is_round);
        // A row with one station is a shot at the wall, or gives only that station's sizes.
        if is_wall(from) || is_wall(to) || from == to {
            if let Some(name) = [to, from].into_iter().find(|name| section.is_some() && !is_wall(name)) {
                self.station(name, section);
            }
            return Ok(());
        }
        let stations = [self.station(from, None), self.station(to, section)];
        for station in stations {
            self.stations[station].shots.push(self.shots.len());
        }
        self.shots.push(Shot { line: row.line, name, stations, offset: legs.offset(row)?, measured });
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
    fn place_stations(&mut self) -> Result<Option<String>> {
        let (mut east_edge, mut loose, mut placed) = (None, Vec::new(), FxHashMap::default());
        for first in (0..self.shots.len()).map(|shot| self.shots[shot].stations[0]).collect::<Vec<_>>() {
            if self.stations[first].at.is_some() {
                continue;
            }
            let part = self.spread_from(first);
            let names = part.iter().map(|&station| self.stations[station].name);
            let spellings: Vec<_> = names.map(|name| (spelling(name), name)).collect();
            // Some surveys do have both A2 and a2, so they count as one only to explain a break.
            if let Some((name, other)) =
                spellings.iter().find_map(|(key, name)| Some((name, placed.get(key)?)))
            {
                let cause =
                    format!("no shots lead to {name:?}, but there is a station {other:?}; spell them alike");
                return Err(Error::unusable(cause));
            }
            placed.extend(spellings);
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
        let Some(name) = loose.first() else { return Ok(None) };
        let others =
            if loose.len() > 1 { format!(", nor to {} more parts", loose.len() - 1) } else { String::new() };
        Ok(Some(format!(
            "no shots lead from the first station to {name:?}{others}; such parts were laid out to the east"
        )))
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
