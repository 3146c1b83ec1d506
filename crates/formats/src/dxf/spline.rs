//! Splines: rational B-splines by their control points, or cubics through fit points.

use glam::{DAffine3, DVec3, DVec4, Vec4Swizzles};

use super::records::{Record, malformed};
use crate::Result;

/// AutoCAD's own limit on the order is 26.
const MAX_DEGREE: usize = 25;

/// Each polynomial piece is measured in this many steps, and those that it needs are kept.
const STEPS: usize = 32;

/// A straight step strays from the curve by at most this share of its length, as a step of an arc does.
const STRAY: f64 = 1.0 / 128.0;

/// A closed spline's fit points are repeated this far past each end. An end's influence falls to a quarter with each.
const WRAP: usize = 12;

pub(super) struct Spline {
    degree: usize,
    /// Each is multiplied by its weight, which is its fourth part.
    controls: Vec<DVec4>,
    knots: Vec<f64>,
}

impl Spline {
    /// `None` if it has fewer than two points.
    pub(super) fn of(record: &Record) -> Result<Option<Self>> {
        let points =
            |code| Ok::<Vec<_>, crate::Error>(record.points(code, None)?.iter().map(|it| it.0).collect());
        let controls = points(10)?;
        if controls.len() < 2 {
            let tangents = [record.point(12)?, record.point(13)?].map(DVec3::try_normalize);
            return Ok(Self::through(points(11)?, tangents, record.has_flag(1)?));
        }
        let degree = record.number_or(71, 3.0)? as usize;
        let (mut knots, mut weights) = (record.numbers(40)?, record.numbers(41)?);
        if !(1..=MAX_DEGREE).contains(&degree) {
            return Err(malformed(format!("a spline has the degree {degree}")));
        }
        let degree = if knots.is_empty() { degree.min(controls.len() - 1) } else { degree };
        if knots.is_empty() {
            let clamped = |index: usize| (index.clamp(degree, controls.len()) - degree) as f64;
            knots = (0..=controls.len() + degree).map(clamped).collect();
        }
        if weights.is_empty() {
            weights = vec![1.0; controls.len()];
        }
        let has_knots = knots.len() == controls.len() + degree + 1 && knots.is_sorted();
        if !has_knots || weights.len() != controls.len() || weights.iter().any(|&weight| weight <= 0.0) {
            return Err(malformed("a spline's knots or weights do not suit its control points"));
        }
        let controls = controls.iter().zip(weights).map(|(at, weight)| at.extend(1.0) * weight).collect();
        Ok(Some(Self { degree, controls, knots }).filter(|spline| spline.pieces() > 0))
    }

    /// The cubic that CAD programs draw: its parameter is the distance along the chords, and an end without a
    /// tangent has no curvature.
    fn through(mut points: Vec<DVec3>, mut tangents: [Option<DVec3>; 2], is_closed: bool) -> Option<Self> {
        points.dedup();
        if is_closed && points.first() == points.last() {
            points.pop();
        }
        let count = points.len();
        if count < 2 {
            return None;
        }
        let mut pieces = 0..count - 1;
        if is_closed {
            points =
                (0..=count + 2 * WRAP).map(|index| points[(index + WRAP * (count - 1)) % count]).collect();
            pieces = WRAP..WRAP + count;
            tangents = [None; 2];
        }
        let slopes = slopes(&points, tangents);
        let (mut controls, mut knots) = (vec![points[pieces.start]], vec![0.0; 4]);
        for (index, knot) in pieces.zip(1_u32..) {
            let (start, end) = (points[index], points[index + 1]);
            let third = start.distance(end) / 3.0;
            controls.extend([start + slopes[index] * third, end - slopes[index + 1] * third, end]);
            knots.extend([f64::from(knot); 3]);
        }
        knots.extend(knots.last().copied());
        Some(Self { degree: 3, controls: controls.iter().map(|at| at.extend(1.0)).collect(), knots })
    }

    pub(super) fn pieces(&self) -> usize {
        self.piece_starts().count()
    }

    /// Adds its points once placed, and returns its length.
    pub(super) fn trace(&self, placement: &DAffine3, points: &mut Vec<DVec3>) -> f64 {
        let mut length = 0.0;
        for (index, start) in self.piece_starts().enumerate() {
            let (from, to) = (self.knots[start], self.knots[start + 1]);
            let fine: [DVec3; STEPS + 1] = std::array::from_fn(|step| {
                placement.transform_point3(self.at(start, from + (to - from) * (step as f64 / STEPS as f64)))
            });
            let chords = |stride: usize| {
                (stride..=STEPS)
                    .step_by(stride)
                    .map(|step| fine[step].distance(fine[step - stride]))
                    .sum::<f64>()
            };
            // Halving the steps quarters what their sum falls short by.
            length += (4.0 * chords(1) - chords(2)) / 3.0;
            if index == 0 {
                points.push(fine[0]);
            }
            add_needed(&fine, points);
        }
        length
    }

    /// The index of the knot at which each polynomial piece starts.
    fn piece_starts(&self) -> impl Iterator<Item = usize> {
        (self.degree..self.controls.len()).filter(|&knot| self.knots[knot] < self.knots[knot + 1])
    }

    /// By de Boor's algorithm.
    fn at(&self, start: usize, parameter: f64) -> DVec3 {
        let (degree, first) = (self.degree, start - self.degree);
        let mut blend = [DVec4::ZERO; MAX_DEGREE + 1];
        blend[..=degree].copy_from_slice(&self.controls[first..=start]);
        for round in 1..=degree {
            for index in (round..=degree).rev() {
                let (low, high) = (self.knots[first + index], self.knots[start + 1 + index - round]);
                blend[index] = blend[index - 1].lerp(blend[index], (parameter - low) / (high - low));
            }
        }
        blend[degree].xyz() / blend[degree].w
    }
}

/// Adds the last of `fine`, and those before it that straight steps need to follow them all.
fn add_needed(fine: &[DVec3], points: &mut Vec<DVec3>) {
    let (start, end) = (fine[0], fine[fine.len() - 1]);
    let chord = end - start;
    let strays = |point: &DVec3| chord.cross(*point - start).length() >= STRAY * chord.length_squared();
    if fine.len() > 2 && fine.iter().any(|point| *point != start && strays(point)) {
        let middle = fine.len() / 2;
        add_needed(&fine[..=middle], points);
        add_needed(&fine[middle..], points);
    } else {
        points.push(end);
    }
}

/// The derivatives at `points` of the cubic spline through them, by Thomas's algorithm for its tridiagonal system.
fn slopes(points: &[DVec3], tangents: [Option<DVec3>; 2]) -> Vec<DVec3> {
    let last = points.len() - 1;
    let chord = |index: usize| (points[index + 1] - points[index]).normalize_and_length();
    let (mut uppers, mut slopes) = (Vec::<f64>::new(), Vec::<DVec3>::new());
    for index in 0..=last {
        let (lower, diagonal, upper, right) = match tangents {
            [Some(tangent), _] if index == 0 => (0.0, 1.0, 0.0, tangent),
            [_, Some(tangent)] if index == last => (0.0, 1.0, 0.0, tangent),
            _ if index == 0 => (0.0, 2.0, 1.0, 3.0 * chord(0).0),
            _ if index == last => (1.0, 2.0, 0.0, 3.0 * chord(last - 1).0),
            _ => {
                let ((incoming, before), (outgoing, after)) = (chord(index - 1), chord(index));
                (after, 2.0 * (before + after), before, 3.0 * (after * incoming + before * outgoing))
            }
        };
        let pivot = diagonal - lower * uppers.last().unwrap_or(&0.0);
        slopes.push((right - lower * slopes.last().unwrap_or(&DVec3::ZERO)) / pivot);
        uppers.push(upper / pivot);
    }
    for index in (0..last).rev() {
        slopes[index] = slopes[index] - uppers[index] * slopes[index + 1];
    }
    slopes
}
