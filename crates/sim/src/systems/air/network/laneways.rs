//! The branches along laneways.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_mesher::structure::{FanState, StructureId};

use super::turns::Leg;
use super::{Builder, FanSite, Part, Route};
use crate::systems::air::fan::FanLaw;
use crate::systems::air::layout::{Floor, HAIR, Station, idle_fan};
use crate::systems::air::solver::Branch;
use crate::systems::air::space::Survey;
use crate::systems::air::{Airflow, losses};

/// The least share of a section that counts as open where its cells leave a way, if only behind the lining.
const LEAST_SHARE: f64 = 1e-3;
/// An obstacle that narrows a laneway by less than this factor only adds friction.
const RIPPLE: f64 = 1.15;

/// What is found out about a laneway before its branches are made.
pub(in crate::systems::air) struct Lane {
    /// The distances between which it is enclosed. Its ends may stand out into the open air or a stope.
    pub enclosed: [f64; 2],
    taps: Vec<Tap>,
    fans: Vec<LaneFan>,
    /// In order.
    pub plugs: Vec<f64>,
    /// What blocks and water leave open of the slices that have any.
    shares: BTreeMap<usize, f64>,
}

#[derive(Clone, Copy)]
struct Tap {
    distance: f64,
    junction: usize,
    snap: f64,
}

struct LaneFan {
    id: StructureId,
    distance: f64,
    law: FanLaw,
}

impl Lane {
    pub fn new(floor: &Floor, surveys: &[Arc<Survey>]) -> Self {
        let shares = surveys.iter().flat_map(|survey| &survey.shares);
        Self {
            enclosed: [0.0, floor.length()],
            taps: Vec::new(),
            fans: Vec::new(),
            plugs: surveys.iter().filter_map(|survey| survey.plug).collect(),
            shares: shares.map(|&(slice, share)| (slice, share.max(LEAST_SHARE))).collect(),
        }
    }

    pub fn tap(&mut self, distance: f64, junction: usize, snap: f64) {
        self.taps.push(Tap { distance, junction, snap });
    }

    /// The number of the room that `distance` is in, where walls and plugs part one room from the next.
    pub fn room(&self, floor: &Floor, distance: f64) -> usize {
        floor.walls_before(distance) + self.plugs.partition_point(|&plug| plug < distance)
    }

    /// What blocks and water leave of a slice, less what ducts and pipes take.
    fn share(&self, floor: &Floor, slice: usize) -> f64 {
        let share = self.shares.get(&slice).copied().unwrap_or(1.0);
        let taken = floor.taken.get(&slice).filter(|_| floor.laneway.resistance.is_none());
        taken.map_or(share, |taken| {
            (share - taken / floor.section(floor.slice_middle(slice)).area()).max(share * 0.05)
        })
    }

    pub fn open_area(&self, floor: &Floor, distance: f64) -> f64 {
        floor.section(distance).area() * self.share(floor, floor.slice_at(distance))
    }

    fn mean_share(&self, floor: &Floor, from: f64, to: f64) -> f64 {
        let slices = floor.slice_at(to) + 1 - floor.slice_at(from);
        let narrowed = self.narrowed(floor, from, to).into_iter();
        1.0 - narrowed.map(|slice| 1.0 - self.share(floor, slice)).sum::<f64>() / slices as f64
    }

    /// The slices from `from` to `to` that have anything in them.
    fn narrowed(&self, floor: &Floor, from: f64, to: f64) -> Vec<usize> {
        let slices = floor.slice_at(from)..=floor.slice_at(to);
        let both = self.shares.range(slices.clone()).chain(floor.taken.range(slices));
        let mut narrowed: Vec<_> = both.map(|(&slice, _)| slice).collect();
        narrowed.sort_unstable();
        narrowed.dedup();
        narrowed
    }

    /// As [`Floor::shape_factor`], of what is open. That is taken to keep the shape of the whole.
    fn shape_factor(&self, floor: &Floor, from: f64, to: f64) -> f64 {
        let mut factor = floor.shape_factor(from, to);
        for slice in self.narrowed(floor, from, to) {
            let [start, end] = floor.slice_ends(slice);
            let whole = floor.shape_factor(start.max(from), end.min(to));
            factor += whole * (libm::pow(self.share(floor, slice), -2.5) - 1.0);
        }
        factor
    }

    /// The losses at obstacles, bends and changes of size: the distance of each, and its resistance both ways.
    fn losses(&self, floor: &Floor, density: f64) -> Vec<(f64, [f64; 2])> {
        let mut found = Vec::new();
        if !self.shares.is_empty() {
            let reference = floor.section(0.0).area();
            let mut areas = vec![reference; floor.slices()];
            for (&slice, share) in &self.shares {
                areas[slice] *= share;
            }
            for (slice, resistance) in losses::necks(&areas, RIPPLE, density) {
                let distance = floor.slice_middle(slice);
                let scale = (reference / floor.section(distance).area()).powi(2);
                found.push((distance, resistance.map(|resistance| resistance * scale)));
            }
        }
        if has_automatic_losses(floor) {
            for [before, after] in floor.segments.array_windows() {
                let factor = losses::sharp_bend(before.direction, after.direction);
                found.push((after.start, [losses::resistance(factor, after.sections[0].area(), density); 2]));
            }
            for segment in &floor.segments {
                let [a, b] = segment.sections.map(|section| section.area());
                let factors = [losses::taper(a, b, segment.length), losses::taper(b, a, segment.length)];
                let resistance = factors.map(|factor| losses::resistance(factor, a.min(b), density));
                found.push((segment.start + segment.length / 2.0, resistance));
            }
        }
        found
    }
}

pub(super) fn has_automatic_losses(floor: &Floor) -> bool {
    floor.laneway.shock.is_none() && floor.laneway.resistance.is_none()
}

impl Builder<'_> {
    pub(super) fn add_laneways(&mut self) {
        let floors = &self.layout.floors;
        for (floor, line) in floors.all.iter().enumerate() {
            for twin in &line.twins {
                for distance in twin.ends {
                    let junction = self.junction();
                    self.lanes[floor].tap(distance, junction, 1e-6);
                    self.tap(twin.on_host(distance), junction, super::TAP_SNAP);
                }
            }
            let laneway = &line.laneway;
            if let Some(law) = FanLaw::new(laneway.fan.as_ref(), laneway.fan_state, self.density) {
                let (station, sign) =
                    floors.resolve(Station { floor, distance: laneway.fan_at.min(line.length()) });
                let fan = LaneFan { id: line.id.clone(), distance: station.distance, law: law.facing(sign) };
                self.lanes[station.floor].fans.push(fan);
            }
            // A fan in a wall lies beside the wall's doors, between junctions of its own.
            for stopping in line.stoppings.iter().filter(|stopping| stopping.wall.fan.is_some()) {
                for side in [-0.5, 0.5] {
                    let junction = self.junction();
                    self.lanes[floor].tap(stopping.distance + side * HAIR, junction, 0.0);
                }
            }
        }
        for floor in 0..floors.all.len() {
            self.add_laneway(floor);
        }
    }

    /// The junctions along a laneway, each with its distance, from one end of its enclosed part to the other.
    fn stops(&mut self, floor: usize) -> Vec<(f64, usize)> {
        let (first, last) = (self.junction(), self.junction());
        let mut taps = std::mem::take(&mut self.lanes[floor].taps);
        taps.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let (line, lane) = (&self.layout.floors.all[floor], &self.lanes[floor]);
        let [start, end] = lane.enclosed;
        let mut stops = vec![(start, first)];
        for Tap { distance, junction, snap } in taps {
            let distance = distance.clamp(start, end);
            let gap = |other: f64| match lane.room(line, other) == lane.room(line, distance) {
                true => (other - distance).abs(),
                false => f64::INFINITY,
            };
            let (before, previous) = stops[stops.len() - 1];
            let (behind, ahead) = (gap(before), gap(end));
            if behind.min(ahead) > snap {
                stops.push((distance, junction));
            } else {
                self.same.push([junction, if behind <= ahead { previous } else { last }]);
            }
        }
        stops.push((end, last));
        stops
    }

    fn add_laneway(&mut self, floor: usize) {
        let stops = self.stops(floor);
        let (line, lane, density) = (&self.layout.floors.all[floor], &self.lanes[floor], self.density);
        let network = &mut self.network;
        let [start, end] = lane.enclosed;
        let (per_shape, shock) = match line.laneway.resistance {
            Some(resistance) => (resistance / line.shape_factor(start, end), 0.0),
            None => (
                line.laneway.friction_factor() * density / Airflow::STANDARD_DENSITY,
                line.laneway.shock.unwrap_or(0.0),
            ),
        };

        let mut parts = Vec::new();
        for &[(from, behind), (to, ahead)] in stops.array_windows() {
            let (middle, first_branch) = (from.midpoint(to), network.branches.len());
            if !line.twins.iter().any(|twin| twin.holds(middle)) {
                let share_of_shock = shock * (to - from) / (end - start);
                let resistance = per_shape * lane.shape_factor(line, from, to)
                    + losses::resistance(share_of_shock, line.section(middle).area(), density);
                network.branches.push(Branch::new(behind, ahead, [resistance; 2]));
                let ways = [line.direction(from + HAIR), -line.direction(to - HAIR)];
                for (end, (distance, direction)) in [from, to].into_iter().zip(ways).enumerate() {
                    let (area, pays) = (line.section(distance).area(), has_automatic_losses(line));
                    network.legs.push(Leg {
                        branch: first_branch,
                        end,
                        direction,
                        area,
                        pays,
                        route: Some(floor),
                    });
                }
            }
            let nodes = line.segments[line.segments_between(from, to)].iter().map(|s| s.start.max(from));
            let narrowed = lane.narrowed(line, from, to).into_iter().map(|slice| line.slice_middle(slice));
            let areas = nodes.chain(narrowed).chain([to]).map(|at| lane.open_area(line, at.clamp(from, to)));
            parts.push(Part {
                from,
                to,
                area: line.section(middle).area() * lane.mean_share(line, from, to),
                least_area: areas.fold(f64::INFINITY, f64::min),
                branches: (first_branch..network.branches.len()).collect(),
                ends: [behind, ahead],
            });
        }

        // The first branch of the part that holds a distance, if that is enclosed and no twin.
        let part_at = |distance: f64| stops[1..stops.len() - 1].partition_point(|stop| stop.0 < distance);
        let branch_at = |distance: f64| {
            parts[part_at(distance)].branches.first().copied().filter(|_| (start..=end).contains(&distance))
        };
        for (distance, resistance) in lane.losses(line, density) {
            if let Some(branch) = branch_at(distance) {
                network.branches[branch].add(resistance);
            }
        }
        let mut wall_fans = Vec::new();
        for stopping in line.stoppings.iter().filter(|stopping| !stopping.is_repeat) {
            let Some(branch) = branch_at(stopping.distance) else { continue };
            let (wall, mut resistance) = (&stopping.wall, stopping.resistance(density));
            if let Some(law) = FanLaw::new(wall.fan.as_ref(), wall.fan_state, density) {
                wall_fans.push((stopping, branch, law.facing(stopping.sign)));
            } else if wall.fan.is_some() && wall.fan_state == FanState::Off {
                resistance = losses::in_parallel([resistance, idle_fan(density)]);
            }
            network.branches[branch].add([resistance; 2]);
        }
        let mut fan_distances = BTreeMap::new();
        for LaneFan { id, distance, law } in &lane.fans {
            // A fan that stands out in the open blows into the laneway, as through a bulkhead at its mouth.
            let distance = distance.clamp(start, end);
            let beside = [distance + HAIR / 4.0, distance - HAIR / 4.0];
            if let Some(branch) = beside.into_iter().find_map(branch_at) {
                // The fans of a laneway that is drawn twice are one too.
                network.branches[branch].fan.get_or_insert_with(|| law.clone());
                fan_distances.entry(branch).or_insert(distance);
                network.fans.push(FanSite {
                    id: id.clone(),
                    at: line.centre(distance),
                    branch,
                    is_in_duct: false,
                });
            }
        }
        for &plug in &lane.plugs {
            if let Some(branch) = branch_at(plug) {
                // It ends blind, and keeps the end that its fan is at.
                let is_fan_beyond = fan_distances.get(&branch).is_some_and(|&fan| fan > plug);
                let branch = &mut network.branches[branch];
                *if is_fan_beyond { &mut branch.from } else { &mut branch.to } = network.junctions;
                network.junctions += 1;
            }
        }
        for (stopping, beside, law) in wall_fans {
            let Branch { from, to, .. } = network.branches[beside];
            let (id, at) = (stopping.id.clone(), line.centre(stopping.distance));
            let branch = network.branches.len();
            network.fans.push(FanSite { id, at, branch, is_in_duct: false });
            network.branches.push(Branch { fan: Some(law), ..Branch::new(from, to, [0.0; 2]) });
            parts[part_at(stopping.distance)].branches.push(branch);
        }

        parts[0].from = 0.0;
        parts.last_mut().expect("there are two stops or more").to = line.length();
        network.routes.push(Route { id: line.id.clone(), parts, first_area: lane.open_area(line, 0.0) });
    }
}
