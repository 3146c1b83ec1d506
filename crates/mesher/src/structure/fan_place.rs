//! Where the fan of a duct, a laneway or a wall stands.

use glam::{DVec2, DVec3, dvec2};

use super::bounds::Bounds;
use super::built::{Built, unit};
use super::duct::{Duct, Ends};
use super::fan::FanState;
use super::kind::{Kind, Shape};
use super::laneway::{Laneway, Survey};
use super::scene::Scene;
use super::wall::Wall;

/// Half the length of a fan, in its radii.
const HALF_LENGTH: f64 = 0.45;
const LARGEST_IN_A_WALL: f64 = 0.6;

/// The drum that a fan fills. Lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FanPlace {
    /// Its middle.
    pub centre: DVec3,
    /// The unit vector along which it blows when it is on.
    pub axis: DVec3,
    /// To the tips of its blades.
    pub radius: f64,
    /// From its middle to either end.
    pub half_length: f64,
    /// Whether it is set into its duct or wall, and does not stand clear.
    pub is_inset: bool,
    /// How it is switched.
    pub state: FanState,
}

impl Built {
    /// Where its fan stands, if it has one.
    pub fn fan(&self) -> Option<FanPlace> {
        self.fan_of(&self.structure.shape)
    }

    /// Where the fan of `shape` would stand, which differs from its own shape in nothing but the fan.
    pub fn fan_of(&self, shape: &Shape) -> Option<FanPlace> {
        match shape {
            Shape::Duct(duct) if duct.fan.is_some() => Some(in_duct(duct, self)),
            Shape::Laneway(laneway) if laneway.fan.is_some() => in_laneway(laneway, self.path()),
            Shape::Wall(wall) if wall.fan.is_some() => {
                Some(FanPlace { state: wall.fan_state, ..in_wall(self.wall()?) })
            }
            _ => None,
        }
    }
}

impl Scene {
    /// The structure whose fan a ray meets first within `max` metres, and the distance to that.
    pub fn fan_along(&self, origin: DVec3, direction: DVec3, max: f64) -> Option<(&Built, f64)> {
        let direction = unit(direction)?;
        let near = self.in_box(
            Bounds::around([origin, origin + direction * max]).grown(1.0),
            Kind::Duct | Kind::Laneway | Kind::Wall,
        );
        let hits = near.into_iter().filter_map(|built| {
            let fan = built.fan()?;
            let ahead = (fan.centre - origin).dot(direction);
            let miss = fan.centre.distance(origin + direction * ahead);
            let reach = fan.radius.hypot(fan.half_length);
            let distance = ahead - (reach * reach - miss * miss).sqrt();
            (miss < reach && ahead > 0.0 && distance <= max).then_some((built, distance.max(0.0)))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Shape {
    /// The switch of its fan, if it has one.
    pub fn fan_state_mut(&mut self) -> Option<&mut FanState> {
        match self {
            Shape::Duct(Duct { fan: Some(_), fan_state, .. })
            | Shape::Laneway(Laneway { fan: Some(_), fan_state, .. })
            | Shape::Wall(Wall { fan: Some(_), fan_state, .. }) => Some(fan_state),
            _ => None,
        }
    }
}

impl FanPlace {
    fn new(centre: DVec3, axis: DVec3, radius: f64, state: FanState) -> Self {
        Self { centre, axis, radius, half_length: radius * HALF_LENGTH, is_inset: false, state }
    }
}

/// The segment that lies `metres` along `path`, and the share of it to there, kept `clearance` from its ends.
fn locate(path: &[DVec3], mut metres: f64, clearance: f64) -> (usize, f64) {
    let length = |segment: usize| path[segment].distance(path[segment + 1]);
    let mut segment = 0;
    while segment + 2 < path.len() && metres >= length(segment) {
        metres -= length(segment);
        segment += 1;
    }
    let least = (clearance / length(segment)).min(0.5);
    (segment, (metres / length(segment)).clamp(least, 1.0 - least))
}

fn in_duct(duct: &Duct, built: &Built) -> FanPlace {
    let (mut path, mut metres, radius) = (built.path(), duct.fan_at, duct.radius * 1.08);
    // A riser has no room for a fan.
    if !duct.route().is_empty() && duct.ends == Ends::Anchored && duct.offset() != 0.0 && path.len() > 3 {
        metres -= path[0].distance(path[1]);
        path = &path[1..path.len() - 1];
    } else if metres == 0.0 && !built.is_loop() {
        let axis = (path[1] - path[0]).normalize();
        return FanPlace::new(path[0] - axis * radius * HALF_LENGTH * 0.8, axis, radius, duct.fan_state);
    }
    let (segment, share) = locate(path, metres, 3.0 * radius);
    let (from, to) = (path[segment], path[segment + 1]);
    FanPlace {
        is_inset: true,
        ..FanPlace::new(from.lerp(to, share), (to - from).normalize(), radius, duct.fan_state)
    }
}

/// It hangs under the crown.
fn in_laneway(laneway: &Laneway, path: &[DVec3]) -> Option<FanPlace> {
    let survey = Survey::new(laneway).ok()?;
    let (segment, share) = locate(path, laneway.fan_at, 2.0);
    let axes = survey.axes[segment];
    let [from, to] =
        [segment, segment + 1].map(|i| laneway.profile.section(&survey.nodes[i], axes.forward()));
    let section = from.towards(to, share);
    let (radius, crown) = (section.width().min(section.height()) * 0.2, section.crown());
    let foot = path[segment].lerp(path[segment + 1], share);
    let centre = foot + axes.right * crown.x + axes.up * (crown.y - radius * 1.3);
    Some(FanPlace::new(centre, axes.forward(), radius, laneway.fan_state))
}

/// It takes the place that is furthest from the wall's edge and its openings.
fn in_wall(wall: &Wall) -> FanPlace {
    const STEPS: u32 = 16;
    let (rim, size) = (wall.rim(), dvec2(wall.length, wall.height));
    let room = |point: DVec2| {
        let edges = rim.iter().zip(rim.iter().cycle().skip(1));
        let to_edges = edges.map(|(&from, &to)| (to - from).normalize().perp_dot(point - from));
        let to_openings = wall.openings.iter().map(|opening| {
            point
                .distance(point.clamp(dvec2(opening.left, opening.bottom), dvec2(opening.right, opening.top)))
        });
        to_edges.chain(to_openings).fold(f64::INFINITY, f64::min)
    };
    let mut best = (size / 2.0, room(size / 2.0));
    for (row, column) in (1..STEPS).flat_map(|row| (1..STEPS).map(move |column| (row, column))) {
        let point = size * dvec2(column.into(), row.into()) / f64::from(STEPS);
        let room = room(point);
        if room > best.1 + 1e-6 {
            best = (point, room);
        }
    }
    let radius = (best.1 / 1.2).clamp(0.1, LARGEST_IN_A_WALL);
    let fan = FanPlace::new(wall.to_world(best.0.extend(0.0)), -wall.normal(), radius, wall.fan_state);
    FanPlace { half_length: fan.half_length.max(0.6 * wall.thickness), is_inset: true, ..fan }
}
