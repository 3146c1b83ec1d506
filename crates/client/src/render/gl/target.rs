//! Pictures that are drawn to.

use glam::UVec2;
use macroquad::miniquad::gl::*;

use super::state::generate;
use super::{Borrow, Texture};

/// A framebuffer.
pub struct Target {
    name: u32,
    renderbuffers: Vec<u32>,
    size: UVec2,
}

impl Target {
    /// Draws to flat textures of one size, which must outlive it.
    pub fn of_textures(color: &Texture, depth: Option<&Texture>) -> Self {
        let target = Self::new(color.size().truncate());
        for (attachment, texture) in [(GL_COLOR_ATTACHMENT0, Some(color)), (GL_DEPTH_ATTACHMENT, depth)] {
            let name = texture.map_or(0, |texture| texture.name);
            // SAFETY: this call takes no pointers.
            unsafe { glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0) };
        }
        target
    }

    /// Draws depth alone, to one layer of an array that must outlive it.
    pub fn of_depth_layer(depth: &Texture, layer: usize) -> Self {
        let target = Self::new(depth.size().truncate());
        // SAFETY: one value is read from a live integer.
        unsafe {
            glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth.name, 0, layer as i32);
            glDrawBuffers(1, &GL_NONE);
            glReadBuffer(GL_NONE);
        }
        target
    }

    /// Has colour and depth of its own, with that many samples a pixel; 0 is a plain picture.
    pub fn with_samples(size: UVec2, samples: u32) -> Self {
        let mut target = Self::new(size);
        let [width, height] = size.as_ivec2().to_array();
        for (attachment, format) in
            [(GL_COLOR_ATTACHMENT0, GL_RGBA8), (GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24)]
        {
            let name = generate(glGenRenderbuffers);
            target.renderbuffers.push(name);
            // SAFETY: these calls take no pointers.
            unsafe {
                glBindRenderbuffer(GL_RENDERBUFFER, name);
                glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples as i32, format, width, height);
                glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
            }
        }
        target
    }

    fn new(size: UVec2) -> Self {
        let target = Self { name: generate(glGenFramebuffers), renderbuffers: Vec::new(), size };
        target.bind();
        target
    }

    /// Whether the driver could make it. If not, drawing to it does nothing.
    pub fn is_usable(&self) -> bool {
        self.bind();
        // SAFETY: this call takes no pointers.
        unsafe { glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE }
    }

    pub fn bind(&self) {
        // SAFETY: these calls take no pointers.
        unsafe {
            glBindFramebuffer(GL_FRAMEBUFFER, self.name);
            glViewport(0, 0, self.size.x as i32, self.size.y as i32);
        }
    }

    /// Binds it, and forgets its depths.
    pub fn clear_depth(&self) {
        self.bind();
        // SAFETY: these calls take no pointers.
        unsafe {
            glDepthMask(1);
            glClear(GL_DEPTH_BUFFER_BIT);
        }
    }

    /// Copies colour, and perhaps depth, to a target of the same size, merging the samples of each pixel.
    pub fn copy_to(&self, other: &Self, with_depth: bool) {
        self.blit(other.name, GL_COLOR_BUFFER_BIT | if with_depth { GL_DEPTH_BUFFER_BIT } else { 0 });
    }

    /// Copies colour to the window. It must have one sample a pixel.
    pub fn show(&self, window: &Borrow) {
        self.blit(window.framebuffer(), GL_COLOR_BUFFER_BIT);
    }

    /// Waits for the drawing, and gives the pixels as RGBA, bottom row first.
    pub fn read(&self) -> Vec<u8> {
        let mut pixels = vec![0u8; self.size.x as usize * self.size.y as usize * 4];
        let [width, height] = self.size.as_ivec2().to_array();
        self.bind();
        // SAFETY: the vector holds four bytes for each pixel that is read, and such rows need no padding.
        unsafe { glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.as_mut_ptr().cast()) };
        pixels
    }

    fn blit(&self, to: u32, buffers: u32) {
        let [x, y] = self.size.as_ivec2().to_array();
        // SAFETY: these calls take no pointers.
        unsafe {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, self.name);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
            glBlitFramebuffer(0, 0, x, y, 0, 0, x, y, buffers, GL_NEAREST);
        }
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: the names are passed with their number.
        unsafe {
            glDeleteFramebuffers(1, &self.name);
            glDeleteRenderbuffers(self.renderbuffers.len() as i32, self.renderbuffers.as_ptr());
        }
    }
}
