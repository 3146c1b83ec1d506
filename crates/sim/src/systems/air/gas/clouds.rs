//! The gas that there is, kept apart by the command that made it, so that undo can take it back.

use std::fmt;
use std::sync::Arc;

use glam::DVec3;

use super::STEP_TICKS;
use super::cloud::{Cloud, add_to};
use super::emission::{Emission, GasChange};
use super::grid::Grid;
use super::settlement::{Revision, Settlement};
use super::site::Site;
use super::transport::Transport;
use crate::{Error, Result};

/// Each costs a pass over the grid in each step. Beyond this, the two smallest become one.
const MOST_CLOUDS: usize = 16;

/// The fumes in a [`Sim`](crate::Sim)'s laneways, ducts and dug space. A clone is a snapshot for another thread.
#[derive(Clone, Default)]
pub struct Gas {
    pub(super) grid: Arc<Grid>,
    pub(super) transport: Arc<Transport>,
    pub(super) clouds: Vec<Cloud>,
    /// The ticks since the last step.
    pub(super) phase: u8,
    /// That of the world, and the one that the grid was made for.
    pub(super) revision: Revision,
    settled: Revision,
    /// The ticks until a new grid is worth its cost.
    rest: u32,
    /// Why there is no grid for the world as it is.
    fault: Option<Error>,
    /// Whether the air is followed although there is no gas.
    is_watched: bool,
    /// Whether it was read from the file, and neither it nor the world has changed since.
    pub(crate) is_as_saved: bool,
    pub(crate) next_source: u64,
    pub(super) is_unsaved: bool,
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

    /// Whether the two have the same air and the same commands behind them, so that a forecast holds for both.
    pub fn continues(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.grid, &earlier.grid) && self.revision.edits == earlier.revision.edits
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
        self.is_as_saved = false;
    }

    /// Notes that a tick has changed blocks.
    pub(crate) fn note_tick(&mut self) {
        self.revision.ticks += 1;
    }

    /// Fails if it could not follow the world, because a chunk that it is in is damaged.
    pub(crate) fn check(&self) -> Result<()> {
        self.fault.clone().filter(|_| !self.is_idle()).map_or(Ok(()), Err)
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
        // The file may hold gas that had yet to follow falling rock. Opening lets none of it out: the next
        // grid does, as it would have.
        let keeps_all = std::mem::take(&mut self.is_as_saved);
        self.clouds.retain_mut(|cloud| {
            if cloud.settle(&old, &way, keeps_all) {
                self.revision.ticks += 1;
            }
            cloud.take_stock(&way.transport)
        });
        self.grid = way.grid;
        self.transport = way.transport;
        self.rest = way.rest;
        self.is_unsaved = true;
    }

    pub(crate) fn tick(&mut self) {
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
