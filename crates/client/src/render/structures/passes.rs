//! Draws the parts of structures, one kind after another.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec4};

use super::material::Material;
use crate::render::frame::Frame;
use crate::render::gl::{DepthTest, Geometry, State};
use crate::render::programs::Paint;
use crate::render::view::{Extent, Lens};

/// Triangles of one material, and where they are for one frame.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub geometry: &'a Geometry,
    pub indices: Range<u32>,
    pub model: Mat4,
    pub extent: Extent,
    pub material: Material,
    /// A linear colour that shows in any light, and its share.
    pub highlight: Vec4,
    /// The centre and the radius of a ball that is left out.
    pub gap: Vec4,
    /// Only what lies between these distances from the structure's start is drawn.
    pub span: Vec2,
    pub is_lining: bool,
    /// Whether it shows through rock.
    pub has_ghost: bool,
}

impl Part<'_> {
    /// The span that leaves nothing out.
    pub const WHOLE: Vec2 = Vec2::new(f32::MIN, f32::MAX);
}

/// The parts of one frame, nearest first.
pub(in crate::render) struct Parts<'a>(pub(super) Vec<Part<'a>>);

impl Parts<'_> {
    /// Draws the depths of what casts shadows.
    pub fn cast(&self, frame: &Frame, lens: &Lens) {
        let casters = self.0.iter().filter(|part| !part.material.is_see_through());
        draw(frame, lens, Paint::StructureCaster, State::OPAQUE.both_sides(), casters);
    }

    /// The blocks must be drawn already.
    pub fn draw_opaque(&self, frame: &Frame) {
        let opaque = |linings| {
            self.0.iter().filter(move |part| part.is_lining == linings && !part.material.is_see_through())
        };
        // Ghosts show through rock and linings, and not through each other.
        draw(frame, &frame.lens, Paint::Structure, State::OPAQUE, opaque(true));
        let ghosts =
            |linings| self.0.iter().rev().filter(move |part| part.has_ghost && part.is_lining == linings);
        let hidden = State::BLENDED.depth_test(DepthTest::Hidden);
        draw(frame, &frame.lens, Paint::StructureGhost, hidden, ghosts(true).chain(ghosts(false)));
        draw(frame, &frame.lens, Paint::Structure, State::OPAQUE, opaque(false));
    }

    pub fn shows_see_through(&self, lens: &Lens) -> bool {
        self.0.iter().any(|part| part.material.is_see_through() && lens.sees(part.extent))
    }

    pub fn draw_see_through(&self, frame: &Frame) {
        let parts = self.0.iter().rev().filter(|part| part.material.is_see_through());
        draw(frame, &frame.lens, Paint::Structure, State::BLENDED, parts);
    }
}

fn draw<'a>(
    frame: &Frame,
    lens: &Lens,
    paint: Paint,
    state: State,
    parts: impl Iterator<Item = &'a Part<'a>>,
) {
    let mut program = None;
    for part in parts.filter(|part| lens.sees(part.extent)) {
        let Some(program) = *program.get_or_insert_with(|| frame.begin_through(lens, paint, state)) else {
            return;
        };
        State { both_sides: state.both_sides || part.material.both_sides, ..state }.apply();
        part.material.select(program, frame.view.scenery.seconds);
        program.set(c"u_model", part.model);
        program.set(c"u_highlight", part.highlight);
        program.set(c"u_span", part.span);
        program.set(c"u_gap", part.gap);
        frame.draw(part.geometry, part.indices.clone());
    }
}
