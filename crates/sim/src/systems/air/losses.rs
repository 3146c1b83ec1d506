//! What air loses where it enters, leaves, turns or changes speed. A loss factor X counts velocity pressures.

use std::f64::consts::FRAC_PI_2;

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
    let rise = (from.sqrt() - to.sqrt()).abs() / 2.0;
    let sine = rise / libm::hypot(rise, length);
    step(from, to) * (sine * if from < to { 2.6 } else { 1.6 }).min(1.0)
}

/// A hole in a thin wall that leaves `share` of a section open, on the speed in the whole section
/// (Idelchik, diagram 4-14).
pub(super) fn opening(share: f64) -> f64 {
    let covered = 1.0 - share;
    ((covered + 0.707 * libm::pow(covered, 0.375)) / share).powi(2)
}

/// A sharp turn from one unit direction to another.
pub(super) fn sharp_bend(from: DVec3, to: DVec3) -> f64 {
    (1.2 * right_angles(from, to).powi(2)).min(3.0)
}

pub(super) fn round_bend(from: DVec3, to: DVec3) -> f64 {
    0.25 * right_angles(from, to)
}

fn right_angles(from: DVec3, to: DVec3) -> f64 {
    libm::acos(from.dot(to).clamp(-1.0, 1.0)) / FRAC_PI_2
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
    fn a_long_neck_pays_once_each_way_and_ripples_pay_nothing() {
        assert_eq!(necks(&[9.0, 10.0, 9.0, 10.0], 1.5, 2.0), []);
        let narrowing = necks(&[4.0, 4.0, 2.0, 1.0, 1.0, 1.0], 1.5, 2.0);
        assert_eq!(narrowing, [(3, [0.5 * 0.75, 0.75 * 0.75])]);
    }
}
