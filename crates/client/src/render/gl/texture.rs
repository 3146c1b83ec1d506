//! Textures of two and three dimensions, and arrays of them.

use std::ffi::CStr;
use std::sync::LazyLock;

use glam::{UVec2, UVec3};
use macroquad::miniquad::gl::*;

use super::driver::has_extension;
use super::state::generate;

const GL_TEXTURE_COMPARE_MODE: u32 = 0x884c;
const GL_COMPARE_REF_TO_TEXTURE: u32 = 0x884e;
const GL_TEXTURE_MAX_ANISOTROPY: u32 = 0x84fe;

static HAS_ANISOTROPY: LazyLock<bool> = LazyLock::new(|| has_extension("GL_EXT_texture_filter_anisotropic"));

/// Where a shader finds a texture.
#[derive(Clone, Copy)]
pub enum Unit {
    Blocks,
    Surfaces,
    Noise,
    LightCells,
    LightPages,
    Shadows,
    SceneColor,
    SceneDepth,
    WaterDepth,
    Glow,
}

impl Unit {
    /// Each with the name of its sampler.
    pub const ALL: [(Self, &CStr); 10] = [
        (Self::Blocks, c"u_blocks"),
        (Self::Surfaces, c"u_surfaces"),
        (Self::Noise, c"u_noise"),
        (Self::LightCells, c"u_light_cells"),
        (Self::LightPages, c"u_light_pages"),
        (Self::Shadows, c"u_shadows"),
        (Self::SceneColor, c"u_scene_color"),
        (Self::SceneDepth, c"u_scene_depth"),
        (Self::WaterDepth, c"u_water_depth"),
        (Self::Glow, c"u_glow"),
    ];

    /// miniquad keeps track of the units below these.
    pub(super) fn index(self) -> u32 {
        16 + self as u32
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Rgba,
    /// One byte, read as an integer.
    Byte,
    /// Four bytes, read as integers.
    FourBytes,
    Depth,
}

impl Format {
    /// The internal format, the format and the type that GL is told, and the bytes of a texel.
    fn details(self) -> (i32, u32, u32, usize) {
        match self {
            Self::Rgba => (GL_RGBA8 as i32, GL_RGBA, GL_UNSIGNED_BYTE, 4),
            Self::Byte => (GL_R8UI as i32, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1),
            Self::FourBytes => (GL_RGBA8UI as i32, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4),
            Self::Depth => (GL_DEPTH_COMPONENT24 as i32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4),
        }
    }
}

/// How a texture is read between its texels, and past its edges.
#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    /// The nearest texel; clamped.
    Exact,
    /// Blended; clamped.
    Smooth,
    /// Blended comparisons with a depth; clamped.
    Shadow,
    /// The nearest texel of the nearest mipmap; repeats.
    TiledFast,
    /// Blended within the nearest mipmap; repeats.
    TiledSmooth,
    /// Blended across mipmaps; repeats.
    TiledBlended,
    /// As [`Self::TiledBlended`], and sharp at a slant.
    TiledBest,
}

pub struct Texture {
    pub(super) name: u32,
    target: u32,
    unit: Unit,
    format: Format,
    size: UVec3,
}

impl Texture {
    pub fn flat(unit: Unit, format: Format, size: UVec2, filter: Filter) -> Self {
        Self::new(GL_TEXTURE_2D, unit, format, size.extend(1), filter)
    }

    /// `size.z` is the number of layers.
    pub fn array(unit: Unit, format: Format, size: UVec3, filter: Filter) -> Self {
        Self::new(GL_TEXTURE_2D_ARRAY, unit, format, size, filter)
    }

    pub fn volume(unit: Unit, format: Format, size: UVec3) -> Self {
        Self::new(GL_TEXTURE_3D, unit, format, size, Filter::Exact)
    }

    fn new(target: u32, unit: Unit, format: Format, size: UVec3, filter: Filter) -> Self {
        let texture = Self { name: generate(glGenTextures), target, unit, format, size };
        let (internal, layout, kind, _) = format.details();
        let [x, y, z] = size.as_ivec3().to_array();
        texture.set_filter(filter);
        // SAFETY: a null pointer asks for storage without contents.
        unsafe {
            match target {
                GL_TEXTURE_2D => glTexImage2D(target, 0, internal, x, y, 0, layout, kind, std::ptr::null()),
                _ => glTexImage3D(target, 0, internal, x, y, z, 0, layout, kind, std::ptr::null()),
            }
        }
        texture
    }

    pub fn size(&self) -> UVec3 {
        self.size
    }

    pub fn bind(&self) {
        self.bind_to(self.unit);
    }

    pub fn bind_to(&self, unit: Unit) {
        // SAFETY: these calls take no pointers.
        unsafe {
            glActiveTexture(GL_TEXTURE0 + unit.index());
            glBindTexture(self.target, self.name);
        }
    }

    pub fn set_filter(&self, filter: Filter) {
        let (magnify, minify, wrap) = match filter {
            Filter::Exact => (GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE),
            Filter::Smooth | Filter::Shadow => (GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE),
            Filter::TiledFast => (GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_REPEAT),
            Filter::TiledSmooth => (GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT),
            Filter::TiledBlended | Filter::TiledBest => (GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT),
        };
        let parameters = [
            (GL_TEXTURE_MAG_FILTER, magnify),
            (GL_TEXTURE_MIN_FILTER, minify),
            (GL_TEXTURE_WRAP_S, wrap),
            (GL_TEXTURE_WRAP_T, wrap),
            (
                GL_TEXTURE_COMPARE_MODE,
                if filter == Filter::Shadow { GL_COMPARE_REF_TO_TEXTURE } else { GL_NONE },
            ),
        ];
        let anisotropy = (GL_TEXTURE_MAX_ANISOTROPY, if filter == Filter::TiledBest { 8 } else { 1 });
        self.bind();
        for (name, value) in parameters.into_iter().chain(HAS_ANISOTROPY.then_some(anisotropy)) {
            // SAFETY: this call takes no pointers.
            unsafe { glTexParameteri(self.target, name, value as i32) };
        }
    }

    /// Replaces a box of texels, given with x changing fastest.
    pub fn write(&self, corner: UVec3, size: UVec3, texels: &[u8]) {
        let (_, layout, kind, texel_bytes) = self.format.details();
        assert_eq!(texels.len(), size.element_product() as usize * texel_bytes);
        let ([x, y, z], [width, height, depth]) = (corner.as_ivec3().to_array(), size.as_ivec3().to_array());
        let texels = texels.as_ptr().cast();
        self.bind();
        // SAFETY: the assertion holds the bytes to the box, and `Borrow` has turned row padding off.
        unsafe {
            match self.target {
                GL_TEXTURE_2D => glTexSubImage2D(self.target, 0, x, y, width, height, layout, kind, texels),
                _ => glTexSubImage3D(self.target, 0, x, y, z, width, height, depth, layout, kind, texels),
            }
        }
    }

    /// Replaces every texel, and makes the mipmaps.
    pub fn with_texels(self, texels: &[u8]) -> Self {
        self.write(UVec3::ZERO, self.size, texels);
        self.make_mipmaps();
        self
    }

    pub fn make_mipmaps(&self) {
        self.bind();
        // SAFETY: this call takes no pointers.
        unsafe { glGenerateMipmap(self.target) };
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: one name is read from a live integer.
        unsafe { glDeleteTextures(1, &self.name) };
    }
}
