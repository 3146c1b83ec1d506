//! The built-in materials: what blocks are made of, whatever their shape.
//!
//! A material has a number that is the same in every world and every release. Those below 128 are also
//! the ids of their [`blocks`](crate::blocks). The others get an id in a world when they are first used.

mod table;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
pub use table::ALL;

use crate::{Opacity, Shape};

/// A material's number.
pub type MaterialId = u16;

/// One of the built-in materials.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    number: MaterialId,
    name: &'static str,
    pub(crate) color: u32,
    group: Group,
    sound: Sound,
    pub(crate) shape: Shape,
    pub(crate) opacity: Opacity,
    pub(crate) emission: u8,
    pub(crate) falls: bool,
    has_grain: bool,
}

/// The shelf on which a builder looks for a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Group {
    /// Logs, beams, planks, and what is made of them.
    Wood,
    /// Brick, cut stone and paving.
    Masonry,
    /// Tiles, thatch and sheeting.
    Roofs,
    /// Plaster in every dye.
    Plaster,
    /// Clear and coloured glass.
    Glass,
    /// Cloth in every dye.
    Cloth,
    /// Plate and bars.
    Metal,
    /// Ground support and signs.
    Mine,
    /// Lamps.
    Lights,
    /// Soil, snow and water.
    Ground,
    /// Rock and ore.
    Rock,
    /// Leaves, crops and flowers.
    Plants,
    /// What grows underground.
    Caves,
}

/// What a block sounds like when it is walked on, placed or broken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Sound {
    /// Rock, brick and plaster.
    #[default]
    Stone,
    /// Planks and logs.
    Wood,
    /// Plate and mesh.
    Metal,
    /// Earth and turf.
    Soil,
    /// Sand.
    Sand,
    /// Loose stones.
    Gravel,
    /// Snow.
    Snow,
    /// Glass, ice and crystal.
    Glass,
    /// Carpet and paper.
    Cloth,
    /// Foliage and straw.
    Leaves,
    /// Water.
    Water,
}

impl Sound {
    /// Every sound. Its place here is its number in a world file.
    pub const ALL: &[Self] = {
        use Sound::*;
        &[Stone, Wood, Metal, Soil, Sand, Gravel, Snow, Glass, Cloth, Leaves, Water]
    };
}

/// The material with this number.
pub fn get(number: MaterialId) -> Option<&'static Material> {
    static BY_NUMBER: LazyLock<FxHashMap<MaterialId, &Material>> =
        LazyLock::new(|| ALL.iter().map(|material| (material.number, material)).collect());
    BY_NUMBER.get(&number).copied()
}

/// The material with this name, in lower case.
pub fn named(name: &str) -> Option<&'static Material> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Material>> =
        LazyLock::new(|| ALL.iter().map(|material| (material.name, material)).collect());
    BY_NAME.get(name).copied()
}

impl Material {
    /// What [`Block::look`](crate::Block::look) gives for a block of it.
    pub fn number(&self) -> MaterialId {
        self.number
    }

    /// Its name, which is that of its plain block.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its shelf.
    pub fn group(&self) -> Group {
        self.group
    }

    /// What it sounds like.
    pub fn sound(&self) -> Sound {
        self.sound
    }

    /// Whether it has a length, as a log has, and so is laid along an axis.
    pub fn has_grain(&self) -> bool {
        self.has_grain
    }

    const fn grained(self) -> Self {
        Self { has_grain: true, ..self }
    }

    const fn clear(self) -> Self {
        Self { opacity: Opacity::SeeThrough, ..self }
    }

    const fn holed(self) -> Self {
        Self { opacity: Opacity::CutOut, ..self }
    }

    const fn plant(self) -> Self {
        Self { shape: Shape::Cross, ..self.holed() }
    }

    const fn liquid(self) -> Self {
        Self { shape: Shape::Liquid, ..self.clear() }
    }

    const fn empty(self) -> Self {
        Self { shape: Shape::Empty, ..self.clear() }
    }

    const fn falling(self) -> Self {
        Self { falls: true, ..self }
    }

    const fn glowing(self, emission: u8) -> Self {
        Self { emission, ..self }
    }
}

/// An opaque cube. `color` is about the mean of its texture.
const fn row(number: MaterialId, name: &'static str, color: u32, group: Group, sound: Sound) -> Material {
    let (shape, opacity) = (Shape::Cube, Opacity::Opaque);
    Material {
        number,
        name,
        color,
        group,
        sound,
        shape,
        opacity,
        emission: 0,
        falls: false,
        has_grain: false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Registry;

    #[test]
    fn no_two_share_a_name_or_a_number_and_each_name_is_its_block() {
        for material in ALL {
            assert!(std::ptr::eq(material, get(material.number).unwrap()), "{}", material.name);
            assert!(std::ptr::eq(material, named(material.name).unwrap()), "{}", material.name);
            assert_eq!(Registry::new().describe(material.name), Ok(material.block()));
        }
    }
}
