//! Draws loose boxes of any size: entities, chips and dust.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3, vec3};

use super::frame::Frame;
use super::gl::{Attribute, Geometry, Indices, State};
use super::programs::Paint;
use super::view::Lens;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Cube {
    centre: [f32; 3],
    size: [f32; 3],
    rotation: [f32; 4],
    paint: [u8; 4],
}

/// A turn about an axis that lines up with no face.
pub(super) fn tumbled(radians: f32) -> Quat {
    Quat::from_axis_angle(vec3(0.6, 0.48, 0.64), radians)
}

impl Cube {
    /// `centre` is measured from the eye, `paint` is a look's, and `tumble` is in radians.
    pub fn new(centre: Vec3, edge: f32, paint: [u8; 4], tumble: f32) -> Self {
        Self::turned(centre, Vec3::splat(edge), tumbled(tumble), paint)
    }

    pub fn turned(centre: Vec3, size: Vec3, rotation: Quat, paint: [u8; 4]) -> Self {
        Self { centre: centre.into(), size: size.into(), rotation: rotation.into(), paint }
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
