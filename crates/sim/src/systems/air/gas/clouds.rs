//! The gas that there is, kept apart by the command that made it, so that undo can take it back.

use std::fmt;
use std::sync::Arc;

use glam::DVec3;

use super::grid::{Compartment, Grid, NO_ROOM, OPEN_AIR};
use super::settling::{Move, Settlement};
use super::site::Site;
use super::transport::Transport;
use super::{STEP_TICKS, forecast};
use crate::systems::air::space::SAMPLE_SPACING;
use crate::{Error, TICK_SECONDS};

/// Each costs a pass over the grid in each step. Beyond this, the two smallest become one.
const MOST_CLOUDS: usize = 16;
/// Less than this share of what was let out is gone, or at rest.
const TRACE: f64 = 1e-9;

/// The fumes in a [`Sim`](crate::Sim)'s laneways, ducts and dug space. A clone is a snapshot for another thread.
#[derive(Clone, Default)]
pub struct Gas {
    pub(super) grid: Arc<Grid>,
    transport: Arc<Transport>,
    clouds: Vec<Cloud>,
    /// The ticks since the last step.
    pub(super) phase: u8,
    /// That of the world, and the one that the grid was made for.
    pub(super) revision: Revision,
    settled: Revision,
    /// The ticks until a new grid is worth its cost.
    rest: u32,
    /// Why there is no grid for the world as it is.
    pub(super) fault: Option<Error>,
    /// Whether the air is followed although there is no gas.
    is_watched: bool,
    pub(crate) next_source: u64,
    pub(super) is_unsaved: bool,
}

/// Counts the commands, and the ticks, that may have changed where gas can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Revision {
    edits: u64,
    ticks: u64,
}

#[derive(Clone)]
struct Cloud {
    /// The commands that made it, each with its share.
    sources: imbl::Vector<(u64, f64)>,
    /// The m³ in each compartment. It is empty until the cloud has met a grid.
    amounts: Arc<Vec<f64>>,
    /// What is in no compartment: it is new, or shut in the rock.
    parcels: imbl::Vector<(Arc<Site>, f64)>,
    /// The m³ that it began with.
    volume: f64,
    is_moving: bool,
}

/// The gas that one command lets out.
#[derive(Clone, Debug)]
pub(crate) struct Emission {
    pub(super) source: u64,
    pub(super) site: Arc<Site>,
    pub(super) volume: f64,
}

/// What a command, its undo or its redo does to the gas.
pub(crate) enum GasChange {
    Emit(Emission),
    Withdraw(Emission),
}

/// Some air with gas in it, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wisp {
    /// Its middle.
    pub at: DVec3,
    /// In m³.
    pub volume: f64,
    /// It is a slice across an airway that runs along this vector, and is as thick as that is long.
    pub span: DVec3,
    /// In m/s.
    pub velocity: DVec3,
    /// Parts of gas in a million.
    pub ppm: f64,
}

impl fmt::Debug for Gas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gas").field("total", &self.total()).finish_non_exhaustive()
    }
}

impl Gas {
    /// The usual limit for re-entry, in ppm.
    pub const LIMIT: f64 = 30.0;

    /// Whether there is none at all.
    pub fn is_empty(&self) -> bool {
        self.clouds.is_empty()
    }

    /// The m³ that have not yet reached the open air.
    pub fn total(&self) -> f64 {
        self.clouds.iter().fold(0.0, |total, cloud| total + cloud.total())
    }

    /// The reading at a point, in parts in a million.
    pub fn ppm(&self, point: DVec3) -> f64 {
        self.grid.locate(point).map_or(0.0, |compartment| self.ppm_in(compartment))
    }

    /// The most m³/s that pass within `reach` metres of a point, outside ducts, of air that does not only go round.
    pub(crate) fn fresh_air(&self, point: DVec3, reach: f64) -> f64 {
        let grid = &*self.grid;
        let regions = grid.regions(|link| link.flow != 0.0);
        let portals = grid.links.iter().filter(|link| link.flow != 0.0 && link.ends.contains(&OPEN_AIR));
        let mut intakes = vec![0.0; regions.len()];
        for portal in portals {
            intakes[regions[portal.other_end(OPEN_AIR)]] += portal.flow.abs() / 2.0;
        }
        let is_near = |own: &Compartment| !own.is_duct && own.site.at.distance(point) <= reach;
        let near = grid
            .accessible()
            .filter(|&own| is_near(&grid.compartments[own]))
            .chain(grid.in_open_space(point));
        near.map(|own| grid.throughflow(own).min(intakes[regions[own]])).fold(0.0, f64::max)
    }

    /// What all fans give to the air, in watts.
    pub(crate) fn air_power(&self) -> f64 {
        self.grid.air_power
    }

    /// The highest reading wherever someone could go, and its place. `None` if there is no gas there.
    pub fn peak(&self) -> Option<(f64, DVec3)> {
        let readings =
            self.grid.accessible().map(|own| (self.ppm_in(own), self.grid.compartments[own].site.at));
        readings.filter(|reading| reading.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The seconds until the [`peak`](Self::peak) is under `below` ppm, if the air stays as it is. `None` is never.
    /// It takes a thousandth of that time or so, and a game should ask on another thread.
    pub fn reentry(&self, below: f64) -> Option<f64> {
        let seconds = forecast::clearing_time(&self.grid, &self.transport, self.amounts(), below)?;
        Some((seconds - f64::from(self.phase) * TICK_SECONDS).max(0.0))
    }

    /// Only the gas in the airways that come within `reach` metres of `point`, however far those lead.
    #[must_use]
    pub fn around(&self, point: DVec3, reach: f64) -> Self {
        let regions = self.grid.regions(|_| true);
        let mut is_near = vec![false; regions.len()];
        for (compartment, &region) in self.grid.compartments.iter().zip(&regions) {
            is_near[region] |= compartment.site.at.distance(point) <= reach;
        }
        let mut near = self.clone();
        for cloud in &mut near.clouds {
            cloud.parcels.clear();
            for (amount, &region) in Arc::make_mut(&mut cloud.amounts).iter_mut().zip(&regions) {
                *amount = if is_near[region] { *amount } else { 0.0 };
            }
        }
        near
    }

    /// The air within `reach` metres of `centre` that has `least_ppm` or more, but for that in ducts.
    pub fn wisps(&self, centre: DVec3, reach: f64, least_ppm: f64) -> Vec<Wisp> {
        let mut wisps = Vec::new();
        if self.is_empty() {
            return wisps;
        }
        let is_near = |point: DVec3| point.distance_squared(centre) < reach * reach;
        for (number, own) in self.grid.compartments.iter().enumerate() {
            let Some(along) = own.site.along.as_ref().filter(|_| !own.is_duct && is_near(own.site.at)) else {
                continue;
            };
            let (ppm, span) = (self.ppm_in(number), own.axis * (along.span[1] - along.span[0]));
            if ppm >= least_ppm && own.site.room > NO_ROOM {
                let velocity = own.axis * own.speed;
                wisps.push(Wisp { at: own.site.at, volume: own.site.room, span, velocity, ppm });
            }
        }
        for (cavity, first) in &self.grid.cavities {
            for (number, zone) in (*first..).zip(&cavity.zones) {
                let (own, ppm) = (&self.grid.compartments[number], self.ppm_in(number));
                if ppm < least_ppm {
                    continue;
                }
                let volume = zone.volume.min(SAMPLE_SPACING as f64);
                let (span, velocity) =
                    (own.axis.normalize_or(DVec3::X) * volume.cbrt(), own.axis * own.speed);
                let points = zone.samples.iter().map(|cell| cell.as_dvec3() + 0.5).filter(|&at| is_near(at));
                wisps.extend(points.map(|at| Wisp { at, volume, span, velocity, ppm }));
            }
        }
        wisps
    }

    /// Whether the two have the same air and the same commands behind them, so that a forecast holds for both.
    pub fn continues(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.grid, &earlier.grid) && self.revision.edits == earlier.revision.edits
    }

    fn ppm_in(&self, compartment: usize) -> f64 {
        let held = self.clouds.iter().filter_map(|cloud| cloud.amounts.get(compartment));
        (held.fold(0.0, |sum, amount| sum + amount) / self.grid.room(compartment)).min(1.0) * 1e6
    }

    /// The m³ in each compartment.
    pub(super) fn amounts(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.grid.compartments.len()];
        for cloud in &self.clouds {
            add_to(&mut sums, &cloud.amounts);
        }
        sums
    }

    pub(super) fn parcels(&self) -> impl Iterator<Item = &(Arc<Site>, f64)> {
        self.clouds.iter().flat_map(|cloud| &cloud.parcels)
    }

    /// For each compartment, whether gas is in it or can come to be.
    pub(super) fn reach(&self) -> Vec<bool> {
        let regions = self.grid.regions(|link| link.is_active());
        let mut has_gas = vec![false; regions.len()];
        for (amount, &region) in self.amounts().into_iter().zip(&regions) {
            has_gas[region] |= amount > 0.0;
        }
        regions.into_iter().map(|region| has_gas[region]).collect()
    }

    /// Has the air followed although there is no gas, or no longer.
    pub(crate) fn watch(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
        self.note_edit();
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.is_empty() && !self.is_watched
    }

    /// Notes that a command has changed blocks or structures.
    pub(crate) fn note_edit(&mut self) {
        self.revision.edits += 1;
    }

    /// Notes that a tick has changed blocks.
    pub(crate) fn note_tick(&mut self) {
        self.revision.ticks += 1;
    }

    /// Whether it has yet to follow a command.
    pub(crate) fn is_behind(&self) -> bool {
        !self.is_idle() && self.settled.edits != self.revision.edits
    }

    pub(crate) fn wants_settling(&self) -> bool {
        self.is_behind() || (!self.is_idle() && self.settled != self.revision && self.rest == 0)
    }

    pub(crate) fn change(&mut self, change: GasChange) {
        match change {
            GasChange::Emit(Emission { source, site, volume }) => {
                self.next_source = self.next_source.max(source + 1);
                self.add(Some(source), [(site, volume)].into_iter().collect());
            }
            GasChange::Withdraw(Emission { source, .. }) => {
                self.clouds.retain_mut(|cloud| cloud.withdraw(source));
            }
        }
        self.is_unsaved = true;
    }

    pub(super) fn add(&mut self, source: Option<u64>, parcels: imbl::Vector<(Arc<Site>, f64)>) {
        self.note_edit();
        if self.clouds.len() == MOST_CLOUDS {
            self.clouds.sort_by_cached_key(|cloud| std::cmp::Reverse(cloud.total().to_bits()));
            let smallest = self.clouds.pop().expect("there are many");
            self.clouds[MOST_CLOUDS - 2].absorb(smallest);
        }
        let volume = parcels.iter().map(|parcel| parcel.1).sum();
        let sources = source.map(|source| (source, 1.0)).into_iter().collect();
        self.clouds.push(Cloud { sources, amounts: Arc::default(), parcels, volume, is_moving: false });
    }

    /// Moves to a new grid, unless it has done so since `settlement` was begun.
    pub(crate) fn settle(&mut self, Settlement { old, revision, outcome }: Settlement) {
        if !Arc::ptr_eq(&old, &self.grid) {
            return;
        }
        self.settled = revision;
        self.fault = outcome.as_ref().err().cloned();
        let Ok(way) = outcome else { return };
        self.clouds.retain_mut(|cloud| {
            cloud.settle(&old, &way);
            cloud.take_stock(&way.transport)
        });
        self.grid = way.grid;
        self.transport = way.transport;
        self.rest = way.rest;
        self.is_unsaved = true;
    }

    pub(super) fn tick(&mut self) {
        self.rest = self.rest.saturating_sub(1);
        if !self.clouds.iter().any(|cloud| cloud.is_moving) {
            return;
        }
        self.is_unsaved = true;
        self.phase = (self.phase + 1) % STEP_TICKS;
        if self.phase == 0 {
            self.clouds.retain_mut(|cloud| {
                if !cloud.is_moving {
                    return true;
                }
                self.transport.step(Arc::make_mut(&mut cloud.amounts).as_mut_slice());
                cloud.take_stock(&self.transport)
            });
        }
    }
}

fn add_to(sums: &mut Vec<f64>, amounts: &[f64]) {
    sums.resize(sums.len().max(amounts.len()), 0.0);
    for (sum, amount) in sums.iter_mut().zip(amounts) {
        *sum += amount;
    }
}

impl Cloud {
    fn total(&self) -> f64 {
        self.amounts.iter().chain(self.parcels.iter().map(|parcel| &parcel.1)).fold(0.0, |sum, own| sum + own)
    }

    /// Finds out whether it still moves. False if it is gone.
    fn take_stock(&mut self, transport: &Transport) -> bool {
        let aired = self.amounts.iter().zip(&transport.is_aired).filter(|(_, is_aired)| **is_aired);
        self.is_moving = aired.map(|(amount, _)| amount).sum::<f64>() > TRACE * self.volume / 2.0;
        self.is_moving || self.total() > TRACE * self.volume
    }

    fn settle(&mut self, old: &Grid, way: &Move) {
        let mut amounts = vec![0.0; way.grid.compartments.len()];
        let mut pour = |shares: &[(usize, f64)], amount: f64| {
            for &(compartment, share) in shares {
                amounts[compartment] += amount * share;
            }
            !shares.is_empty()
        };
        let mut left = imbl::Vector::new();
        for (site, amount) in &self.parcels {
            let found = way.parcels.get(&Arc::as_ptr(site).addr());
            if !found.is_some_and(|(_, shares)| pour(shares, *amount)) {
                left.push_back((site.clone(), *amount));
            }
        }
        for (number, &amount) in self.amounts.iter().enumerate().filter(|(_, amount)| **amount > 0.0) {
            if !pour(&way.compartments[number], amount) {
                left.push_back((Arc::new(old.compartments[number].site.clone()), amount));
            }
        }
        amounts[OPEN_AIR] = 0.0;
        self.amounts = Arc::new(amounts);
        self.parcels = left;
    }

    fn absorb(&mut self, other: Self) {
        let totals = [self.total(), other.total()];
        let mut sources = imbl::Vector::new();
        for (own, total) in [&self.sources, &other.sources].into_iter().zip(totals) {
            sources
                .extend(own.iter().map(|&(source, share)| (source, share * total / (totals[0] + totals[1]))));
        }
        self.sources = sources;
        add_to(Arc::make_mut(&mut self.amounts), &other.amounts);
        self.parcels.append(other.parcels);
        self.volume += other.volume;
        self.is_moving |= other.is_moving;
    }

    /// Takes out the share of one source, evenly. False if nothing is left.
    fn withdraw(&mut self, source: u64) -> bool {
        let Some(index) = self.sources.iter().position(|own| own.0 == source) else { return true };
        let kept = 1.0 - self.sources.remove(index).1;
        if kept < TRACE {
            return false;
        }
        for (_, share) in self.sources.iter_mut() {
            *share /= kept;
        }
        let parcels = self.parcels.iter_mut().map(|parcel| &mut parcel.1);
        for amount in Arc::make_mut(&mut self.amounts).iter_mut().chain(parcels) {
            *amount *= kept;
        }
        true
    }
}
