//! What goes into a mesh file, as a stream of pieces with materials.

mod materials;
mod skins;
mod structures;
mod tiles;
mod voxel_faces;

use std::fmt;

use adit_mesher::structure::{Bounds, Built, Structure};
use adit_world::{Registry, Shape};
use glam::DVec3;

use crate::voxels::BATCH;
use crate::{Result, Voxels};
pub(crate) use materials::{Alpha, Material, Materials, Texture};
pub use skins::{Image, Skin};

/// Godot drops the surfaces of a mesh beyond this many.
pub(crate) const MAX_PARTS: usize = 256;

/// A scene whose middle is closer than this to the world's origin, in metres, keeps that origin.
const NEAR_ORIGIN: f64 = 4096.0;

/// Voxels and structures to write as meshes.
///
/// Voxels become their greedy mesh, merged without regard to ambient occlusion, and shaped blocks their
/// boxes; plants are left out, and water fills its cells. Each structure that is not hidden becomes one object. Without [textures](Self::with_textures),
/// every material is a plain colour.
#[derive(Clone, Default)]
pub struct Meshes<'a> {
    voxels: Option<Voxels<'a>>,
    structures: Vec<&'a Built>,
    registry: Option<&'a Registry>,
    textures: Option<&'a (dyn Fn(Skin) -> Option<Image> + Sync)>,
}

impl<'a> Meshes<'a> {
    /// No meshes at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets its voxels.
    #[must_use]
    pub fn with_voxels(self, voxels: impl Into<Voxels<'a>>) -> Self {
        Self { voxels: Some(voxels.into()), ..self }
    }

    /// Adds structures, as a [`Scene`](adit_mesher::structure::Scene) has built them.
    #[must_use]
    pub fn with_structures(mut self, structures: impl IntoIterator<Item = &'a Built>) -> Self {
        self.structures.extend(structures);
        self
    }

    /// Sets the blocks that walls are made of. By default they are the voxels', or the built-in ones.
    #[must_use]
    pub fn with_registry(self, registry: &'a Registry) -> Self {
        Self { registry: Some(registry), ..self }
    }

    /// Sets where textures come from. Each skin is asked for once; `None` leaves it a plain colour.
    #[must_use]
    pub fn with_textures(self, textures: &'a (dyn Fn(Skin) -> Option<Image> + Sync)) -> Self {
        Self { textures: Some(textures), ..self }
    }

    /// Whether a file of them would have no face.
    ///
    /// # Errors
    /// If the voxels cannot be read or are too many.
    pub fn is_empty(&self) -> Result<bool> {
        if self.shown().any(|built| built.meshes().iter().any(|mesh| !mesh.parts.is_empty())) {
            return Ok(false);
        }
        let Some(voxels) = &self.voxels else { return Ok(true) };
        let has_faces = |id| !matches!(voxels.registry().block(id).shape(), Shape::Empty | Shape::Cross);
        for batch in voxels.positions()?.chunks(BATCH) {
            if voxels.chunks(batch)?.iter().any(|chunk| chunk.mask(has_faces).count() > 0) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// An origin from which `f32` holds them well: 0, 0, 0 if their middle is within 4 km of that, and otherwise
    /// the nearest whole kilometres of x and z.
    ///
    /// # Errors
    /// If the voxels are too many.
    pub fn near_origin(&self) -> Result<DVec3> {
        let chunks = self.voxels.map(|voxels| voxels.positions()).transpose()?.unwrap_or_default();
        let boxes = chunks.iter().map(|pos| pos.cells().into()).chain(self.shown().map(Built::bounds));
        let bounds = boxes.fold(Bounds::EMPTY, Bounds::union);
        let middle = bounds.centre().with_y(0.0);
        let is_far = !bounds.is_empty() && middle.length() >= NEAR_ORIGIN;
        // Adding zero turns -0 into 0.
        Ok(if is_far { (middle / 1000.0).round() * 1000.0 + 0.0 } else { DVec3::ZERO })
    }

    fn shown(&self) -> impl Iterator<Item = &'a Built> {
        self.structures.iter().copied().filter(|built| !built.structure().hidden)
    }

    /// Hands over the pieces one at a time, voxels first, and then gives the materials that they used.
    pub(crate) fn stream(
        &self,
        mut take: impl FnMut(Piece, &Materials) -> Result<()>,
    ) -> Result<Materials<'a>> {
        let mut materials = Materials::new(self.textures);
        if let Some(voxels) = &self.voxels {
            voxel_faces::stream(voxels, &mut materials, &mut take)?;
        }
        let registry = self.registry.or(self.voxels.map(|voxels| voxels.registry()));
        structures::stream(
            &self.structures,
            registry.cloned().unwrap_or_default(),
            &mut materials,
            &mut take,
        )?;
        Ok(materials)
    }
}

impl fmt::Debug for Meshes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids: Vec<_> = self.structures.iter().map(|built| built.id()).collect();
        f.debug_struct("Meshes")
            .field("voxels", &self.voxels)
            .field("structures", &ids)
            .finish_non_exhaustive()
    }
}

pub(crate) fn finite(origin: DVec3) -> Result<DVec3> {
    if origin.is_finite() { Ok(origin) } else { Err(adit_world::Error::OutOfRange(origin).into()) }
}

/// One structure, or some neighbouring chunks.
pub(crate) struct Piece<'a> {
    pub(crate) structure: Option<&'a Structure>,
    /// The world point that positions are measured from.
    pub(crate) origin: DVec3,
    /// None is empty, and there are at most [`MAX_PARTS`].
    pub(crate) parts: Vec<Part>,
}

impl Piece<'_> {
    pub(crate) fn name(&self) -> &str {
        match self.structure {
            Some(structure) if structure.name.trim().is_empty() => structure.id.as_str(),
            Some(structure) => &structure.name,
            None => "voxels",
        }
    }
}

/// Faces of one material.
pub(crate) struct Part {
    pub(crate) material: usize,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) faces: Faces,
    /// Where the material has a gradient, how far along it each vertex is, from 0 to 1. Otherwise empty.
    pub(crate) along_gradient: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub(crate) position: [f32; 3],
    pub(crate) normal: [f32; 3],
    /// V runs up the picture.
    pub(crate) uv: [f32; 2],
}

pub(crate) enum Faces {
    /// Every four vertices make one.
    Quads,
    /// Three vertex numbers make one.
    Triangles(Vec<u32>),
}
