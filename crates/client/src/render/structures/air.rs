//! The air in laneways and dug space: its speed as a colour, and the dust that it carries.

use adit_mesher::structure::{Built, Laneway, Segment};
use adit_sim::{Airway, Passage, Sim};
use glam::DVec3;
use rustc_hash::FxBuildHasher;

use super::speed_scale::SpeedScale;
use crate::render::cube::Cube;
use crate::render::overlay::{Depth, Overlay, Pen};
use crate::render::textures::PLAIN_LAYER;
use crate::render::view::View;

/// Metres from the eye within which dust is drawn.
const DUST_REACH: f64 = 22.0;
const MOTES_A_METRE: f64 = 7.0;
/// In m/s. Slower air carries no dust, and faster dust could not be followed by eye.
const DUST_SPEEDS: [f64; 2] = [0.02, 8.0];

/// `None` if it is no laneway or duct, or the airflow has no solution.
pub(super) fn airway<'a>(sim: &'a Sim, built: &Built) -> Option<&'a Airway> {
    sim.airflow().ok()?.get(built.id())
}

/// A straight part of a laneway or of dug space in which the air has one speed.
struct Current {
    /// Where its line is at distance 0, and the unit vector along that.
    origin: DVec3,
    direction: DVec3,
    /// Its ends, in metres along the line.
    span: [f64; 2],
    speed: f64,
    section: Section,
}

enum Section {
    Laneway(Segment),
    /// A square of this side round the line.
    Dug(f64),
}

impl Current {
    fn in_passage(passage: &Passage) -> Self {
        let (direction, length) = (passage.to - passage.from).normalize_and_length();
        // Counted from the world's origin, motes and arrows run on from one piece of a passage to the next.
        let start = passage.from.dot(direction);
        Self {
            origin: passage.from - direction * start,
            direction,
            span: [start, start + length],
            speed: passage.speed,
            section: Section::Dug((passage.flow / passage.speed).sqrt()),
        }
    }

    /// A point `distance` along it: `aside` from its left side (0) to its right one (1), and
    /// `up` from its floor there (0) to its roof (1).
    fn point(&self, distance: f64, aside: f64, up: f64) -> DVec3 {
        let right = self.direction.cross(DVec3::Y).normalize_or(DVec3::Z);
        let (x, [floor, roof]) = match &self.section {
            Section::Laneway(segment) => {
                let section = segment.section(distance - segment.start);
                let x = section.width() * aside - section.widths()[0];
                (x, section.span(x))
            }
            Section::Dug(side) => (side * (aside - 0.5), [-side / 2.0, side / 2.0]),
        };
        self.origin
            + self.direction * distance
            + right * x
            + right.cross(self.direction) * (floor + (roof - floor) * up)
    }
}

fn currents<'a>(laneway: &'a Laneway, airway: &'a Airway) -> impl Iterator<Item = Current> {
    laneway.segments().flat_map(move |segment| {
        let (start, end) = (segment.start, segment.start + segment.length);
        let first = airway.stretches.partition_point(|stretch| stretch.to <= start);
        let stretches = airway.stretches[first..].iter().take_while(move |stretch| stretch.from < end);
        let currents = stretches.map(move |stretch| Current {
            origin: segment.ends[0] - segment.direction * start,
            direction: segment.direction,
            span: [stretch.from.max(start), stretch.to.min(end)],
            speed: stretch.speed,
            section: Section::Laneway(segment),
        });
        currents.filter(|current| current.span[0] < current.span[1])
    })
}

/// Those of the laneways among `structures`, and of the dug space within `reach` metres of `centre`.
fn all_currents<'a>(
    structures: impl Iterator<Item = &'a Built>,
    sim: &'a Sim,
    centre: DVec3,
    reach: f64,
) -> impl Iterator<Item = Current> {
    let ventilated =
        structures.filter_map(|built| built.structure().shape.as_laneway().zip(airway(sim, built)));
    let passages = sim.airflow().map_or(&[][..], |airflow| airflow.passages());
    let near = passages
        .iter()
        .filter(move |passage| passage.from.distance(centre) < reach + passage.from.distance(passage.to));
    ventilated.flat_map(|(laneway, airway)| currents(laneway, airway)).chain(near.map(Current::in_passage))
}

/// Adds a line along each laneway and dug passage in the colour of its air, with arrowheads the way that
/// it moves. It shows where there is no lining to colour, too.
pub(super) fn trace_air(structures: &[&Built], sim: &Sim, view: &View, overlay: &mut Overlay) {
    let scale = SpeedScale::of(sim);
    for current in all_currents(structures.iter().copied(), sim, view.focus(), view.reach()) {
        // Dug space has only its line to show the air, and no level floor to lay that on.
        let (up, width, arrow_spacing) = match current.section {
            Section::Laneway(_) => (0.03, 3.0, 6.0),
            Section::Dug(_) => (0.3, 5.0, 2.0),
        };
        let [r, g, b] = scale.color(current.speed);
        let pen = Pen::new([r, g, b, u8::MAX]).width(width).depth(Depth::Faded);
        let [from, to] = current.span.map(|distance| current.point(distance, 0.5, up));
        overlay.line(from, to, pen);
        let [first, end] = current.span.map(|distance| (distance / arrow_spacing - 0.5).ceil() as i64);
        for number in (first..end).filter(|_| current.speed.abs() >= DUST_SPEEDS[0]) {
            let distance = (number as f64 + 0.5) * arrow_spacing;
            let tip = current.point(distance, 0.5, up);
            let [left, right] = [0.35, 0.65].map(|aside| {
                let side = (current.point(distance, aside, up) - tip).clamp_length_max(0.6);
                tip + side - current.direction * current.speed.signum() * side.length() * 1.3
            });
            overlay.path(&[left, tip, right], pen);
        }
    }
}

/// The motes near the eye. Each follows from its number and the time alone, so none is stored.
pub(in crate::render) fn dust(structures: &[&Built], sim: &Sim, view: &View) -> Vec<Cube> {
    let eye = view.camera.eye;
    let near = structures.iter().copied().filter(|built| built.bounds().grown(DUST_REACH).contains(eye));
    let mut motes = Vec::new();
    let currents = all_currents(near, sim, eye, DUST_REACH);
    for current in currents.filter(|current| current.speed.abs() >= DUST_SPEEDS[0]) {
        let drift = current.speed.clamp(-DUST_SPEEDS[1], DUST_SPEEDS[1]) * view.scenery.seconds;
        let abreast = (eye - current.origin).dot(current.direction);
        let span = [current.span[0].max(abreast - DUST_REACH), current.span[1].min(abreast + DUST_REACH)];
        let [first, end] = span.map(|distance| ((distance - drift) * MOTES_A_METRE).ceil() as i64);
        motes.extend((first..end).filter_map(|number| {
            let [aside, up, size, phase] = chances(number);
            let sway = (view.scenery.seconds * 0.9 + phase * 40.0).sin() * 0.04;
            let point = current.point(
                number as f64 / MOTES_A_METRE + drift,
                0.08 + aside * 0.84 + sway,
                0.08 + up * 0.84 - sway,
            );
            let fade =
                ((1.0 - point.distance(eye) / DUST_REACH) * 3.0).min(point.distance(eye) - 0.3).min(1.0);
            let edge = ((0.006 + size * 0.009) * fade) as f32;
            (fade > 0.0).then(|| {
                Cube::new(view.camera.relative(point), edge, [200, 190, 170, PLAIN_LAYER], phase as f32 * 6.0)
            })
        }));
    }
    motes
}

/// Four numbers from 0 to 1 that depend on `number` alone.
fn chances(number: i64) -> [f64; 4] {
    use std::hash::BuildHasher;
    let bits = FxBuildHasher.hash_one(FxBuildHasher.hash_one(number));
    [0, 16, 32, 48].map(|shift| f64::from((bits >> shift) as u16) / f64::from(u16::MAX))
}
