//! The branches along ducts, and their ends, joints and leaks.

use std::f64::consts::{PI, TAU};

use adit_mesher::structure::{Bounds, BoxTree, Built, Duct};
use glam::DVec3;

use super::turns::{Leg, open_end};
use super::{Builder, FanSite, Part, Place, Route, Warning};
use crate::systems::air::fan::FanLaw;
use crate::systems::air::layout::{HAIR, Path};
use crate::systems::air::solver::Branch;
use crate::systems::air::space::Spot;
use crate::systems::air::{Airflow, losses};

/// Two ends this close are joined, in metres.
const END_GAP: f64 = 0.05;
/// A duct's end that is this little inside a laneway's roof or face is still open, in metres.
const MARGIN: f64 = 0.25;
/// A duct that runs through more metres of rock than this is buried, and not just led through a stopping.
const BURIED: usize = 4;

/// The junctions that a duct shares with others.
#[derive(Clone, Default)]
struct Joints {
    ends: [Option<usize>; 2],
    /// Each with its distance.
    tees: Vec<(f64, usize)>,
}

pub(in crate::systems::air) fn duct_of(built: &Built) -> &Duct {
    built.structure().shape.as_duct().expect("the layout lists only ducts")
}

impl Builder<'_> {
    pub(super) fn add_ducts(&mut self) -> Vec<Route> {
        let ducts = &self.layout.ducts;
        let paths: Vec<_> = ducts.iter().map(|built| Path::new(built.path())).collect();
        let joints = self.joints(&paths);
        joints
            .into_iter()
            .enumerate()
            .map(|(duct, joints)| self.add_duct(duct, &paths[duct], joints))
            .collect()
    }

    fn joints(&mut self, paths: &[Path]) -> Vec<Joints> {
        let ducts = &self.layout.ducts;
        let reaches = ducts
            .iter()
            .map(|built| Bounds::around(built.path().iter().copied()).grown(duct_of(built).radius));
        let index = BoxTree::new((0..).zip(reaches));
        let end_point = |duct: usize, end: usize| paths[duct].points[end * (paths[duct].points.len() - 1)];
        let mut joints = vec![Joints::default(); ducts.len()];
        for duct in (0..ducts.len()).filter(|&duct| !duct_of(&ducts[duct]).caps) {
            for end in 0..2 {
                let point = end_point(duct, end);
                let mut near: Vec<_> = index.overlapping(Bounds::around([point]).grown(END_GAP)).collect();
                near.sort_unstable();
                for other in near.into_iter().map(|other| other as usize) {
                    let (path, tube) = (&paths[other], duct_of(&ducts[other]));
                    let meets = |&other_end: &usize| {
                        (other, other_end) != (duct, end)
                            && end_point(other, other_end).distance(point) <= END_GAP
                    };
                    let foot = ducts[other].nearest(point);
                    let distance =
                        path.distances[foot.segment] + foot.point.distance(path.points[foot.segment]);
                    let is_on_side = other != duct
                        && foot.distance <= tube.radius + HAIR
                        && (END_GAP..path.length() - END_GAP).contains(&distance);
                    let junction = self.junction();
                    let shared = match (0..2).find(meets) {
                        Some(_) if tube.caps => continue,
                        Some(other_end) => *joints[other].ends[other_end].get_or_insert(junction),
                        None if is_on_side => {
                            joints[other].tees.push((distance, junction));
                            junction
                        }
                        None => continue,
                    };
                    self.same.push([shared, *joints[duct].ends[end].get_or_insert(shared)]);
                }
            }
        }
        joints
    }

    fn add_duct(&mut self, number: usize, path: &Path, joints: Joints) -> Route {
        let built = &self.layout.ducts[number];
        let (duct, density) = (duct_of(built), self.density);
        // Distances along the path are scaled to the centreline, which cuts its corners.
        let length = built.measures().centreline_length.unwrap_or_default();
        let scale = length / path.length();
        let area = PI * duct.radius * duct.radius;
        let friction = duct.friction_factor() * density / Airflow::STANDARD_DENSITY;
        let per_metre = friction * TAU * duct.radius / area.powi(3)
            + losses::resistance(duct.shock.unwrap_or(0.0), area, density) / length;

        let mut stops = joints.tees;
        if duct.leakage > 0.0 {
            // Each piece leaks through one hole at its middle. Far from its end a duct's flow falls
            // by a factor e over a fixed length, and each of those needs many pieces.
            let holes = losses::pinhole(duct.leakage * 1e-6 * TAU * duct.radius * length, density);
            let decays = libm::cbrt(per_metre * length / holes / 2.0);
            let pieces = (24.0 * decays).ceil().clamp(24.0, 400.0);
            let resistance = holes * pieces * pieces;
            for (distance, point) in path.middles(pieces as usize) {
                if let Some(place) = self.place(point).filter(|_| resistance < 1e30) {
                    let (inside, outside) = (self.junction(), self.junction_at(place));
                    stops.push((distance, inside));
                    self.branch(Branch::new(inside, outside, [resistance; 2]));
                }
            }
        }
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [first, last] =
            [0, 1].map(|end| joints.ends[end].unwrap_or_else(|| self.loose_end(built, path, end)));
        stops.insert(0, (0.0, first));
        stops.push((path.length(), last));

        let (first_branch, pays) = (self.network.branches.len(), duct.shock.is_none());
        let mut parts = Vec::new();
        for (index, &[(from, behind), (to, ahead)]) in stops.array_windows().enumerate() {
            let branch = self.branch(Branch::new(behind, ahead, [per_metre * (to - from) * scale; 2]));
            let ways = [path.direction(from + HAIR), -path.direction(to - HAIR)];
            for (end, direction) in ways.into_iter().enumerate() {
                let is_loose = index == end * (stops.len() - 2) && joints.ends[end].is_none();
                if !is_loose {
                    let route = Some(self.lanes.len() + number);
                    self.network.legs.push(Leg { branch, end, direction, area, pays, route });
                } else if pays {
                    self.network.branches[branch].add(open_end(end, area, density));
                }
            }
            parts.push(Part {
                from: from * scale,
                to: to * scale,
                area,
                least_area: area,
                branches: vec![branch],
                ends: [behind, ahead],
            });
        }
        let branch_at = |distance: f64| {
            first_branch + stops[1..stops.len() - 1].partition_point(|stop| stop.0 <= distance)
        };
        for &node in path.distances[1..path.distances.len() - 1].iter().filter(|_| pays) {
            let factor = losses::round_bend(path.direction(node - 1e-9), path.direction(node));
            self.network.branches[branch_at(node)].add([losses::resistance(factor, area, density); 2]);
        }
        if let Some(law) = FanLaw::new(duct.fan.as_ref(), duct.fan_state, density) {
            let (branch, at) = (branch_at(duct.fan_at), path.point(duct.fan_at));
            self.network.branches[branch].fan = Some(law);
            self.network.fans.push(FanSite { id: built.id().clone(), at, branch, is_in_duct: true });
        }
        self.warn_if_buried(built, path);
        Route { id: built.id().clone(), parts, first_area: area }
    }

    /// The junction of the air at an end that meets no duct.
    fn loose_end(&mut self, built: &Built, path: &Path, end: usize) -> usize {
        if duct_of(built).caps {
            return self.junction();
        }
        let point = path.point([0.0, path.length()][end]);
        let just_inside = path.point([HAIR, path.length() - HAIR][end].clamp(0.0, path.length()));
        let place =
            self.place(point).or_else(|| self.place(just_inside)).or_else(|| self.laneway_beside(point));
        if let Some(place) = place {
            return self.junction_at(place);
        }
        let (id, verb) = (built.id().as_str(), ["starts", "ends"][end]);
        let seal = if self.space.cells.is_solid(point.floor().as_ivec3()) {
            "buried in rock"
        } else {
            "in water or a wall"
        };
        self.network
            .warnings
            .push(Warning::new(point, format!("the duct {id:?} {verb} {seal}, which seals it")));
        self.junction()
    }

    /// The laneway that a point in the rock is on the very edge of.
    fn laneway_beside(&mut self, point: DVec3) -> Option<Place> {
        let station = self.layout.floors.locate(point, MARGIN)?;
        let is_in_rock = !self.space.cells.is_carved(point.floor().as_ivec3());
        is_in_rock.then_some(Place::Laneway(station.floor, Spot::Along(station.distance)))
    }

    fn warn_if_buried(&mut self, built: &Built, path: &Path) {
        let (mut run, mut longest, mut total) = (0, (0, 0.0), 0);
        for (distance, point) in path.middles(path.length().ceil() as usize) {
            let is_in_rock = self.space.cells.is_solid(point.floor().as_ivec3());
            run = if is_in_rock { run + 1 } else { 0 };
            total += usize::from(is_in_rock);
            if run > longest.0 {
                longest = (run, distance + 1.0 - run as f64);
            }
        }
        if longest.0 > BURIED {
            let text = format!("the duct {:?} is buried in rock for {total} m", built.id().as_str());
            self.network.warnings.push(Warning::new(path.point(longest.1.max(0.0)), text));
        }
    }
}
