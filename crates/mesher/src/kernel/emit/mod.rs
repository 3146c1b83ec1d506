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

use super::cull::Faces;
use super::merge::{Found, Merger, Sink, merge_axes};
use super::planes::{Plane, Sheet, X, Y, Z};
use super::tile::Tile;
use super::transpose::swap_x_and_y;
use crate::mesh::QuadBuffer;
use crate::simd::{Isa, Simd, Words};

pub(super) struct Emitter {
    planes: Measures,
    rows: scalar::LiveRows,
    #[cfg(target_arch = "x86_64")]
    queue: queue::Queue,
}

/// The planes from which the sizes of quads are read.
struct Measures {
    /// `joined` or `merged`, whichever goes along y, turned so that its words run that way.
    upright: Plane,
    /// `merged`, if it goes along z.
    behind: Plane,
}

impl Emitter {
    pub const ZERO: Self = Self {
        planes: Measures { upright: Plane::ZERO, behind: Plane::ZERO },
        rows: scalar::LiveRows::ZERO,
        #[cfg(target_arch = "x86_64")]
        queue: queue::Queue::EMPTY,
    };

    /// Appends a quad for each rectangle. Without a tile, the quads have block 0. If no two faces merge it
    /// appends none, and gives the layers that are left for [`Self::squares`].
    #[inline(always)]
    pub fn rectangles<S: Simd>(
        &mut self,
        simd: S,
        merger: Merger,
        tile: Option<Tile>,
        quads: &mut QuadBuffer,
    ) -> u32 {
        let planes = &mut self.planes;
        let found = match simd.isa() {
            Isa::Portable => self.rows.rectangles(simd, merger, planes, tile, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => self.queue.rectangles(simd, merger, planes, tile, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => self.queue.rectangles(simd, merger, planes, tile, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vbmi(simd) => self.queue.rectangles(simd, merger, planes, tile, quads),
        };
        if found.any_merged { 0 } else { found.layers }
    }

    /// Appends a 1 x 1 quad for each of `faces`, row by row: where nothing merges, rows tend to be full.
    #[inline(always)]
    pub fn squares<S: Simd>(simd: S, faces: Faces, layers: u32, tile: Option<Tile>, quads: &mut QuadBuffer) {
        match simd.isa() {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => avx512::squares(simd, faces, layers, tile, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vbmi(simd) => avx512::squares(simd, faces, layers, tile, quads),
            _ => scalar::squares(simd, faces, layers, tile, quads),
        }
    }
}

/// Writes a layer of `merged`, and clears the row after it: counting a rectangle's runs looks one further.
#[inline(always)]
fn keep_behind(behind: &mut Plane, y: usize, merged: Sheet<impl Words>) {
    behind.0[Plane::at(y + 1, 0)] = 0;
    merged.store(behind.layer_mut(y));
}

/// Merges into `sink`, and turns `upright` if there are rectangles to measure by it.
#[inline(always)]
fn merge<S: Simd>(simd: S, merger: Merger, upright: &mut Plane, sink: &mut impl Sink<S>) -> Found {
    let found = merger.merge(simd, upright, sink);
    match merge_axes(merger.faces.face) {
        _ if !found.any_merged => {}
        [X, Z] => {}
        [Y, _] => swap_x_and_y(simd, upright, found.layers),
        // Counting a rectangle's runs looks one layer further.
        _ => swap_x_and_y(simd, upright, found.layers | found.layers << 1),
    }
    found
}
