//! A loose box of any size, as the shader takes it.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3, vec3};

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
