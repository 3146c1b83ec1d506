//! The gas in a tick, and in commands.

use std::sync::Arc;

use adit_mesher::structure::Scene;
use glam::DVec3;

use super::clouds::{Emission, Gas};
use super::settling::Surveyor;
use super::site::{Along, Site};
use crate::Result;
use crate::systems::State;

/// A game gets its grids from the background, and until then its gas rides the air as it was.
pub(crate) fn drift(state: &mut State) {
    if !state.is_live() && state.gas.wants_settling() {
        settle(state);
    }
    state.gas.tick();
}

/// The gas, when it has followed every command. Fails if a chunk that it is in is damaged.
pub(crate) fn settled(state: &mut State) -> Result<&Gas> {
    if state.gas.is_behind() {
        settle(state);
    }
    state.gas.fault.clone().filter(|_| !state.gas.is_idle()).map_or(Ok(&state.gas), Err)
}

fn settle(state: &mut State) {
    let snapshot = Surveyor::snapshot(state);
    let (solver, settlement) = state.surveyor.prepare(&mut state.changes, snapshot)();
    state.surveyor.solver = solver;
    state.gas.settle(settlement);
}

pub(crate) fn is_in_duct(scene: &Scene, point: DVec3) -> bool {
    Along::in_duct(scene.iter(), point).is_some()
}

impl Emission {
    /// `volume` m³ of gas that mix at once with the `room` m³ of air nearest to `at`. They go into a duct only
    /// if it is among `ducts`.
    pub fn new(source: u64, at: DVec3, volume: f64, room: f64, ducts: Option<&Scene>) -> Self {
        let along = ducts.and_then(|scene| Along::in_duct(scene.iter(), at));
        Self { source, site: Arc::new(Site { at, room, along }), volume }
    }
}
