//! The built-in materials: what blocks are made of, whatever their shape.
//!
//! A material has a number that is the same in every world and every release. Those below 128 are also
//! the ids of their [`blocks`](crate::blocks). The others get an id in a world when they are first used.

use crate::registry::FIRST_ADDED;
use crate::{Block, BlockId, Opacity, Shape};

/// A material's number.
pub type MaterialId = u16;

/// Every material, by rising number.
pub static ALL: &[Material] = &[
    empty(0, "air", 0x000000),
    cube(1, "stone", 0x85868a),
    cube(2, "dirt", 0x7d5a3c),
    cube(3, "grass", 0x6a9f43),
    falling(4, "sand", 0xdccb96),
    falling(5, "gravel", 0x8b8580),
    clear(6, "glass", 0xcfe8ee),
    lamp(7, "lamp", 0xffe2a0),
    cube(8, "planks", 0xb58c55),
    cube(9, "brick", 0xa5553f),
    cube(10, "cobblestone", 0x77777a),
    cube(11, "concrete", 0xb4b3ad),
    cube(12, "steel", 0x8f9aa4),
    cube(13, "log", 0x6b4f31),
    leafy(14, "leaves", 0x4c8435),
    cube(15, "pine_log", 0x523a28),
    leafy(16, "pine_leaves", 0x2f5f3c),
    cube(17, "birch_log", 0xd9d6c8),
    leafy(18, "birch_leaves", 0x86ab48),
    leafy(19, "maple_leaves", 0xc8702c),
    cube(20, "snow", 0xf1f5f9),
    cube(21, "ice", 0xa9cdee),
    cube(22, "clay", 0x9d9790),
    cube(23, "sandstone", 0xc9b07c),
    cube(24, "limestone", 0xbdb8a6),
    cube(25, "granite", 0xa07f73),
    cube(26, "slate", 0x596270),
    cube(27, "basalt", 0x3f3f45),
    cube(28, "coal_ore", 0x5c5c60),
    cube(29, "iron_ore", 0x97786a),
    cube(30, "copper_ore", 0x6a9484),
    cube(31, "gold_ore", 0xa89a62),
    plant(32, "tall_grass", 0x68a040),
    plant(33, "red_flower", 0xc9413a),
    plant(34, "yellow_flower", 0xe6c63e),
    plant(35, "blue_flower", 0x5f7fd8),
    liquid(36, "sea", 0x3572b0),
    liquid(37, "water", 0x3572b0),
];

/// One of the built-in materials.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    number: MaterialId,
    name: &'static str,
    color: u32,
    shape: Shape,
    opacity: Opacity,
    emission: u8,
    falls: bool,
}

/// The material with this number.
pub fn get(number: MaterialId) -> Option<&'static Material> {
    ALL.get(ALL.binary_search_by_key(&number, |material| material.number).ok()?)
}

/// The material with this name, in lower case.
pub fn named(name: &str) -> Option<&'static Material> {
    ALL.iter().find(|material| material.name == name)
}

impl Material {
    /// What [`Block::look`] gives for a block of it.
    pub fn number(&self) -> MaterialId {
        self.number
    }

    /// Its name, which is that of its plain block.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its plain block: a cube, a plant, or a full cell of liquid.
    pub fn block(&self) -> Block {
        let [_, r, g, b] = self.color.to_be_bytes();
        let is_liquid = self.shape == Shape::Liquid;
        let look = if is_liquid { crate::blocks::WATER } else { self.number };
        Block {
            state: if is_liquid { crate::blocks::WATER_LEVELS } else { 0 },
            shape: self.shape,
            opacity: self.opacity,
            // A block with no look has its id as its group, so these count down from the other end.
            cull_group: if look < FIRST_ADDED { look } else { BlockId::MAX - look },
            look: Some(look),
            emission: self.emission,
            falls: self.falls,
            ..Block::named(self.name, [r, g, b])
        }
    }
}

const fn cube(number: MaterialId, name: &'static str, color: u32) -> Material {
    Material { number, name, color, shape: Shape::Cube, opacity: Opacity::Opaque, emission: 0, falls: false }
}

const fn clear(number: MaterialId, name: &'static str, color: u32) -> Material {
    Material { opacity: Opacity::SeeThrough, ..cube(number, name, color) }
}

const fn leafy(number: MaterialId, name: &'static str, color: u32) -> Material {
    Material { opacity: Opacity::CutOut, ..cube(number, name, color) }
}

const fn falling(number: MaterialId, name: &'static str, color: u32) -> Material {
    Material { falls: true, ..cube(number, name, color) }
}

const fn lamp(number: MaterialId, name: &'static str, color: u32) -> Material {
    Material { emission: 15, ..cube(number, name, color) }
}

const fn empty(number: MaterialId, name: &'static str, color: u32) -> Material {
    Material { shape: Shape::Empty, ..clear(number, name, color) }
}

const fn liquid(number: MaterialId, name: &'static str, color: u32) -> Material {
    Material { shape: Shape::Liquid, ..clear(number, name, color) }
}

const fn plant(number: MaterialId, name: &'static str, color: u32) -> Material {
    Material { shape: Shape::Cross, ..leafy(number, name, color) }
}
