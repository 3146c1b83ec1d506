//! Steady airflow through laneways and ducts. `docs/airflow.md` describes the model.

mod fan;
mod floor;
mod junctions;
mod network;
mod solver;
mod stopping;

use std::collections::BTreeMap;

use adit_mesher::structure::{Scene, StructureId};
use adit_world::World;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize};

use self::network::{Network, Route};
use self::solver::{Failure, Solution};
use crate::{Error, Result};

/// How air moves through every laneway and duct. It serialises to the reply of the `airflow` command.
///
/// ```
/// use adit_sim::Airflow;
/// use adit_sim::adit_world::{Terrain, World};
/// use adit_sim::structure::{Duct, Fan, Scene, Structure};
///
/// let mut duct = Duct::new([[0.0, 2.0, 0.0], [200.0, 2.0, 0.0]], 0.4);
/// duct.fan = Some(Fan::Pressure(2000.0));
/// let scene = Scene::from_structures([Structure::new("duct", duct)])?;
///
/// let air = Airflow::solve(&scene, &World::new(Terrain::empty()), Airflow::STANDARD_DENSITY)?;
/// assert!((air.get("duct").unwrap().flow - 11.69).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Airflow {
    airways: BTreeMap<StructureId, Airway>,
    warnings: Vec<String>,
}

/// The air in one laneway or duct. Flows and speeds are positive from its first node towards its last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Airway {
    /// At the first node, in m³/s.
    pub flow: f64,
    /// At the last node, in m³/s: what a leaky duct delivers.
    pub delivered: f64,
    /// At the first node, in m/s.
    pub speed: f64,
    /// What friction and walls take between the first node and the last, in Pa.
    pub pressure_drop: f64,
    /// Where its fan works.
    pub fan: Option<FanDuty>,
    /// Its parts between junctions and leaks, in order.
    pub stretches: Vec<Stretch>,
}

/// The duty point of a fan.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FanDuty {
    /// In m³/s.
    pub flow: f64,
    /// The rise across it, in Pa.
    pub pressure: f64,
}

/// A part of an airway along which the flow does not change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stretch {
    /// Where it starts, in metres along the laneway's floor line or the duct's centreline.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// In m³/s.
    pub flow: f64,
    /// At its middle, in m/s.
    pub speed: f64,
    /// What friction and walls take along it, in Pa.
    pub pressure_drop: f64,
}

impl Airflow {
    /// The density of air at which fans and friction factors are rated, in kg/m³.
    pub const STANDARD_DENSITY: f64 = 1.2;

    /// Derives the network from `scene` and solves it. `world` says which loose ends are in the open air.
    ///
    /// # Errors
    /// If `density` is not from 0.01 to 100 kg/m³, or there is no steady flow, as when a fan of fixed
    /// flow blows into a dead end.
    pub fn solve(scene: &Scene, world: &World, density: f64) -> Result<Self> {
        if !(0.01..=100.0).contains(&density) {
            return Err(Error::BadCommand(format!(
                "`density` must be from 0.01 to 100 kg/m3, not {density}"
            )));
        }
        let mut network = Network::derive(scene, world, density)?;
        let solution = solver::solve(network.junctions, &network.branches).map_err(|failure| {
            let owner = |branch| network.routes.iter().find(|route| route.branches.contains(&branch));
            Error::NoAirflow(match failure {
                Failure::DeadEnd { branch } => format!(
                    "the fan of {:?} has a fixed flow, but that much air has no way back to it",
                    owner(branch).map_or("", |route| route.id.as_str())
                ),
                Failure::Diverged => {
                    "it does not converge; look for a loop with a fan and no resistance".into()
                }
            })
        })?;
        let mut warnings = std::mem::take(&mut network.warnings);
        let airways = network.routes.iter().map(|route| {
            let airway = report(route, &network, &solution);
            let fan = network.branches[route.branches.start].fan.as_ref();
            if let Some(range) =
                fan.and_then(|fan| fan.rated_flows()).filter(|range| !range.contains(&airway.flow))
            {
                let (id, flow, (low, high)) = (route.id.as_str(), airway.flow, range.into_inner());
                warnings.push(format!(
                    "the fan of {id:?} runs at {flow:.2} m3/s, off its curve ({low} to {high})"
                ));
            }
            (route.id.clone(), airway)
        });
        Ok(Self { airways: airways.collect(), warnings })
    }

    /// The air in the laneway or duct with this id.
    pub fn get(&self, id: &str) -> Option<&Airway> {
        self.airways.get(id)
    }

    /// Every laneway and duct, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (&StructureId, &Airway)> {
        self.airways.iter()
    }

    /// What may make the answer differ from what was meant, such as a fan that is off its curve.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Serialize for Airflow {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let flows: BTreeMap<_, _> = self.iter().map(|(id, airway)| (id, airway.flow)).collect();
        let mut fields = serializer.serialize_struct("Airflow", 3)?;
        fields.serialize_field("flows", &flows)?;
        fields.serialize_field("airways", &self.airways)?;
        fields.serialize_field("warnings", &self.warnings)?;
        fields.end()
    }
}

impl Airway {
    /// Whether air moves anywhere in it.
    pub fn is_ventilated(&self) -> bool {
        self.stretches.iter().any(|stretch| stretch.flow != 0.0)
    }
}

fn report(route: &Route, network: &Network, solution: &Solution) -> Airway {
    let stretches: Vec<_> = (route.branches.clone().zip(&route.parts))
        .map(|(branch, part)| {
            let flow = solution.flows[branch];
            let pressure_drop = network.branches[branch].resistance * flow * flow.abs();
            Stretch { from: part.from, to: part.to, flow, speed: flow / part.area, pressure_drop }
        })
        .collect();
    let (first, branch) = (stretches[0], &network.branches[route.branches.start]);
    let rise = solution.pressures[branch.to] - solution.pressures[branch.from] + first.pressure_drop;
    Airway {
        flow: first.flow,
        delivered: stretches[stretches.len() - 1].flow,
        speed: first.flow / route.first_area,
        pressure_drop: stretches.iter().map(|stretch| stretch.pressure_drop).sum(),
        fan: branch.fan.as_ref().map(|_| FanDuty { flow: first.flow, pressure: rise }),
        stretches,
    }
}
