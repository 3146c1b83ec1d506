//! Sorting quads into drawing passes.

use crate::mesh::QuadBuffer;
use crate::table::Kinds;
use crate::{ChunkMesh, Face, Pass};

/// Holds the cut-out and see-through quads while the opaque ones close ranks.
pub(super) struct PassSorter([QuadBuffer; 2]);

impl PassSorter {
    pub const EMPTY: Self = Self([QuadBuffer::EMPTY; 2]);

    /// Sorts a mesh whose quads are all in the groups of the opaque pass.
    pub fn sort(&mut self, mesh: &mut ChunkMesh, kinds: Kinds) {
        let total = mesh.quads.len();
        let [cut_out, see_through] = self.0.each_mut().map(|buffer| buffer.spare(total));
        let quads = mesh.quads.as_mut_slice();
        let (mut counts, mut start) = ([0; 3], 0);
        for face in Face::ALL {
            let end = mesh.ends[face as usize] as usize;
            // Passes alternate unpredictably, so each quad is written to all three and counted in one.
            for i in start..end {
                let quad = quads[i];
                (quads[counts[0]], cut_out[counts[1]], see_through[counts[2]]) = (quad, quad, quad);
                let own = kinds.get(quad.block()).pass;
                for (count, &pass) in counts.iter_mut().zip(Pass::ALL) {
                    *count += usize::from(own == Some(pass));
                }
            }
            start = end;
            for (count, &pass) in counts.into_iter().zip(Pass::ALL) {
                mesh.ends[ChunkMesh::group(pass, face)] = count as u32;
            }
        }
        let mut first = counts[0];
        for (pass, sorted) in [(Pass::CutOut, cut_out), (Pass::SeeThrough, see_through)] {
            let count = counts[pass as usize];
            quads[first..][..count].copy_from_slice(&sorted[..count]);
            Face::ALL.iter().for_each(|&face| mesh.ends[ChunkMesh::group(pass, face)] += first as u32);
            first += count;
        }
    }
}
