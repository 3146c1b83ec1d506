//! The point of view, and the conversions between the world and the screen.

use glam::camera::rh::{proj::opengl, view};
use glam::{DVec2, DVec3, Mat4, Quat, UVec2, Vec3};

/// How the world is flattened on to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// `fov_y` is the vertical field of view in radians.
    Perspective { fov_y: f64 },
    /// `half_height` is half the height of the view in metres.
    Orthographic { half_height: f64 },
}

/// A point of view. Pixels are physical ones, counted from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: DVec3,
    /// Radians. 0 looks north (-z), and more turns left.
    pub yaw: f64,
    /// Radians above the horizon. Straight up and straight down are valid.
    pub pitch: f64,
    pub projection: Projection,
    /// The size of the picture in pixels.
    pub viewport: UVec2,
}

impl Camera {
    /// Nothing nearer than this many metres along [`Self::forward`] is drawn.
    pub const NEAR: f64 = 0.08;
    /// The vertical field of view unless the player chooses another, in degrees.
    pub const DEFAULT_FOV_DEGREES: f64 = 70.0;

    /// A perspective camera at `eye`. It looks north if `target` is the same point.
    pub fn looking_at(eye: DVec3, target: DVec3, viewport: UVec2) -> Self {
        let ahead = (target - eye).normalize_or(DVec3::NEG_Z);
        let level = ahead.x.hypot(ahead.z);
        Self {
            eye,
            yaw: if level > 0.0 { (-ahead.x).atan2(-ahead.z) } else { 0.0 },
            pitch: ahead.y.atan2(level),
            projection: Projection::Perspective { fov_y: Self::DEFAULT_FOV_DEGREES.to_radians() },
            viewport,
        }
    }

    pub fn forward(&self) -> DVec3 {
        let level = self.pitch.cos();
        DVec3::new(-self.yaw.sin() * level, self.pitch.sin(), -self.yaw.cos() * level)
    }

    pub fn right(&self) -> DVec3 {
        DVec3::new(self.yaw.cos(), 0.0, -self.yaw.sin())
    }

    pub fn up(&self) -> DVec3 {
        self.right().cross(self.forward())
    }

    /// Turns x to the right, y up, and z towards the viewer.
    pub(super) fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw as f32) * Quat::from_rotation_x(self.pitch as f32)
    }

    /// The origin and unit direction of the ray through `pixel`.
    pub fn ray(&self, pixel: DVec2) -> (DVec3, DVec3) {
        let offset = (pixel - self.size() / 2.0) * self.pixel_size(1.0);
        let sideways = self.right() * offset.x - self.up() * offset.y;
        match self.projection {
            Projection::Perspective { .. } => (self.eye, (self.forward() + sideways).normalize()),
            Projection::Orthographic { .. } => (self.eye + sideways, self.forward()),
        }
    }

    /// The pixel at which `point` shows, perhaps off the screen. `None` if it is behind the near plane.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let offset = point - self.eye;
        let depth = offset.dot(self.forward());
        let across = DVec2::new(offset.dot(self.right()), -offset.dot(self.up()));
        (depth >= Self::NEAR).then(|| self.size() / 2.0 + across / self.pixel_size(depth))
    }

    /// The metres that one pixel spans, `depth` metres along [`Self::forward`].
    pub fn pixel_size(&self, depth: f64) -> f64 {
        let half_height = match self.projection {
            Projection::Perspective { fov_y } => depth * (fov_y / 2.0).tan(),
            Projection::Orthographic { half_height } => half_height,
        };
        2.0 * half_height / self.size().y
    }

    /// `point` as the GPU gets it: relative to the eye, so that f32 is exact enough anywhere.
    pub(super) fn relative(&self, point: DVec3) -> Vec3 {
        (point - self.eye).as_vec3()
    }

    /// From [`Self::relative`] positions to clip space, ending `far` metres away.
    pub(super) fn view_projection(&self, far: f32) -> Mat4 {
        let aspect = (self.size().x / self.size().y) as f32;
        let near = Self::NEAR as f32;
        let projection = match self.projection {
            Projection::Perspective { fov_y } => opengl::perspective(fov_y as f32, aspect, near, far),
            Projection::Orthographic { half_height } => {
                let (x, y) = (half_height as f32 * aspect, half_height as f32);
                opengl::orthographic(-x, x, -y, y, near, far)
            }
        };
        projection * view::look_to_mat4(Vec3::ZERO, self.forward().as_vec3(), self.up().as_vec3())
    }

    fn size(&self) -> DVec2 {
        self.viewport.max(UVec2::ONE).as_dvec2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rays_projection_and_the_matrix_agree() {
        let eye = DVec3::new(500_000.5, 20.0, -7_000_000.25);
        for ahead in [DVec3::new(3.0, -1.0, 2.0), DVec3::NEG_Y, DVec3::Y, DVec3::ZERO] {
            let perspective = Camera::looking_at(eye, eye + ahead, UVec2::new(640, 400));
            assert!(perspective.forward().distance(ahead.normalize_or(DVec3::NEG_Z)) < 1e-9);
            let flat = Camera { projection: Projection::Orthographic { half_height: 12.0 }, ..perspective };
            for camera in [perspective, flat] {
                let pixel = DVec2::new(480.0, 100.0);
                let (origin, direction) = camera.ray(pixel);
                let point = origin + direction * 30.0;
                assert!(camera.project(point).unwrap().distance(pixel) < 1e-5);
                let clip = camera.view_projection(100.0).project_point3(camera.relative(point));
                assert!(clip.truncate().distance(glam::Vec2::splat(0.5)) < 1e-4, "{clip}");
                assert_eq!(camera.project(origin - direction), None);
            }
        }
    }
}
