//! Voxels to cut chunks from: generated terrain, a model or a scene.

use std::path::Path;

use adit_benches::scenes::Scene;
use adit_world::{BlockId, CellBox, Chunk, ChunkPos, Terrain, cell_index};
use anyhow::{Context, Result, bail};
use glam::IVec3;
use rustc_hash::FxHashMap;

pub type Chunks = FxHashMap<ChunkPos, Chunk>;

pub struct Landscape {
    pub name: String,
    /// Those that have been read. What is missing is air.
    pub chunks: Chunks,
    /// Chunks that may have faces, in no order.
    pub places: Vec<ChunkPos>,
    /// If it is a scene: that is timed whole, where of other landscapes some chunks are.
    pub scene: Option<Scene>,
    terrain: Option<Terrain>,
}

impl Landscape {
    /// The surface at places all over 8 x 8 km of generated terrain, and the caves just under it.
    pub fn terrain() -> Self {
        let terrain = Terrain::natural(565);
        let mut random = fastrand::Rng::with_seed(2);
        let mut places = Vec::new();
        for _ in 0..200 {
            let (x, z) = (random.i32(-128..128), random.i32(-128..128));
            if let Some((low, high)) = terrain.height_range(x, z) {
                places.extend((low.div_euclid(32) - 1..=high.div_euclid(32)).map(|y| ChunkPos::new(x, y, z)));
            }
        }
        random.shuffle(&mut places);
        Self {
            name: "terrain".to_owned(),
            chunks: Chunks::default(),
            places,
            scene: None,
            terrain: Some(terrain),
        }
    }

    pub fn of_scene(scene: Scene) -> Self {
        let chunks = scene.chunks().map(|(at, chunk)| (ChunkPos::new(at.x, at.y, at.z), chunk));
        let landscape = Self::of_chunks(scene.name.clone(), chunks.collect());
        Self { scene: Some(scene), ..landscape }
    }

    /// Reads a `.vox`, a `.schem` or a scene.
    pub fn read(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let read = match &*extension {
            "gz" => return Scene::read(path).map(Self::of_scene),
            "vox" => adit_formats::vox::read,
            "schem" => adit_formats::schem::read,
            _ => bail!("{} is not a .vox, .schem or .u16.gz file", path.display()),
        };
        let context = || format!("cannot read {}", path.display());
        let model = read(&std::fs::read(path).with_context(context)?).with_context(context)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self::of_chunks(name, model.chunks().map(|(pos, chunk)| (pos, chunk.clone())).collect()))
    }

    fn of_chunks(name: String, chunks: Chunks) -> Self {
        let mut places: Vec<_> = chunks.keys().copied().collect();
        places.sort_by_key(|pos| pos.origin().to_array());
        fastrand::Rng::with_seed(3).shuffle(&mut places);
        Self { name, chunks, places, scene: None, terrain: None }
    }

    /// The cells of `area`, x fastest, then z, then y.
    pub fn cut(&mut self, area: CellBox) -> Vec<BlockId> {
        let size = area.size().as_ivec3();
        let mut cells = vec![0; area.volume() as usize];
        for pos in area.chunks() {
            if let Some(terrain) = &self.terrain {
                self.chunks.entry(pos).or_insert_with(|| terrain.generate(pos));
            }
            let (Some(chunk), Some(part)) = (self.chunks.get(&pos), area.intersection(pos.cells())) else {
                continue;
            };
            let (ids, width) = (chunk.to_cells(), part.size().x as usize);
            for first in part.rows() {
                let at = (first - area.min()).dot(IVec3::new(1, size.x * size.z, size.x)) as usize;
                cells[at..][..width].copy_from_slice(&ids[cell_index(first)..][..width]);
            }
        }
        cells
    }
}
