//! Commands on seeps and carts. A pump is a field of its [`Pipe`](adit_mesher::structure::Pipe).

use glam::IVec3;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Drive, EntityId, json};

/// Makes a seep, or changes the one with this id. It is one undo step, and [`Despawn`](super::Despawn)
/// removes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetSeep {
    pub(crate) id: EntityId,
    #[serde(default, deserialize_with = "some_cell", skip_serializing_if = "Option::is_none")]
    pub(crate) at: Option<IVec3>,
    pub(crate) flow: Option<f64>,
    pub(crate) level: Option<f64>,
    pub(crate) volume: Option<f64>,
}

impl SetSeep {
    /// Changes nothing yet of the seep with this id.
    pub fn new(id: impl Into<EntityId>) -> Self {
        Self { id: id.into(), at: None, flow: None, level: None, volume: None }
    }

    /// The cell where the water comes out. A new seep needs one.
    #[must_use]
    pub fn at(self, cell: IVec3) -> Self {
        Self { at: Some(cell), ..self }
    }

    /// In m³/s; 0.05 by default.
    #[must_use]
    pub fn flow(self, flow: f64) -> Self {
        Self { flow: Some(flow), ..self }
    }

    /// The height to which it fills; by default the top of its cell.
    #[must_use]
    pub fn level(self, y: f64) -> Self {
        Self { level: Some(y), ..self }
    }

    /// The m³ that it has to give; 10,000 by default.
    #[must_use]
    pub fn volume(self, volume: f64) -> Self {
        Self { volume: Some(volume), ..self }
    }
}

/// Makes a cart or a cage, or changes the one with this id. It is one undo step, and
/// [`Despawn`](super::Despawn) removes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetCart {
    pub(crate) id: EntityId,
    pub(crate) rail: Option<EntityId>,
    pub(crate) at: Option<f64>,
    pub(crate) cage: Option<bool>,
    pub(crate) drive: Option<Drive>,
}

impl SetCart {
    /// Changes nothing yet of the cart with this id.
    pub fn new(id: impl Into<EntityId>) -> Self {
        Self { id: id.into(), rail: None, at: None, cage: None, drive: None }
    }

    /// Puts it on a rail, at the first free place unless [`at`](Self::at) says where. A new cart needs one.
    #[must_use]
    pub fn on(self, rail: impl Into<EntityId>) -> Self {
        Self { rail: Some(rail.into()), ..self }
    }

    /// Stands it this many metres from its rail's first node.
    #[must_use]
    pub fn at(self, metres: f64) -> Self {
        Self { at: Some(metres), ..self }
    }

    /// Whether it is a cage. By default a new one is where its rail is steep.
    #[must_use]
    pub fn cage(self, is_cage: bool) -> Self {
        Self { cage: Some(is_cage), ..self }
    }

    /// What it is to do.
    #[must_use]
    pub fn drive(self, drive: Drive) -> Self {
        Self { drive: Some(drive), ..self }
    }
}

/// Puts the player in a cart or a cage, or on the floor beside it. It is no undo step.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ride {
    pub(crate) id: Option<EntityId>,
}

impl Ride {
    /// Gets into the one with this id, from any distance. Steering then drives it.
    pub fn new(cart: impl Into<EntityId>) -> Self {
        Self { id: Some(cart.into()) }
    }

    /// Gets off.
    pub fn no_more() -> Self {
        Self { id: None }
    }
}

/// Asks what pumps, seeps and carts are doing. The reply is [`Reply::Works`](crate::Reply::Works).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GetWorks {
    #[serde(default, deserialize_with = "some_cell", skip_serializing_if = "Option::is_none")]
    pub(crate) from: Option<IVec3>,
    #[serde(default, deserialize_with = "some_cell", skip_serializing_if = "Option::is_none")]
    pub(crate) to: Option<IVec3>,
}

impl GetWorks {
    /// With what was tipped anywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts only what was tipped in the box between two cells.
    #[must_use]
    pub fn tipped_in(self, from: IVec3, to: IVec3) -> Self {
        Self { from: Some(from), to: Some(to) }
    }
}

fn some_cell<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<IVec3>, D::Error> {
    json::cell(deserializer).map(Some)
}
