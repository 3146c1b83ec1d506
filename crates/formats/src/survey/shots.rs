//! Tables of shots: each row measures the way from one station to another, and rows come in any order.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::legs::Legs;
use super::runs::Runs;
use super::sections::{Measured, Sections};
use super::sheet::Row;
use super::spelling::spelling;
use super::table::Table;
use super::traverse::{Leg, Traverse};
use crate::centrelines::{Line, Point, Section, Tracing};
use crate::columns::{Column, Meaning};
use crate::table_choices::{Loops, LooseParts};
use crate::{Answer, CentrelineOptions, Error, Result};

/// Metres between parts of a survey that share no station, and so have no known places.
const PART_GAP: f64 = 20.0;

/// A loop that misses its start by less than this many metres is not worth a warning.
const CLOSE_ENOUGH: f64 = 0.5;

/// A loop that misses by more than this many metres, and by that share of its length, holds a blunder.
const GROSS_MISS: f64 = 5.0;
const GROSS_SHARE: f64 = 0.2;

struct Shot {
    line: u64,
    name: String,
    measured: Measured,
}

struct Station<'a> {
    name: &'a str,
    /// The first that was measured here.
    section: Option<Section>,
}

#[derive(Default)]
struct Survey<'a> {
    index_of: FxHashMap<&'a str, usize>,
    stations: Vec<Station<'a>>,
    shots: Vec<Shot>,
    /// One for each shot.
    legs: Vec<Leg>,
}

pub(super) fn trace(table: &Table, options: &CentrelineOptions) -> Result<Tracing> {
    let (mut survey, mut sections) = (Survey::default(), Sections::new(table, options));
    let legs = Legs::new(table, options)?;
    for (row, name) in table.rows().iter().zip(table.line_names()) {
        survey.add(table, row, name?, sections.of(row)?, &legs)?;
    }
    if survey.shots.is_empty() {
        return Err(Error::unusable("the table has no shot from one station to another"));
    }
    let mut tracing = Tracing::default();
    tracing.warnings.extend(sections.finish()?);
    tracing.warnings.extend(legs.warning());

    let traverse = Traverse::new(&survey.legs, survey.stations.len());
    let is_open = options.loops == Some(Loops::Open);
    let places = if is_open { traverse.measured_places() } else { traverse.adjusted_places() };
    let places = survey.lay_out(&traverse, places, options.loose, &mut tracing.warnings)?;
    tracing.warnings.extend(survey.check_loops(table, &traverse, options.loops)?);
    for (shot, leg) in survey.shots.iter().zip(&survey.legs) {
        let [Some(start), Some(end)] = leg.stations.map(|station| places[station]) else { continue };
        let end = if is_open { start + leg.offset } else { end };
        let [from, to] = leg.stations.map(|station| &survey.stations[station]);
        let own = shot.measured.section;
        let sections =
            if shot.measured.is_round { [own; 2] } else { [from.section.or(own), own.or(to.section)] };
        let ends = [start, end].into_iter().zip(sections);
        let points =
            ends.map(|(at, section)| Point::surveyed(at, section.unwrap_or(Section::DEFAULT))).collect();
        let mut airway = shot.measured.airway(shot.name.clone(), start.distance(end));
        airway.section = own.filter(|_| airway.is_round);
        tracing.lines.push(Line { airway, points });
        tracing.segments += 1;
        tracing.length += leg.offset.length();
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
        self.legs.push(Leg { stations, offset: legs.offset(row)? });
        self.shots.push(Shot { line: row.line, name, measured });
        Ok(())
    }

    fn station(&mut self, name: &'a str, section: Option<Section>) -> usize {
        let index = *self.index_of.entry(name).or_insert(self.stations.len());
        match self.stations.get_mut(index) {
            Some(station) => station.section = station.section.or(section),
            None => self.stations.push(Station { name, section }),
        }
        index
    }

    /// Sets the parts beside one another. A station that is left out has no place.
    fn lay_out(
        &self,
        traverse: &Traverse,
        places: Vec<DVec3>,
        choice: Option<LooseParts>,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Option<DVec3>>> {
        let mut parts = traverse.parts();
        if let [first, second, ..] = parts {
            let [first, second] = [first, second].map(|part| self.stations[part.stations[0]].name);
            let fault = format!(
                "the survey falls into {} parts: no shots lead from {first:?} to {second:?}",
                parts.len()
            );
            match choice {
                None => {
                    self.refuse_two_spellings(traverse)?;
                    let answers = [LooseParts::Skip, LooseParts::Apart].map(Answer::Loose);
                    return Err(Error::ambiguous(
                        format!("{fault}, so add one that does, or choose"),
                        answers,
                    ));
                }
                Some(LooseParts::Skip) => {
                    let longest = parts.iter().rev().max_by(|a, b| a.length.total_cmp(&b.length));
                    parts = longest.map_or(parts, std::slice::from_ref);
                    warnings.push(format!("{fault}; only the longest was read"));
                }
                Some(LooseParts::Apart) => warnings.push(format!("{fault}; they were laid out to the east")),
            }
        }
        let (mut laid_out, mut east_edge) = (vec![None; places.len()], None);
        for part in parts {
            let easts = || part.stations.iter().map(|&station| places[station].x);
            let shift = east_edge.map_or(0.0, |edge| edge + PART_GAP - easts().fold(0.0, f64::min));
            east_edge = Some(easts().fold(0.0, f64::max) + shift);
            for &station in &part.stations {
                laid_out[station] = Some(places[station] + DVec3::X * shift);
            }
        }
        Ok(laid_out)
    }

    /// Some surveys do have both A2 and a2, so they count as one only to explain a break.
    fn refuse_two_spellings(&self, traverse: &Traverse) -> Result<()> {
        let mut earlier = FxHashMap::default();
        for part in traverse.parts() {
            let names = part.stations.iter().map(|&station| self.stations[station].name);
            let spellings: Vec<_> = names.map(|name| (spelling(name), name)).collect();
            if let Some((name, other)) =
                spellings.iter().find_map(|(key, name)| Some((name, earlier.get(key)?)))
            {
                let cause =
                    format!("no shots lead to {name:?}, but there is a station {other:?}; spell them alike");
                return Err(Error::unusable(cause));
            }
            earlier.extend(spellings);
        }
        Ok(())
    }

    /// Tells of the worst miss. One that is too large for an error of measurement is refused without a choice.
    fn check_loops(
        &self,
        table: &Table,
        traverse: &Traverse,
        choice: Option<Loops>,
    ) -> Result<Option<String>> {
        let fault = |leg: usize, miss: f64| {
            format!("line {}: a loop misses its station by {miss:.2} m", self.shots[leg].line)
        };
        let misses = traverse.misses();
        let Some(&(leg, worst)) = misses.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
        if choice.is_none() {
            if worst > GROSS_MISS.max(self.legs[leg].offset.length() / 2.0) {
                refuse_stations_named_twice(table, &fault(leg, worst))?;
            }
            for &(leg, miss) in &misses {
                if miss > GROSS_MISS && traverse.is_loop_shorter(leg, miss / GROSS_SHARE) {
                    let cause = format!("{}, so one of its shots or stations is wrong", fault(leg, miss));
                    return Err(Error::ambiguous(cause, [Loops::Open, Loops::Adjust].map(Answer::Loops)));
                }
            }
        }
        let done = if choice == Some(Loops::Open) { "left open" } else { "adjusted" };
        Ok((worst > CLOSE_ENOUGH)
            .then(|| format!("{}, which is the worst; loops were {done}", fault(leg, worst))))
    }
}
