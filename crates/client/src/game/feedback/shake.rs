//! The jolt that a blast gives the view.

use glam::DVec3;

use crate::render::Camera;

const SECONDS: f64 = 0.7;
/// Radians, for an eye at the crater.
const GREATEST: f64 = 0.035;

/// The default is none.
#[derive(Default)]
pub(super) struct Shake {
    centre: DVec3,
    radius: f64,
    start: f64,
}

impl Shake {
    pub fn new(centre: DVec3, radius: f64, start: f64) -> Self {
        Self { centre, radius, start }
    }

    pub fn apply(&self, mut camera: Camera, seconds: f64) -> Camera {
        let age = seconds - self.start;
        let nearness = (4.0 * self.radius / (camera.eye.distance(self.centre) + 1.0)).min(1.0);
        let swing = GREATEST * nearness * (1.0 - age / SECONDS).max(0.0).powi(2);
        // Two rates that share no rhythm.
        camera.pitch += swing * (age * 53.0).cos();
        camera.yaw += swing * 0.6 * (age * 37.0).sin();
        camera
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;

    #[test]
    fn it_is_weaker_from_afar_and_leaves_the_view_where_it_was() {
        let shake = Shake::new(DVec3::ZERO, 2.4, 10.0);
        let camera = |metres| Camera::looking_at(DVec3::X * metres, DVec3::ZERO, UVec2::ONE);
        let jolt = |metres| shake.apply(camera(metres), 10.0).pitch;
        assert!(jolt(5.0) > 0.02 && jolt(100.0) < jolt(5.0) / 5.0);
        assert_eq!(shake.apply(camera(5.0), 11.0), camera(5.0));
        assert_eq!(Shake::default().apply(camera(5.0), 0.0), camera(5.0));
    }
}
