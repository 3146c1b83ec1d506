//! The other meshers, each at its best: ready-padded arrays, reused buffers and sizes known when compiling.

use std::hint::black_box;

use binary_greedy_meshing as bgm;
use block_mesh::ndshape::ConstShape3u32;
use block_mesh::{
    GreedyQuadsBuffer, MergeVoxel, QuadBuffer, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility,
};
use block_mesh_bgm::{BinaryGreedyQuadsBuffer, binary_greedy_quads, binary_greedy_quads_ao_safe};

/// A cube of cells with a border of one, in each type that a peer takes.
pub struct Padded {
    /// Indexed `x + side * (z + side * y)`.
    pub cells: Vec<u16>,
    wide: Vec<Id<u16>>,
    /// Numbered afresh. `None` if it has more than 256 kinds of block.
    narrow: Option<Vec<Id<u8>>>,
}

impl Padded {
    /// Every id but 0 is opaque.
    pub fn new(cells: Vec<u16>) -> Self {
        let mut kinds = std::collections::BTreeSet::from([0]);
        kinds.extend(cells.chunk_by(|a, b| a == b).map(|run| run[0]));
        let kinds = Vec::from_iter(kinds);
        let narrow = |id: &u16| u8::try_from(kinds.partition_point(|kind| kind < id)).ok().map(Id);
        Self {
            wide: cells.iter().copied().map(Id).collect(),
            narrow: cells.iter().map(narrow).collect(),
            cells,
        }
    }
}

/// What a mesher made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// How many quads.
    pub quads: u64,
    /// How many faces they cover.
    pub faces: u64,
}

impl Tally {
    /// Counts quads of these areas.
    pub fn add(&mut self, areas: impl Iterator<Item = u32>) {
        for area in areas {
            self.quads += 1;
            self.faces += u64::from(area);
        }
    }
}

/// Another crate's mesher, with the buffers that it reuses.
pub trait Rival {
    /// Its crate.
    fn name(&self) -> &'static str;
    /// Reads the cells that it would mesh, so that they are cached. `None` if it cannot mesh them.
    fn touch(&self, array: &Padded) -> Option<u16>;
    /// Meshes the array, and adds its quads to `tally` if there is one.
    fn mesh(&mut self, array: &Padded, tally: Option<&mut Tally>);
}

/// Those that mesh a padded array of 18, 34 or 64 cells a side.
pub fn plain(side: usize) -> Vec<Box<dyn Rival>> {
    fn of_side<const PADDED: u32, const INNER: usize>() -> Vec<Box<dyn Rival>> {
        vec![
            Box::new(BinaryGreedyMeshing::<INNER>::new()),
            Box::new(BlockMeshBgm::<PADDED, false> { buffer: Default::default(), narrow: false }),
            Box::new(BlockMeshBgm::<PADDED, false> { buffer: Default::default(), narrow: true }),
            Box::new(BlockMesh::<PADDED>(GreedyQuadsBuffer::new(PADDED.pow(3) as usize))),
        ]
    }
    match side {
        18 => of_side::<18, 16>(),
        34 => of_side::<34, 32>(),
        64 => of_side::<64, 62>(),
        _ => panic!("no peer is compiled for a side of {side}"),
    }
}

/// Those that keep apart the faces of a 34^3 array that are shaded differently.
pub fn occlusion_safe() -> Vec<Box<dyn Rival>> {
    let rival = |narrow| Box::new(BlockMeshBgm::<34, true> { buffer: Default::default(), narrow }) as _;
    vec![rival(false), rival(true)]
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Id<T>(T);

impl<T: Copy + Default + Eq> Voxel for Id<T> {
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == T::default() { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl<T: Copy + Default + Eq> MergeVoxel for Id<T> {
    type MergeValue = T;

    fn merge_value(&self) -> T {
        self.0
    }
}

fn read_all<T: Copy + Into<u16>>(ids: &[Id<T>]) -> u16 {
    ids.iter().fold(0, |all, id| all | id.0.into())
}

fn count(quads: &QuadBuffer, tally: Option<&mut Tally>) {
    let quads = black_box(quads);
    if let Some(tally) = tally {
        tally.add(quads.groups.iter().flatten().map(|quad| quad.width * quad.height));
    }
}

struct BlockMesh<const SIDE: u32>(GreedyQuadsBuffer);

impl<const SIDE: u32> Rival for BlockMesh<SIDE> {
    fn name(&self) -> &'static str {
        "block-mesh"
    }

    fn touch(&self, array: &Padded) -> Option<u16> {
        Some(read_all(&array.wide))
    }

    fn mesh(&mut self, array: &Padded, tally: Option<&mut Tally>) {
        let (shape, faces) = (&ConstShape3u32::<SIDE, SIDE, SIDE> {}, &RIGHT_HANDED_Y_UP_CONFIG.faces);
        block_mesh::greedy_quads(&array.wide, shape, [0; 3], [SIDE - 1; 3], faces, &mut self.0);
        count(&self.0.quads, tally);
    }
}

struct BlockMeshBgm<const SIDE: u32, const OCCLUSION: bool> {
    buffer: BinaryGreedyQuadsBuffer,
    narrow: bool,
}

impl<const SIDE: u32, const OCCLUSION: bool> BlockMeshBgm<SIDE, OCCLUSION> {
    fn mesh_ids(&mut self, ids: &[impl MergeVoxel]) {
        let (shape, faces) = (&ConstShape3u32::<SIDE, SIDE, SIDE> {}, &RIGHT_HANDED_Y_UP_CONFIG.faces);
        if OCCLUSION {
            binary_greedy_quads_ao_safe(ids, shape, [0; 3], [SIDE - 1; 3], faces, &mut self.buffer);
        } else {
            binary_greedy_quads(ids, shape, [0; 3], [SIDE - 1; 3], faces, &mut self.buffer);
        }
    }
}

impl<const SIDE: u32, const OCCLUSION: bool> Rival for BlockMeshBgm<SIDE, OCCLUSION> {
    fn name(&self) -> &'static str {
        "block-mesh-bgm"
    }

    fn touch(&self, array: &Padded) -> Option<u16> {
        if self.narrow { array.narrow.as_deref().map(read_all) } else { Some(read_all(&array.wide)) }
    }

    fn mesh(&mut self, array: &Padded, tally: Option<&mut Tally>) {
        match &array.narrow {
            Some(ids) if self.narrow => self.mesh_ids(ids),
            _ => self.mesh_ids(&array.wide),
        }
        count(&self.buffer.quads, tally);
    }
}

struct BinaryGreedyMeshing<const INNER: usize> {
    mesher: bgm::Mesher<INNER>,
    opaque: Vec<u64>,
    transparent: Vec<u64>,
}

impl<const INNER: usize> BinaryGreedyMeshing<INNER> {
    fn new() -> Self {
        let rows = vec![0; (INNER + 2).pow(2)];
        Self { mesher: bgm::Mesher::new(), opaque: rows.clone(), transparent: rows }
    }
}

impl<const INNER: usize> Rival for BinaryGreedyMeshing<INNER> {
    fn name(&self) -> &'static str {
        "binary-greedy-meshing"
    }

    fn touch(&self, array: &Padded) -> Option<u16> {
        Some(array.cells.iter().fold(0, |all, id| all | id))
    }

    fn mesh(&mut self, array: &Padded, tally: Option<&mut Tally>) {
        mask::fill::<INNER>(&array.cells, &mut self.opaque);
        // Its `clear` also zeroes buffers that `fast_mesh` overwrites, or leaves as it found them.
        for quads in &mut self.mesher.quads {
            quads.clear();
        }
        self.mesher.fast_mesh(&array.cells, &self.opaque, &self.transparent);
        let quads = black_box(&self.mesher.quads);
        if let Some(tally) = tally {
            tally.add(quads.iter().flatten().map(|quad| (quad.width() * quad.height()) as u32));
        }
    }
}

/// The opacity masks that binary-greedy-meshing starts from. Its own helper takes a cell at a time.
mod mask {
    #![allow(unsafe_code)]

    pub fn fill<const INNER: usize>(cells: &[u16], masks: &mut [u64]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { fill_with_avx2::<INNER>(cells, masks) };
        }
        by_steps::<INNER, 16>(cells, masks, |cells| {
            let air = bytemuck::cast::<_, wide::i16x16>(*cells).simd_eq(wide::i16x16::ZERO);
            wide::i8x16::from_i16x16_saturate(air).to_bitmask()
        });
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn fill_with_avx2<const INNER: usize>(cells: &[u16], masks: &mut [u64]) {
        use std::arch::x86_64::*;
        let air = |cells: &[u16; 16]| _mm256_cmpeq_epi16(bytemuck::cast(*cells), _mm256_setzero_si256());
        let in_order = |low, high| _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
        if INNER < 32 {
            return by_steps::<INNER, 16>(cells, masks, |cells| {
                u32::from(_mm256_movemask_epi8(in_order(air(cells), air(cells))) as u16)
            });
        }
        by_steps::<INNER, 32>(cells, masks, |cells| {
            let halves = cells.as_chunks().0;
            _mm256_movemask_epi8(in_order(air(&halves[0]), air(&halves[1]))) as u32
        });
    }

    /// `air` gives a bit for each cell of a step that is 0.
    #[inline(always)]
    fn by_steps<const INNER: usize, const STEP: usize>(
        cells: &[u16],
        masks: &mut [u64],
        air: impl Fn(&[u16; STEP]) -> u32,
    ) {
        let side = INNER + 2;
        for (row, mask) in cells.chunks_exact(side).zip(masks) {
            let mut bits = 0;
            for (step, cells) in row.as_chunks().0.iter().enumerate() {
                bits |= u64::from(air(cells)) << (step * STEP);
            }
            if !side.is_multiple_of(STEP) {
                let last = row.last_chunk().expect("a row is longer than a step");
                bits |= u64::from(air(last)) << (side - STEP);
            }
            *mask = !bits & u64::MAX >> (64 - side);
        }
    }
}
