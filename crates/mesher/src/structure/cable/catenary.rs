//! The shape that a cable starts from.

use std::f64::consts::TAU;

use glam::DVec3;

use super::component::Cable;
use crate::structure::tube::right_of;

/// Links in one wave of slack that lies on the ground.
const LINKS_PER_WAVE: f64 = 12.0;

/// The value in `low..high` at which the rising function `excess` crosses zero.
fn bisect(mut low: f64, mut high: f64, excess: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..60 {
        let middle = low.midpoint(high);
        *(if excess(middle) > 0.0 { &mut high } else { &mut low }) = middle;
    }
    low.midpoint(high)
}

/// The joints of a freely hanging cable, measured from its start: a catenary in equal steps.
pub(in crate::structure) fn hang(cable: &Cable) -> Vec<DVec3> {
    let (chord, length, links) = (cable.end - cable.start, cable.length, f64::from(cable.links));
    let shares = (0..=cable.links).map(|joint| f64::from(joint) / links);
    if length <= chord.length() * (1.0 + 1e-9) {
        return shares.map(|share| chord * share).collect();
    }
    // 2 a sinh(span / 2a) = sqrt(length² - rise²). A fold needs room for a link to lie across it.
    let (level, rise) = (chord.with_y(0.0), chord.y);
    let level_length = (length * length - rise * rise).sqrt();
    let span = level.length().max((2.0 * length / links).min(level_length / 2.0));
    let across = level.normalize_or(DVec3::X);
    let half_spread = bisect(1e-9, 20.0, |x| libm::sinh(x) / x - level_length / span);
    let a = span / (2.0 * half_spread);
    let start_angle = libm::atanh(rise / length) - half_spread;
    let joint = |share: f64| {
        let angle = libm::asinh(libm::sinh(start_angle) + share * length / a);
        let height = a * (libm::cosh(angle) - libm::cosh(start_angle));
        let along = a * (angle - start_angle) + (level.length() - span) * share;
        if share == 1.0 { chord } else { across * along + DVec3::Y * height }
    };
    shares.map(joint).collect()
}

/// Restores the length of a chain whose `grounded` joints were lifted, by laying them in waves.
pub(super) fn spread_slack(joints: &[DVec3], grounded: &[bool], length: f64) -> Vec<DVec3> {
    let sideways = right_of(joints[joints.len() - 1]);
    let waved = |amplitude: f64| -> Vec<DVec3> {
        let wave = |i: usize| {
            if grounded[i] { amplitude * libm::sin(TAU * (i as f64 + 0.5) / LINKS_PER_WAVE) } else { 0.0 }
        };
        joints.iter().enumerate().map(|(i, &joint)| joint + sideways * wave(i)).collect()
    };
    let measure = |line: &[DVec3]| line.array_windows().map(|[a, b]| a.distance(*b)).sum::<f64>();
    let line = waved(bisect(0.0, length, |amplitude| measure(&waved(amplitude)) - length));

    let step = measure(&line) / (line.len() - 1) as f64;
    let (mut even, mut walked) = (vec![line[0]], 0.0);
    for &[a, b] in line.array_windows() {
        let reach = a.distance(b);
        while even.len() < line.len() - 1 && (even.len() as f64 * step) < walked + reach {
            even.push(a.lerp(b, (even.len() as f64 * step - walked) / reach));
        }
        walked += reach;
    }
    even.resize(line.len(), line[line.len() - 1]);
    even
}
