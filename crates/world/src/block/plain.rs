//! The plain block of each built-in material.

use super::Block;
use crate::block_id::FIRST_ADDED;
use crate::blocks::{WATER, WATER_LEVELS};
use crate::materials::{self, Material};
use crate::{BlockId, Part, Shape};

impl Material {
    /// Its plain block: a cube, a plant, or a full cell of liquid.
    pub fn block(&self) -> Block {
        let [_, r, g, b] = self.color.to_be_bytes();
        let is_liquid = self.shape == Shape::Liquid;
        let look = if is_liquid { WATER } else { self.number() };
        Block {
            state: if is_liquid { WATER_LEVELS } else { 0 },
            shape: self.shape,
            opacity: self.opacity,
            // A block with no look has its id as its group, so these count down from the other end.
            cull_group: if look < FIRST_ADDED { look } else { BlockId::MAX - look },
            look: Some(look),
            emission: self.emission,
            falls: self.falls,
            ..Block::named(self.name(), [r, g, b])
        }
    }
}

impl Part {
    /// The block whose look it has, unless that is the shaped block's own.
    pub fn block(self) -> Option<Block> {
        let name = match self {
            Self::Body => return None,
            Self::Flame => "flame",
            Self::Metal => "iron",
        };
        materials::named(name).map(Material::block)
    }
}
