//! What the OpenGL driver is, and whether it will do.

use std::ffi::CStr;

use anyhow::{Result, bail};
use macroquad::miniquad::{RenderingBackend, gl};

use super::state::integer;

const GL_RENDERER: u32 = 0x1f01;
const GL_MAX_SAMPLES: u32 = 0x8d57;

/// The OpenGL driver of the window.
pub struct Driver {
    pub name: String,
    /// The first line of every shader.
    pub shader_header: &'static str,
    /// The longest side of a picture in pixels.
    pub max_picture_size: u32,
    /// The longest side of a 3D texture in texels.
    pub max_volume_size: u32,
    pub max_samples: u32,
}

impl Driver {
    /// Fails if the driver is too old.
    pub fn current() -> Result<Self> {
        let name = text(GL_RENDERER);
        let version = text(gl::GL_VERSION);
        let Some(shader_header) = shader_header(&version) else {
            bail!(
                "Adit needs OpenGL 3.3 or OpenGL ES 3.0, but {name} offers {version}. A newer graphics driver may help"
            );
        };
        Ok(Self {
            name,
            shader_header,
            max_picture_size: integer(gl::GL_MAX_TEXTURE_SIZE),
            max_volume_size: integer(gl::GL_MAX_3D_TEXTURE_SIZE),
            max_samples: integer(GL_MAX_SAMPLES),
        })
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        let name = self.name.to_lowercase();
        ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]
            .iter()
            .any(|word| name.contains(word))
    }
}

/// Lends out miniquad's back end, which panels draw with. Calls must not nest.
pub fn with_backend<T>(draw: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: macroquad checks the thread. The reference ends with this call, in which macroquad
    // itself does not draw.
    draw(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

/// Waits until all that was drawn so far is done.
pub fn finish() {
    // SAFETY: this call takes no pointers.
    unsafe { gl::glFinish() };
}

fn text(name: u32) -> String {
    // SAFETY: the result is null or a C string that lives as long as the context.
    unsafe {
        let text = gl::glGetString(name);
        if text.is_null() {
            String::new()
        } else {
            CStr::from_ptr(text.cast()).to_string_lossy().into_owned()
        }
    }
}

/// `None` if that `GL_VERSION` is too old.
fn shader_header(version: &str) -> Option<&'static str> {
    let (number, least, header) = match version.strip_prefix("OpenGL ES ") {
        Some(number) => (number, (3, 0), "#version 300 es"),
        None => (version, (3, 3), "#version 330"),
    };
    let mut parts = number.split(['.', ' ']).map(|part| part.parse::<u32>().ok());
    ((parts.next()??, parts.next()??) >= least).then_some(header)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_chooses_the_shader_language() {
        assert_eq!(shader_header("4.6.0 NVIDIA 550.54"), Some("#version 330"));
        assert_eq!(shader_header("3.3 (Core Profile) Mesa 22.3.6"), Some("#version 330"));
        assert_eq!(shader_header("OpenGL ES 3.2 Mesa 22.3.6"), Some("#version 300 es"));
        for old in ["3.2 Mesa", "2.1 INTEL-14.7", "OpenGL ES 2.0", "OpenGL ES-CM 1.1", ""] {
            assert_eq!(shader_header(old), None, "{old}");
        }
    }
}
