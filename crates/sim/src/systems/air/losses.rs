//! What air loses where it enters, leaves, turns or changes speed. A loss factor X counts velocity pressures.

use std::f64::consts::PI;

use glam::DVec3;

pub(super) const ENTRY: f64 = 0.5;
pub(super) const EXIT: f64 = 1.0;

/// A jet through a small sharp hole narrows to this share of its area.
const CONTRACTION: f64 = 0.65;

/// The resistance of the loss factor `factor`, on the speed in `area` m².
pub(super) fn resistance(factor: f64, area: f64, density: f64) -> f64 {
    factor * density / (2.0 * area * area)
}

/// The resistance of a pinhole of `area` m².
pub(super) fn pinhole(area: f64, density: f64) -> f64 {
    resistance(1.0, CONTRACTION * area, density)
}

pub(super) fn in_parallel(resistances: impl IntoIterator<Item = f64>) -> f64 {
    let conductance: f64 = resistances.into_iter().map(|resistance| 1.0 / resistance.sqrt()).sum();
    1.0 / (conductance * conductance)
}

/// A sudden change from one area to another, on the speed in the smaller. Still air has an infinite area.
pub(super) fn step(from: f64, to: f64) -> f64 {
    if from < to { EXIT * (1.0 - from / to).powi(2) } else { ENTRY * (1.0 - to / from) }
}

/// A [`step`] that is spread over `length` metres, by the rule for cones in Crane's Technical Paper 410.
pub(super) fn taper(from: f64, to: f64, length: f64) -> f64 {
    let rise = ((from / PI).sqrt() - (to / PI).sqrt()).abs();
    let sine = rise / libm::hypot(rise, length);
    // Each pair of rules meets at a cone of about 45 degrees.
    step(from, to) * if from < to { (2.6 * sine).min(1.0) } else { (1.6 * sine).min(sine.sqrt()) }
}

/// A hole in a thin wall that leaves `share` of a section open, on the speed in the whole section
/// (Idelchik, diagram 4-14).
pub(super) fn opening(share: f64) -> f64 {
    let covered = 1.0 - share;
    ((covered + 0.707 * libm::pow(covered, 0.375)) / share).powi(2)
}

/// A sharp turn from one unit direction to another: Rennels and Hudson's mitre bend.
pub(super) fn sharp_bend(from: DVec3, to: DVec3) -> f64 {
    let half_sine = from.distance(to) / 2.0;
    0.42 * half_sine + 2.56 * half_sine.powi(3)
}

/// Crane's right angle with a radius of one diameter, and Keller's factor for other angles.
pub(super) fn round_bend(from: DVec3, to: DVec3) -> f64 {
    let factor = |degrees: f64| 0.0148 * degrees - 3.9716e-5 * degrees * degrees;
    let angle = 2.0 * libm::asin((from.distance(to) / 2.0).min(1.0));
    0.25 * factor(angle.to_degrees()) / factor(90.0)
}

/// The losses along a way whose area is given for each metre: for each narrow place, its index and its
/// resistance forwards and backwards. Changes by less than the factor `ripple` are roughness.
pub(super) fn necks(areas: &[f64], ripple: f64, density: f64) -> Vec<(usize, [f64; 2])> {
    let turns = turning_points(areas, ripple);
    let mut found = Vec::new();
    for (number, &index) in turns.iter().enumerate() {
        let area = areas[index];
        let beside = |number: Option<usize>| Some(areas[*turns.get(number?)?]);
        let [before, after] = [number.checked_sub(1), Some(number + 1)].map(|n| beside(n).unwrap_or(area));
        if before.max(after) <= area {
            continue;
        }
        let is_narrow = |other: &&f64| **other < ripple * area;
        let length = areas[..index].iter().rev().take_while(is_narrow).count()
            + areas[index..].iter().take_while(is_narrow).count();
        // In a short neck the jet has no room to spread again (Idelchik's thick-edged orifice).
        let depth = (length as f64 / area.sqrt()).min(2.4);
        let jet = (2.4 - depth) * libm::exp10(-0.25 - 0.535 * depth.powi(8) / (0.05 + depth.powi(8)));
        let through = |from: f64, to: f64| {
            let unspread = jet * libm::pow(1.0 - area / from, 0.375) * (1.0 - area / to);
            resistance(step(from, area) + unspread + step(area, to), area, density)
        };
        found.push((index, [through(before, after), through(after, before)]));
    }
    found
}

/// The places of the peaks and troughs, by turns, each at least `ripple` times the next or its inverse.
fn turning_points(values: &[f64], ripple: f64) -> Vec<usize> {
    let mut turns = Vec::new();
    let (mut low, mut high) = (0, 0);
    let mut is_rising = None;
    for (index, &value) in values.iter().enumerate() {
        if value < values[low] {
            low = index;
        }
        if value > values[high] {
            high = index;
        }
        if is_rising != Some(true) && value > values[low] * ripple {
            turns.push(low);
            is_rising = Some(true);
            high = index;
        } else if is_rising != Some(false) && value * ripple < values[high] {
            turns.push(high);
            is_rising = Some(false);
            low = index;
        }
    }
    turns.extend(is_rising.map(|is_rising| if is_rising { high } else { low }));
    turns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn openings_agree_with_idelchik() {
        for (share, factor) in [(0.14, 119.1), (0.28, 23.08), (0.56, 2.94)] {
            assert!((opening(share) / factor - 1.0).abs() < 2e-3, "{share}: {}", opening(share));
        }
    }

    #[test]
    fn bends_and_cones_agree_with_their_sources() {
        let turned = |degrees: f64| DVec3::new(degrees.to_radians().cos(), 0.0, degrees.to_radians().sin());
        // The worked example of the Python library fluids.
        assert!((sharp_bend(DVec3::X, turned(150.0)) - 2.712_814_773).abs() < 1e-8);
        assert!((round_bend(DVec3::X, turned(45.0)) - 0.1449).abs() < 1e-4);
        // From a radius of 2 m to one of 1 m, in cones of 90 and of 20 degrees.
        let gentle = 1.0 / 10_f64.to_radians().tan();
        assert!((taper(4.0 * PI, PI, 1.0) - 0.3153).abs() < 1e-4);
        assert!((taper(4.0 * PI, PI, gentle) - 0.1042).abs() < 1e-4);
        assert!((taper(PI, 4.0 * PI, gentle) - 0.2540).abs() < 1e-4);
    }

    #[test]
    fn a_long_neck_pays_once_each_way_and_ripples_pay_nothing() {
        assert_eq!(necks(&[9.0, 10.0, 9.0, 10.0], 1.5, 2.0), []);
        let narrowing = necks(&[4.0, 4.0, 2.0, 1.0, 1.0, 1.0], 1.5, 2.0);
        assert_eq!(narrowing, [(3, [0.5 * 0.75, 0.75 * 0.75])]);
    }
}
