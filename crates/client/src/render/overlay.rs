//! Lines and shapes that tools draw in the world for one frame.

use std::sync::Arc;

use adit_world::Model;
use glam::{DVec3, IVec3, Vec3};

/// The faces of a box that look along +x, -x, +y, -y, +z and -z, anticlockwise from outside.
/// Bits 0, 1 and 2 of a corner choose the far end of x, y and z.
pub(super) const BOX_FACES: [[usize; 4]; 6] =
    [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]];

/// Whether the world may hide a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Hidden by whatever is in front of it.
    Tested,
    /// Faint where something is in front of it.
    Faded,
    /// Drawn over the world.
    OnTop,
}

/// How a mark is drawn. Marks are neither fogged nor darkened by night.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// sRGB and opacity.
    pub color: [u8; 4],
    /// The width of lines in pixels.
    pub width: f32,
    pub depth: Depth,
}

impl Pen {
    /// A pen two pixels wide that the world hides.
    pub const fn new(color: [u8; 4]) -> Self {
        Self { color, width: 2.0, depth: Depth::Tested }
    }

    pub const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub const fn depth(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }
}

/// A ball of smoke, thickest in its middle.
#[derive(Clone, Copy)]
pub struct Puff {
    pub centre: DVec3,
    pub radius: f64,
    /// In sRGB, as it looks in white light.
    pub color: [u8; 3],
    /// From 0 to 1.
    pub opacity: f64,
    /// From 0 to 1. It chooses the puff's billows, so keep it from frame to frame.
    pub seed: f64,
}

/// The marks of one frame. Surfaces are lit along the camera's direction, and only their fronts show.
#[derive(Default)]
pub struct Overlay {
    pub(super) lines: Vec<([DVec3; 2], Pen)>,
    pub(super) triangles: Vec<([DVec3; 3], Pen)>,
    pub(super) model: Option<PlacedModel>,
    pub puffs: Vec<Puff>,
}

pub(super) struct PlacedModel {
    pub model: Arc<Model>,
    pub corner: IVec3,
    pub quarter_turns: i32,
}

impl Overlay {
    pub fn line(&mut self, from: DVec3, to: DVec3, pen: Pen) {
        self.lines.push(([from, to], pen));
    }

    /// The one preview of a paste: `model`, turned anticlockwise seen from above, with the lowest corner
    /// of its frame at `corner`. It is meshed in the background, once for each `Arc`.
    pub fn model(&mut self, model: &Arc<Model>, corner: IVec3, quarter_turns: i32) {
        self.model = Some(PlacedModel { model: Arc::clone(model), corner, quarter_turns });
    }

    /// A line through `points` in turn.
    pub fn path(&mut self, points: &[DVec3], pen: Pen) {
        self.lines.extend(points.windows(2).map(|ends| ([ends[0], ends[1]], pen)));
    }

    /// The twelve edges of a box.
    pub fn wire_box(&mut self, min: DVec3, max: DVec3, pen: Pen) {
        for corner in 0..8 {
            for axis in [1, 2, 4].into_iter().filter(|axis| corner & axis == 0) {
                self.line(box_corner(min, max, corner), box_corner(min, max, corner | axis), pen);
            }
        }
    }

    /// The six faces of a box: a handle, or with a see-through pen a selection.
    pub fn solid_box(&mut self, min: DVec3, max: DVec3, pen: Pen) {
        for face in BOX_FACES {
            let [a, b, c, d] = face.map(|corner| box_corner(min, max, corner));
            self.triangle([a, b, c], pen);
            self.triangle([a, c, d], pen);
        }
    }

    /// A triangle whose corners run anticlockwise seen from its front.
    pub fn triangle(&mut self, corners: [DVec3; 3], pen: Pen) {
        self.triangles.push((corners, pen));
    }

    /// Indexed triangles relative to `origin`, such as the ghost of a structure.
    pub fn mesh(&mut self, origin: DVec3, positions: &[impl Into<Vec3> + Copy], indices: &[u32], pen: Pen) {
        for corners in indices.as_chunks::<3>().0 {
            self.triangle(corners.map(|index| origin + positions[index as usize].into().as_dvec3()), pen);
        }
    }
}

fn box_corner(min: DVec3, max: DVec3, corner: usize) -> DVec3 {
    DVec3::select(glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0), max, min)
}
