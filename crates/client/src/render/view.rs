//! What a frame looks at, and what it can therefore leave out.

use glam::{DVec3, Mat4, Vec3, Vec4};

use super::camera::{Camera, Projection};
use super::quality::Quality;
use super::scenery::Scenery;

/// All that decides what one frame shows of a world.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub camera: &'a Camera,
    pub scenery: &'a Scenery,
    pub quality: &'a Quality,
}

impl View<'_> {
    /// The point round which the world is loaded.
    pub(super) fn focus(&self) -> DVec3 {
        self.scenery.focus.unwrap_or(self.camera.eye)
    }

    /// Metres from the focus within which every block is drawn.
    pub(super) fn detail_reach(&self) -> f64 {
        let (details, views) = (Quality::DETAIL_DISTANCES, Quality::VIEW_DISTANCES);
        let detail = self.quality.detail_distance.clamp(*details.start(), *details.end());
        detail.min(self.quality.view_distance.max(*views.start())).into()
    }

    /// Metres from the focus at which fog hides the ground. A cutaway ends with the detail.
    pub(super) fn reach(&self) -> f64 {
        let asked = self.quality.view_distance.min(*Quality::VIEW_DISTANCES.end());
        if self.scenery.cutaway.is_some() {
            self.detail_reach()
        } else {
            self.detail_reach().max(asked.into())
        }
    }

    pub(super) fn lens(&self) -> Lens {
        // Fog ends the view at the reach sideways, and at twice that above and below.
        let far = self.reach() * 2.3 + self.focus().distance(self.camera.eye);
        let parallel = matches!(self.camera.projection, Projection::Orthographic { .. });
        Lens::new(self.camera.view_projection(far as f32), parallel.then(|| self.camera.forward().as_vec3()))
    }
}

/// A box whose corners are measured from the eye.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub min: Vec3,
    pub max: Vec3,
}

impl Extent {
    /// The metres from `point` to the nearest point of the box.
    pub fn distance(self, point: Vec3) -> f32 {
        point.clamp(self.min, self.max).distance(point)
    }
}

/// A projection of positions that are measured from the eye: the camera's, or a shadow map's.
pub(super) struct Lens {
    pub matrix: Mat4,
    /// The direction of all rays, if they are parallel. Otherwise they start at the eye.
    pub parallel: Option<Vec3>,
    planes: [Vec4; 6],
}

impl Lens {
    pub fn new(matrix: Mat4, parallel: Option<Vec3>) -> Self {
        let plane = |n: usize| matrix.row(3) + matrix.row(n / 2) * [1.0, -1.0][n % 2];
        Self { matrix, parallel, planes: std::array::from_fn(plane) }
    }

    /// False only if none of the box is in the picture.
    pub fn sees(&self, extent: Extent) -> bool {
        self.planes.iter().all(|plane| {
            let deepest = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), extent.max, extent.min);
            plane.dot(deepest.extend(1.0)) >= 0.0
        })
    }

    /// Whether a face in the box that looks along +x, -x, +y, -y, +z or -z can show its front.
    pub fn fronts(&self, extent: Extent) -> [bool; 6] {
        let Extent { min, max } = self.parallel.map_or(extent, |ray| Extent { min: ray, max: ray });
        [min.x < 0.0, max.x > 0.0, min.y < 0.0, max.y > 0.0, min.z < 0.0, max.z > 0.0]
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, vec3};

    use super::*;

    #[test]
    fn boxes_out_of_sight_and_faces_that_look_away_are_left_out() {
        let camera = Camera::looking_at(DVec3::ZERO, DVec3::X, UVec2::splat(100));
        let lens = Lens::new(camera.view_projection(200.0), None);
        let cube = |min: Vec3| Extent { min, max: min + 10.0 };
        assert!(lens.sees(cube(vec3(50.0, 20.0, -5.0))));
        assert!(lens.sees(cube(Vec3::splat(-5.0))));
        for unseen in
            [vec3(-20.0, 0.0, 0.0), vec3(50.0, 50.0, 0.0), vec3(50.0, 0.0, -60.0), vec3(210.0, 0.0, 0.0)]
        {
            assert!(!lens.sees(cube(unseen)), "{unseen}");
        }
        assert_eq!(lens.fronts(cube(vec3(50.0, -20.0, -5.0))), [false, true, true, false, true, true]);
    }
}
