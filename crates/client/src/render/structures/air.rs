//! The air in laneways: its speed as a colour, and the dust that it carries.

use adit_mesher::structure::{Built, Laneway, Segment};
use adit_sim::{Airway, Sim};
use glam::{DVec3, Vec3};
use rustc_hash::FxBuildHasher;

use crate::render::cubes::Cube;
use crate::render::overlay::{Depth, Overlay, Pen};
use crate::render::textures::PLAIN_LAYER;
use crate::render::view::View;

/// The speeds, in m/s, that have the colours of the scale.
pub const AIR_SPEED_LEGEND: [f64; 6] = [0.0, 0.25, 0.5, 1.0, 2.0, 5.0];
const COLORS: [[u8; 3]; 6] =
    [[70, 72, 110], [50, 110, 220], [40, 190, 200], [90, 205, 80], [245, 210, 50], [235, 70, 45]];

/// Metres from the eye within which dust is drawn.
const DUST_REACH: f64 = 22.0;
const MOTES_A_METRE: f64 = 7.0;
/// In m/s. Slower air carries no dust, and faster dust could not be followed by eye.
const DUST_SPEEDS: [f64; 2] = [0.02, 8.0];

/// The sRGB colour of air that moves at `speed` m/s, either way.
pub fn air_speed_color(speed: f64) -> [u8; 3] {
    let above = AIR_SPEED_LEGEND.partition_point(|&stop| stop < speed.abs()).clamp(1, COLORS.len() - 1);
    let (low, high) = (AIR_SPEED_LEGEND[above - 1], AIR_SPEED_LEGEND[above]);
    let [from, to] = [above - 1, above].map(|stop| Vec3::from(COLORS[stop].map(f32::from)));
    from.lerp(to, ((speed.abs() - low) / (high - low)).min(1.0) as f32)
        .to_array()
        .map(|channel| channel.round() as u8)
}

/// `None` if it is no laneway or duct, or the airflow has no solution.
pub(super) fn airway<'a>(sim: &'a Sim, built: &Built) -> Option<&'a Airway> {
    sim.airflow().ok()?.get(built.id())
}

/// A straight part of a laneway in which the air has one speed.
struct Current {
    segment: Segment,
    /// Its ends, in metres along the laneway.
    span: [f64; 2],
    speed: f64,
}

impl Current {
    /// A point `distance` along the laneway: `aside` from its left side (0) to its right one (1), and
    /// `up` from its floor there (0) to its roof (1).
    fn point(&self, distance: f64, aside: f64, up: f64) -> DVec3 {
        let Segment { ends, start, direction, .. } = self.segment;
        let right = direction.cross(DVec3::Y).normalize_or(DVec3::Z);
        let section = self.segment.section(distance - start);
        let x = section.width() * aside - section.widths()[0];
        let [floor, roof] = section.span(x);
        ends[0]
            + direction * (distance - start)
            + right * x
            + right.cross(direction) * (floor + (roof - floor) * up)
    }
}

fn currents<'a>(laneway: &'a Laneway, airway: &'a Airway) -> impl Iterator<Item = Current> {
    laneway.segments().flat_map(move |segment| {
        let (start, end) = (segment.start, segment.start + segment.length);
        let first = airway.stretches.partition_point(|stretch| stretch.to <= start);
        let stretches = airway.stretches[first..].iter().take_while(move |stretch| stretch.from < end);
        let currents = stretches.map(move |stretch| Current {
            segment,
            span: [stretch.from.max(start), stretch.to.min(end)],
            speed: stretch.speed,
        });
        currents.filter(|current| current.span[0] < current.span[1])
    })
}

fn all_currents<'a>(
    structures: impl Iterator<Item = &'a Built>,
    sim: &'a Sim,
) -> impl Iterator<Item = Current> {
    let ventilated =
        structures.filter_map(|built| built.structure().shape.as_laneway().zip(airway(sim, built)));
    ventilated.flat_map(|(laneway, airway)| currents(laneway, airway))
}

/// Adds a line along each laneway in the colour of its air, with arrowheads the way that it moves.
/// It shows the laneways that have no lining to colour, too.
pub(super) fn trace_air(structures: &[&Built], sim: &Sim, overlay: &mut Overlay) {
    const ARROW_SPACING: f64 = 6.0;
    for current in all_currents(structures.iter().copied(), sim) {
        let [r, g, b] = air_speed_color(current.speed);
        let pen = Pen::new([r, g, b, u8::MAX]).width(3.0).depth(Depth::Faded);
        let [from, to] = current.span.map(|distance| current.point(distance, 0.5, 0.03));
        overlay.line(from, to, pen);
        let [first, end] = current.span.map(|distance| (distance / ARROW_SPACING - 0.5).ceil() as i64);
        for number in (first..end).filter(|_| current.speed.abs() >= DUST_SPEEDS[0]) {
            let tip = (number as f64 + 0.5) * ARROW_SPACING;
            let tail = tip - current.speed.signum() * 0.8;
            overlay.path(
                &[(tail, 0.35), (tip, 0.5), (tail, 0.65)].map(|(at, aside)| current.point(at, aside, 0.03)),
                pen,
            );
        }
    }
}

/// The motes near the eye. Each follows from its number and the time alone, so none is stored.
pub(in crate::render) fn dust(structures: &[&Built], sim: &Sim, view: &View) -> Vec<Cube> {
    let eye = view.camera.eye;
    let near = structures.iter().copied().filter(|built| built.bounds().grown(DUST_REACH).contains(eye));
    let mut motes = Vec::new();
    for current in all_currents(near, sim).filter(|current| current.speed.abs() >= DUST_SPEEDS[0]) {
        let drift = current.speed.clamp(-DUST_SPEEDS[1], DUST_SPEEDS[1]) * view.scenery.seconds;
        let abreast = current.segment.start + current.segment.along(eye);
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
