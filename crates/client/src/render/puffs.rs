//! Draws soft puffs of smoke and dust.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::frame::Frame;
use super::gl::{Attribute, Geometry, Indices, State};
use super::overlay::Puff;
use super::programs::Paint;

/// Only the nearest are drawn.
const MOST_PUFFS: usize = 4000;
/// A fainter one would change no pixel.
const LEAST_OPACITY: f32 = 0.01;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    centre: [f32; 3],
    radius: f32,
    seed: f32,
    opacity: f32,
    color: [u8; 4],
}

pub(super) struct Puffs(Geometry);

impl Puffs {
    pub fn new(quads: &Indices) -> Self {
        quads.cover_quads(1);
        let layout = [Attribute::Floats(4), Attribute::Floats(1), Attribute::Floats(1), Attribute::Color];
        Self(Geometry::instanced(&layout, quads))
    }

    /// All that is opaque must be drawn already.
    pub fn draw(&self, frame: &Frame, puffs: impl Iterator<Item = Puff>) {
        let ceiling = frame.view.scenery.cutaway.map_or(f64::INFINITY, f64::from);
        let forward = frame.view.camera.forward().as_vec3();
        let mut instances = Vec::new();
        for Puff { centre, radius, color: [r, g, b], opacity, seed } in
            puffs.filter(|puff| puff.centre.y < ceiling)
        {
            let (centre, radius) = (frame.relative(centre), radius as f32);
            // It fades before the eye goes through it.
            let opacity = opacity as f32 * (centre.dot(forward) / radius - 0.3).min(1.0);
            if opacity >= LEAST_OPACITY {
                let color = [r, g, b, u8::MAX];
                instances.push(Instance { centre: centre.into(), radius, seed: seed as f32, opacity, color });
            }
        }
        let depth = |instance: &Instance| Vec3::from(instance.centre).dot(forward);
        instances.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        let nearest = &instances[instances.len().saturating_sub(MOST_PUFFS)..];
        if !nearest.is_empty() && frame.begin(Paint::Puffs, State::BLENDED.both_sides()).is_some() {
            self.0.stream(nearest);
            frame.draw_instances(&self.0, 0..6, nearest.len());
        }
    }
}
