//! From the bit planes of a chunk to its mesh.

use super::cull::Culler;
use super::emit::Emitter;
use super::finish::Looks;
use super::merge::Merger;
use super::occlusion::Shading;
use super::passes::PassSorter;
use super::planes::{Bits, Opaque, Plane, Planes, X, low_bits, merge_axes};
use super::source::{Ids, Source};
use super::swap::{swap_face, swap_quads};
use crate::simd::Isa;
use crate::{ChunkMesh, Face};

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub isa: Isa,
    pub merging: bool,
    pub occlusion: bool,
}

/// A chunk, as the scan left it.
#[derive(Clone, Copy)]
pub(super) struct Scanned<'a, C> {
    pub source: &'a C,
    pub ids: Ids<'a>,
    pub planes: &'a Planes,
    pub opaque: Opaque<'a>,
    /// The layers that may have faces.
    pub layers: u32,
    /// The axis that is x in the planes, and the other way round.
    pub fastest: usize,
}

/// The working memory of each step.
pub(super) struct Pipeline {
    faces: Plane,
    links: [Plane; 2],
    emitter: Emitter,
    shading: Shading,
    sorter: PassSorter,
}

impl Pipeline {
    pub const ZERO: Self = Self {
        faces: Plane::ZERO,
        links: [Plane::ZERO; 2],
        emitter: Emitter::ZERO,
        shading: Shading::ZERO,
        sorter: PassSorter::EMPTY,
    };

    pub fn mesh(&mut self, options: Options, chunk: Scanned<impl Source>, mesh: &mut ChunkMesh) {
        let (isa, Scanned { source, ids, planes, opaque, layers, fastest }) = (options.isa, chunk);
        mesh.clear();
        if layers == 0 {
            return;
        }
        for y in Bits((layers << 1 | layers >> 1) & !layers) {
            self.faces.layer_mut(y).fill(0);
        }
        if options.occlusion {
            self.shading.prepare(isa, opaque, layers);
        }
        let looks = Looks { ids, shading: options.occlusion.then_some(&self.shading) };
        // Blocks are looked up as late as can be, for many directions at once, since they crowd the cache.
        let (quads, mut named) = (&mut mesh.quads, 0);
        for (end, face) in mesh.ends.iter_mut().zip(Face::ALL) {
            let face = swap_face(face, fastest);
            let layers = Culler { face, planes, opaque, layers }.cull(isa, source, &mut self.faces);
            let first = quads.len();
            let has_merged = options.merging && layers != 0 && {
                let mut links = merge_axes(face).map(|axis| &planes.same[axis]);
                if let Some(shading) = looks.shading {
                    shading.keep_apart(isa, face, planes, layers, &mut self.links);
                    links = self.links.each_ref();
                }
                let merger = Merger { faces: &self.faces, layers, links, is_shallow: planes.is_shallow() };
                self.emitter.rectangles(isa, face, merger, looks.named_early(isa), quads)
            };
            if has_merged {
                looks.shade(isa, face, quads, first);
            } else if layers != 0 {
                looks.name(isa, quads, named);
                looks.squares(isa, face, &self.faces, layers, low_bits(planes.size.z), quads);
                named = quads.len();
            }
            if fastest != X {
                looks.name(isa, quads, named);
                named = quads.len();
                swap_quads(&mut quads.as_mut_slice()[first..], face, fastest);
            }
            *end = quads.len() as u32;
        }
        looks.name(isa, quads, named);
        mesh.ends[Face::ALL.len()..].fill(quads.len() as u32);
        if planes.has_clear {
            self.sorter.sort(isa, mesh, source.kinds());
        }
    }
}
