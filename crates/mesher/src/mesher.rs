//! The mesher's settings and entry points.

use std::fmt;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::kernel::{Options, Workspace};
use crate::{Backend, BlockTable, ChunkMesh, Neighborhood, Volume, VolumeMesh};

/// Turns voxels into quads. Keep one for each thread and reuse it: it holds about 200 kB of working
/// memory and its last mesh, and allocates only when a mesh is larger than any before.
pub struct Mesher {
    backend: Backend,
    options: Options,
    workspace: Workspace,
    chunk: ChunkMesh,
    volume: VolumeMesh,
}

impl Mesher {
    /// A greedy mesher without ambient occlusion, on the [best back end](Backend::detect).
    pub fn new() -> Self {
        let (backend, isa) = Backend::detect().or_next_best();
        Self {
            backend,
            options: Options { isa, merging: true, occlusion: false },
            workspace: Workspace::new(),
            chunk: ChunkMesh::default(),
            volume: VolumeMesh::default(),
        }
    }

    /// Whether quads carry [ambient occlusion](crate::Quad::occlusion). Faces then merge only where
    /// that leaves their shading as it is, which gives more quads. Off at first.
    #[must_use]
    pub fn with_ambient_occlusion(mut self, on: bool) -> Self {
        self.options.occlusion = on;
        self
    }

    /// Whether faces merge into larger quads. Without, the mesher only culls: each visible face is
    /// a quad of its own, and there are no T-junctions. On at first.
    #[must_use]
    pub fn with_merging(mut self, on: bool) -> Self {
        self.options.merging = on;
        self
    }

    /// Uses `backend`, or the next best if the processor lacks it or `ADIT_SIMD` rules it out.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        (self.backend, self.options.isa) = backend.min(Backend::detect()).or_next_best();
        self
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Meshes a stored chunk, straight from its packed form. Clone the result to keep it.
    pub fn mesh_chunk(&mut self, chunks: &Neighborhood<'_>, table: &BlockTable) -> &ChunkMesh {
        self.workspace.mesh_stored(self.options, chunks, table.kinds(), &mut self.chunk);
        &self.chunk
    }

    /// Meshes an array on this thread. Clone the result to keep it.
    pub fn mesh_volume(&mut self, volume: &Volume<'_>) -> &VolumeMesh {
        self.volume.clear();
        self.workspace.mesh_strips(self.options, volume, 0..volume.layout().strip_count(), &mut self.volume);
        &self.volume
    }
}

/// With the feature `rayon`, which is on by default.
#[cfg(feature = "rayon")]
impl Mesher {
    /// The fewest chunks for which a rayon job is worth setting up a mesher.
    const CHUNKS_A_JOB: usize = 8;

    /// Meshes many stored chunks on rayon's threads, and gives their meshes in the same order.
    ///
    /// Waking the threads takes as long as meshing several chunks, so use it for dozens or more.
    pub fn par_mesh_chunks(&self, chunks: &[Neighborhood<'_>], table: &BlockTable) -> Vec<ChunkMesh> {
        let mesh = |mesher: &mut Self, chunks| mesher.mesh_chunk(chunks, table).clone();
        chunks.par_iter().with_min_len(Self::CHUNKS_A_JOB).map_init(|| self.clone(), mesh).collect()
    }

    /// Like [`mesh_volume`](Self::mesh_volume), with the chunks shared among rayon's threads.
    ///
    /// Waking the threads takes as long as meshing several chunks, so use it from about 128^3 cells.
    pub fn par_mesh_volume(&self, volume: &Volume<'_>) -> VolumeMesh {
        let mesh = |mesher: &mut Self, number| -> Vec<_> {
            mesher.volume.clear();
            mesher.workspace.mesh_strips(self.options, volume, number..number + 1, &mut mesher.volume);
            mesher.volume.chunks().map(|(origin, mesh)| (origin, mesh.clone())).collect()
        };
        let layout = volume.layout();
        if layout.strip_count() == 0 {
            return VolumeMesh::default();
        }
        let strips_a_job = Self::CHUNKS_A_JOB.div_ceil(layout.strip(0).chunks);
        let strips = (0..layout.strip_count()).into_par_iter().with_min_len(strips_a_job);
        VolumeMesh::from_chunks(strips.map_init(|| self.clone(), mesh).flatten_iter().collect())
    }
}

impl Default for Mesher {
    fn default() -> Self {
        Self::new()
    }
}

/// A clone has the same settings, and working memory of its own.
impl Clone for Mesher {
    fn clone(&self) -> Self {
        Self { backend: self.backend, options: self.options, ..Self::new() }
    }
}

impl fmt::Debug for Mesher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesher")
            .field("backend", &self.backend)
            .field("merging", &self.options.merging)
            .field("ambient_occlusion", &self.options.occlusion)
            .finish_non_exhaustive()
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::simd::{Avx512, Isa};

    /// No [`Backend`] names these kernels on a processor that also has the byte operations.
    #[test]
    fn avx512_without_byte_operations_gives_the_portable_quads() {
        let Some(simd) = Avx512::<false>::detect() else {
            // Past the test harness, which shows nothing of a test that passes.
            let notice = b"skipped avx512 without byte operations: this processor has no AVX-512\n";
            return std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
        };
        let patch = |cell: u32| ((cell % 40 / 3 + cell / 120 * 14).wrapping_mul(0x9e37_79b9) >> 30) as u16;
        // The upper layers have ids over 255.
        let id = |cell| patch(cell) * if cell < 40 * 35 * 20 { 1 } else { 256 };
        let cells: Vec<_> = (0..40 * 36 * 35).map(id).collect();
        let volume = Volume::new(&cells, [40, 36, 35]).unwrap();
        for merging in [true, false] {
            let mut portable = Mesher::new().with_backend(Backend::Portable).with_merging(merging);
            let mut wide = portable.clone();
            wide.options.isa = Isa::Avx512(simd);
            assert!(wide.mesh_volume(&volume) == portable.mesh_volume(&volume));
        }
    }
}
