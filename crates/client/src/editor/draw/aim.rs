//! Where the next point of a drawing goes.

use adit_mesher::structure::Kind;
use glam::{DVec2, DVec3};

use super::options::Options;
use crate::editor::kinds::{Aim, DrawTool, Footing};
use crate::editor::sight::{Sight, Spot};
use crate::editor::snap::{Snap, moved, nudged, tidy};
use crate::render::{Camera, Projection};

/// Metres beyond the last point to which a level leg reaches when the cursor is near the horizon.
const HORIZON: f64 = 30.0;
/// What stands on a floor drops by at most this many metres to the foot of the face that was clicked.
const FOOT: f64 = 4.0;

pub(super) struct Aiming<'a> {
    pub sight: Sight<'a>,
    pub pixel: DVec2,
    pub tool: DrawTool,
    pub options: &'a Options,
    pub snap: Snap,
}

impl Aiming<'_> {
    /// The point after `last`; straight above or below it if `is_plumb`.
    pub fn next(&self, last: Option<DVec3>, is_plumb: bool) -> Option<Aim> {
        let free = |point| Aim { point, is_on_node: false };
        if let Some(last) = last.filter(|_| is_plumb && self.tool.footing() != Footing::Floor) {
            let rise = upright_point(self.sight.camera, self.pixel, last)?.y - last.y;
            return Some(free(last.with_y(nudged(last.y, self.snap.value(rise)))));
        }
        let node = |kind| self.snap.node(&self.sight, self.pixel, kind, |_| false);
        let node = match self.tool {
            tool if tool.footing() == Footing::FloorLine => node(Kind::Laneway),
            DrawTool::Tape => node(Kind::Cylinder).or_else(|| node(Kind::Laneway)),
            _ => node(Kind::Cylinder),
        };
        let point = || match last {
            Some(last) if self.options.keeps_level(self.tool) => self.on_level(last),
            _ => self
                .sight
                .surface(self.pixel)
                .map(|spot| self.on_surface(spot))
                .or_else(|| self.in_the_air(last)),
        };
        node.map(|point| Aim { point, is_on_node: true }).or_else(|| point().map(free))
    }

    fn on_surface(&self, spot: Spot) -> DVec3 {
        let point = self.snap.on_surface(spot.point, spot.normal);
        if self.tool.footing() != Footing::Free && spot.normal.y == 0.0 {
            return point
                .with_y(self.sight.ground_below(spot.point + spot.normal * 0.5, FOOT).unwrap_or(point.y));
        }
        match self.tool.behaviour().clearance(&self.options.settings) {
            0.0 => point,
            clearance => moved(point, spot.normal * clearance),
        }
    }

    /// With only sky under the cursor: beside the last point, or for a first one on the plane y = 0.
    fn in_the_air(&self, last: Option<DVec3>) -> Option<DVec3> {
        let Some(last) = last else {
            let (origin, direction) = self.sight.camera.ray(self.pixel);
            let distance =
                Some(-origin.y / direction.y).filter(|distance| (0.0..1000.0).contains(distance))?;
            return Some(self.snap.on_surface((origin + direction * distance).with_y(0.0), DVec3::Y));
        };
        upright_point(self.sight.camera, self.pixel, last).map(|point| self.snapped_from(last, point))
    }

    fn on_level(&self, last: DVec3) -> Option<DVec3> {
        let camera = self.sight.camera;
        if matches!(camera.projection, Projection::Orthographic { .. }) && camera.forward().y.abs() < 0.1 {
            return self.in_the_air(Some(last));
        }
        let point = self.snapped_from(last, level_point(camera, self.pixel, last));
        let gradient =
            if self.tool.footing() == Footing::FloorLine { self.options.drive.gradient } else { 0.0 };
        Some(point.with_y(nudged(last.y, point.distance(last) * gradient / 100.0)))
    }

    /// On the grid, except along the axes on which it is nearer to `last`.
    fn snapped_from(&self, last: DVec3, point: DVec3) -> DVec3 {
        let snap =
            |axis: usize| nudged(last[axis], self.snap.change(last[axis], tidy(point[axis] - last[axis])));
        DVec3::from_array([0, 1, 2].map(snap))
    }
}

/// Where the ray through `pixel` meets the level of `last`, or as far as it may go towards the horizon.
fn level_point(camera: &Camera, pixel: DVec2, last: DVec3) -> DVec3 {
    let (origin, direction) = camera.ray(pixel);
    let (height, distance) = (origin.y - last.y, (last.y - origin.y) / direction.y);
    let reach = match camera.projection {
        Projection::Perspective { .. } => origin.distance(last) + HORIZON + height.abs() * 4.0,
        Projection::Orthographic { .. } => return (origin + direction * distance).with_y(last.y),
    };
    (origin + direction * if distance > 0.0 { distance.min(reach) } else { reach }).with_y(last.y)
}

/// Where the ray through `pixel` meets the upright plane through `point` that faces the camera.
fn upright_point(camera: &Camera, pixel: DVec2, point: DVec3) -> Option<DVec3> {
    let (origin, direction) = camera.ray(pixel);
    let normal = DVec3::Y.cross(camera.right());
    let distance = (point - origin).dot(normal) / direction.dot(normal);
    (direction.dot(normal) > 0.05 && distance > 0.0).then(|| origin + direction * distance)
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, dvec2, dvec3};

    use super::*;

    #[test]
    fn a_level_leg_follows_the_cursor_and_stops_short_of_the_horizon() {
        let last = dvec3(0.0, 7.0, -10.0);
        let camera = Camera::looking_at(dvec3(0.0, 8.6, 0.0), last, UVec2::new(640, 400));
        let near = dvec3(3.0, 7.0, -25.0);
        assert!(level_point(&camera, camera.project(near).unwrap(), last).distance(near) < 1e-9);
        for row in 0..160 {
            let point = level_point(&camera, dvec2(320.0, row.into()), last);
            assert!(point.y == 7.0 && (-47.0..-35.0).contains(&point.z), "{point} in row {row}");
        }
    }
}
