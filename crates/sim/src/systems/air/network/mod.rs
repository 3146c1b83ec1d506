//! The branches and junctions that laneways, ducts, walls and dug space make.

mod ducts;
mod laneways;
mod meetings;
mod openings;
mod passages;
mod turns;
mod walls;

use adit_mesher::structure::StructureId;
use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;

pub(super) use self::ducts::duct_of;
pub(super) use self::laneways::Lane;
pub(super) use self::passages::BARE_ROCK;
use self::turns::Leg;
use super::layout::{Layout, Station};
use super::solver::{Branch, Sets, Solution};
use super::space::{Space, Spot, ZoneId};

/// The junction that stands for all the open air.
pub(super) const ATMOSPHERE: usize = 0;

/// A duct's end or leak this close to a junction of its laneway joins that, in metres.
const TAP_SNAP: f64 = 0.05;

#[derive(Default)]
pub(super) struct Network {
    pub junctions: usize,
    pub branches: Vec<Branch>,
    /// One for each floor, in their order, and then one for each duct.
    pub routes: Vec<Route>,
    pub fans: Vec<FanSite>,
    pub reaches: Vec<Reach>,
    pub warnings: Vec<Warning>,
    /// For each floor.
    pub lanes: Vec<Lane>,
    pub courses: Vec<Course>,
    /// Each with its junction.
    pub tapped_zones: Vec<(ZoneId, usize)>,
    /// The branches that are plain holes, each with its m².
    pub openings: Vec<(usize, f64)>,
    legs: Vec<Leg>,
}

/// The zones of a cavity that a branch runs through, in order.
pub(super) struct Course {
    pub cavity: usize,
    pub zones: Vec<usize>,
    pub branch: usize,
}

/// The parts of one laneway or duct, in order. There is at least one.
pub(super) struct Route {
    pub id: StructureId,
    pub parts: Vec<Part>,
    pub first_area: f64,
}

/// A part of a route between two junctions.
pub(super) struct Part {
    pub from: f64,
    pub to: f64,
    /// What is open of its section on the whole, and at its narrowest.
    pub area: f64,
    pub least_area: f64,
    /// They lie side by side. A part that runs inside another laneway has none.
    pub branches: Vec<usize>,
    /// Its junctions. If it is plugged, its branch reaches only one of them.
    pub ends: [usize; 2],
}

/// A fan that runs.
pub(super) struct FanSite {
    pub id: StructureId,
    pub at: DVec3,
    pub branch: usize,
    pub is_in_duct: bool,
}

/// A straight piece of dug space, which a branch runs through from `ends[0]` to `ends[1]`.
pub(super) struct Reach {
    pub ends: [DVec3; 2],
    pub area: f64,
    pub branch: usize,
}

pub(super) struct Warning {
    pub at: DVec3,
    pub text: String,
}

impl Warning {
    pub fn new(at: DVec3, text: String) -> Self {
        Self { at, text }
    }
}

/// The air at a point.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    OpenAir,
    Laneway(usize, Spot),
    Dug(IVec3),
}

struct Builder<'a> {
    network: Network,
    layout: &'a Layout,
    space: &'a mut Space,
    density: f64,
    /// For each floor.
    lanes: Vec<Lane>,
    zone_junctions: FxHashMap<ZoneId, usize>,
    pocket_junctions: FxHashMap<IVec3, usize>,
    /// Junctions that turned out to be one.
    same: Vec<[usize; 2]>,
}

impl Network {
    pub fn derive(layout: &Layout, space: &mut Space, density: f64) -> Self {
        let lanes =
            layout.floors.all.iter().zip(&space.surveys).map(|(floor, surveys)| Lane::new(floor, surveys));
        let mut builder = Builder {
            network: Self { junctions: 1, ..Self::default() },
            lanes: lanes.collect(),
            layout,
            space,
            density,
            zone_junctions: FxHashMap::default(),
            pocket_junctions: FxHashMap::default(),
            same: Vec::new(),
        };
        // First all that taps laneways and dug space, and then those, between their taps.
        builder.add_openings();
        builder.add_meetings();
        let duct_routes = builder.add_ducts();
        builder.add_free_walls();
        builder.add_laneways();
        builder.add_passages();

        let Builder { mut network, same, lanes, zone_junctions, .. } = builder;
        network.lanes = lanes;
        network.tapped_zones = zone_junctions.into_iter().collect();
        network.routes.extend(duct_routes);
        let mut sets = Sets::new(network.junctions);
        for [a, b] in same {
            sets.join(a, b);
        }
        // Numbered afresh, so that the solver sees only those in use.
        let mut numbers = FxHashMap::from_iter([(ATMOSPHERE, ATMOSPHERE)]);
        let mut renumber = |junction: &mut usize| {
            let next = numbers.len();
            *junction = *numbers.entry(sets.find(*junction)).or_insert(next);
        };
        network.junctions = 1;
        for branch in &mut network.branches {
            renumber(&mut branch.from);
            renumber(&mut branch.to);
            network.junctions = network.junctions.max(branch.from.max(branch.to) + 1);
        }
        let ends =
            network.routes.iter_mut().flat_map(|route| &mut route.parts).flat_map(|part| &mut part.ends);
        for junction in ends.chain(network.tapped_zones.iter_mut().map(|(_, junction)| junction)) {
            renumber(junction);
        }
        network.add_portal_losses(density);
        network
    }

    /// What all fans give to the air, in watts. One that the air drives gives nothing.
    pub fn air_power(&self, solution: &Solution) -> f64 {
        let fans = (0..self.branches.len()).filter(|&branch| self.branches[branch].fan.is_some());
        fans.fold(0.0, |sum, branch| {
            sum + (solution.flows[branch] * self.fan_rise(branch, solution)).max(0.0)
        })
    }

    /// The pressure that the fan in a branch adds, the way of the branch.
    pub fn fan_rise(&self, number: usize, solution: &Solution) -> f64 {
        let branch = &self.branches[number];
        solution.pressures[branch.to] - solution.pressures[branch.from] + branch.loss(solution.flows[number])
    }
}

impl Builder<'_> {
    fn junction(&mut self) -> usize {
        self.network.junctions += 1;
        self.network.junctions - 1
    }

    fn branch(&mut self, branch: Branch) -> usize {
        self.network.branches.push(branch);
        self.network.branches.len() - 1
    }

    /// A branch that is a hole of `area` m².
    fn opening(&mut self, branch: Branch, area: f64) -> usize {
        let number = self.branch(branch);
        self.network.openings.push((number, area));
        number
    }

    /// Makes `junction` one on the airway at `station`, or one with another that is within `snap` metres.
    fn tap(&mut self, station: Station, junction: usize, snap: f64) {
        let (station, _) = self.layout.floors.resolve(station);
        self.lanes[station.floor].tap(station.distance, junction, snap);
    }

    fn junction_at_spot(&mut self, floor: usize, spot: Spot, snap: f64) -> usize {
        let junction = self.junction();
        match spot {
            Spot::Along(distance) => {
                self.tap(Station { floor, distance }, junction, snap);
                junction
            }
            Spot::Pocket(cell) => *self.pocket_junctions.entry(cell).or_insert(junction),
        }
    }

    fn junction_at_zone(&mut self, zone: ZoneId) -> usize {
        let junction = self.junction();
        *self.zone_junctions.entry(zone).or_insert(junction)
    }

    fn junction_at(&mut self, place: Place) -> usize {
        match place {
            Place::OpenAir => ATMOSPHERE,
            Place::Laneway(floor, spot) => self.junction_at_spot(floor, spot, TAP_SNAP),
            Place::Dug(cell) => {
                let zone = self.space.zone(cell);
                self.junction_at_zone(zone)
            }
        }
    }

    /// `None` in rock, in a wall and under water.
    fn place(&mut self, point: DVec3) -> Option<Place> {
        let cell = point.floor().as_ivec3();
        let cells = &mut self.space.cells;
        if !cells.is_open(cell) {
            return None;
        }
        if !cells.is_carved(cell) {
            return Some(if cells.is_open_air(cell) { Place::OpenAir } else { Place::Dug(cell) });
        }
        let floors = &self.layout.floors;
        let (floor, seat) =
            floors.seats_of(cell).into_iter().min_by(|a, b| a.1.offset.total_cmp(&b.1.offset))?;
        let line = &floors.all[floor];
        let usual = line.tap_of(cell, &seat);
        let mut spot = self.space.spot(floor, cell, usual);
        if spot == Spot::Along(usual) {
            // Nothing parts the cell from its slice, so the point's own distance will do.
            let segment = line.segment(seat.distance);
            let distance = (segment.start + segment.along(point)).clamp(0.0, line.length());
            if self.lanes[floor].room(line, distance) == self.lanes[floor].room(line, usual) {
                spot = Spot::Along(distance);
            }
        }
        Some(Place::Laneway(floor, spot))
    }
}
