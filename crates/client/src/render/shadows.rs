//! The shadows of the sun and the moon: a fine map near the eye, and a coarse one round that.

use glam::camera::rh::proj::opengl;
use glam::{DMat3, DVec3, Mat4, Vec2, Vec3, uvec3};

use super::frame::{Frame, ShadowPlaces};
use super::gl::{Filter, Format, Target, Texture, Unit};
use super::view::Lens;

const MAP_SIZE: u32 = 2048;
/// The metres from the centre of each map to its edge.
const RADII: [f64; 2] = [30.0, 190.0];
/// The metres towards the light and away from it within which things cast and take shadows.
const DEPTH: f32 = 700.0;

pub(super) struct Shadows {
    targets: [Target; 2],
    _maps: Texture,
}

impl Shadows {
    pub fn new() -> Self {
        let maps = Texture::array(Unit::Shadows, Format::Depth, uvec3(MAP_SIZE, MAP_SIZE, 2), Filter::Shadow);
        Self { targets: [0, 1].map(|layer| Target::of_depth_layer(&maps, layer)), _maps: maps }
    }

    /// Fills the maps with what `cast` draws through the lens that it is given.
    pub fn draw(&self, frame: &Frame, cast: impl Fn(&Lens)) -> ShadowPlaces {
        let to_map = Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
        let matrices = [0, 1].map(|map| {
            let lens = lens(frame, RADII[map]);
            self.targets[map].clear_depth();
            cast(&lens);
            to_map * lens.matrix
        });
        ShadowPlaces { matrices, texels: Vec2::from(RADII.map(|radius| texel(radius) as f32)) }
    }
}

fn texel(radius: f64) -> f64 {
    2.0 * radius / f64::from(MAP_SIZE)
}

fn lens(frame: &Frame, radius: f64) -> Lens {
    let to_light = frame.daylight.key.as_dvec3();
    // The light never stands along z, since the pole lies that way.
    let across = to_light.cross(DVec3::Z).normalize();
    let turn = DMat3::from_cols(across, to_light.cross(across), to_light).transpose();
    // Texels keep still on the ground as the eye moves, or edges would crawl. They are counted from a
    // point nearby, since from afar the light's least turn would sweep them across the view.
    let focus = frame.view.focus();
    let anchor = (focus / 100.0).round() * 100.0;
    let centre = focus + frame.view.camera.forward() * radius * 0.5;
    let snapped = (turn * (centre - anchor) / texel(radius)).round() * texel(radius);
    let shift = (turn * (frame.view.camera.eye - anchor) - snapped).as_vec3();
    let radius = radius as f32;
    let projection = opengl::orthographic(-radius, radius, -radius, radius, -DEPTH, DEPTH);
    let matrix = projection * Mat4::from_translation(shift) * Mat4::from_mat3(turn.as_mat3());
    Lens::new(matrix, Some(-frame.daylight.key))
}
