//! What the machines are doing.

use std::collections::BTreeMap;

use adit_mesher::structure::Scene;
use adit_world::Registry;
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use super::cart::{Cart, Drive, Load};
use super::machines::{Machine, Works};
use super::pump;
use super::records::Energy;
use super::seep::Seep;
use super::site::Shift;
use super::tally::by_name;
use crate::EntityId;
use crate::ledger::{ONLY, Rows};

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
    /// The least distance between the middles of two on one rail, in metres.
    pub const SPACING: f64 = Cart::SPACING;
}

fn at_work<'a>(works: &'a Works, machine: &Machine) -> Option<&'a Shift> {
    works.awake.get(machine).filter(|shift| shift.is_working)
}

pub(crate) fn pumps(works: &Works, scene: &Scene) -> Vec<PumpStatus> {
    let status = |id: &EntityId| {
        let pipe = scene.get(id.as_str())?;
        let pump = pump::of(pipe.structure())?;
        let shift = at_work(works, &Machine::Pump(id.clone())).filter(|_| pump.is_on);
        let (flow, power) = shift.map_or((0.0, 0.0), |shift| (pump.flow, shift.power));
        Some(PumpStatus { id: id.clone(), at: pipe.path()[0].move_towards(pipe.path()[1], 0.6), flow, power })
    };
    works.pumps.iter().filter_map(status).collect()
}

pub(crate) fn seeps(works: &Works, rows: &Rows) -> Vec<SeepStatus> {
    let status = |(id, &Seep { at, flow, level, volume }): (&EntityId, &Seep)| {
        let is_running = at_work(works, &Machine::Seep(id.clone())).is_some();
        SeepStatus { id: id.clone(), at, flow, level, volume, is_running }
    };
    rows.iter().map(status).collect()
}

pub(crate) fn carts(
    works: &Works,
    entities: &hecs::World,
    scene: &Scene,
    registry: &Registry,
) -> Vec<CartStatus> {
    let mut carts = Vec::new();
    for (id, cart, load) in &mut entities.query::<(&EntityId, &Cart, &Load)>() {
        let Some(track) = scene.get(cart.rail.as_str()).and_then(|rail| rail.track()) else { continue };
        let at = cart.place(track);
        let shovels = matches!(cart.drive, Drive::Load | Drive::Tip | Drive::Haul | Drive::Deliver);
        let shift = at_work(works, &Machine::Line(cart.rail.clone()));
        carts.push(CartStatus {
            id: id.clone(),
            rail: cart.rail.clone(),
            at,
            position: track.point(at),
            speed: cart.speed,
            is_cage: cart.is_cage,
            drive: cart.drive,
            load: by_name(load.0.iter().copied(), registry),
            is_shovelling: shovels && cart.speed == 0.0 && shift.is_some_and(|shift| shift.pause > 0),
        });
    }
    carts.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    carts
}

pub(crate) fn energy(rows: &Rows) -> f64 {
    rows.get(ONLY).map_or(0.0, |&Energy(joules)| joules)
}
