//! What the OpenGL driver is, and whether it will do.

use std::cell::RefCell;
use std::ffi::CStr;

use anyhow::{Result, bail, ensure};
use macroquad::miniquad::{RenderingBackend, gl};

use super::state::integer;

const GL_RENDERER: u32 = 0x1f01;
const GL_MAX_ARRAY_TEXTURE_LAYERS: u32 = 0x88ff;
const GL_MAX_SAMPLES: u32 = 0x8d57;
const GL_NUM_EXTENSIONS: u32 = 0x821d;

/// On Windows miniquad asks for OpenGL 3.1, and drivers give exactly that, whatever they can do.
const GLSL_140: &str = "#version 140\n#extension GL_ARB_explicit_attrib_location : require";

/// The OpenGL driver of the window.
pub struct Driver {
    pub name: String,
    pub version: String,
    /// The first lines of every shader.
    pub shader_header: &'static str,
    /// The longest side of a picture in pixels.
    pub max_picture_size: u32,
    /// The longest side of a 3D texture in texels.
    pub max_volume_size: u32,
    /// The most layers in an array of textures.
    pub max_layers: u32,
    pub max_samples: u32,
}

impl Driver {
    /// Fails if the driver is too old.
    pub fn current() -> Result<Self> {
        let name = text(GL_RENDERER);
        let version = text(gl::GL_VERSION);
        let Some(shader_header) = shader_header(&version) else {
            bail!(
                "Adit needs OpenGL 3.1 or OpenGL ES 3.0, but {name} offers {version}. A newer graphics driver may help"
            );
        };
        if shader_header == GLSL_140 {
            // Instanced arrays give `glVertexAttribDivisor`, the one function newer than 3.1 that is called.
            for extension in ["GL_ARB_explicit_attrib_location", "GL_ARB_instanced_arrays"] {
                ensure!(
                    has_extension(extension),
                    "Adit needs {extension}, which {name} ({version}) lacks. A newer graphics driver may help"
                );
            }
        }
        Ok(Self {
            name,
            version,
            shader_header,
            max_picture_size: integer(gl::GL_MAX_TEXTURE_SIZE),
            max_volume_size: integer(gl::GL_MAX_3D_TEXTURE_SIZE),
            max_layers: integer(GL_MAX_ARRAY_TEXTURE_LAYERS),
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

/// Lends out miniquad's back end, which panels draw with.
///
/// # Panics
/// If it is lent out already: a nested call would make a second `&mut` to it.
pub fn with_backend<T>(draw: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    thread_local!(static LOAN: RefCell<()> = const { RefCell::new(()) });
    LOAN.with(|loan| {
        let _only_one = loan.try_borrow_mut().expect("calls of `with_backend` do not nest");
        // SAFETY: macroquad checks the thread, and the loan rules out a second reference. This one ends with
        // the call, in which macroquad itself does not draw.
        draw(unsafe { macroquad::window::get_internal_gl() }.quad_context)
    })
}

/// Waits until all that was drawn so far is done.
pub fn finish() {
    // SAFETY: this call takes no pointers.
    unsafe { gl::glFinish() };
}

/// The name of an error that OpenGL has reported since the last call, if it has.
pub fn take_gl_error() -> Option<&'static str> {
    // SAFETY: this call takes no pointers.
    let errors = std::iter::repeat_with(|| unsafe { gl::glGetError() });
    // A driver keeps one flag for each kind of error. One that has lost its device reports for ever.
    let error = errors.take(8).take_while(|&error| error != 0).max()?;
    Some(match error {
        0x500 => "GL_INVALID_ENUM",
        0x501 => "GL_INVALID_VALUE",
        0x502 => "GL_INVALID_OPERATION",
        0x505 => "GL_OUT_OF_MEMORY",
        0x506 => "GL_INVALID_FRAMEBUFFER_OPERATION",
        _ => "an unknown OpenGL error",
    })
}

pub(super) fn has_extension(name: &str) -> bool {
    // SAFETY: the result is null or a C string that lives as long as the context.
    let extension = |index| unsafe { copied(gl::glGetStringi(gl::GL_EXTENSIONS, index)) };
    (0..integer(GL_NUM_EXTENSIONS)).any(|index| extension(index) == name)
}

fn text(name: u32) -> String {
    // SAFETY: the result is null or a C string that lives as long as the context.
    unsafe { copied(gl::glGetString(name)) }
}

/// # Safety
/// `text` is null or a C string.
unsafe fn copied(text: *const u8) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller promises a C string.
    unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into_owned()
}

/// `None` if that `GL_VERSION` is too old.
fn shader_header(version: &str) -> Option<&'static str> {
    let es_number = version.strip_prefix("OpenGL ES ");
    let mut parts = es_number.unwrap_or(version).split(['.', ' ']).map(|part| part.parse::<u32>().ok());
    match (es_number.is_some(), parts.next()??, parts.next()??) {
        (true, 3.., _) => Some("#version 300 es"),
        (false, 3, 1 | 2) => Some(GLSL_140),
        (false, 3, 3..) | (false, 4.., _) => Some("#version 330"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_chooses_the_shader_language() {
        assert_eq!(shader_header("4.6.0 NVIDIA 550.54"), Some("#version 330"));
        assert_eq!(shader_header("3.3 (Core Profile) Mesa 22.3.6"), Some("#version 330"));
        assert_eq!(shader_header("OpenGL ES 3.2 Mesa 22.3.6"), Some("#version 300 es"));
        assert_eq!(shader_header("3.1.0 - Build 27.20.100.9316"), Some(GLSL_140));
        for old in ["3.0 Mesa", "2.1 INTEL-14.7", "OpenGL ES 2.0", "OpenGL ES-CM 1.1", ""] {
            assert_eq!(shader_header(old), None, "{old}");
        }
    }
}
