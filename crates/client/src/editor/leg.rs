//! A straight leg as a surveyor gives it.

use std::fmt;

use glam::{DVec3, dvec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg {
    /// Degrees clockwise from north (-z), so 90 is east (+x).
    pub heading: f64,
    /// Metres of rise in 100 level metres; infinite straight up or down.
    pub gradient: f64,
    /// Metres along the slope.
    pub length: f64,
}

impl Leg {
    pub fn between(from: DVec3, to: DVec3) -> Self {
        let offset = to - from;
        let level = offset.x.hypot(offset.z);
        Self {
            heading: if level > 0.0 { offset.x.atan2(-offset.z).to_degrees().rem_euclid(360.0) } else { 0.0 },
            gradient: if offset.y == 0.0 { 0.0 } else { 100.0 * offset.y / level },
            length: offset.length(),
        }
    }

    /// From the leg's start to its end.
    pub fn offset(self) -> DVec3 {
        let (east, north) = self.heading.to_radians().sin_cos();
        let (rise, level) = (self.gradient / 100.0).atan().sin_cos();
        dvec3(east * level, rise, -north * level) * self.length
    }
}

impl Default for Leg {
    fn default() -> Self {
        Self { heading: 0.0, gradient: 0.0, length: 20.0 }
    }
}

impl fmt::Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { heading, gradient, length } = self;
        match gradient.abs() {
            0.0 => write!(f, "{length:.2} m   level   {heading:03.0}°"),
            ..1e5 => write!(f, "{length:.2} m   {gradient:+.1} %   {heading:03.0}°"),
            _ => write!(f, "{length:.2} m   straight {}", if *gradient > 0.0 { "up" } else { "down" }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leg_and_its_offset_convert_both_ways() {
        let leg = Leg::between(DVec3::ONE, dvec3(5.0, -2.0, 1.0));
        assert_eq!(leg, Leg { heading: 90.0, gradient: -75.0, length: 5.0 });
        assert_eq!(leg.to_string(), "5.00 m   -75.0 %   090°");
        for offset in [dvec3(-3.0, 1.0, 7.0), dvec3(0.0, -9.0, 0.0), dvec3(0.0, 0.0, -2.0), DVec3::ZERO] {
            assert!(Leg::between(DVec3::ZERO, offset).offset().distance(offset) < 1e-12, "{offset}");
        }
        assert_eq!(Leg::between(DVec3::ZERO, DVec3::NEG_Y).to_string(), "1.00 m   straight down");
    }
}
