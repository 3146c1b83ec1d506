//! The boxes that shapes are made of.

use glam::{DVec3, IVec3, U8Vec3, Vec3Swizzles};

use super::Facing;

/// What one box of a shape wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The block's own material.
    Body,
    /// What burns. No other part of a torch or a lantern glows.
    Flame,
    /// A handle or a bracket.
    Metal,
}

/// A box in sixteenths of a cell, from the cell's lowest corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ShapeBox {
    /// Its lowest corner.
    pub min: U8Vec3,
    /// Its highest corner. Only a collision box reaches beyond 16, and only upwards.
    pub max: U8Vec3,
    /// What it wears.
    pub part: Part,
}

impl ShapeBox {
    /// The parts into which each edge of a cell is divided.
    pub const GRID: u8 = 16;

    /// The whole cell.
    pub const CELL: Self = body([0, 0, 0], [16, 16, 16]);

    /// Its lowest and highest corner in metres, as part of the block in `cell`.
    #[inline]
    pub fn corners(self, cell: IVec3) -> [DVec3; 2] {
        [self.min, self.max].map(|corner| cell.as_dvec3() + corner.as_dvec3() / f64::from(Self::GRID))
    }

    /// Turns a box that was drawn for a block that faces north.
    pub(super) fn facing(self, facing: Facing) -> Self {
        (0..facing as u8).fold(self, |turned, _| turned.swizzled(U8Vec3::zyx).flipped(0))
    }

    /// Mirrors it within the cell.
    pub(super) fn flipped(mut self, axis: usize) -> Self {
        let min = Self::GRID - self.max[axis];
        self.max[axis] = Self::GRID - self.min[axis];
        self.min[axis] = min;
        self
    }

    /// Lays an upright box along `axis`.
    pub(super) fn along(self, axis: u8) -> Self {
        match axis {
            0 => self.swizzled(U8Vec3::yxz),
            2 => self.swizzled(U8Vec3::xzy),
            _ => self,
        }
    }

    pub(super) fn raised(self, sixteenths: u8) -> Self {
        let lift = U8Vec3::Y * sixteenths;
        Self { min: self.min + lift, max: self.max + lift, ..self }
    }

    pub(super) fn with_top(self, sixteenths: u8) -> Self {
        Self { max: self.max.with_y(sixteenths), ..self }
    }

    fn swizzled(self, swizzle: fn(U8Vec3) -> U8Vec3) -> Self {
        Self { min: swizzle(self.min), max: swizzle(self.max), ..self }
    }
}

pub(super) const fn body(min: [u8; 3], max: [u8; 3]) -> ShapeBox {
    ShapeBox { min: U8Vec3::from_array(min), max: U8Vec3::from_array(max), part: Part::Body }
}

pub(super) const fn flame(min: [u8; 3], max: [u8; 3]) -> ShapeBox {
    ShapeBox { part: Part::Flame, ..body(min, max) }
}

pub(super) const fn metal(min: [u8; 3], max: [u8; 3]) -> ShapeBox {
    ShapeBox { part: Part::Metal, ..body(min, max) }
}
