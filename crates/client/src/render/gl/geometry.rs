//! Vertices and indices that stay on the GPU.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use bytemuck::Pod;
use macroquad::miniquad::gl::*;

use super::state::generate;

/// One input of a vertex shader. They lie in memory, and have their locations, in the order given.
#[derive(Clone, Copy)]
pub enum Attribute {
    Floats(i32),
    /// Unsigned 32-bit integers.
    Words(i32),
    /// Four bytes, read as 0 to 1.
    Color,
}

impl Attribute {
    fn bytes(self) -> i32 {
        match self {
            Self::Floats(count) | Self::Words(count) => 4 * count,
            Self::Color => 4,
        }
    }
}

struct Buffer {
    name: u32,
    bytes: Cell<usize>,
}

impl Buffer {
    fn new() -> Self {
        Self { name: generate(glGenBuffers), bytes: Cell::new(0) }
    }

    fn fill(&self, bytes: &[u8], usage: u32) {
        self.bytes.set(bytes.len());
        // SAFETY: the bytes are passed with their length, and copied by the call.
        unsafe {
            glBindBuffer(GL_ARRAY_BUFFER, self.name);
            glBufferData(GL_ARRAY_BUFFER, bytes.len() as _, bytes.as_ptr().cast(), usage);
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: one name is read from a live integer.
        unsafe { glDeleteBuffers(1, &self.name) };
    }
}

/// The corners of triangles. Clones share one buffer.
#[derive(Clone)]
pub struct Indices(Rc<Buffer>);

impl Indices {
    pub fn new(indices: &[u32]) -> Self {
        let buffer = Buffer::new();
        buffer.fill(bytemuck::cast_slice(indices), GL_STATIC_DRAW);
        Self(Rc::new(buffer))
    }

    /// Makes these two triangles for every four vertices, for at least `quads` quads.
    pub fn cover_quads(&self, quads: usize) {
        if self.len() < quads * 6 {
            let corners = |quad: u32| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner);
            let indices: Vec<_> = (0..quads.next_power_of_two() as u32).map(corners).collect();
            self.0.fill(bytemuck::cast_slice(&indices), GL_STATIC_DRAW);
        }
    }

    fn len(&self) -> usize {
        self.0.bytes.get() / size_of::<u32>()
    }
}

/// A buffer of vertices, or of instances, with its layout and its indices.
pub struct Geometry {
    array: u32,
    buffer: Buffer,
    indices: Indices,
}

impl Geometry {
    /// `indices` must stay within `vertices` wherever they are drawn.
    pub fn new<V: Pod>(layout: &[Attribute], vertices: &[V], indices: &Indices) -> Self {
        let geometry = Self::empty(layout, indices, 0);
        geometry.buffer.fill(bytemuck::cast_slice(vertices), GL_STATIC_DRAW);
        geometry
    }

    /// Each item of the buffer is one instance, whose vertices the shader makes from their numbers.
    pub fn instanced(layout: &[Attribute], indices: &Indices) -> Self {
        Self::empty(layout, indices, 1)
    }

    fn empty(layout: &[Attribute], indices: &Indices, divisor: u32) -> Self {
        let geometry =
            Self { array: generate(glGenVertexArrays), buffer: Buffer::new(), indices: indices.clone() };
        let stride = layout.iter().map(|attribute| attribute.bytes()).sum();
        let mut offset = 0;
        // SAFETY: with a buffer bound, the pointers are offsets into it and are never followed.
        unsafe {
            glBindVertexArray(geometry.array);
            glBindBuffer(GL_ARRAY_BUFFER, geometry.buffer.name);
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.0.name);
            for (location, &attribute) in (0..).zip(layout) {
                let start = std::ptr::without_provenance(offset as usize);
                match attribute {
                    Attribute::Floats(n) => glVertexAttribPointer(location, n, GL_FLOAT, 0, stride, start),
                    Attribute::Words(n) => {
                        glVertexAttribIPointer(location, n, GL_UNSIGNED_INT, stride, start)
                    }
                    Attribute::Color => {
                        glVertexAttribPointer(location, 4, GL_UNSIGNED_BYTE, 1, stride, start)
                    }
                }
                glEnableVertexAttribArray(location);
                glVertexAttribDivisor(location, divisor);
                offset += attribute.bytes();
            }
        }
        geometry
    }

    /// Replaces the buffer's items, for one frame.
    pub fn stream<V: Pod>(&self, items: &[V]) {
        self.buffer.fill(bytemuck::cast_slice(items), GL_STREAM_DRAW);
    }

    pub fn bytes(&self) -> usize {
        self.buffer.bytes.get()
    }

    /// Draws the triangles of that range of indices, once or for that many of the buffer's instances.
    pub fn draw_instances(&self, indices: Range<u32>, instances: usize) {
        assert!(indices.end as usize <= self.indices.len());
        let start = std::ptr::without_provenance(indices.start as usize * size_of::<u32>());
        // SAFETY: the pointer is an offset into the index buffer, and the range lies within that.
        unsafe {
            glBindVertexArray(self.array);
            glDrawElementsInstanced(
                GL_TRIANGLES,
                indices.len() as i32,
                GL_UNSIGNED_INT,
                start,
                instances as i32,
            );
        }
    }
}

impl Drop for Geometry {
    fn drop(&mut self) {
        // SAFETY: one name is read from a live integer.
        unsafe { glDeleteVertexArrays(1, &self.array) };
    }
}
