//! The command that defines blocks.

use adit_world::Definition;
use serde::{Deserialize, Deserializer, Serialize};

use crate::json::{self, OneOrAll};

/// Adds blocks of one's own, or restyles built-in ones, as [`Registry::define`](adit_world::Registry::define)
/// does. They are saved in the world.
#[derive(Clone, Debug, Serialize)]
pub struct DefineBlock {
    pub(crate) blocks: Vec<Definition>,
}

impl DefineBlock {
    /// One block.
    pub fn new(definition: Definition) -> Self {
        Self::all([definition])
    }

    /// Several blocks, such as those of a pack, all or nothing.
    pub fn all(definitions: impl IntoIterator<Item = Definition>) -> Self {
        Self { blocks: definitions.into_iter().collect() }
    }
}

impl<'de> Deserialize<'de> for DefineBlock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match json::one_or_all(deserializer, "blocks")? {
            OneOrAll::One(definition) => Self::new(definition),
            OneOrAll::All(blocks) => Self { blocks },
        })
    }
}
