//! The camera of edit mode, which circles a pivot.

use std::f64::consts::FRAC_PI_2;

use adit_mesher::structure::Bounds;
use adit_world::CellBox;
use glam::{DQuat, DVec2, DVec3, UVec2};

use crate::render::{Camera, Projection};

const LEAST_DISTANCE: f64 = 0.2;
const MOST_DISTANCE: f64 = 8000.0;
/// An orthographic view shows at least this many metres in front of its pivot.
const ORTHOGRAPHIC_DEPTH: f64 = 96.0;

/// A named direction to look from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    /// Down, with north at the top.
    Top,
    /// Towards the north.
    Front,
    /// Towards the west.
    Right,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Top, Self::Front, Self::Right];

    fn yaw_and_pitch(self) -> (f64, f64) {
        match self {
            Self::Top => (0.0, -FRAC_PI_2),
            Self::Front => (0.0, 0.0),
            Self::Right => (FRAC_PI_2, 0.0),
        }
    }
}

/// What lies at the pivot has the same size in both projections.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orbit {
    pivot: DVec3,
    distance: f64,
    /// Its direction, viewport and field of view. Its eye is not used.
    lens: Camera,
    pub is_orthographic: bool,
    /// Shown in place of the free direction, which comes back when this is left.
    pub side: Option<Side>,
}

impl Orbit {
    /// Sees what the perspective `camera` sees, with the pivot `distance` metres ahead.
    pub fn new(camera: &Camera, distance: f64) -> Self {
        let distance = distance.clamp(LEAST_DISTANCE, MOST_DISTANCE);
        let pivot = camera.eye + camera.forward() * distance;
        Self { pivot, distance, lens: *camera, is_orthographic: false, side: None }
    }

    pub fn pivot(&self) -> DVec3 {
        self.pivot
    }

    pub fn distance(&self) -> f64 {
        self.distance
    }

    pub fn resize(&mut self, viewport: UVec2) {
        self.lens.viewport = viewport;
    }

    pub fn is_flat(&self) -> bool {
        self.is_orthographic || self.side.is_some()
    }

    pub fn camera(&self) -> Camera {
        let mut camera = self.lens;
        (camera.yaw, camera.pitch) = self.side.map_or((camera.yaw, camera.pitch), Side::yaw_and_pitch);
        let mut back = self.distance;
        if self.is_flat() {
            let half_height = self.pixel_size() * f64::from(camera.viewport.y.max(1)) / 2.0;
            camera.projection = Projection::Orthographic { half_height };
            back += ORTHOGRAPHIC_DEPTH;
        }
        camera.eye = self.pivot - camera.forward() * back;
        camera
    }

    /// Slides the pivot along the line of sight to the depth of `point`. The picture stays as it is.
    pub fn refocus(&mut self, point: DVec3) {
        let forward = self.camera().forward();
        let mut further = (point - self.pivot).dot(forward);
        if !self.is_flat() {
            further = (self.distance + further).clamp(LEAST_DISTANCE, MOST_DISTANCE) - self.distance;
            self.distance += further;
        }
        self.shift(forward * further);
    }

    /// Turns by `radians` (right, down) round `anchor`, which keeps its place on the screen.
    pub fn turn(&mut self, radians: DVec2, anchor: DVec3) {
        let before = self.camera();
        self.side = None;
        self.lens.yaw = before.yaw - radians.x;
        self.lens.pitch = (before.pitch - radians.y).clamp(-FRAC_PI_2, FRAC_PI_2);
        let rotation =
            |camera: &Camera| DQuat::from_rotation_y(camera.yaw) * DQuat::from_rotation_x(camera.pitch);
        let arm = self.pivot - anchor;
        self.shift(rotation(&self.lens) * rotation(&before).inverse() * arm - arm);
    }

    /// Moves the picture by `pixels`, at the pivot's depth.
    pub fn pan(&mut self, pixels: DVec2) {
        self.shift(self.across(-pixels));
    }

    /// Multiplies the distance by `factor`. What lies under `pixel` stays there.
    pub fn zoom(&mut self, factor: f64, pixel: DVec2) {
        let distance = (self.distance * factor).clamp(LEAST_DISTANCE, MOST_DISTANCE);
        let off_centre = pixel - self.lens.viewport.as_dvec2() / 2.0;
        self.shift(self.across(off_centre) * (1.0 - distance / self.distance));
        self.distance = distance;
    }

    pub fn shift(&mut self, offset: DVec3) {
        let world = Bounds::from(CellBox::WORLD);
        self.pivot = (self.pivot + offset).clamp(world.min(), world.max());
    }

    /// Fits `bounds` into the part of the screen between the pixels `min` and `max`.
    pub fn frame(&mut self, bounds: Bounds, [min, max]: [DVec2; 2]) {
        const FILL: f64 = 0.8;
        let camera = self.camera();
        let half = (bounds.max() - bounds.min()).max(DVec3::ONE) / 2.0;
        let [wide, high, deep] =
            [camera.right(), camera.up(), camera.forward()].map(|axis| half.dot(axis.abs()));
        let room = ((max - min) * FILL / 2.0).max(DVec2::ONE) * self.lens.pixel_size(1.0);
        let distance = (wide / room.x).max(high / room.y) + if self.is_flat() { 0.0 } else { deep * FILL };
        (self.pivot, self.distance) = (bounds.centre(), distance.clamp(LEAST_DISTANCE, MOST_DISTANCE));
        self.pan((min + max - camera.viewport.as_dvec2()) / 2.0);
    }

    fn pixel_size(&self) -> f64 {
        self.lens.pixel_size(self.distance)
    }

    fn across(&self, pixels: DVec2) -> DVec3 {
        let camera = self.camera();
        (camera.right() * pixels.x - camera.up() * pixels.y) * self.pixel_size()
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;

    fn orbits() -> [Orbit; 3] {
        let camera = Camera::looking_at(dvec3(9.0, 12.0, 30.0), DVec3::ZERO, UVec2::new(640, 400));
        let orbit = Orbit::new(&camera, 25.0);
        assert!(orbit.camera().eye.distance(camera.eye) < 1e-12);
        [orbit, Orbit { is_orthographic: true, ..orbit }, Orbit { side: Some(Side::Top), ..orbit }]
    }

    #[test]
    fn what_is_under_the_cursor_stays_there_through_zoom_and_follows_a_pan() {
        let point = dvec3(4.0, 1.0, -3.0);
        for mut orbit in orbits() {
            let pixel = orbit.camera().project(point).unwrap();
            orbit.refocus(point);
            orbit.zoom(0.4, pixel);
            assert!(orbit.camera().project(point).unwrap().distance(pixel) < 1e-6);
            orbit.pan(dvec2(30.0, -20.0));
            assert!(orbit.camera().project(point).unwrap().distance(pixel + dvec2(30.0, -20.0)) < 1e-6);
        }
    }

    #[test]
    fn the_anchor_keeps_its_place_through_a_turn() {
        let anchor = dvec3(-6.0, 0.0, 2.0);
        for mut orbit in orbits().into_iter().take(2) {
            let before = orbit.camera();
            orbit.turn(dvec2(1.0, 0.4), anchor);
            assert!(orbit.camera().forward().dot(before.forward()) < 0.9);
            assert!(orbit.camera().project(anchor).unwrap().distance(before.project(anchor).unwrap()) < 1e-6);
        }
    }

    #[test]
    fn framing_fills_the_free_part_of_the_screen() {
        let bounds = Bounds::new(dvec3(500.0, -20.0, 100.0), dvec3(620.0, -15.0, 140.0));
        let (min, max) = (dvec2(60.0, 30.0), dvec2(440.0, 380.0));
        for mut orbit in orbits() {
            orbit.frame(bounds, [min, max]);
            let [a, b] = [bounds.min(), bounds.max()].map(|corner| orbit.camera().project(corner).unwrap());
            assert!(a.min(b).cmpge(min).all() && a.max(b).cmple(max).all(), "{a} {b}");
            assert!(a.distance(b) > 150.0, "{a} {b}");
        }
    }
}
