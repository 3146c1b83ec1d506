//! The floor lines of a survey or a drawing, on their way to being laneways or ducts.

mod chain;
mod gaps;
mod line;
mod network;
mod options;
mod tracing;

use std::f64::consts::{PI, TAU};

use adit_mesher::structure::limits::{MAX_NODES, MAX_VERTICES};
use adit_mesher::structure::{Duct, Laneway, LanewayNode, Profile, Structure, StructureError, StructureId};
use glam::DVec3;

pub(crate) use line::{Airway, Line, Point, Resistance, Section, length_of};
pub use options::{CentrelineOptions, TextEncoding};
pub(crate) use tracing::Tracing;

/// The most points in one file, counting those that curves are divided into.
pub(crate) const MAX_POINTS: u64 = 1 << 22;

/// Beyond this a coordinate fits no world, however the lines are moved.
pub(crate) const MAX_COORDINATE: f64 = 1e10;

/// A bend has eleven rings of ten vertices.
const MAX_DUCT_NODES: usize = MAX_VERTICES / 128;

/// Segments from a survey or a drawing, chained into as few lines as their branching allows.
///
/// Files have x east, y north and z up; these lines are in Adit's axes and in metres. At a junction the
/// straightest way runs through. Lines that differ in name, profile or friction are not chained, nor are those
/// with a resistance.
#[derive(Clone, Debug)]
pub struct Centrelines {
    lines: Vec<Line>,
    segments: usize,
    length: f64,
    warnings: Vec<String>,
}

impl Centrelines {
    /// In metres, of a duct for which neither the caller nor the file gives a size.
    pub const DEFAULT_DUCT_RADIUS: f64 = 0.5;

    /// The number of segments as read, before any joining. An arc or a spline is one.
    pub fn segment_count(&self) -> usize {
        self.segments
    }

    /// The length of the segments as read, in metres.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// What was assumed, left out or left unconnected, in sentences for the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// One laneway for each line, under the line's name if it has one.
    pub fn laneways(&self, mut new_id: impl FnMut() -> StructureId) -> Vec<Structure> {
        let mut laneways = Vec::new();
        for Line { airway, points } in &self.lines {
            for points in pieces(points, |run| run.len() <= MAX_NODES) {
                let mut nodes: Vec<_> = points.iter().map(floor_node).collect();
                // The stations of a pit may all measure down to one floor.
                if nodes.iter().all(|node| node.at.distance(nodes[0].at) < 1e-4) {
                    for (node, point) in nodes.iter_mut().zip(points) {
                        node.at = point.at;
                    }
                }
                let mut laneway = Laneway::new(nodes);
                laneway.profile = if airway.is_round { Profile::Round } else { Profile::Arch };
                laneway.friction = airway.friction;
                laneway.resistance = airway.resistance.map(|whole| whole.share(points));
                laneways.push(Structure::new(new_id(), laneway).named(&airway.name));
            }
        }
        laneways
    }

    /// Ducts of `radius` metres along the lines. `None` takes the diameters that a table gives.
    ///
    /// Where the diameter changes, or a bend is too tight for one duct, the next starts at the same point, so
    /// that air passes from one to the other.
    pub fn ducts(
        &self,
        radius: impl Into<Option<f64>>,
        mut new_id: impl FnMut() -> StructureId,
    ) -> Vec<Structure> {
        let radius = radius.into();
        let mut ducts = Vec::new();
        for Line { airway, points } in &self.lines {
            let radius_at = |point: &Point| {
                let own = airway.is_round.then_some(point.section.left);
                radius.or(own).unwrap_or(Self::DEFAULT_DUCT_RADIUS)
            };
            let duct = |run: &[Point]| Duct::new(run.iter().map(|point| point.at), radius_at(&run[0]));
            // Whether a bend fits depends on one segment either side of it, so four points decide.
            let fits = |run: &[Point]| {
                // A ring has one more bend, where its ends meet.
                let is_ring = run[0].at == run[run.len() - 1].at;
                run.len() <= MAX_DUCT_NODES
                    && radius_at(&run[run.len() - 2]) == radius_at(&run[0])
                    && bends_fit(duct(if is_ring { run } else { &run[run.len().saturating_sub(4)..] }))
            };
            for points in pieces(points, fits) {
                let mut duct = duct(points);
                // A duct has no resistance of its own, so it gets the friction that Atkinson's law asks for.
                let shape = length_of(points) * TAU * duct.radius / (PI * duct.radius.powi(2)).powi(3);
                duct.friction =
                    airway.resistance.map(|whole| whole.share(points) / shape).or(airway.friction);
                ducts.push(Structure::new(new_id(), duct).named(&airway.name));
            }
        }
        ducts
    }

    /// Keeps the straight steps for which `keep` holds, and returns the metres that went.
    ///
    /// `keep` gets a step's ends: on the floor for `on_floor`, as in [`Self::laneways`], and otherwise as surveyed.
    /// If any went, [`Self::segment_count`] and [`Self::length`] describe the steps that are left.
    pub fn retain_steps(&mut self, on_floor: bool, mut keep: impl FnMut([DVec3; 2]) -> bool) -> f64 {
        let place = |point: &Point| if on_floor { floor_node(point).at } else { point.at };
        let (mut kept, mut removed) = (Tracing::default(), 0.0);
        for line in &self.lines {
            let runs: Vec<_> = line.points.chunk_by(|a, b| keep([a, b].map(place))).collect();
            for [before, after] in runs.array_windows() {
                removed += before[before.len() - 1].at.distance(after[0].at);
            }
            for run in runs.into_iter().filter(|run| run.len() > 1) {
                kept.add(line.airway.clone(), run.to_vec());
            }
        }
        if removed > 0.0 {
            self.lines = kept.lines;
            self.segments = kept.segments;
            self.length = kept.length;
        }
        removed
    }
}

fn floor_node(&Point { at, section }: &Point) -> LanewayNode {
    let mut node =
        LanewayNode::new(at - DVec3::Y * section.drop, section.left, section.right, section.wall_height);
    node.rise = section.rise;
    node
}

fn bends_fit(duct: Duct) -> bool {
    !matches!(Structure::new("trial", duct).validate(), Err(StructureError::TightBend { .. }))
}

/// Cuts `points` into runs that share their ends, each as long as `fits` allows.
fn pieces(points: &[Point], fits: impl Fn(&[Point]) -> bool) -> Vec<&[Point]> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for end in 2..points.len() {
        if !fits(&points[start..=end]) {
            pieces.push(&points[start..end]);
            start = end - 1;
        }
    }
    pieces.push(&points[start..]);
    pieces
}
