//! What is looked up for one quad at a time: its shading, and its block if the chunk is stored.

use adit_world::{BlockId, IndexPlane};

use super::occlusion::Shading;
use crate::simd::{Job, Simd};
use crate::{ChunkMesh, Face, Pass, Quad};

/// A palette, and the planes of the cells' indices into it.
pub(super) type Names<'a> = (&'a [BlockId], &'a [IndexPlane]);

/// For a mesh whose quads are not yet sorted into passes.
pub(super) struct Finish<'a> {
    pub shading: Option<&'a Shading>,
    pub names: Option<Names<'a>>,
    pub mesh: &'a mut ChunkMesh,
}

impl Job for Finish<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let (palette, planes) = self.names.unwrap_or((&[0], &[]));
        // The usual numbers of planes get loops that are unrolled for them, and check no bounds.
        let mut few = [0; 32];
        few.iter_mut().zip(palette).for_each(|(id, known)| *id = *known);
        match planes.len() {
            0 => self.all((&few, &[])),
            1 => self.all((&few, &planes[..1])),
            2 => self.all((&few, &planes[..2])),
            3 => self.all((&few, &planes[..3])),
            4 => self.all((&few, &planes[..4])),
            5 => self.all((&few, &planes[..5])),
            _ => self.all((palette, planes)),
        }
    }
}

impl Finish<'_> {
    #[inline(always)]
    fn all(mut self, names: Names) {
        let Some(shading) = self.shading else {
            for quad in self.mesh.quads.as_mut_slice() {
                quad.look |= block(names, *quad);
            }
            return;
        };
        self.direction(Face::PosX, shading, names);
        self.direction(Face::NegX, shading, names);
        self.direction(Face::PosY, shading, names);
        self.direction(Face::NegY, shading, names);
        self.direction(Face::PosZ, shading, names);
        self.direction(Face::NegZ, shading, names);
    }

    #[inline(always)]
    fn direction(&mut self, face: Face, shading: &Shading, names: Names) {
        let quads = self.mesh.range(Pass::Opaque, face);
        for quad in &mut self.mesh.quads.as_mut_slice()[quads] {
            let corners = u32::from(shading.corners(face, quad.cell_index()));
            quad.look |= corners << Quad::OCCLUSION_SHIFT | block(names, *quad);
        }
    }
}

#[inline(always)]
fn block((palette, planes): Names, quad: Quad) -> u32 {
    palette[IndexPlane::read(planes, quad.cell_index())].into()
}
