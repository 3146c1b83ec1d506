//! The gas that commands let out.

use std::sync::Arc;

use adit_mesher::structure::Scene;
use glam::DVec3;

use super::site::{Along, Site};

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
