//! What the machines are doing.

use std::collections::BTreeMap;

use adit_world::{BlockId, CellBox};
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use super::cart::{Cart, Drive, Load};
use super::machines::{Machine, Shift};
use super::records::{Energy, ONLY};
use super::seep::Seep;
use super::{pump, tally};
use crate::ledger::EntityId;
use crate::systems::State;

/// All pumps, seeps and carts, each in the order of their ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WorksReport {
    /// See [`Sim::pumps`](crate::Sim::pumps).
    pub pumps: Vec<PumpStatus>,
    /// See [`Sim::seeps`](crate::Sim::seeps).
    pub seeps: Vec<SeepStatus>,
    /// See [`Sim::carts`](crate::Sim::carts).
    pub carts: Vec<CartStatus>,
    /// See [`Sim::tipped`](crate::Sim::tipped).
    pub tipped: BTreeMap<String, u64>,
    /// See [`Sim::works_energy`](crate::Sim::works_energy).
    pub energy: f64,
}

/// A pipe's pump, as of the last tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PumpStatus {
    /// The pipe's.
    pub id: EntityId,
    /// The middle of its body, near the pipe's first node.
    pub at: DVec3,
    /// In m³/s; 0 if it is off, dry or blocked.
    pub flow: f64,
    /// In watts.
    pub power: f64,
}

/// A seep, as of the last tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeepStatus {
    /// Its entity's.
    pub id: EntityId,
    /// Its cell.
    pub at: IVec3,
    /// The m³/s that it gives when it runs.
    pub flow: f64,
    /// The height to which it fills.
    pub level: f64,
    /// The m³ that it has yet to give.
    pub volume: f64,
    /// Whether it gives water now; `running` in JSON.
    #[serde(rename = "running")]
    pub is_running: bool,
}

/// A cart or a cage, as of the last tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CartStatus {
    /// Its entity's.
    pub id: EntityId,
    /// The id of its rail.
    pub rail: EntityId,
    /// Metres from the rail's first node.
    pub at: f64,
    /// The point of the rail's line under its middle.
    pub position: DVec3,
    /// In m/s, towards the rail's last node.
    pub speed: f64,
    /// Whether it hangs upright; `cage` in JSON.
    #[serde(rename = "cage")]
    pub is_cage: bool,
    /// What it is told to do.
    pub drive: Drive,
    /// The m³ of each block in it, by name.
    pub load: BTreeMap<String, u64>,
    /// Whether it is loading or tipping; `shovelling` in JSON.
    #[serde(rename = "shovelling")]
    pub is_shovelling: bool,
}

impl CartStatus {
    /// The m³ that a cart or a cage holds.
    pub const CAPACITY: u64 = Load::CAPACITY as u64;
}

pub(crate) fn report(state: &State, tipped_in: CellBox) -> WorksReport {
    let tipped = tally::tipped(state, tipped_in);
    WorksReport {
        pumps: pumps(state),
        seeps: seeps(state),
        carts: carts(state),
        tipped,
        energy: energy(state),
    }
}

fn at_work<'a>(state: &'a State, machine: &Machine) -> Option<&'a Shift> {
    state.works.awake.get(machine).filter(|shift| shift.is_working)
}

pub(crate) fn pumps(state: &State) -> Vec<PumpStatus> {
    let status = |id: &EntityId| {
        let pipe = state.scene.get(id.as_str())?;
        let pump = pump::of(pipe.structure())?;
        let shift = at_work(state, &Machine::Pump(id.clone())).filter(|_| pump.is_on);
        let (flow, power) = shift.map_or((0.0, 0.0), |shift| (pump.flow, shift.power));
        Some(PumpStatus { id: id.clone(), at: pipe.path()[0].move_towards(pipe.path()[1], 0.6), flow, power })
    };
    state.works.pumps.iter().filter_map(status).collect()
}

pub(crate) fn seeps(state: &State) -> Vec<SeepStatus> {
    let status = |(id, &Seep { at, flow, level, volume }): (&EntityId, &Seep)| {
        let is_running = at_work(state, &Machine::Seep(id.clone())).is_some();
        SeepStatus { id: id.clone(), at, flow, level, volume, is_running }
    };
    state.ledger.rows().iter().map(status).collect()
}

pub(crate) fn carts(state: &State) -> Vec<CartStatus> {
    let mut carts = Vec::new();
    for (id, cart, load) in &mut state.ledger.mirror.entities.query::<(&EntityId, &Cart, &Load)>() {
        let Some(track) = state.scene.get(cart.rail.as_str()).and_then(|rail| rail.track()) else { continue };
        let at = cart.place(track);
        let shovels = matches!(cart.drive, Drive::Load | Drive::Tip | Drive::Haul | Drive::Deliver);
        let shift = at_work(state, &Machine::Line(cart.rail.clone()));
        carts.push(CartStatus {
            id: id.clone(),
            rail: cart.rail.clone(),
            at,
            position: track.point(at),
            speed: cart.speed,
            is_cage: cart.is_cage,
            drive: cart.drive,
            load: by_name(load.0.iter().copied(), state),
            is_shovelling: shovels && cart.speed == 0.0 && shift.is_some_and(|shift| shift.pause > 0),
        });
    }
    carts.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    carts
}

pub(crate) fn energy(state: &State) -> f64 {
    state.ledger.rows().get(ONLY).map_or(0.0, |&Energy(joules)| joules)
}

/// How many of each there are.
pub(super) fn by_name(blocks: impl Iterator<Item = BlockId>, state: &State) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for block in blocks {
        *counts.entry(state.world.registry().block(block).name().to_owned()).or_default() += 1;
    }
    counts
}
