//! The air in laneways: its speed as a colour, and the dust that it carries.

use adit_mesher::structure::{Built, Laneway, LanewayNode};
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
struct Reach<'a> {
    nodes: &'a [LanewayNode],
    /// Metres along the laneway: of the two nodes, and of the part.
    at_nodes: [f64; 2],
    span: [f64; 2],
    speed: f64,
}

impl Reach<'_> {
    /// A point `distance` along the laneway: `aside` from its left wall (0) to its right one (1), and
    /// `up` from its floor (0) to the top of its walls (1).
    fn point(&self, distance: f64, aside: f64, up: f64) -> DVec3 {
        let ahead = (self.nodes[1].at - self.nodes[0].at).normalize_or_zero();
        let right = ahead.cross(DVec3::Y).normalize_or(DVec3::Z);
        let [from, to] = [&self.nodes[0], &self.nodes[1]].map(|node| {
            node.at
                + right * (node.width() * aside - node.widths()[0])
                + right.cross(ahead) * node.height * up
        });
        from.lerp(to, (distance - self.at_nodes[0]) / (self.at_nodes[1] - self.at_nodes[0]))
    }
}

fn reaches<'a>(laneway: &'a Laneway, airway: &'a Airway) -> impl Iterator<Item = Reach<'a>> {
    let mut distance = 0.0;
    laneway.nodes.windows(2).flat_map(move |nodes| {
        let at_nodes = [distance, distance + nodes[0].at.distance(nodes[1].at)];
        distance = at_nodes[1];
        let first = airway.stretches.partition_point(|stretch| stretch.to <= at_nodes[0]);
        let stretches =
            airway.stretches[first..].iter().take_while(move |stretch| stretch.from < at_nodes[1]);
        let reaches = stretches.map(move |stretch| {
            let span = [stretch.from.max(at_nodes[0]), stretch.to.min(at_nodes[1])];
            Reach { nodes, at_nodes, span, speed: stretch.speed }
        });
        reaches.filter(|reach| reach.span[0] < reach.span[1])
    })
}

fn all_reaches<'a>(
    structures: impl Iterator<Item = &'a Built>,
    sim: &'a Sim,
) -> impl Iterator<Item = Reach<'a>> {
    let ventilated =
        structures.filter_map(|built| built.structure().shape.as_laneway().zip(airway(sim, built)));
    ventilated.flat_map(|(laneway, airway)| reaches(laneway, airway))
}

/// Adds a line along each laneway in the colour of its air, with arrowheads the way that it moves.
/// It shows the laneways that have no lining to colour, too.
pub(super) fn trace_air(structures: &[&Built], sim: &Sim, overlay: &mut Overlay) {
    const ARROW_SPACING: f64 = 6.0;
    for reach in all_reaches(structures.iter().copied(), sim) {
        let [r, g, b] = air_speed_color(reach.speed);
        let pen = Pen::new([r, g, b, u8::MAX]).width(3.0).depth(Depth::Faded);
        let [from, to] = reach.span.map(|distance| reach.point(distance, 0.5, 0.03));
        overlay.line(from, to, pen);
        let [first, end] = reach.span.map(|distance| (distance / ARROW_SPACING - 0.5).ceil() as i64);
        for number in (first..end).filter(|_| reach.speed.abs() >= DUST_SPEEDS[0]) {
            let tip = (number as f64 + 0.5) * ARROW_SPACING;
            let tail = tip - reach.speed.signum() * 0.8;
            overlay.path(
                &[(tail, 0.35), (tip, 0.5), (tail, 0.65)].map(|(at, aside)| reach.point(at, aside, 0.03)),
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
    for reach in all_reaches(near, sim).filter(|reach| reach.speed.abs() >= DUST_SPEEDS[0]) {
        let drift = reach.speed.clamp(-DUST_SPEEDS[1], DUST_SPEEDS[1]) * view.scenery.seconds;
        let [start, end] = [reach.nodes[0].at, reach.nodes[1].at];
        let abreast = reach.at_nodes[0] + (eye - start).dot((end - start).normalize_or_zero());
        let span = [reach.span[0].max(abreast - DUST_REACH), reach.span[1].min(abreast + DUST_REACH)];
        let [first, end] = span.map(|distance| ((distance - drift) * MOTES_A_METRE).ceil() as i64);
        motes.extend((first..end).filter_map(|number| {
            let [aside, up, size, phase] = chances(number);
            let sway = (view.scenery.seconds * 0.9 + phase * 40.0).sin() * 0.04;
            let point = reach.point(
                number as f64 / MOTES_A_METRE + drift,
                0.08 + aside * 0.84 + sway,
                0.08 + up * 0.9 - sway,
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
