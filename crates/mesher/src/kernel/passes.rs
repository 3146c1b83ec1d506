//! Sorting quads into drawing passes.

use crate::mesh::QuadBuffer;
use crate::simd::{Isa, Job, Simd};
use crate::table::Kinds;
use crate::{ChunkMesh, Face, Pass};

/// Has a region for each pass, as long as the whole mesh.
pub(super) struct PassSorter(QuadBuffer);

/// Enough for three regions of the most quads that a chunk can have, 6 * 32^3.
const CURSOR_BITS: usize = 21;

impl PassSorter {
    pub const EMPTY: Self = Self(QuadBuffer::EMPTY);

    /// Sorts a mesh whose quads are all in the groups of the opaque pass.
    pub fn sort(&mut self, isa: Isa, mesh: &mut ChunkMesh, kinds: Kinds) {
        isa.run_lookups(Sort { room: &mut self.0, mesh, kinds });
    }
}

/// A job, because its shifts are faster with BMI2.
struct Sort<'a> {
    room: &'a mut QuadBuffer,
    mesh: &'a mut ChunkMesh,
    kinds: Kinds<'a>,
}

impl Job for Sort<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { room, mesh, kinds } = self;
        let total = mesh.quads.len();
        let regions = room.spare(Pass::ALL.len() * total);
        // Passes alternate unpredictably, so their cursors share one word, and a shift picks one.
        let shift = |pass: Pass| pass as usize * CURSOR_BITS;
        let cursor = |cursors: u64, pass: Pass| (cursors >> shift(pass)) as usize % (1 << CURSOR_BITS);
        let starts = Pass::ALL.iter().map(|&pass| ((pass as usize * total) as u64) << shift(pass)).sum();

        let mut cursors = starts;
        let mut after_face = [0; 6];
        for face in Face::ALL {
            for &quad in &mesh.quads()[mesh.range(Pass::Opaque, face)] {
                let pass = kinds.get(quad.block()).pass.unwrap_or(Pass::Opaque);
                regions[cursor(cursors, pass)] = quad;
                cursors += 1 << shift(pass);
            }
            after_face[face as usize] = cursors - starts;
        }

        let mut first = 0;
        for &pass in Pass::ALL {
            let sorted = &regions[cursor(starts, pass)..cursor(cursors, pass)];
            mesh.quads.as_mut_slice()[first..][..sorted.len()].copy_from_slice(sorted);
            for (face, counts) in Face::ALL.into_iter().zip(after_face) {
                mesh.ends[ChunkMesh::group(pass, face)] = (first + cursor(counts, pass)) as u32;
            }
            first += sorted.len();
        }
    }
}
