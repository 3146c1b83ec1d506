//! How a command names a block.

use adit_world::{BlockId, World, blocks};
use serde::{Deserialize, Serialize};

use crate::Result;

/// A block, by its id or by its name in any letter case. `#rrggbb` names a plain coloured block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BlockRef(Reference);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected the name of a block, in quotes")]
enum Reference {
    Id { id: BlockId },
    Name(String),
}

impl From<BlockId> for BlockRef {
    fn from(id: BlockId) -> Self {
        Self(Reference::Id { id })
    }
}

impl From<String> for BlockRef {
    fn from(name: String) -> Self {
        Self(Reference::Name(name))
    }
}

impl From<&str> for BlockRef {
    fn from(name: &str) -> Self {
        name.to_owned().into()
    }
}

impl BlockRef {
    pub(super) fn resolve(&self, world: &mut World) -> Result<BlockId> {
        match &self.0 {
            Reference::Id { id } => Ok(*id),
            Reference::Name(name) => Ok(world.resolve(name)?),
        }
    }

    /// The ids that it stands for, rising: all levels of water, and all states for a name that gives none.
    pub(super) fn matches(&self, world: &World) -> Result<Vec<BlockId>> {
        // Naming a block to replace does not register it.
        let mut world = world.clone();
        let id = self.resolve(&mut world)?;
        let base = world.registry().block(id).base_name();
        let is_any_state = matches!(&self.0, Reference::Name(name) if !name.contains('['));
        let same = world.registry().iter().filter(|&(other, block)| {
            other == id
                || (blocks::water_level(id) > 0 && blocks::water_level(other) > 0)
                || (is_any_state && block.base_name() == base)
        });
        Ok(same.map(|(id, _)| id).collect())
    }
}
