//! Draws the symbols and arrows, and words the labels that go with them.

use std::collections::BTreeMap;

use adit_mesher::structure::{Built, Door, FanState};
use glam::{DVec2, DVec3, dvec2};

use super::Air;
use super::canvas::{Canvas, Paint, Text, WHITE};
use super::labels::{self, Label, Rank, TEXT_SIZE};
use super::mine::{Control, Course, LEAST_FLOW, Leg, Mine, ShownFan, ShownWall, Way};
use super::room::{Anchor, Room};
use super::sheet::Sheet;
use super::symbols::{Hue, Legend, Symbol};

/// Millimetres.
const WIDEST_LABEL: f64 = 60.0;
const ARROW_RADIUS: f64 = 2.8;
const ARROWS_APART: f64 = 90.0;
/// A name is not repeated within this distance.
const NAMES_APART: f64 = 80.0;
/// A step in flow of less than this share, as at a duct's leak, does not get a label of its own.
const SMALL_STEP: f64 = 0.015;
/// Shares of a run's length at which to try a label, the best first.
const PLACES: [f64; 9] = [0.5, 0.38, 0.62, 0.26, 0.74, 0.16, 0.84, 0.07, 0.93];

/// A place on a way.
struct Station {
    along: f64,
    /// On the paper.
    axis: DVec2,
    anchor: Anchor,
    ink: &'static str,
    is_covered: bool,
}

struct Annotator<'a> {
    sheet: &'a Sheet,
    canvas: &'a mut Canvas,
    room: &'a mut Room,
    legend: &'a mut Legend,
    labels: Vec<Label>,
    named: BTreeMap<(String, &'static str), Vec<DVec2>>,
}

/// Gives the number of labels that had no room.
pub(super) fn draw(
    mine: &Mine,
    air: &dyn Fn(&Built) -> Option<Air>,
    sheet: &Sheet,
    canvas: &mut Canvas,
    room: &mut Room,
    legend: &mut Legend,
) -> usize {
    let air_in = |way: &Way| match way.course {
        Course::Built(built) => Some(air(built).unwrap_or_default()),
        Course::Dug { flow } => flow.map(|flow| Air::new([(f64::MAX, flow)])),
    };
    let ways: Vec<_> = mine.ways.iter().filter_map(|way| Some((way, air_in(way)?))).collect();
    let mut annotator = Annotator { sheet, canvas, room, legend, labels: Vec::new(), named: BTreeMap::new() };
    annotator.canvas.begin("symbols");
    for (way, air) in &ways {
        annotator.shafts(way, air);
    }
    for wall in &mine.walls {
        annotator.control(wall);
    }
    for fan in &mine.fans {
        annotator.fan(fan, air(fan.built).and_then(|air| air.fan));
    }
    for (way, air) in &ways {
        annotator.flows(way, air);
        annotator.name(way);
    }
    annotator.canvas.end();

    let Annotator { labels, .. } = annotator;
    labels::draw(&labels, room, canvas)
}

impl Annotator<'_> {
    fn shafts(&mut self, way: &Way, air: &Air) {
        for whole in way.whole.chunk_by(|a, b| a.is_shaft == b.is_shaft).filter(|legs| legs[0].is_shaft) {
            let shown = part_of(&way.legs, span(whole));
            let (Some(first), Some(last)) = (shown.first(), shown.last()) else { continue };
            let at = self.sheet.place(first.ends[0].midpoint(last.ends[1]));
            let radius = self.sheet.millimetres(first.half_width()).max(Symbol::RADIUS);
            let ink = Hue::of_level(None).ink;
            self.put(Symbol::Shaft, at, dvec2(1.0, -1.0).normalize(), radius, ink);

            let mut lines = way.built().map_or_else(Vec::new, |built| name_lines(built, ink));
            // A stretch that is cut off keeps its true heights.
            for run in runs(whole, air).iter().filter(|run| !part_of(&shown, span(run)).is_empty()) {
                let [start, end] = [run[0].ends[0].y, run[run.len() - 1].ends[1].y];
                let flow = flow_at(air, span(run)[0].midpoint(span(run)[1]));
                let (from, to) = if flow < 0.0 { (end, start) } else { (start, end) };
                let heights = format!("{} to {} m", from.round() + 0.0, to.round() + 0.0);
                let sense = if to > from { "up" } else { "down" };
                let is_still = flow.abs() < LEAST_FLOW;
                let line =
                    if is_still { heights } else { format!("{} m³/s {sense}, {heights}", figure(flow)) };
                lines.push(Text::new(line, TEXT_SIZE, ink));
            }
            self.label(Rank::Shaft, 0.0, lines, ink, Anchor { at, radius });
        }
    }

    fn control(&mut self, wall: &ShownWall) {
        let symbol = match wall.control {
            Some(Control::Door(Door::Closed)) => Symbol::ClosedDoor,
            Some(Control::Door(Door::Open)) => Symbol::OpenDoor,
            Some(Control::Regulator) => Symbol::Regulator,
            Some(Control::Stopping) => Symbol::Stopping,
            None => return,
        };
        let ink = Hue::of_level(wall.foot.level).ink;
        let anchor = self.put_near(symbol, wall.foot.middle(), self.axis(&wall.foot), ink);
        self.label(Rank::Control, 0.0, name_lines(wall.built, ink), ink, anchor);
    }

    fn fan(&mut self, fan: &ShownFan, duty: Option<(f64, f64)>) {
        let is_duct = fan.built.structure().shape.as_duct().is_some();
        let ink = if is_duct { Hue::DUCT.ink } else { Hue::of_level(fan.level).ink };
        let anchor = self.put_near(Symbol::Fan, fan.point, DVec2::X, ink);
        let title = name(fan.built).map_or("Fan".to_owned(), |name| format!("Fan: {name}"));
        let mut lines = Text::new(title, TEXT_SIZE, ink).bold().wrapped(WIDEST_LABEL, 2);
        let duty =
            duty.map(|(flow, pressure)| format!("{} m³/s at {} Pa", figure(flow), pressure.round() + 0.0));
        let states = match fan.state {
            FanState::On => [duty, None],
            FanState::Off => [None, Some("off".to_owned())],
            FanState::Reversed => [duty, Some("reversed".to_owned())],
        };
        lines.extend(states.into_iter().flatten().map(|line| Text::new(line, TEXT_SIZE, ink)));
        self.label(Rank::Fan, 0.0, lines, ink, anchor);
    }

    fn flows(&mut self, way: &Way, air: &Air) {
        let legs: Vec<_> = way.legs.iter().copied().filter(|leg| !leg.is_shaft).collect();
        // A duct has no junctions, but loses a little all the way.
        let mut runs = if way.is_duct { vec![legs] } else { runs(&legs, air) };
        // A run that is shorter than its laneway is wide lies within a junction.
        let longest = runs.iter().map(|run| length(run)).fold(0.0, f64::max);
        runs.retain(|run| run.first().is_some_and(|leg| length(run) >= longest.min(2.0 * leg.half_width())));
        for run in runs {
            let stations = self.stations(way, &run, &PLACES);
            let Some(middle) = stations.first() else { continue };
            if flow_at(air, middle.along).abs() < LEAST_FLOW {
                continue;
            }
            self.legend.symbols.insert(Symbol::Arrow);
            let marked = stations.iter().find(|station| self.put_arrow(station, air));
            let station = marked.unwrap_or(middle);
            let flow = flow_at(air, station.along);
            let mut quantity = format!("{} m³/s", figure(flow));
            if way.is_duct {
                let ends = [0.0, f64::MAX].map(|along| figure(flow_at(air, along)));
                let [first, last] = if flow < 0.0 { [&ends[1], &ends[0]] } else { [&ends[0], &ends[1]] };
                if first != last {
                    quantity = format!("{first} m³/s in, {last} out");
                }
            }
            // Without an arrow to stand by, it may point at any part that has the same figure.
            let alike = stations
                .iter()
                .filter(|other| way.is_duct || figure(flow_at(air, other.along)) == figure(flow));
            let alike = alike.filter(|other| other.axis.dot(station.axis) > 0.9 && other.ink == station.ink);
            self.labels.push(Label {
                rank: Rank::Quantity,
                weight: flow.abs(),
                lines: vec![Text::new(quantity, TEXT_SIZE, station.ink)],
                ink: station.ink,
                anchors: marked.into_iter().chain(alike).map(|station| station.anchor).collect(),
                always_leads: marked.is_none(),
                arrow: marked.is_none().then(|| station.axis * flow.signum()),
            });

            let more = (self.sheet.millimetres(length(&run)) / ARROWS_APART) as u32;
            let shares: Vec<_> = (0..more).map(|n| (f64::from(n) + 0.25) / f64::from(more)).collect();
            for station in self.stations(way, &run, if more > 1 { &shares } else { &[] }) {
                self.put_arrow(&station, air);
            }
        }
    }

    fn name(&mut self, way: &Way) {
        let Some(built) = way.built() else { return };
        let legs: Vec<_> = way.legs.iter().copied().filter(|leg| !leg.is_shaft).collect();
        let upright: f64 = way.legs.iter().filter(|leg| leg.is_shaft).map(Leg::length).sum();
        // What is mostly shaft has its name there.
        let Some(name) = name(built).filter(|_| length(&legs) > upright) else { return };
        let mut stations = self.stations(way, &legs, &PLACES);
        stations.sort_by_key(|station| station.is_covered);
        let Some(&Station { ink, is_covered, anchor, .. }) = stations.first() else { return };
        let others = self.named.entry((name.to_owned(), ink)).or_default();
        if others.iter().any(|other| other.distance(anchor.at) < NAMES_APART) {
            return;
        }
        others.push(anchor.at);
        stations.retain(|station| station.is_covered == is_covered && station.ink == ink);
        self.labels.push(Label {
            rank: Rank::Name,
            weight: length(&legs),
            lines: name_lines(built, ink),
            ink,
            anchors: stations.iter().map(|station| station.anchor).collect(),
            always_leads: is_covered || way.is_duct,
            arrow: None,
        });
    }

    /// The places at these shares of the length of `legs`, but for those where the way is upright.
    fn stations(&self, way: &Way, legs: &[Leg], shares: &[f64]) -> Vec<Station> {
        let whole = length(legs);
        let station = |share: &f64| {
            let mut rest = share * whole;
            let leg = legs.iter().find(|leg| {
                rest -= leg.length();
                rest <= 0.0
            })?;
            let here = leg.part([1.0 + rest / leg.length(); 2]);
            let [start, end] = leg.ends.map(|end| self.sheet.place(end));
            let axis = (end - start).try_normalize()?;
            let [left, right] = here.widths[0].map(|width| self.sheet.millimetres(width));
            let at = self.sheet.place(here.ends[0]) + axis.perp() * (right - left) / 2.0;
            // A duct hangs under its laneway's roof, so only a floor above that hides it.
            let is_covered = self.room.is_covered(at, here.ends[0].y);
            let anchor = Anchor { at, radius: left.midpoint(right).max(0.5) };
            Some(Station { along: here.along[0], axis, anchor, ink: way.hue(leg).ink, is_covered })
        };
        shares.iter().filter_map(station).collect()
    }

    /// Returns whether there was room for it, in sight.
    fn put_arrow(&mut self, station: &Station, air: &Air) -> bool {
        let (at, axis) = (station.anchor.at, station.axis * flow_at(air, station.along).signum());
        let fits = !station.is_covered && self.room.is_free(Symbol::Arrow.footprint(at, axis, ARROW_RADIUS));
        if fits {
            self.put(Symbol::Arrow, at, axis, ARROW_RADIUS, station.ink);
        }
        fits
    }

    /// Draws a symbol on `point`, or if another is there, at the end of a leader.
    fn put_near(&mut self, symbol: Symbol, point: DVec3, axis: DVec2, ink: &'static str) -> Anchor {
        let (mut at, radius) = (self.sheet.place(point), Symbol::RADIUS);
        let footprint = symbol.footprint(at, axis, radius);
        let is_in_the_way = !self.room.is_free(footprint) || self.room.is_covered(at, point.y);
        if is_in_the_way
            && let Some(spot) = self.room.find(footprint.size(), &[Anchor { at, radius: 1.5 * radius }], true)
        {
            self.canvas.line(&[at, spot.rect.centre()], ink, 0.18);
            self.canvas.circle(at, 0.4, Paint(ink, WHITE, 0.15));
            at = spot.rect.centre();
            // Its own label may then lead out of this place.
            self.room.take(spot.rect.grown(0.25));
        }
        self.put(symbol, at, axis, radius, ink);
        Anchor { at, radius }
    }

    fn put(&mut self, symbol: Symbol, at: DVec2, axis: DVec2, radius: f64, ink: &'static str) {
        symbol.draw(self.canvas, at, axis, radius, ink);
        self.room.take(symbol.footprint(at, axis, radius));
        self.legend.symbols.insert(symbol);
    }

    fn label(&mut self, rank: Rank, weight: f64, lines: Vec<Text>, ink: &'static str, anchor: Anchor) {
        if !lines.is_empty() {
            let anchors = vec![anchor];
            self.labels.push(Label { rank, weight, lines, ink, anchors, always_leads: false, arrow: None });
        }
    }

    fn axis(&self, leg: &Leg) -> DVec2 {
        (self.sheet.place(leg.ends[1]) - self.sheet.place(leg.ends[0])).normalize_or(DVec2::X)
    }
}

/// Divides `legs` where the flow turns round or takes more than a small step.
fn runs(legs: &[Leg], air: &Air) -> Vec<Vec<Leg>> {
    let steps = air.stretches.array_windows().filter(|[(_, before), (_, after)]| {
        (after - before).abs() > (SMALL_STEP * before.abs().max(after.abs())).max(LEAST_FLOW)
    });
    let mut start = f64::MIN;
    let ends = steps.map(|[(end, _), _]| *end).chain([f64::MAX]);
    let runs = ends.map(|end| {
        let run = part_of(legs, [start, end]);
        start = end;
        run
    });
    runs.filter(|run| !run.is_empty()).collect()
}

/// What of `legs` lies between two distances along their way.
fn part_of(legs: &[Leg], [start, end]: [f64; 2]) -> Vec<Leg> {
    let first = legs.partition_point(|leg| leg.along[1] <= start);
    let reached = legs[first..].iter().take_while(|leg| leg.along[0] < end);
    reached.filter_map(|leg| leg.between([start, end])).collect()
}

/// The distances along their way at which `legs` start and end. There is at least one.
fn span(legs: &[Leg]) -> [f64; 2] {
    [legs[0].along[0], legs[legs.len() - 1].along[1]]
}

fn flow_at(air: &Air, along: f64) -> f64 {
    let stretch = air.stretches.partition_point(|&(end, _)| end < along);
    air.stretches.get(stretch).or(air.stretches.last()).map_or(0.0, |&(_, flow)| flow)
}

fn length(legs: &[Leg]) -> f64 {
    legs.iter().map(Leg::length).sum()
}

/// The size of a flow, as far as it is worth reading.
fn figure(flow: f64) -> String {
    let decimals = if flow.abs() < 0.995 { 2 } else { 1 };
    format!("{:.decimals$}", flow.abs())
}

/// Its name, or else an id that a person chose: generated ones are long.
fn name(built: &Built) -> Option<&str> {
    let structure = built.structure();
    let id = Some(structure.id.as_str()).filter(|id| id.len() <= 24);
    Some(structure.name.trim()).filter(|name| !name.is_empty()).or(id)
}

fn name_lines(built: &Built, ink: &'static str) -> Vec<Text> {
    name(built).map_or_else(Vec::new, |name| Text::new(name, TEXT_SIZE, ink).bold().wrapped(WIDEST_LABEL, 2))
}
