//! Linked shaders and their uniforms.

use std::cell::RefCell;
use std::ffi::CStr;

use anyhow::{Result, bail};
use glam::{IVec3, Mat4, Vec2, Vec3, Vec4};
use macroquad::miniquad::gl::*;
use rustc_hash::FxHashMap;

use super::Unit;

pub struct Program {
    name: u32,
    locations: RefCell<FxHashMap<&'static CStr, i32>>,
}

impl Program {
    /// Fails with the driver's log.
    pub fn link(vertex_source: &str, fragment_source: &str) -> Result<Self> {
        // SAFETY: this call takes no pointers.
        let program = Self { name: unsafe { glCreateProgram() }, locations: RefCell::default() };
        let mut log = String::new();
        let mut linked = 0;
        for (stage, source) in [(GL_VERTEX_SHADER, vertex_source), (GL_FRAGMENT_SHADER, fragment_source)] {
            // SAFETY: the source is passed with its length, and copied by the call.
            unsafe {
                let shader = glCreateShader(stage);
                glShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as i32));
                glCompileShader(shader);
                log += &read_log(shader, glGetShaderInfoLog);
                glAttachShader(program.name, shader);
                glDeleteShader(shader);
            }
        }
        // SAFETY: the status is one value, written to a live integer.
        unsafe {
            glLinkProgram(program.name);
            glGetProgramiv(program.name, GL_LINK_STATUS, &mut linked);
        }
        if linked == 0 {
            bail!("{log}{}", read_log(program.name, glGetProgramInfoLog));
        }
        Ok(program)
    }

    pub fn bind(&self) {
        // SAFETY: this call takes no pointers.
        unsafe { glUseProgram(self.name) };
    }

    /// The program must be bound. A uniform that it does not use is ignored.
    pub fn set(&self, uniform: &'static CStr, value: impl Uniform) {
        // SAFETY: the name is a C string.
        let find = || unsafe { glGetUniformLocation(self.name, uniform.as_ptr()) };
        value.send(*self.locations.borrow_mut().entry(uniform).or_insert_with(find));
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: this call takes no pointers.
        unsafe { glDeleteProgram(self.name) };
    }
}

fn read_log(object: u32, read: unsafe fn(GLuint, GLsizei, *mut GLsizei, *mut GLchar)) -> String {
    let mut bytes = [0u8; 2048];
    let mut length = 0;
    // SAFETY: the call writes at most the given number of bytes.
    unsafe { read(object, bytes.len() as i32, &mut length, bytes.as_mut_ptr().cast()) };
    String::from_utf8_lossy(&bytes[..length as usize]).into_owned()
}

/// A value that a shader can be given.
pub trait Uniform {
    fn send(self, location: i32);
}

macro_rules! uniforms {
    ($($kind:ty: |$value:ident, $location:ident| $call:expr;)*) => {$(
        impl Uniform for $kind {
            fn send(self, $location: i32) {
                let $value = self;
                // SAFETY: only a matrix is passed by pointer, and it has the 16 floats that are read.
                unsafe { $call }
            }
        }
    )*};
}

uniforms! {
    f32: |value, at| glUniform1f(at, value);
    Vec2: |value, at| glUniform2f(at, value.x, value.y);
    Vec3: |value, at| glUniform3f(at, value.x, value.y, value.z);
    Vec4: |value, at| glUniform4f(at, value.x, value.y, value.z, value.w);
    IVec3: |value, at| glUniform3i(at, value.x, value.y, value.z);
    Mat4: |value, at| glUniformMatrix4fv(at, 1, 0, value.as_ref().as_ptr());
    Unit: |value, at| glUniform1i(at, value.index() as i32);
}
