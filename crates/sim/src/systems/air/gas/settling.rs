//! Making a grid for the world as it is now, and finding where in it the gas goes.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_mesher::structure::Scene;
use adit_world::{CellBox, World};
use glam::{DVec3, IVec3};

use super::STEP_SECONDS;
use super::clouds::Gas;
use super::cutting::Cutter;
use super::grid::{Grid, NO_ROOM, OPEN_AIR};
use super::settlement::{Move, Settlement, Shares};
use super::site::{Along, Site};
use super::transport::Transport;
use crate::changes::{ChangeStream, Reader};
use crate::systems::air::layout::Station;
use crate::systems::air::space::{Cavity, STEPS, Space};
use crate::{AirflowSolver, Result};

/// Gas whose place has been filled goes to open space within this many metres.
const NEARBY: i32 = 3;
/// The deepest water that gas rises through, in metres.
const DEEPEST_WATER: i32 = 256;
/// Ticks that change the world get a new grid once a second, and once for so many dug cells in each tick.
const CELLS_A_TICK: f64 = 300.0;

/// What follows the world for the gas. It only saves time: a new one gives the same answers.
pub(crate) struct Surveyor {
    pub solver: AirflowSolver,
    reader: Reader,
}

impl Surveyor {
    pub fn new(changes: &mut ChangeStream) -> Self {
        Self { solver: AirflowSolver::new(), reader: changes.subscribe() }
    }

    /// The work of finding a [`Settlement`], for any thread. It gives back the solver, which it takes.
    pub fn prepare(
        &mut self,
        changes: &mut ChangeStream,
        gas: &Gas,
        scene: &Scene,
        world: &World,
    ) -> impl FnOnce() -> (AirflowSolver, Settlement) + Send + use<> {
        let (mut solver, changed) = (std::mem::take(&mut self.solver), changes.take(&self.reader).cells);
        let (gas, scene, world) = (gas.clone(), scene.clone(), world.clone());
        move || {
            let outcome = find_move(&gas, &mut solver, &scene, &world, &changed);
            (solver, Settlement { old: gas.grid.clone(), revision: gas.revision, outcome })
        }
    }
}

fn find_move(
    gas: &Gas,
    solver: &mut AirflowSolver,
    scene: &Scene,
    world: &World,
    changed: &[CellBox],
) -> Result<Move> {
    solver.with_flows(scene, world, changed, |layout, space, network, solution| {
        let mut settler = Settler { cutter: Cutter::new(layout, space, network, &solution.flows), space };
        let (old, is_reached) = (&gas.grid, gas.reach());
        let mut compartments = vec![Shares::new(); old.compartments.len()];
        for (cavity, first) in &old.cavities {
            let zones = *first..first + cavity.zones.len();
            settler.follow_cavity(cavity, &is_reached[zones.clone()], &mut compartments[zones]);
        }
        for (number, shares) in compartments.iter_mut().enumerate() {
            if is_reached[number] && shares.is_empty() {
                *shares = settler.follow(&old.compartments[number].site);
            }
        }
        let parcels: Vec<_> = gas.parcels().map(|(site, _)| (site.clone(), settler.follow(site))).collect();

        let mut grid = settler.cutter.finish();
        grid.air_power = network.air_power(solution);
        for (number, shares) in compartments.iter_mut().enumerate() {
            *shares = make_room(&grid, shares, old.room(number));
        }
        let parcels = parcels.into_iter().map(|(site, shares)| {
            let shares = make_room(&grid, &shares, site.room);
            (Arc::as_ptr(&site).addr(), (site, shares))
        });
        let dug: f64 =
            grid.cavities.iter().flat_map(|(cavity, _)| &cavity.zones).map(|zone| zone.volume).sum();
        Move {
            parcels: parcels.collect(),
            transport: Arc::new(Transport::new(&grid, STEP_SECONDS)),
            grid: Arc::new(grid),
            compartments,
            rest: (dug / CELLS_A_TICK).max(60.0) as u32,
        }
    })
}

/// Finds compartments, with weights of any sum, and explores the dug space that only gas is in.
struct Settler<'a> {
    cutter: Cutter<'a>,
    space: &'a mut Space,
}

impl Settler<'_> {
    /// The gas of each zone goes where its cells now belong, those that are still open.
    fn follow_cavity(&mut self, cavity: &Arc<Cavity>, is_reached: &[bool], shares: &mut [Shares]) {
        if !is_reached.contains(&true) {
            return;
        }
        // Explored from the same cell, a cavity has the same zones as far as it has not changed.
        self.in_cell(cavity.zones[0].samples[0]);
        let same = self.cutter.grid.cavities.iter().find(|(other, _)| Arc::ptr_eq(cavity, other));
        if let Some(&(_, first)) = same {
            for (zone, shares) in shares.iter_mut().enumerate() {
                shares.push((first + zone, 1.0));
            }
            return;
        }
        for (cell, zone) in cavity.cells().filter(|&(_, zone)| is_reached[zone]) {
            let Some(compartment) = self.in_cell(cell) else { continue };
            match shares[zone].iter_mut().rfind(|share| share.0 == compartment) {
                Some(share) => share.1 += 1.0,
                None => shares[zone].push((compartment, 1.0)),
            }
        }
    }

    fn follow(&mut self, site: &Site) -> Shares {
        let along = site.along.as_ref().map(|along| self.follow_along(site.at, along));
        if let Some(shares) = along.filter(|shares| !shares.is_empty()) {
            return shares;
        }
        let mut cell = site.at.floor().as_ivec3();
        let deep = cell;
        cell.y += (0..DEEPEST_WATER)
            .take_while(|&up| self.space.cells.is_flooded(deep + IVec3::Y * up))
            .count() as i32;
        let exact = self.at_point(site.at.with_y(site.at.y.max(f64::from(cell.y))));
        let mut nearby = (1..=NEARBY).flat_map(|metres| STEPS.map(|step| cell + step * metres));
        let found = exact.or_else(|| nearby.find_map(|cell| self.in_cell(cell)));
        Vec::from_iter(found.map(|compartment| (compartment, 1.0)))
    }

    /// Gas stays where it is if a laneway or dug space is still there. Otherwise it goes with what has moved.
    fn follow_along(&mut self, at: DVec3, along: &Along) -> Shares {
        let layout = self.cutter.grid.layout.clone();
        let Some(length) = self.cutter.grid.tubes.get(&along.id).map(|tube| tube.length) else {
            return Shares::new();
        };
        let Some(&floor) = layout.floors.by_id.get(&along.id) else {
            let (tube, span) = (&self.cutter.grid.tubes[&along.id], along.stretched_to(length));
            return or_whole(tube.overlaps(span), tube.at(span[0]));
        };
        if along.middle() <= length && layout.floors.all[floor].centre(along.middle()).distance(at) < 1e-6 {
            return self.in_laneway(floor, along.span);
        }
        if let Some(Station { floor, distance }) = layout.floors.locate(at, 0.0) {
            return self.in_laneway(floor, along.span.map(|end| end - along.middle() + distance));
        }
        match self.at_point(at) {
            Some(OPEN_AIR) | None => self.in_laneway(floor, along.stretched_to(length)),
            Some(compartment) => vec![(compartment, 1.0)],
        }
    }

    fn in_laneway(&self, floor: usize, span: [f64; 2]) -> Shares {
        let grid = &self.cutter.grid;
        let overlaps = grid.tubes[&grid.layout.floors.all[floor].id].overlaps(span);
        or_whole(overlaps, grid.at_station(Station { floor, distance: span[0].midpoint(span[1]) }))
    }

    fn in_cell(&mut self, cell: IVec3) -> Option<usize> {
        self.at_point(cell.as_dvec3() + 0.5)
    }

    fn at_point(&mut self, point: DVec3) -> Option<usize> {
        let (cell, cells) = (point.floor().as_ivec3(), &mut self.space.cells);
        if !cells.is_open(cell) {
            return None;
        }
        if cells.is_carved(cell) {
            return self.cutter.grid.at_station(self.cutter.grid.station(point)?);
        }
        if cells.is_open_air(cell) {
            return Some(OPEN_AIR);
        }
        let (cavity, zone) = self.space.zone(cell);
        self.cutter.add_still_cavities(self.space);
        Some(self.cutter.grid.cavities[cavity].1 + zone)
    }
}

fn or_whole(shares: Shares, whole: Option<usize>) -> Shares {
    if shares.is_empty() { Vec::from_iter(whole.map(|compartment| (compartment, 1.0))) } else { shares }
}

/// Shares that add up to 1, for gas that was mixed in `room` m³. Where a compartment has under half the room
/// for its share, the nearest others take some.
fn make_room(grid: &Grid, weights: &[(usize, f64)], room: f64) -> Shares {
    let total: f64 = weights.iter().map(|weight| weight.1).sum();
    let mut shares = BTreeMap::<usize, f64>::new();
    for &(start, weight) in weights {
        let wanted = room * weight / total;
        if start == OPEN_AIR || grid.room(start) >= wanted / 2.0 {
            *shares.entry(start).or_default() += weight;
            continue;
        }
        let (mut taken, mut found) = (Vec::new(), 0.0);
        for (compartment, _) in grid.outwards(start, |link| Some(link.length)) {
            if found >= wanted {
                break;
            }
            if grid.room(compartment) > NO_ROOM {
                taken.push((compartment, grid.room(compartment).min(wanted - found)));
                found += grid.room(compartment);
            }
        }
        for &(compartment, part) in &taken {
            *shares.entry(compartment).or_default() += weight * part / found.min(wanted);
        }
    }
    let total: f64 = shares.values().sum();
    shares.into_iter().map(|(compartment, weight)| (compartment, weight / total)).collect()
}
