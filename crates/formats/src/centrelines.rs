//! The floor lines of a survey or a drawing, on their way to being laneways or ducts.

mod chain;
mod gaps;
mod network;

use adit_mesher::structure::limits::{MAX_NODES, MAX_VERTICES};
use adit_mesher::structure::{Duct, Laneway, LanewayNode, Structure, StructureError, StructureId};
use glam::{DVec3, dvec3};

use crate::{Error, Result, Units};
use network::Network;

/// The most points in one file, counting those that arcs are divided into.
pub(crate) const MAX_POINTS: u64 = 1 << 22;

/// A bend has eleven rings of ten vertices.
const MAX_DUCT_NODES: usize = MAX_VERTICES / 128;

/// How to read a survey or a drawing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CentrelineOptions {
    /// The unit of lengths. `None` means metres, unless a table's header names another.
    pub units: Option<Units>,
    /// The layers of a drawing to read, in any letter case. None are needed if only one has lines.
    pub layers: Vec<String>,
    /// Points closer than this many metres are one point; 0.05 by default.
    pub tolerance: f64,
}

impl Default for CentrelineOptions {
    fn default() -> Self {
        Self { units: None, layers: Vec::new(), tolerance: 0.05 }
    }
}

/// Segments from a survey or a drawing, chained into as few lines as their branching allows.
///
/// Files have x east, y north and z up; these lines are in Adit's axes and in metres. At a junction the
/// straightest way runs through. Lines that the file names differently are not chained together.
#[derive(Clone, Debug)]
pub struct Centrelines {
    lines: Vec<Line>,
    segments: usize,
    length: f64,
    warnings: Vec<String>,
}

impl Centrelines {
    /// The number of segments as read, before any joining. An arc is one.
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
        for line in &self.lines {
            for points in pieces(&line.points, |run| run.len() <= MAX_NODES) {
                let nodes = points.iter().map(|&Point { at, section: Section { left, right, height } }| {
                    LanewayNode::new(at, left, right, height)
                });
                laneways.push(Structure::new(new_id(), Laneway::new(nodes)).named(&line.name));
            }
        }
        laneways
    }

    /// Ducts of `radius` metres along the lines. Where a bend is too tight for a duct, the next one starts.
    pub fn ducts(&self, radius: f64, mut new_id: impl FnMut() -> StructureId) -> Vec<Structure> {
        let duct = |points: &[Point]| Duct::new(points.iter().map(|point| point.at), radius);
        // Whether a bend fits depends on one segment either side of it, so four points decide.
        let fits = |run: &[Point]| {
            run.len() <= MAX_DUCT_NODES && bends_fit(duct(&run[run.len().saturating_sub(4)..]))
        };
        let mut ducts = Vec::new();
        for line in &self.lines {
            for points in pieces(&line.points, fits) {
                ducts.push(Structure::new(new_id(), duct(points)).named(&line.name));
            }
        }
        ducts
    }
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

/// A laneway's profile in metres, looking along the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Section {
    pub(crate) left: f64,
    pub(crate) right: f64,
    pub(crate) height: f64,
}

impl Section {
    pub(crate) const DEFAULT: Self = Self { left: 2.0, right: 2.0, height: 3.0 };

    /// As seen by someone who walks the other way.
    pub(crate) fn reversed(self) -> Self {
        Self { left: self.right, right: self.left, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) at: DVec3,
    pub(crate) section: Section,
}

impl Point {
    /// From metres east, north and up.
    pub(crate) fn surveyed(at: DVec3, section: Section) -> Self {
        // Subtracting from zero never gives -0.
        Self { at: dvec3(at.x, at.z, 0.0 - at.y), section }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) name: String,
    pub(crate) points: Vec<Point>,
}

/// What a reader found, before chaining.
#[derive(Default)]
pub(crate) struct Tracing {
    pub(crate) lines: Vec<Line>,
    pub(crate) segments: usize,
    pub(crate) length: f64,
    pub(crate) warnings: Vec<String>,
}

impl Tracing {
    pub(crate) fn chained(self, options: &CentrelineOptions) -> Result<Centrelines> {
        let Self { lines, segments, length, mut warnings } = self;
        if !(0.0..=100.0).contains(&options.tolerance) {
            return Err(Error::unusable(format!(
                "the tolerance must be 0 to 100 m, not {}",
                options.tolerance
            )));
        }
        // Ends that should meet differ by rounding even in an exact drawing.
        let tolerance = options.tolerance.max(1e-4);
        let network = Network::join(&lines, tolerance)?;
        if network.edges.is_empty() {
            return Err(Error::unusable(format!(
                "there is no segment longer than the tolerance of {tolerance} m"
            )));
        }
        warnings.extend(gaps::report(&network, tolerance));
        Ok(Centrelines { lines: chain::chain(&network), segments, length, warnings })
    }
}
