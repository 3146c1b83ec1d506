//! From one bit a quad to packed quads.
//!
//! A loop over the bits of each row would end unpredictably every quad or two. Instead the rows that
//! have marks are listed, and each round takes one mark from every row and drops the rows that run
//! out. [`scalar`] and `queue` both do just that, so they give quads in the same order.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod queue;
mod scalar;

use super::merge::{Rectangles, merge_axes};
use super::planes::{Plane, X, Y, Z};
use super::tile::Tile;
use super::transpose::swap_x_and_y;
use crate::Face;
use crate::mesh::QuadBuffer;
use crate::simd::{Isa, Simd};

pub(super) struct Emitter {
    /// Whichever plane is measured along y, turned so that its words run that way.
    turned: Plane,
    rows: scalar::LiveRows,
    #[cfg(target_arch = "x86_64")]
    queue: queue::Queue,
}

impl Emitter {
    pub const ZERO: Self = Self {
        turned: Plane::ZERO,
        rows: scalar::LiveRows::ZERO,
        #[cfg(target_arch = "x86_64")]
        queue: queue::Queue::EMPTY,
    };

    /// Appends a quad for each of the marks of `shapes`, which it may use up. Without a tile, the
    /// quads have block 0.
    #[inline(always)]
    pub fn rectangles<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        shapes: &mut Rectangles,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) {
        let layers = shapes.layers;
        match merge_axes(face) {
            [X, Z] => {}
            [Y, _] => swap_x_and_y(simd, &shapes.joined, layers, &mut self.turned),
            _ => swap_x_and_y(simd, &shapes.merged, layers | layers << 1, &mut self.turned),
        }
        let turned = &self.turned;
        match simd.isa() {
            Isa::Portable => self.rows.rectangles(simd, face, shapes, turned, tile, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => self.queue.rectangles(simd, face, shapes, turned, tile, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => self.queue.rectangles(simd, face, shapes, turned, tile, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vbmi(simd) => self.queue.rectangles(simd, face, shapes, turned, tile, quads),
        }
    }

    /// Appends a 1 x 1 quad for each of `faces`, row by row: where nothing merges, rows tend to be full.
    #[inline(always)]
    pub fn squares<S: Simd>(
        simd: S,
        face: Face,
        faces: &Plane,
        layers: u32,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) {
        match simd.isa() {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => avx512::squares(simd, face, faces, layers, tile, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vbmi(simd) => avx512::squares(simd, face, faces, layers, tile, quads),
            _ => scalar::squares(simd, face, faces, layers, tile, quads),
        }
    }
}
