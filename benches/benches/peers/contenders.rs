//! Adit and its peers behind one interface. Each starts from the voxels in the layout it likes.

use std::hint::black_box;

use adit_mesher::{Backend, BlockTable, ChunkMesh, Mesher, Neighborhood, Volume};
use adit_world::{BlockId, CellBox, Chunk};
use glam::IVec3;

use crate::job::{Job, Mode, Sample};
use crate::rivals::{self, Rival, Tally};

/// A mesher with the buffers that it reuses.
pub enum Contender {
    Adit(Box<Mesher>, BlockTable),
    Peer(Box<dyn Rival>),
}

impl Contender {
    pub fn adit(backend: Backend, mode: Mode, table: BlockTable) -> Self {
        let mesher = Mesher::new().with_backend(backend).with_ambient_occlusion(mode == Mode::Game);
        Self::Adit(Box::new(mesher), table)
    }

    /// The peers that can mesh every sample of `job`.
    pub fn peers(job: &Job) -> impl Iterator<Item = Self> {
        let all =
            if job.mode == Mode::Game { rivals::occlusion_safe() } else { rivals::plain(job.mode.side()) };
        let able = |rival: &dyn Rival| job.samples.iter().all(|sample| rival.touch(&sample.padded).is_some());
        all.into_iter().filter(move |rival| able(&**rival)).map(Self::Peer)
    }

    /// A peer's crate, or Adit's back end.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Adit(mesher, _) => mesher.backend().name(),
            Self::Peer(rival) => rival.name(),
        }
    }

    /// Reads its voxels once, so that they are cached as they are after being generated or edited.
    pub fn touch(&self, job: &Job, sample: &Sample) {
        let read = |ids: &[BlockId]| black_box(ids.iter().fold(0, |all, id| all | id));
        match (self, job.mode) {
            (Self::Peer(rival), _) => _ = black_box(rival.touch(&sample.padded)),
            (Self::Adit(..), Mode::Stored | Mode::Game) => {
                for offset in CellBox::from(IVec3::ZERO).grown(1).cells() {
                    let Some(chunk) = chunk_at(job, sample, offset) else { continue };
                    let (palette, planes) = chunk.index_planes();
                    read(palette);
                    // Of the others a few rows are meshed, and they would crowd the cache.
                    for plane in planes.iter().filter(|_| offset.length_squared() <= 1) {
                        read(bytemuck::cast_slice(plane.0.as_flattened()));
                    }
                }
            }
            (Self::Adit(..), Mode::Cropped) => _ = read(&sample.cropped),
            (Self::Adit(..), _) => _ = read(&sample.padded.cells),
        }
    }

    /// Meshes the sample, and adds its quads to `tally` if there is one.
    pub fn mesh(&mut self, job: &Job, sample: &Sample, mut tally: Option<&mut Tally>) {
        let (mesher, table) = match self {
            Self::Peer(rival) => return rival.mesh(&sample.padded, tally),
            Self::Adit(mesher, table) => (mesher, &*table),
        };
        let mut count = |mesh: &ChunkMesh| {
            if let Some(tally) = &mut tally {
                tally.add(mesh.quads().iter().map(|quad| quad.area()));
            }
        };
        let side = job.mode.side();
        let volume = match job.mode {
            Mode::Stored | Mode::Game => {
                let chunks = Neighborhood::from_fn(|offset| chunk_at(job, sample, offset));
                return count(black_box(mesher.mesh_chunk(&chunks, table)));
            }
            Mode::Plain => Volume::new(&sample.padded.cells, [side; 3]),
            Mode::Cropped => Volume::new(&sample.cropped, [side - 2; 3]),
            Mode::Padded18 | Mode::Padded34 | Mode::Padded64 => {
                Volume::new(&sample.padded.cells, [side; 3]).and_then(|all| all.within([1; 3], [side - 1; 3]))
            }
        };
        let volume = volume.expect("a sample is a cube of that side").with_blocks(table);
        for (_, mesh) in black_box(mesher.mesh_volume(&volume)).chunks() {
            count(mesh);
        }
    }

    pub fn tally(&mut self, job: &Job) -> Tally {
        let mut tally = Tally::default();
        for sample in &job.samples {
            self.mesh(job, sample, Some(&mut tally));
        }
        tally
    }
}

/// Only ambient occlusion needs the chunks that share no face with the sample.
fn chunk_at<'a>(job: &'a Job, sample: &Sample, offset: IVec3) -> Option<&'a Chunk> {
    let is_needed = job.mode == Mode::Game || offset.length_squared() <= 1;
    if is_needed { job.chunks.get(&sample.pos.offset(offset)) } else { None }
}
