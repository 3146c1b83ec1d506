//! Adit and its peers behind one interface. Each starts from the voxels in the layout it likes.

use std::collections::BTreeSet;
use std::hint::black_box;

use adit_benches::scenes::Scene;
use adit_mesher::{Backend, BlockTable, ChunkMesh, Mesher, Neighborhood, Volume};
use adit_world::{CellBox, Chunk};
use binary_greedy_meshing as bgm;
use block_mesh::ndshape::ConstShape3u32;
use block_mesh::{
    GreedyQuadsBuffer, MergeVoxel, QuadBuffer, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility,
};
use block_mesh_bgm::{BinaryGreedyQuadsBuffer, binary_greedy_quads, binary_greedy_quads_ao_safe};
use glam::IVec3;
use rustc_hash::FxHashMap;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// From a raw array.
    Plain,
    /// As after an edit: from stored chunks, with ambient occlusion.
    Game,
}

impl Mode {
    pub const ALL: [Self; 2] = [Self::Plain, Self::Game];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Game => "game",
        }
    }
}

/// A scene in every layout that a contender wants.
pub struct Input {
    pub scene: Scene,
    table: BlockTable,
    stored: FxHashMap<IVec3, Chunk>,
    voxels: Vec<Id>,
    padded_octants: Vec<Vec<Id>>,
}

impl Input {
    /// Only Adit reads `table`: to the peers every block is opaque.
    pub fn new(scene: Scene, table: BlockTable) -> Self {
        let stored: FxHashMap<_, _> = scene.chunks().collect();
        let padded = |octant: &IVec3| {
            let area = CellBox::new(octant * 32 - 1, octant * 32 + 32);
            area.cells().map(|cell| Id(scene.get(cell))).collect()
        };
        let padded_octants = stored.keys().map(padded).collect();
        Self { voxels: scene.cells.iter().copied().map(Id).collect(), padded_octants, stored, table, scene }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Id(u16);

impl Voxel for Id {
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == 0 { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl MergeVoxel for Id {
    type MergeValue = u16;

    fn merge_value(&self) -> u16 {
        self.0
    }
}

/// A mesher with the buffers that it reuses.
pub enum Contender {
    Adit(Box<Mesher>, Mode),
    BlockMesh(GreedyQuadsBuffer),
    BinaryGreedyMeshing(bgm::Mesher<62>),
    BlockMeshBgm(Box<BinaryGreedyQuadsBuffer>, Mode),
}

/// What a contender made of a scene.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub quads: u64,
    pub faces: u64,
}

impl Contender {
    pub fn adit(backend: Backend, mode: Mode) -> Self {
        Self::Adit(
            Box::new(Mesher::new().with_backend(backend).with_ambient_occlusion(mode == Mode::Game)),
            mode,
        )
    }

    pub fn peers() -> [Self; 4] {
        [
            Self::BlockMesh(GreedyQuadsBuffer::new(64 * 64 * 64)),
            Self::BinaryGreedyMeshing(bgm::Mesher::new()),
            Self::BlockMeshBgm(Box::default(), Mode::Plain),
            Self::BlockMeshBgm(Box::default(), Mode::Game),
        ]
    }

    /// A peer's crate, or Adit's back end.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Adit(mesher, _) => mesher.backend().name(),
            Self::BlockMesh(_) => "block-mesh",
            Self::BinaryGreedyMeshing(_) => "binary-greedy-meshing",
            Self::BlockMeshBgm(..) => "block-mesh-bgm",
        }
    }

    pub fn mode(&self) -> Mode {
        match self {
            Self::Adit(_, mode) | Self::BlockMeshBgm(_, mode) => *mode,
            Self::BlockMesh(_) | Self::BinaryGreedyMeshing(_) => Mode::Plain,
        }
    }

    /// Reads its voxels once, so that they are cached as they are after being generated or edited.
    pub fn touch(&self, input: &Input) {
        let read = |ids: &Vec<Id>| ids.iter().fold(0, |all, id| all | id.0);
        black_box(match self {
            Self::Adit(_, Mode::Plain) | Self::BinaryGreedyMeshing(_) => {
                input.scene.cells.iter().fold(0, |all, id| all | id)
            }
            Self::Adit(_, Mode::Game) => {
                input.stored.values().map(|chunk| chunk.to_cells()[0]).fold(0, |all, id| all | id)
            }
            Self::BlockMesh(_) | Self::BlockMeshBgm(_, Mode::Plain) => read(&input.voxels),
            Self::BlockMeshBgm(_, Mode::Game) => {
                input.padded_octants.iter().map(read).fold(0, |all, id| all | id)
            }
        });
    }

    /// Meshes the scene, and adds its quads to `tally` if there is one.
    pub fn mesh(&mut self, input: &Input, mut tally: Option<&mut Tally>) {
        let mut count = |areas: &mut dyn Iterator<Item = u32>| {
            if let Some(tally) = &mut tally {
                areas.for_each(|area| {
                    **tally = Tally { quads: tally.quads + 1, faces: tally.faces + u64::from(area) }
                });
            }
        };
        let (whole, faces) = (&ConstShape3u32::<64, 64, 64> {}, &RIGHT_HANDED_Y_UP_CONFIG.faces);
        match self {
            Self::Adit(mesher, Mode::Plain) => {
                let volume = Volume::new(&input.scene.cells, [64; 3]).expect("a scene has 64^3 cells");
                let mesh = black_box(mesher.mesh_volume(&volume.with_blocks(&input.table)));
                count(&mut mesh.chunks().flat_map(|(_, chunk)| adit_areas(chunk)));
            }
            Self::Adit(mesher, Mode::Game) => {
                for octant in input.stored.keys() {
                    let chunks = Neighborhood::from_fn(|offset| input.stored.get(&(octant + offset)));
                    count(&mut adit_areas(black_box(mesher.mesh_chunk(&chunks, &input.table))));
                }
            }
            Self::BlockMesh(buffer) => {
                block_mesh::greedy_quads(&input.voxels, whole, [0; 3], [63; 3], faces, buffer);
                count(&mut areas(black_box(&buffer.quads)));
            }
            Self::BinaryGreedyMeshing(mesher) => {
                let opaque = bgm::compute_opaque_mask::<62>(&input.scene.cells, &BTreeSet::new());
                mesher.clear();
                mesher.fast_mesh(&input.scene.cells, &opaque, &[0; 64 * 64]);
                count(
                    &mut black_box(&mesher.quads)
                        .iter()
                        .flatten()
                        .map(|quad| (quad.width() * quad.height()) as u32),
                );
            }
            Self::BlockMeshBgm(buffer, Mode::Plain) => {
                binary_greedy_quads(&input.voxels, whole, [0; 3], [63; 3], faces, buffer);
                count(&mut areas(black_box(&buffer.quads)));
            }
            Self::BlockMeshBgm(buffer, Mode::Game) => {
                for voxels in &input.padded_octants {
                    binary_greedy_quads_ao_safe(
                        voxels,
                        &ConstShape3u32::<34, 34, 34> {},
                        [0; 3],
                        [33; 3],
                        faces,
                        buffer,
                    );
                    count(&mut areas(black_box(&buffer.quads)));
                }
            }
        }
    }

    pub fn tally(&mut self, input: &Input) -> Tally {
        let mut tally = Tally::default();
        self.mesh(input, Some(&mut tally));
        tally
    }
}

fn adit_areas(mesh: &ChunkMesh) -> impl Iterator<Item = u32> {
    mesh.quads().iter().map(|quad| quad.area())
}

fn areas(quads: &QuadBuffer) -> impl Iterator<Item = u32> {
    quads.groups.iter().flatten().map(|quad| quad.width * quad.height)
}
