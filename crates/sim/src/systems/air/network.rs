//! The branches and junctions that a scene's laneways, ducts and walls make.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};
use std::ops::Range;

use adit_mesher::structure::{Built, Duct, JUNCTION_GAP, Scene, StructureId};
use adit_world::{ChunkPos, Shape, World};
use glam::DVec3;

use super::fan::FanLaw;
use super::floor::{Floor, Floors, Station};
use super::solver::{Branch, Sets};
use super::{Airflow, junctions, stopping};
use crate::Result;

/// The junction that stands for all the open air.
const ATMOSPHERE: usize = 0;

/// A duct's end or leak this close to a junction of its laneway joins that, in metres.
const TAP_SNAP: f64 = 0.05;

pub(super) struct Network {
    pub junctions: usize,
    pub branches: Vec<Branch>,
    pub routes: Vec<Route>,
    pub warnings: Vec<String>,
}

/// The branches of one laneway or duct, in order. There is at least one.
pub(super) struct Route {
    pub id: StructureId,
    pub branches: Range<usize>,
    pub parts: Vec<Part>,
    pub first_area: f64,
}

/// Where a branch lies along its route, and its section in the middle.
pub(super) struct Part {
    pub from: f64,
    pub to: f64,
    pub area: f64,
}

/// A junction on a laneway. It becomes one with its neighbour if that is within `snap` metres.
#[derive(Clone, Copy)]
struct Tap {
    distance: f64,
    junction: usize,
    snap: f64,
}

struct Builder<'a> {
    network: Network,
    world: &'a World,
    floors: &'a Floors<'a>,
    density: f64,
    taps: Vec<Vec<Tap>>,
    /// Junctions that turned out to be one.
    same: Vec<[usize; 2]>,
}

impl Network {
    pub fn derive(scene: &Scene, world: &World, density: f64) -> Result<Self> {
        let floors = Floors::new(scene);
        let network = Self { junctions: 1, branches: Vec::new(), routes: Vec::new(), warnings: Vec::new() };
        let taps = vec![Vec::new(); floors.all.len()];
        let mut builder = Builder { network, world, floors: &floors, density, taps, same: Vec::new() };

        for meeting in junctions::find(&floors) {
            let junction = builder.junction();
            meeting.into_iter().for_each(|station| builder.tap(station, junction, JUNCTION_GAP));
        }
        let ends =
            (0..floors.all.len()).map(|floor| builder.laneway_ends(floor)).collect::<Result<Vec<_>>>()?;
        let mut joints = BTreeMap::new();
        for ends in junctions::duct_joints(scene) {
            let pair = ends.map(|end| *joints.entry(end).or_insert_with(|| builder.junction()));
            builder.same.push(pair);
        }
        let mut stoppings = vec![Vec::new(); floors.all.len()];
        for built in scene.iter() {
            if let Some(duct) = built.structure().shape.as_duct() {
                builder.add_duct(built, duct, [0, 1].map(|end| joints.get(&(built.id(), end)).copied()))?;
            } else if let Some(wall) = built.wall() {
                for (station, resistance) in stopping::find(wall, &floors, density) {
                    stoppings[station.floor].push((station.distance, resistance));
                }
            }
        }
        for (floor, (ends, stoppings)) in ends.into_iter().zip(stoppings).enumerate() {
            builder.add_laneway(floor, ends, &stoppings);
        }

        let (mut network, same) = (builder.network, builder.same);
        let mut sets = Sets::new(network.junctions);
        same.into_iter().for_each(|[a, b]| sets.join(a, b));
        for branch in &mut network.branches {
            (branch.from, branch.to) = (sets.find(branch.from), sets.find(branch.to));
        }
        Ok(network)
    }
}

impl Builder<'_> {
    fn junction(&mut self) -> usize {
        self.network.junctions += 1;
        self.network.junctions - 1
    }

    fn tap(&mut self, station: Station, junction: usize, snap: f64) {
        self.taps[station.floor].push(Tap { distance: station.distance, junction, snap });
    }

    /// The junctions at a laneway's two ends. Call it while only other laneways have tapped this one.
    fn laneway_ends(&mut self, floor: usize) -> Result<[usize; 2]> {
        let line = &self.floors.all[floor];
        let (first, last) = (&line.segments[0], &line.segments[line.segments.len() - 1]);
        let mut junctions = [ATMOSPHERE; 2];
        for (end, (distance, segment, outward)) in
            [(0.0, first, -1.0), (line.length(), last, 1.0)].into_iter().enumerate()
        {
            let is_loose = self.taps[floor].iter().all(|tap| (tap.distance - distance).abs() > JUNCTION_GAP);
            let node = segment.ends[end];
            let up = segment.axes().map_or(DVec3::ZERO, |[_, up]| up * segment.sections[end].height());
            let beyond = node + segment.direction * outward * 0.5;
            let is_portal = match line.laneway.portal {
                Some(portal) => portal[end],
                None => {
                    is_loose
                        && (self.is_open_air(beyond + up * 0.25)? || self.is_open_air(beyond + up * 0.9)?)
                }
            };
            if is_portal {
                continue;
            }
            junctions[end] = self.junction();
            if let Some(other) = self.floors.locate(node, |other| is_loose && other != floor) {
                let (id, other, gap) =
                    (line.id.as_str(), self.floors.all[other.floor].id.as_str(), JUNCTION_GAP);
                let warning = format!(
                    "{id:?} ends inside {other:?} but is not joined: their floor lines are over {gap} m apart"
                );
                self.network.warnings.push(warning);
            }
        }
        Ok(junctions)
    }

    /// Whether there would be air at `point` without any laneway.
    fn is_open_air(&self, point: DVec3) -> Result<bool> {
        let cell = point.floor().as_ivec3();
        let block = self.world.uncarved(ChunkPos::containing(cell))?.get(cell);
        Ok(matches!(self.world.registry().block(block).shape(), Shape::Empty | Shape::Cross))
    }

    /// The junction of the air around `point`; `None` in rock.
    fn surroundings(&mut self, point: DVec3) -> Result<Option<usize>> {
        let Some(station) = self.floors.locate(point, |_| true) else {
            return Ok(self.is_open_air(point)?.then_some(ATMOSPHERE));
        };
        let junction = self.junction();
        self.tap(station, junction, TAP_SNAP);
        Ok(Some(junction))
    }

    fn add_laneway(&mut self, floor: usize, [start, end]: [usize; 2], stoppings: &[(f64, f64)]) {
        let line: &Floor = &self.floors.all[floor];
        let length = line.length();
        let mut taps = std::mem::take(&mut self.taps[floor]);
        taps.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let mut stops = vec![(0.0, start)];
        for Tap { distance, junction, snap } in taps {
            let (last_distance, last) = stops[stops.len() - 1];
            let (behind, ahead) = (distance - last_distance, length - distance);
            if behind.min(ahead) > snap {
                stops.push((distance, junction));
            } else {
                self.same.push([junction, if behind <= ahead { last } else { end }]);
            }
        }
        stops.push((length, end));

        let whole = line.shape_factor(0.0, length);
        let friction = line.laneway.friction_factor() * self.density / Airflow::STANDARD_DENSITY;
        let per_shape = line.laneway.resistance.map_or(friction, |resistance| resistance / whole);
        let first_branch = self.network.branches.len();
        let resistance = |from, to| per_shape * line.shape_factor(from, to);
        let area = |distance| line.section(distance).area();
        self.add_route(line.id, line.laneway.fan.as_ref(), &stops, resistance, area);
        for &(distance, resistance) in stoppings {
            let part = stops[1..stops.len() - 1].partition_point(|stop| stop.0 < distance);
            self.network.branches[first_branch + part].resistance += resistance;
        }
    }

    /// `joints` are the junctions at which its two ends meet other ducts, if they do.
    fn add_duct(&mut self, built: &Built, duct: &Duct, joints: [Option<usize>; 2]) -> Result<()> {
        let (path, length) = (built.path(), built.measures().centreline_length.unwrap_or_default());
        let mut stops = vec![(0.0, joints[0].map_or_else(|| self.duct_end(built, path[0], "starts"), Ok)?)];
        let area = PI * duct.radius * duct.radius;
        let friction = duct.friction_factor() * self.density / Airflow::STANDARD_DENSITY;
        let per_metre = friction * TAU * duct.radius / area.powi(3);
        if duct.leakage > 0.0 {
            // Each piece leaks through one hole at its middle. Far from its end a duct's flow falls
            // by a factor e over a fixed length, and each of those needs many pieces.
            let holes = stopping::orifice(duct.leakage * 1e-6 * TAU * duct.radius * length, self.density);
            let decays = libm::cbrt(per_metre * length / holes / 2.0);
            let pieces = (24.0 * decays).ceil().clamp(24.0, 400.0);
            let resistance = holes * pieces * pieces;
            for (share, point) in middles(path, pieces as usize) {
                if let Some(outside) = self.surroundings(point)?.filter(|_| resistance < 1e30) {
                    let inside = self.junction();
                    stops.push((share * length, inside));
                    self.network.branches.push(Branch { from: inside, to: outside, resistance, fan: None });
                }
            }
        }
        stops.push((
            length,
            joints[1].map_or_else(|| self.duct_end(built, path[path.len() - 1], "ends"), Ok)?,
        ));

        let resistance = |from: f64, to: f64| per_metre * (to - from);
        self.add_route(built.id(), duct.fan.as_ref(), &stops, resistance, |_| area);
        Ok(())
    }

    fn duct_end(&mut self, built: &Built, point: DVec3, verb: &str) -> Result<usize> {
        Ok(self.surroundings(point)?.unwrap_or_else(|| {
            self.network
                .warnings
                .push(format!("the duct {:?} {verb} in rock, which seals it", built.id().as_str()));
            self.junction()
        }))
    }

    /// Adds a branch between each of `stops`, which are (distance, junction), and the next.
    fn add_route(
        &mut self,
        id: &StructureId,
        fan: Option<&adit_mesher::structure::Fan>,
        stops: &[(f64, usize)],
        resistance: impl Fn(f64, f64) -> f64,
        area: impl Fn(f64) -> f64,
    ) {
        let Network { branches, routes, .. } = &mut self.network;
        let (first, mut parts) = (branches.len(), Vec::new());
        let mut fan = fan.and_then(|fan| FanLaw::new(fan, self.density));
        for &[(start, from), (end, to)] in stops.array_windows() {
            branches.push(Branch { from, to, resistance: resistance(start, end), fan: fan.take() });
            parts.push(Part { from: start, to: end, area: area(start.midpoint(end)) });
        }
        routes.push(Route { id: id.clone(), branches: first..branches.len(), parts, first_area: area(0.0) });
    }
}

/// The middles of `count` equal pieces of a polyline, each with its share of the way along.
fn middles(path: &[DVec3], count: usize) -> impl Iterator<Item = (f64, DVec3)> {
    let length: f64 = path.array_windows().map(|[a, b]| a.distance(*b)).sum();
    let (mut segment, mut passed) = (0, 0.0);
    (0..count).map(move |piece| {
        let share = (piece as f64 + 0.5) / count as f64;
        while segment + 2 < path.len() && passed + path[segment].distance(path[segment + 1]) < share * length
        {
            passed += path[segment].distance(path[segment + 1]);
            segment += 1;
        }
        (share, path[segment].move_towards(path[segment + 1], share * length - passed))
    })
}
