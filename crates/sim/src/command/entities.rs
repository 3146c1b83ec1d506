//! Commands on entities with [registered](crate::Sim::register) components. Each is one undo step.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{EntityId, Error, Result};

/// Gives an entity components, or takes some away. It is spawned if no entity has its id, and
/// despawned when its last registered component goes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Insert {
    pub(crate) id: EntityId,
    /// By kind. Only the sim knows which type reads each.
    pub(crate) components: BTreeMap<String, Option<Box<RawValue>>>,
}

impl Insert {
    /// Changes nothing yet of the entity with this id, which may be a structure's.
    pub fn new(id: impl Into<EntityId>) -> Self {
        Self { id: id.into(), components: BTreeMap::new() }
    }

    /// Gives it the component that is registered as `kind`.
    ///
    /// # Errors
    /// If the component cannot be written as JSON.
    pub fn with(mut self, kind: &str, component: &impl Serialize) -> Result<Self> {
        let json = serde_json::value::to_raw_value(component);
        let json = json.map_err(|cause| Error::BadCommand(format!("{kind}: {cause}")))?;
        self.components.insert(kind.to_owned(), Some(json));
        Ok(self)
    }

    /// Takes away the component that is registered as `kind`, if it has one.
    #[must_use]
    pub fn without(mut self, kind: &str) -> Self {
        self.components.insert(kind.to_owned(), None);
        self
    }
}

/// Despawns an entity that is no structure. Undo brings it back with its registered components.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Despawn {
    pub(crate) id: EntityId,
}

impl Despawn {
    /// The entity with this id.
    pub fn new(id: impl Into<EntityId>) -> Self {
        Self { id: id.into() }
    }
}
