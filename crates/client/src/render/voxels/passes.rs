//! Draws chunks, one kind of quad after another.

use std::cell::Cell;

use adit_mesher::Pass;
use glam::{IVec3, Vec3};

use super::buffer::ChunkBuffer;
use super::vertices::group;
use crate::render::frame::Frame;
use crate::render::gl::{Program, State};
use crate::render::light_atlas::LightSlot;
use crate::render::programs::Paint;
use crate::render::view::{Extent, Lens, View};

/// A chunk's buffer, and where it is for one frame.
pub(in crate::render) struct Placed<'a> {
    buffer: &'a ChunkBuffer,
    origin: Vec3,
    scale: f32,
    extent: Extent,
    /// Metres from the focus.
    distance: f32,
    /// Whether it rises into the sky where the view fades out.
    is_at_rim: bool,
    pub(super) light: LightSlot,
    /// Its sides beyond which the world is not drawn, and may be dark.
    pub(super) caps: [bool; 6],
}

impl<'a> Placed<'a> {
    /// In daylight, with its lowest corner at `origin`, and cells that span `scale` metres.
    pub fn new(view: &View, buffer: &'a ChunkBuffer, origin: IVec3, scale: i32) -> Self {
        let (origin, scale) = (view.camera.relative(origin.as_dvec3()), scale as f32);
        let [min, max] = buffer.bounds.map(|corner| origin + corner * scale);
        let extent = Extent { min, max };
        let focus = view.camera.relative(view.focus());
        let distance = extent.distance(focus);
        let farthest = (min - focus).abs().max((max - focus).abs()).with_y(0.0).length();
        let is_at_rim = max.y > 0.0 && distance > 0.0 && farthest > view.reach() as f32 * 0.75;
        Self {
            buffer,
            origin,
            scale,
            extent,
            distance,
            is_at_rim,
            light: LightSlot::DAYLIGHT,
            caps: [false; 6],
        }
    }

    pub fn shows_faces(&self, lens: &Lens) -> bool {
        self.buffer.has_faces() && lens.sees(self.extent)
    }

    fn select(&self, program: &Program) {
        program.set(c"u_chunk", self.origin.extend(self.scale));
        program.set(c"u_light_slot", self.light.0);
    }
}

/// The chunks of one frame, nearest first.
pub(in crate::render) struct Passes<'a> {
    chunks: Vec<Placed<'a>>,
    /// The quads drawn so far for the camera.
    pub quads: Cell<usize>,
}

impl<'a> Passes<'a> {
    pub fn new(chunks: impl Iterator<Item = Placed<'a>>) -> Self {
        let mut chunks: Vec<_> = chunks.collect();
        // Ties are settled too, so that the same view gives the same picture.
        chunks.sort_unstable_by_key(|chunk| {
            (chunk.distance.to_bits(), chunk.origin.to_array().map(f32::to_bits))
        });
        Self { chunks, quads: Cell::new(0) }
    }

    /// Draws the depths of what casts shadows.
    pub fn cast(&self, frame: &Frame, lens: &Lens) {
        let solid = (Paint::SolidCaster, group::SOLID, Pass::Opaque);
        for (paint, first, pass) in [solid, (Paint::CutOutCaster, group::CUT_OUT, Pass::CutOut)] {
            let Some(program) = frame.begin_through(lens, paint, State::OPAQUE) else { continue };
            for chunk in self.holding_or_shaped(lens, first, 6, pass) {
                chunk.select(program);
                chunk.buffer.draw_faces(frame, first, lens.fronts(chunk.extent));
                chunk.buffer.draw_shapes(frame, pass);
            }
        }
    }

    /// Draws all that hides the sky.
    pub fn draw_opaque(&self, frame: &Frame) {
        let lens = &frame.lens;
        let (leaf_reach, plant_reach) = foliage_reaches(frame);
        self.draw_solid(frame, false);
        let capped = self.chunks.iter().filter(|chunk| {
            chunk.caps != [false; 6] && lens.sees(Extent { min: chunk.origin, max: chunk.origin + 32.0 })
        });
        self.pass(frame, Paint::Cap, State::OPAQUE, capped, |chunk, _| {
            chunk.buffer.draw_faces(frame, group::CAPS, chunk.caps);
            0
        });

        let both_sides = State::OPAQUE.both_sides();
        let leafy = self.holding(lens, group::CUT_OUT, 6).filter(|chunk| chunk.distance < leaf_reach);
        self.pass(frame, Paint::CutOut, both_sides, leafy, |chunk, _| {
            chunk.buffer.draw(frame, group::CUT_OUT..group::GLASS)
        });
        let holed = self.holding_or_shaped(lens, group::CUT_OUT, 0, Pass::CutOut);
        self.pass(frame, Paint::CutOut, State::OPAQUE, holed, |chunk, _| {
            chunk.buffer.draw_shapes(frame, Pass::CutOut)
        });
        let grassy = self
            .holding(lens, group::PLANTS, 1)
            .filter(|chunk| chunk.distance < plant_reach && chunk.scale == 1.0);
        self.pass(frame, Paint::Plants, both_sides, grassy, |chunk, program| {
            program.set(c"u_plant_reach", plant_reach);
            chunk.buffer.draw(frame, group::PLANTS..group::CAPS)
        });
    }

    /// Blends the chunks that fade at the rim of the view over the sky.
    pub fn draw_rim(&self, frame: &Frame) {
        self.draw_solid(frame, true);
    }

    fn draw_solid(&self, frame: &Frame, at_rim: bool) {
        let chunks = self
            .holding_or_shaped(&frame.lens, group::SOLID, 12, Pass::Opaque)
            .filter(|chunk| chunk.is_at_rim == at_rim);
        let state = if at_rim { State { writes_depth: true, ..State::BLENDED } } else { State::OPAQUE };
        self.pass(frame, Paint::Solid, state, chunks, |chunk, program| {
            program.set(c"u_at_rim", f32::from(at_rim));
            let faces = |first| chunk.buffer.draw_faces(frame, first, frame.lens.fronts(chunk.extent));
            faces(group::SOLID)
                + chunk.buffer.draw_shapes(frame, Pass::Opaque)
                + if chunk.distance < foliage_reaches(frame).0 { 0 } else { faces(group::CUT_OUT) }
        });
    }

    pub fn shows_water(&self, lens: &Lens) -> bool {
        self.holding(lens, group::WATER, 1).next().is_some()
    }

    pub fn shows_glass(&self, lens: &Lens) -> bool {
        self.holding_or_shaped(lens, group::GLASS, 1, Pass::SeeThrough).next().is_some()
    }

    /// Draws the depths of the faces of water that show: from within, their backs too.
    pub fn cast_water(&self, frame: &Frame) {
        let state = State { both_sides: frame.surroundings.submerged, ..State::OPAQUE };
        self.pass(
            frame,
            Paint::SolidCaster,
            state,
            self.holding(&frame.lens, group::WATER, 1),
            |chunk, _| {
                chunk.buffer.draw(frame, group::WATER..group::PLANTS);
                0
            },
        );
    }

    /// Blends it over the picture, farthest first.
    pub fn draw_water(&self, frame: &Frame) {
        let water = self.holding(&frame.lens, group::WATER, 1).rev();
        self.pass(frame, Paint::Water, State::BLENDED.both_sides(), water, |chunk, program| {
            program.set(c"u_unproject", frame.unproject);
            chunk.buffer.draw(frame, group::WATER..group::PLANTS)
        });
    }

    /// Blends it over the picture, farthest first.
    pub fn draw_glass(&self, frame: &Frame) {
        let glass = self.holding_or_shaped(&frame.lens, group::GLASS, 1, Pass::SeeThrough).rev();
        self.pass(frame, Paint::Glass, State::BLENDED, glass, |chunk, _| {
            chunk.buffer.draw(frame, group::GLASS..group::WATER)
                + chunk.buffer.draw_shapes(frame, Pass::SeeThrough)
        });
    }

    /// The chunks in sight that have quads in `count` runs from `first` on.
    fn holding(
        &self,
        lens: &Lens,
        first: usize,
        count: usize,
    ) -> impl DoubleEndedIterator<Item = &Placed<'a>> {
        self.chunks
            .iter()
            .filter(move |chunk| chunk.buffer.has(first..first + count) && lens.sees(chunk.extent))
    }

    /// Those, and the ones that have shaped blocks in `pass`.
    fn holding_or_shaped(
        &self,
        lens: &Lens,
        first: usize,
        count: usize,
        pass: Pass,
    ) -> impl DoubleEndedIterator<Item = &Placed<'a>> {
        let has_any = move |buffer: &ChunkBuffer| buffer.has(first..first + count) || buffer.has_shapes(pass);
        self.chunks.iter().filter(move |chunk| has_any(chunk.buffer) && lens.sees(chunk.extent))
    }

    /// A program that no chunk needs is not even compiled.
    fn pass<'s>(
        &'s self,
        frame: &Frame,
        paint: Paint,
        state: State,
        chunks: impl Iterator<Item = &'s Placed<'a>>,
        draw: impl Fn(&Placed, &Program) -> usize,
    ) {
        let mut program = None;
        for chunk in chunks {
            let Some(program) = *program.get_or_insert_with(|| frame.begin(paint, state)) else { return };
            chunk.select(program);
            self.quads.set(self.quads.get() + draw(chunk, program));
        }
    }
}

/// The metres beyond which leaves are drawn without gaps, and plants not at all.
fn foliage_reaches(frame: &Frame) -> (f32, f32) {
    if frame.view.quality.lush_plants { (80.0, 96.0) } else { (16.0, 36.0) }
}
