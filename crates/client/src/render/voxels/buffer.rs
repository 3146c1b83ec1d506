//! A chunk's vertices on the GPU.

use std::ops::Range;

use adit_mesher::Pass;
use glam::Vec3;

use super::vertices::{ChunkVertices, Runs, group};
use crate::render::frame::Frame;
use crate::render::gl::{Attribute, Geometry, Indices};

/// Frees its buffer when dropped.
pub struct ChunkBuffer {
    geometry: Geometry,
    runs: Runs,
    /// By [`Pass`], the quads of shaped blocks and their number.
    shapes: [Option<(Geometry, usize)>; 3],
    /// The lowest and the highest corner of its blocks and plants, in cells.
    pub(super) bounds: [Vec3; 2],
}

impl ChunkBuffer {
    /// `None` if there is nothing to draw. `quads` are the indices that all quads share.
    pub fn upload(vertices: &ChunkVertices, quads: &Indices) -> Option<Self> {
        (!vertices.quads.is_empty() || vertices.quad_count() > 0).then(|| {
            quads.cover_quads(vertices.quads.len());
            let geometry = Geometry::new(&[Attribute::Words(2)], &vertices.quads, quads);
            let shapes = [Pass::Opaque, Pass::CutOut, Pass::SeeThrough].map(|pass| {
                let shaped = Some(vertices.shapes.quads(pass)).filter(|shaped| !shaped.is_empty())?;
                quads.cover_quads(shaped.len());
                Some((Geometry::new(&[Attribute::Words(3)], shaped, quads), shaped.len()))
            });
            Self { geometry, shapes, runs: vertices.runs, bounds: vertices.bounds }
        })
    }

    pub fn bytes(&self) -> usize {
        self.geometry.bytes() + self.shapes.iter().flatten().map(|(shapes, _)| shapes.bytes()).sum::<usize>()
    }

    /// Whether it has more than caps.
    pub(super) fn has_faces(&self) -> bool {
        self.has(0..group::CAPS) || self.shapes.iter().any(Option::is_some)
    }

    pub(super) fn has_shapes(&self, pass: Pass) -> bool {
        self.shapes[pass as usize].is_some()
    }

    /// Draws the shaped blocks of one pass, and gives the number of their quads.
    pub(super) fn draw_shapes(&self, frame: &Frame, pass: Pass) -> usize {
        let Some((geometry, count)) = &self.shapes[pass as usize] else { return 0 };
        frame.draw(geometry, 0..*count as u32 * 6);
        *count
    }

    /// Whether any of those runs has a quad.
    pub(super) fn has(&self, runs: Range<usize>) -> bool {
        !self.runs.quads(runs).is_empty()
    }

    /// Draws every face of every cube and shape.
    pub(in crate::render) fn draw_cubes(&self, frame: &Frame) {
        self.draw(frame, 0..group::PLANTS);
        for &pass in Pass::ALL {
            self.draw_shapes(frame, pass);
        }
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
