//! The GLSL programs of the renderer.

/// A program of the renderer. Its interface belongs to the `adit` binary of the same version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shader {
    /// The faces and plants of a chunk.
    Voxels,
    /// Ducts, linings, walls, cylinders, cables and fans.
    Structures,
    /// Small loose cubes: falling blocks, chips and dust.
    Cubes,
    /// Soft puffs of smoke.
    Puffs,
    /// The sky with its sun, moon, stars and clouds.
    Sky,
    /// The lines and shapes of tools.
    Marks,
    /// The glow round bright things.
    Bloom,
}

macro_rules! glsl {
    ($($file:literal),*) => { concat!($(include_str!(concat!("../shaders/", $file, ".glsl"))),*) };
}

impl Shader {
    /// The source of both stages, without the `#version` line: for GLSL ES 3.00, GLSL 3.30, and
    /// GLSL 1.40 with `GL_ARB_explicit_attrib_location`.
    /// Defining `VERTEX` or `FRAGMENT` chooses the stage.
    pub fn source(self) -> &'static str {
        match self {
            Self::Voxels => glsl!("frame", "air", "light", "shade", "water", "voxels"),
            Self::Structures => glsl!("frame", "air", "light", "shade", "structures"),
            Self::Cubes => glsl!("frame", "air", "light", "shade", "cubes"),
            Self::Puffs => glsl!("frame", "air", "light", "shade", "puffs"),
            Self::Sky => glsl!("frame", "air", "sky"),
            Self::Marks => glsl!("frame", "marks"),
            Self::Bloom => glsl!("frame", "bloom"),
        }
    }
}
