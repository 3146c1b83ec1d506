//! The solved airflow.

use std::collections::BTreeMap;

use adit_mesher::structure::StructureId;
use glam::DVec3;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize};

/// How air moves through laneways, ducts and dug space. It serialises to the reply of the `airflow` command.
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
/// assert!((air.get("duct").unwrap().flow - 10.48).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Airflow {
    pub(super) airways: BTreeMap<StructureId, Airway>,
    pub(super) passages: Vec<Passage>,
    pub(super) top_speed: f64,
    pub(super) warnings: Vec<String>,
    pub(super) warning_places: Vec<DVec3>,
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
    /// The greatest flow anywhere along it, either way, in m³/s.
    pub max_flow: f64,
    /// The greatest speed anywhere along it, either way, in m/s.
    pub max_speed: f64,
    /// What friction, losses and walls take between the first node and the last, in Pa.
    pub pressure_drop: f64,
    /// Where its fan works, if it runs.
    pub fan: Option<FanDuty>,
    /// Its parts between junctions and leaks, in order.
    pub stretches: Vec<Stretch>,
}

/// The duty point of a fan. Its flow and pressure are positive the way that it pushes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FanDuty {
    /// In m³/s.
    pub flow: f64,
    /// The rise across it, in Pa.
    pub pressure: f64,
    /// What it gives to the air, in watts.
    pub air_power: f64,
}

/// A straight piece of dug or natural space in which air moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passage {
    /// The middle of the section that the air comes from.
    pub from: DVec3,
    /// The middle of the one that it goes to.
    pub to: DVec3,
    /// In m³/s, over 0.
    pub flow: f64,
    /// In m/s, over 0.
    pub speed: f64,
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
    /// In its middle section, less the mean of what obstacles take, in m/s.
    pub speed: f64,
    /// What friction, losses and walls take along it, in Pa.
    pub pressure_drop: f64,
}

impl Airflow {
    /// The density of air at which fans and friction factors are rated, in kg/m³.
    pub const STANDARD_DENSITY: f64 = 1.2;

    /// The air in the laneway or duct with this id, or through the wall whose fan runs.
    pub fn get(&self, id: &str) -> Option<&Airway> {
        self.airways.get(id)
    }

    /// Every laneway and duct, and every wall whose fan runs, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (&StructureId, &Airway)> {
        self.airways.iter()
    }

    /// What may make the answer differ from what was meant, such as a fan that is off its curve.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Each of the [`warnings`](Self::warnings), with the place that it is about.
    pub fn placed_warnings(&self) -> impl Iterator<Item = (DVec3, &str)> {
        self.warning_places.iter().copied().zip(self.warnings.iter().map(String::as_str))
    }

    /// The speed in the fastest stretch of any laneway, in m/s.
    pub fn top_speed(&self) -> f64 {
        self.top_speed
    }

    /// The air that moves in dug and natural space.
    pub fn passages(&self) -> &[Passage] {
        &self.passages
    }
}

impl Serialize for Airflow {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let flows: BTreeMap<_, _> = self.iter().map(|(id, airway)| (id, airway.flow)).collect();
        let mut fields = serializer.serialize_struct("Airflow", 6)?;
        fields.serialize_field("flows", &flows)?;
        fields.serialize_field("airways", &self.airways)?;
        fields.serialize_field("passages", &self.passages)?;
        fields.serialize_field("top_speed", &self.top_speed)?;
        fields.serialize_field("warnings", &self.warnings)?;
        fields.serialize_field("warning_places", &self.warning_places)?;
        fields.end()
    }
}

impl Airway {
    pub(super) const STILL: Self = Self {
        flow: 0.0,
        delivered: 0.0,
        speed: 0.0,
        max_flow: 0.0,
        max_speed: 0.0,
        pressure_drop: 0.0,
        fan: None,
        stretches: Vec::new(),
    };

    /// Whether air moves anywhere in it.
    pub fn is_ventilated(&self) -> bool {
        self.max_flow > 0.0
    }
}
