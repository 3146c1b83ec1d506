//! From the cursor's travel to a handle's.
//!
//! A handle moved by `w` metres across the screen and `k w` deeper shows `w / (1 + k w)` metres from
//! where it was. Inverting that keeps it exactly under the cursor, but runs off to infinity at the
//! horizon and along the line of sight, so the gain is capped there.

use glam::{DVec2, DVec3, dvec2};

use super::grip::{Guide, Handle};
use super::screen::facing;
use crate::render::{Camera, Projection};

/// A line whose sine to the line of sight is below this does not move its handle.
const END_ON: f64 = 0.1;
/// Below this sine, a plane passes on less and less of the cursor's travel into the distance.
const GRAZING: f64 = 0.15;
/// A handle follows the cursor exactly until it is this many times as far away as it began.
const MOST_RECESSION: f64 = 4.0;

/// A drag in progress. It depends only on where the cursor is now, never on how it got there.
#[derive(Clone, Copy, Debug)]
pub(in crate::editor) struct Slide {
    camera: Camera,
    at: DVec3,
    guide: Guide,
    grab: DVec2,
}

impl Slide {
    pub fn new(handle: &Handle, camera: &Camera, grab: DVec2) -> Self {
        Self { camera: *camera, at: handle.at, guide: handle.guide, grab }
    }

    /// How far the handle has moved with the cursor at `pixel`. It is zero where the handle was grabbed.
    pub fn offset(&self, pixel: DVec2) -> DVec3 {
        let depth = (self.at - self.camera.eye).dot(self.camera.forward()).max(Camera::NEAR);
        let travel = (pixel - self.grab) * self.camera.pixel_size(depth);
        let sight = facing(&self.camera, self.at);
        let linear = match self.guide {
            Guide::Line(rail) if sight.cross(rail.direction).length() < END_ON => DVec3::ZERO,
            Guide::Line(rail) => self.along(rail.direction, travel),
            Guide::Plane([a, b]) => {
                let normal = a.direction.cross(b.direction);
                let across = normal.cross(sight).normalize_or(a.direction);
                let away = normal.cross(across);
                let (shown_across, shown_away) = (self.shown(across), self.shown(away));
                let area = shown_across.perp_dot(shown_away);
                let deeper = shown_across.perp_dot(travel) * area / area.powi(2).max(GRAZING.powi(2));
                away * deeper + self.along(across, travel - shown_away * deeper)
            }
        };
        match self.camera.projection {
            Projection::Orthographic { .. } => linear,
            Projection::Perspective { .. } => {
                linear / (1.0 - linear.dot(self.camera.forward()) / depth).max(1.0 / MOST_RECESSION)
            }
        }
    }

    /// The move along `direction` that shows most like `travel`.
    fn along(&self, direction: DVec3, travel: DVec2) -> DVec3 {
        let shown = self.shown(direction);
        direction * travel.dot(shown) / shown.length_squared()
    }

    /// How a small step from the handle shows on the screen, in metres at the handle's depth.
    fn shown(&self, step: DVec3) -> DVec2 {
        let (camera, sight) = (&self.camera, facing(&self.camera, self.at));
        let flat = step - sight * step.dot(camera.forward()) / sight.dot(camera.forward());
        dvec2(flat.dot(camera.right()), -flat.dot(camera.up()))
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, dvec3};

    use super::*;
    use crate::editor::handle::grip::{Grip, Rail};

    /// Survey coordinates, where f32 would fail.
    const AT: DVec3 = dvec3(500_003.0, 1.0, -4_400_002.0);
    const GRAB_MISS: DVec2 = dvec2(4.0, -3.0);

    fn cameras(from: DVec3) -> [Camera; 2] {
        let camera = Camera::looking_at(AT + from, AT + DVec3::X, UVec2::new(640, 400));
        [camera, Camera { projection: Projection::Orthographic { half_height: 12.0 }, ..camera }]
    }

    fn slide(camera: &Camera, guide: Guide) -> Slide {
        Slide::new(
            &Handle { grip: Grip::Level, at: AT, guide },
            camera,
            camera.project(AT).unwrap() + GRAB_MISS,
        )
    }

    fn line(direction: DVec3) -> Guide {
        Guide::Line(Rail::through(AT, direction.normalize()))
    }

    #[test]
    fn the_handle_stays_under_the_cursor() {
        let slanted = dvec3(1.0, 2.0, -2.0);
        let moves = [
            (line(DVec3::X), DVec3::X * -6.0),
            (line(slanted), slanted * 3.0),
            (Guide::level(AT), dvec3(5.0, 0.0, -9.0)),
        ];
        for camera in cameras(dvec3(8.0, 9.0, 15.0)) {
            for (guide, offset) in moves {
                let slide = slide(&camera, guide);
                assert_eq!(slide.offset(slide.grab), DVec3::ZERO);
                let reached = slide.offset(camera.project(AT + offset).unwrap() + GRAB_MISS);
                assert!(reached.distance(offset) < 1e-6, "{reached} for {offset} through {camera:?}");
            }
        }
    }

    #[test]
    fn an_axis_that_points_at_the_camera_does_not_move() {
        for camera in cameras(dvec3(0.3, 0.2, 20.0)) {
            assert_eq!(slide(&camera, line(DVec3::Z)).offset(dvec2(600.0, 20.0)), DVec3::ZERO);
        }
    }

    #[test]
    fn no_pixel_of_travel_makes_a_leap_even_across_the_horizon() {
        for height in [0.0, 0.01, 0.5, 2.1, 4.0, 30.0] {
            for camera in cameras(dvec3(0.0, height, 20.0)) {
                for guide in [line(DVec3::Z), line(DVec3::Y), Guide::level(AT)] {
                    let slide = slide(&camera, guide);
                    let offsets: Vec<_> = (0..400).map(|y| slide.offset(dvec2(330.0, y.into()))).collect();
                    let leap = offsets
                        .array_windows()
                        .map(|[a, b]| a.distance(*b) / (20.0 + a.length()))
                        .fold(0.0, f64::max);
                    assert!(
                        leap < 0.15 && offsets.iter().all(|offset| offset.is_finite()),
                        "{leap} from {height} m"
                    );
                }
            }
        }
    }
}
