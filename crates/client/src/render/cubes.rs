//! Draws loose boxes of any size: entities, chips and dust.

use super::cube::Cube;
use super::frame::Frame;
use super::gl::{Attribute, Geometry, Indices, State};
use super::programs::Paint;
use super::view::Lens;

pub(super) struct Cubes(Geometry);

impl Cubes {
    pub fn new(quads: &Indices) -> Self {
        quads.cover_quads(6);
        let layout = [Attribute::Floats(3), Attribute::Floats(3), Attribute::Floats(4), Attribute::Color];
        Self(Geometry::instanced(&layout, quads))
    }

    pub fn draw(&self, frame: &Frame, cubes: &[Cube]) {
        self.draw_as(Paint::Cubes, frame, &frame.lens, cubes);
    }

    /// Each face shows its whole texture, however small it is, and has holes where that is clear.
    pub fn draw_held(&self, frame: &Frame, lens: &Lens, cubes: &[Cube]) {
        self.draw_as(Paint::Held, frame, lens, cubes);
    }

    fn draw_as(&self, paint: Paint, frame: &Frame, lens: &Lens, cubes: &[Cube]) {
        if !cubes.is_empty() && frame.begin_through(lens, paint, State::OPAQUE).is_some() {
            self.0.stream(cubes);
            frame.draw_instances(&self.0, 0..36, cubes.len());
        }
    }
}
