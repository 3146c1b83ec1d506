//! The fixed-function state of a draw call, and giving it back to miniquad.

use macroquad::miniquad::gl::*;

const GL_VERTEX_ARRAY_BINDING: u32 = 0x85b5;
const GL_ARRAY_BUFFER_BINDING: u32 = 0x8894;
/// Source and destination for colour, then for alpha.
const GL_BLEND_FACTORS: [u32; 4] = [0x80c9, 0x80c8, 0x80cb, 0x80ca];

#[derive(Clone, Copy, PartialEq)]
pub enum DepthTest {
    /// Draws where nothing is nearer.
    Visible,
    /// Draws only where something is nearer.
    Hidden,
    Off,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    Replace,
    /// Covers the picture, and its glow, by the fragment's alpha.
    Over,
}

/// How fragments reach the picture.
#[derive(Clone, Copy)]
pub struct State {
    pub depth_test: DepthTest,
    pub writes_depth: bool,
    pub blend: Blend,
    pub both_sides: bool,
}

impl State {
    pub const OPAQUE: Self =
        Self { depth_test: DepthTest::Visible, writes_depth: true, blend: Blend::Replace, both_sides: false };
    pub const BLENDED: Self = Self { writes_depth: false, blend: Blend::Over, ..Self::OPAQUE };
    /// For a pass over the whole picture.
    pub const FILTER: Self = Self { depth_test: DepthTest::Off, writes_depth: false, ..Self::OPAQUE };

    pub const fn both_sides(self) -> Self {
        Self { both_sides: true, ..self }
    }

    pub const fn depth_test(self, depth_test: DepthTest) -> Self {
        Self { depth_test, ..self }
    }

    pub fn apply(self) {
        switch(GL_DEPTH_TEST, self.depth_test != DepthTest::Off);
        switch(GL_BLEND, self.blend == Blend::Over);
        switch(GL_CULL_FACE, !self.both_sides);
        // SAFETY: these calls take no pointers.
        unsafe {
            glDepthFunc(if self.depth_test == DepthTest::Hidden { GL_GREATER } else { GL_LEQUAL });
            glDepthMask(self.writes_depth.into());
        }
    }
}

/// Keeps the state that miniquad believes to be set, and sets it again when dropped.
pub struct Borrow {
    vertex_array: u32,
    array_buffer: u32,
    framebuffer: u32,
    blends: bool,
    culls: bool,
    blend_factors: [u32; 4],
}

impl Borrow {
    pub fn new() -> Self {
        let saved = Self {
            vertex_array: integer(GL_VERTEX_ARRAY_BINDING),
            array_buffer: integer(GL_ARRAY_BUFFER_BINDING),
            framebuffer: integer(GL_FRAMEBUFFER_BINDING),
            blends: integer(GL_BLEND) != 0,
            culls: integer(GL_CULL_FACE) != 0,
            blend_factors: GL_BLEND_FACTORS.map(integer),
        };
        switch(GL_SCISSOR_TEST, false);
        // SAFETY: these calls take no pointers.
        unsafe {
            glFrontFace(GL_CCW);
            glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
            glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        }
        saved
    }

    /// The window's own framebuffer.
    pub(super) fn framebuffer(&self) -> u32 {
        self.framebuffer
    }
}

impl Drop for Borrow {
    fn drop(&mut self) {
        switch(GL_BLEND, self.blends);
        switch(GL_CULL_FACE, self.culls);
        let [source, destination, source_alpha, destination_alpha] = self.blend_factors;
        // SAFETY: these calls take no pointers.
        unsafe {
            glBindVertexArray(self.vertex_array);
            glBindBuffer(GL_ARRAY_BUFFER, self.array_buffer);
            glBindFramebuffer(GL_FRAMEBUFFER, self.framebuffer);
            glBlendFuncSeparate(source, destination, source_alpha, destination_alpha);
            glDepthMask(1);
            glActiveTexture(GL_TEXTURE0);
        }
    }
}

/// `name` must be a parameter that has one value.
pub(super) fn integer(name: u32) -> u32 {
    let mut value = 0;
    // SAFETY: the one value is written to a live integer.
    unsafe { glGetIntegerv(name, &mut value) };
    value as u32
}

/// Makes one object with a `glGen*` function.
pub(super) fn generate(make: unsafe fn(GLsizei, *mut GLuint)) -> u32 {
    let mut name = 0;
    // SAFETY: the one name is written to a live integer.
    unsafe { make(1, &mut name) };
    name
}

fn switch(capability: u32, on: bool) {
    // SAFETY: these calls take no pointers.
    unsafe { if on { glEnable(capability) } else { glDisable(capability) } }
}
