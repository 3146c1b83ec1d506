//! The sun, the moon and the colours of the sky at each hour.

use std::f64::consts::PI;

use glam::{Mat3, Mat4, Vec3, vec3};

/// Linear colours of the sky and of its light.
#[derive(Clone, Copy)]
pub(super) struct Hues {
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// What the low sun adds to its side of the sky.
    pub afterglow: Vec3,
    /// Of the sun by day and the moon by night.
    pub key: Vec3,
    pub ambient: Vec3,
}

/// By the sine of the sun's height. At the third the key light is out, and changes from moon to sun.
#[rustfmt::skip]
const HUES: [(f32, [[f32; 3]; 5]); 6] = [
    //       zenith                 horizon                afterglow           key                   ambient
    (-0.30, [[0.002, 0.004, 0.016], [0.012, 0.02, 0.046], [0.0, 0.0, 0.0],    [0.045, 0.065, 0.12], [0.032, 0.046, 0.1]]),
    (-0.14, [[0.008, 0.016, 0.065], [0.055, 0.055, 0.12], [0.2, 0.05, 0.03],  [0.02, 0.028, 0.05],  [0.055, 0.065, 0.13]]),
    (-0.02, [[0.035, 0.07, 0.23],   [0.27, 0.2, 0.29],    [0.85, 0.2, 0.02],  [0.0, 0.0, 0.0],      [0.2, 0.18, 0.27]]),
    (0.08,  [[0.07, 0.15, 0.42],    [0.5, 0.39, 0.41],    [0.9, 0.27, 0.0],   [1.5, 0.62, 0.2],     [0.38, 0.33, 0.41]]),
    (0.30,  [[0.1, 0.25, 0.66],     [0.56, 0.63, 0.75],   [0.5, 0.25, 0.03],  [1.3, 0.88, 0.46],    [0.42, 0.44, 0.55]]),
    (0.60,  [[0.11, 0.29, 0.78],    [0.52, 0.7, 0.94],    [0.16, 0.13, 0.06], [0.84, 0.73, 0.55],   [0.38, 0.43, 0.55]]),
];

/// The light of one hour.
pub(super) struct Daylight {
    /// The direction to the sun. The moon is opposite.
    pub sun: Vec3,
    /// The direction to whichever of the two lights the land.
    pub key: Vec3,
    pub hues: Hues,
    /// 0 by day and 1 by night.
    pub night: f32,
    /// Turns a direction into the frame of the stars, in which the sun lies along x.
    pub heavens: Mat4,
}

impl Daylight {
    pub fn at(hour: f64) -> Self {
        // The sun circles the pole, east to west by the south, on a path that is askew to the blocks
        // so that no two walls are lit alike at noon.
        let pole = vec3(-0.25, 0.6, -0.76).normalize();
        let east = Vec3::NEG_Y.cross(pole).normalize();
        let (sin, cos) = ((hour - 6.0) / 12.0 * PI).sin_cos();
        let sun = (east * cos as f32 + east.cross(pole) * sin as f32 + pole * 0.14).normalize();
        let aside = pole.cross(sun).normalize();
        Self {
            sun,
            key: if sun.y > HUES[2].0 { sun } else { -sun },
            hues: hues(sun.y),
            night: (-sun.y * 5.0).clamp(0.0, 1.0),
            heavens: Mat4::from_mat3(Mat3::from_cols(sun, aside, sun.cross(aside)).transpose()),
        }
    }
}

fn hues(sun_height: f32) -> Hues {
    let above = HUES.partition_point(|(height, _)| *height < sun_height).clamp(1, HUES.len() - 1);
    let ((low, from), (high, to)) = (HUES[above - 1], HUES[above]);
    let share = ((sun_height - low) / (high - low)).clamp(0.0, 1.0);
    let [zenith, horizon, afterglow, key, ambient] =
        std::array::from_fn(|n| Vec3::from(from[n]).lerp(to[n].into(), share));
    Hues { zenith, horizon, afterglow, key, ambient }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_goes_from_east_to_west_and_the_light_never_jumps() {
        assert!(Daylight::at(6.0).sun.x > 0.9 && Daylight::at(18.0).sun.x < -0.9);
        assert!(Daylight::at(12.0).sun.y > 0.75 && Daylight::at(0.0).key.y > 0.6);
        let light = |minute: u32| {
            let daylight = Daylight::at(f64::from(minute) / 60.0);
            daylight.key * daylight.hues.key.x + daylight.hues.ambient
        };
        for minute in 0..24 * 60 {
            assert!(light(minute).distance(light(minute + 1)) < 0.06, "minute {minute}");
        }
    }
}
