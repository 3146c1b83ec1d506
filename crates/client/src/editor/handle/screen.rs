//! The size of handles on the screen, and which one is under the cursor.

use adit_mesher::structure::Bounds;
use glam::{DVec2, DVec3, dvec3};

use super::grip::{Grip, Handle, Role};
use crate::render::{Camera, Projection};

const BASE_SCALE: f64 = 0.77;
/// Where the gizmo's arrows start and end, in units of the scale.
const ARROW: [f64; 2] = [1.0, 6.0];
/// Pixels by which the cursor may miss a handle.
const REACH: f64 = 5.0;

/// The metres that make one unit of a handle at `point`, so that its size on the screen is constant.
pub(super) fn scale(camera: &Camera, point: DVec3) -> f64 {
    let height = f64::from(camera.viewport.y.max(1));
    match camera.projection {
        Projection::Perspective { .. } => BASE_SCALE * camera.eye.distance(point) / (0.045 * height),
        Projection::Orthographic { half_height } => BASE_SCALE * half_height / (0.02 * height),
    }
}

/// The direction in which `point` is seen.
pub(in crate::editor) fn facing(camera: &Camera, point: DVec3) -> DVec3 {
    match camera.projection {
        Projection::Perspective { .. } => (point - camera.eye).normalize_or(camera.forward()),
        Projection::Orthographic { .. } => camera.forward(),
    }
}

/// A handle as it shows. Only its size follows the scale, never the point that it holds.
pub(super) enum Body {
    /// Square to the world's axes.
    Box(Bounds),
    Arrow([DVec3; 2]),
}

impl Handle {
    /// `zoom` multiplies its size.
    pub(super) fn body(&self, camera: &Camera, zoom: f64) -> Body {
        const THINNEST: f64 = 1e-4;
        let unit = scale(camera, self.at) * zoom;
        let (centre, dimensions) = match self.grip {
            Grip::Axis(axis) => {
                return Body::Arrow(ARROW.map(|units| self.at + DVec3::AXES[axis] * units * unit));
            }
            Grip::Level => (self.at + dvec3(2.0, 0.0, 2.0) * unit, dvec3(1.4, 0.0, 1.4)),
            Grip::On(_, Role::Insert(_)) => (self.at, DVec3::splat(0.6)),
            Grip::On(_, Role::OpeningEdge(..) | Role::Hanger(_)) => (self.at, DVec3::splat(0.7)),
            Grip::On(..) => (self.at, DVec3::ONE),
        };
        let half = dimensions.max(DVec3::splat(THINNEST)) * unit / 2.0;
        Body::Box(Bounds::new(centre - half, centre + half))
    }
}

/// The handle under `pixel`. Boxes come before arrows, and of two the one whose middle is nearer.
pub(in crate::editor) fn pick<'a>(
    handles: &'a [Handle],
    camera: &Camera,
    zoom: f64,
    pixel: DVec2,
) -> Option<&'a Handle> {
    let reach = REACH * zoom;
    let miss = |handle: &Handle| match handle.body(camera, zoom) {
        Body::Box(bounds) => {
            let centre = camera.project(bounds.centre())?;
            let pixel_size = camera.pixel_size((bounds.centre() - camera.eye).dot(camera.forward()));
            let half = (bounds.max() - bounds.min()) / 2.0 / pixel_size;
            let extent = DVec2::from([camera.right(), camera.up()].map(|axis| half.dot(axis.abs())));
            (pixel - centre).abs().cmple(extent + reach / 2.0).all().then(|| (false, pixel.distance(centre)))
        }
        Body::Arrow([tail, tip]) => {
            let (tail, tip) = (camera.project(tail)?, camera.project(tip)?);
            let along = ((pixel - tail).dot(tip - tail) / tail.distance_squared(tip)).clamp(0.0, 1.0);
            Some((true, pixel.distance(tail.lerp(tip, along)))).filter(|&(_, miss)| miss <= reach * 1.5)
        }
    };
    let hits = handles.iter().filter_map(|handle| Some((miss(handle)?, handle)));
    hits.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, handle)| handle)
}

#[cfg(test)]
mod tests {
    use adit_mesher::structure::{Cylinder, Scene, Structure};
    use glam::{UVec2, dvec2};

    use super::*;
    use crate::editor::gizmo::handles;

    #[test]
    fn a_unit_box_spans_the_same_pixels_at_any_distance_and_window_height() {
        for (distance, height) in [(5.0, 400), (200.0, 400), (0.5, 2160), (3000.0, 720)] {
            let camera = Camera::looking_at(DVec3::Z * distance, DVec3::ZERO, UVec2::new(800, height));
            let perspective = Projection::Perspective { fov_y: 60_f64.to_radians() };
            for (projection, pixels) in
                [(perspective, 14.82), (Projection::Orthographic { half_height: distance }, 19.25)]
            {
                let camera = Camera { projection, ..camera };
                let [left, right] =
                    [-0.5, 0.5].map(|side| camera.project(DVec3::X * side * scale(&camera, DVec3::ZERO)));
                assert!((left.unwrap().distance(right.unwrap()) - pixels).abs() < 0.005, "{camera:?}");
            }
        }
    }

    #[test]
    fn a_cylinder_has_x_y_z_and_a_box_at_each_end_wherever_the_camera_is() {
        let (start, end) = (dvec3(-2.0, 0.0, 0.0), dvec3(2.0, 0.0, 0.0));
        let scene = Scene::from_structures([Structure::new("pipe", Cylinder::new(start, end, 0.2))]).unwrap();
        let selection = ["pipe".into()].into_iter().collect();
        let on_pipe = |end| Grip::On("pipe".into(), Role::End(end));
        for distance in [3.0, 12.0] {
            let camera = Camera::looking_at(DVec3::splat(distance), DVec3::ZERO, UVec2::new(640, 400));
            let all = handles(&scene, &selection, &camera, 1.0);
            let grips: Vec<_> = all.iter().map(|handle| handle.grip.clone()).collect();
            assert_eq!(
                grips,
                [Grip::Axis(0), Grip::Axis(1), Grip::Axis(2), Grip::Level, on_pipe(0), on_pipe(1)]
            );
            assert_eq!((all[4].at, all[5].at), (start, end));

            let under = |pixel| pick(&all, &camera, 1.0, pixel).map(|handle| handle.grip.clone());
            // From afar the end lies on the X arrow.
            assert_eq!(under(camera.project(end).unwrap() + 4.0), Some(on_pipe(1)));
            assert_eq!(under(dvec2(322.0, 160.0)), Some(Grip::Axis(1)));
            assert_eq!(under(dvec2(350.0, 150.0)), None);
        }
    }
}
