//! A chunk's vertices on the GPU.

use std::ops::Range;

use glam::Vec3;

use super::vertices::{ChunkVertices, Runs, group};
use crate::render::frame::Frame;
use crate::render::gl::{Attribute, Geometry, Indices};

/// Frees its buffer when dropped.
pub struct ChunkBuffer {
    geometry: Geometry,
    runs: Runs,
    /// The lowest and the highest corner of its blocks and plants, in cells.
    pub(super) bounds: [Vec3; 2],
}

impl ChunkBuffer {
    /// `None` if there is nothing to draw. `quads` are the indices that all quads share.
    pub fn upload(vertices: &ChunkVertices, quads: &Indices) -> Option<Self> {
        (!vertices.quads.is_empty()).then(|| {
            quads.cover_quads(vertices.quads.len());
            let geometry = Geometry::new(&[Attribute::Words(2)], &vertices.quads, quads);
            Self { geometry, runs: vertices.runs, bounds: vertices.bounds }
        })
    }

    pub fn bytes(&self) -> usize {
        self.geometry.bytes()
    }

    /// Whether any of those runs has a quad.
    pub(super) fn has(&self, runs: Range<usize>) -> bool {
        !self.runs.quads(runs).is_empty()
    }

    /// Draws every face of every cube.
    pub(in crate::render) fn draw_cubes(&self, frame: &Frame) {
        self.draw(frame, 0..group::PLANTS);
    }

    /// Draws those runs, and gives the number of their quads.
    pub(super) fn draw(&self, frame: &Frame, runs: Range<usize>) -> usize {
        let quads = self.runs.quads(runs);
        if !quads.is_empty() {
            frame.draw(&self.geometry, quads.start * 6..quads.end * 6);
        }
        quads.len()
    }

    /// Draws the `chosen` of the six runs from `first` on, in as few calls as they allow.
    pub(super) fn draw_faces(&self, frame: &Frame, first: usize, chosen: [bool; 6]) -> usize {
        let mut start = first;
        let stretches = chosen.chunk_by(|a, b| a == b).map(|stretch| {
            start += stretch.len();
            if stretch[0] { self.draw(frame, start - stretch.len()..start) } else { 0 }
        });
        stretches.sum()
    }
}
