//! A square picture that repeats.

use crate::paint::{Color, Spot};

/// A square picture that tiles without a seam.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    size: u32,
    rgba: Vec<u8>,
}

impl Texture {
    /// Asks `painter` for the colour of each texel.
    pub(crate) fn paint(size: u32, painter: impl Fn(Spot) -> Color) -> Self {
        let side = size as i32;
        let spots = (0..side * side).map(|index| Spot::new(index % side, index / side, side));
        Self { size, rgba: spots.flat_map(|spot| painter(spot).to_bytes()).collect() }
    }

    /// Its width and height in texels: a power of two.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// Its texels, top row first: sRGB, and opacity that is not multiplied in.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }
}
