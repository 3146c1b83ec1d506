//! The names by which entities are known across saves, undo and rollback.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use adit_mesher::structure::StructureId;
use serde::{Deserialize, Serialize};

/// The lasting name of an entity: any text. A [`hecs::Entity`] holds only until the world is closed.
///
/// It is a component of every entity that has a registered one. Spawn an entity with an id to choose
/// it. One that has none, or another's, is given a number when it is first saved. A structure's entity
/// has the structure's id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EntityId(Arc<str>);

impl EntityId {
    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for EntityId {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for EntityId {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<&StructureId> for EntityId {
    fn from(id: &StructureId) -> Self {
        id.as_str().into()
    }
}

impl Borrow<str> for EntityId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
