//! Draws loose cubes of any size: falling blocks, chips and dust.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::frame::Frame;
use super::gl::{Attribute, Geometry, Indices, State};
use super::programs::Paint;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Cube {
    centre: [f32; 3],
    edge: f32,
    paint: [u8; 4],
    tumble: f32,
}

impl Cube {
    /// `centre` is measured from the eye, `paint` is a look's, and `tumble` is in radians.
    pub fn new(centre: Vec3, edge: f32, paint: [u8; 4], tumble: f32) -> Self {
        Self { centre: centre.into(), edge, paint, tumble }
    }

    /// The square of its distance from the eye.
    pub fn range_squared(&self) -> f32 {
        Vec3::from(self.centre).length_squared()
    }
}

pub(super) struct Cubes(Geometry);

impl Cubes {
    pub fn new(quads: &Indices) -> Self {
        quads.cover_quads(6);
        Self(Geometry::instanced(&[Attribute::Floats(4), Attribute::Color, Attribute::Floats(1)], quads))
    }

    pub fn draw(&self, frame: &Frame, cubes: &[Cube]) {
        if !cubes.is_empty() && frame.begin(Paint::Cubes, State::OPAQUE).is_some() {
            self.0.stream(cubes);
            frame.draw_instances(&self.0, 0..36, cubes.len());
        }
    }
}
