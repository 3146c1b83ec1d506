//! What a reader found, before chaining.

use glam::{DVec2, Vec3Swizzles};

use super::network::Network;
use super::{Airway, CentrelineOptions, Centrelines, Line, Point, chain, gaps, length_of};
use crate::{Answer, Error, Result, Units};

#[derive(Default)]
pub(crate) struct Tracing {
    pub(crate) lines: Vec<Line>,
    pub(crate) segments: usize,
    pub(crate) length: f64,
    pub(crate) warnings: Vec<String>,
}

impl Tracing {
    /// Adds a line of straight segments, and counts them.
    pub(crate) fn add(&mut self, airway: Airway, points: Vec<Point>) {
        self.segments += points.len() - 1;
        self.length += length_of(&points);
        self.lines.push(Line { airway, points });
    }

    /// Refuses coordinates that would suit longitude and latitude, and are too close together for metres.
    pub(crate) fn refuse_degrees(&self) -> Result<()> {
        let places = || self.lines.iter().flat_map(|line| &line.points).map(|point| point.at.xz());
        let farthest = places().map(DVec2::abs).fold(DVec2::ZERO, DVec2::max);
        // Local grids start at 0, 0, which on the globe is at sea.
        if !(1.0..=360.0).contains(&farthest.max_element()) || farthest.min_element() > 90.0 {
            return Ok(());
        }
        let pairs = self.lines.iter().flat_map(|line| line.points.array_windows());
        let mut steps: Vec<_> = pairs.map(|[a, b]| a.at.xz().distance(b.at.xz())).collect();
        steps.retain(|&step| step > 1e-9);
        if steps.is_empty() {
            return Ok(());
        }
        let middle = steps.len() / 2;
        let usual_step = *steps.select_nth_unstable_by(middle, f64::total_cmp).1;
        let low = places().fold(DVec2::INFINITY, DVec2::min);
        let extent = places().map(|place| (place - low).max_element()).fold(0.0, f64::max);
        let is_finer_than_a_millimetre =
            |place: DVec2| ((place * 1e3).round() - place * 1e3).abs().max_element() > 1e-6;
        if extent < 1.0 && (usual_step < 0.05 || places().any(is_finer_than_a_millimetre)) {
            let cause = format!(
                "x and y look like degrees of longitude and latitude, since they span only {extent:.5}; \
                 export them in a projected system such as UTM, or say that they are lengths"
            );
            return Err(Error::ambiguous(cause, [Answer::Units(Units::Metres)]));
        }
        Ok(())
    }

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
        if network.left_out > 0 {
            let count = network.left_out;
            warnings
                .push(format!("left out {count} repeated or shorter than the tolerance of {tolerance} m"));
        }
        warnings.extend(gaps::report(&network, tolerance));
        Ok(Centrelines { lines: chain::chain(&network), segments, length, warnings })
    }
}
