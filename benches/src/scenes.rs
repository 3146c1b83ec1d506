//! Voxel scenes of 64^3 cells, whose outer shell is air.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use adit_world::{BlockId, CellBox, Chunk, blocks};
use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use glam::IVec3;

/// The scenes that are like a game's, over which the headline ratios are averaged.
pub const TYPICAL: [&str; 4] = ["hills", "caves", "buildings", "sphere"];
/// The scenes in which next to nothing merges.
pub const EXTREME: [&str; 2] = ["noise", "checker"];

const CELLS: usize = 64 * 64 * 64;

/// A named scene.
#[derive(Clone)]
pub struct Scene {
    /// Its file's name, without `.u16.gz`.
    pub name: String,
    /// Indexed `x + 64 * (z + 64 * y)`.
    pub cells: Vec<BlockId>,
}

impl Scene {
    /// One of [`TYPICAL`] and [`EXTREME`].
    pub fn built_in(name: &str) -> Result<Self> {
        Self::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("scenes/{name}.u16.gz")))
    }

    /// Reads a gzipped file of 64^3 little-endian `u16`.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            let mut unzipped = MultiGzDecoder::new(File::open(path)?).take(2 * CELLS as u64 + 1);
            unzipped.read_to_end(&mut bytes).context("it is not a whole gzip file")?;
            ensure!(bytes.len() == 2 * CELLS, "it does not unzip to the {} bytes of 64^3 u16", 2 * CELLS);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let scene = Self {
                name: name.trim_end_matches(".gz").trim_end_matches(".u16").to_owned(),
                cells: bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect(),
            };
            if let Some(cell) =
                cube(0, 63).cells().find(|&cell| !cube(1, 62).contains(cell) && scene.get(cell) != 0)
            {
                bail!("its outer shell must be air, but the cell {cell} is not");
            }
            Ok(scene)
        };
        read().with_context(|| format!("cannot read the scene {}", path.display()))
    }

    /// The hills with lakes, a wood of two kinds of tree, grass and a glasshouse, in built-in blocks.
    pub fn forest() -> Result<Self> {
        let hills = Self::built_in("hills")?;
        let ground = |x, z| (1..63).rev().find(|&y| hills.get(IVec3::new(x, y, z)) != 0).unwrap_or(0);
        let columns: Vec<_> = (0..62 * 62)
            .map(|i| (1 + i % 62, 1 + i / 62))
            .map(|(x, z)| IVec3::new(x, ground(x, z), z))
            .collect();
        let mut heights: Vec<_> = columns.iter().map(|top| top.y).collect();
        heights.sort_unstable();
        let shore = heights[heights.len() / 3];

        let mut scene = Self { name: "forest".to_owned(), ..hills.clone() };
        let house =
            CellBox::new(IVec3::new(24, shore, 24), IVec3::new(40, ground(32, 32).max(shore) + 8, 37));
        scene.fill(house, blocks::GLASS, |cell| {
            !cell.cmpgt(house.min()).all() || !cell.cmplt(house.max()).all()
        });
        let mut random = fastrand::Rng::with_seed(8);
        for top in columns {
            let above = |height| CellBox::new(top + IVec3::Y, top + IVec3::Y * height);
            if top.y < shore {
                scene.fill(above(shore - top.y), blocks::SEA, |_| true);
            } else if random.u32(..60) == 0 {
                let height = random.i32(5..9);
                let crown = top + IVec3::Y * height;
                let leaves = if random.bool() { blocks::LEAVES } else { blocks::BIRCH_LEAVES };
                scene.fill(above(height), blocks::LOG, |_| true);
                scene.fill(cube(-3, 3).moved(crown), leaves, |cell| cell.distance_squared(crown) <= 10);
            } else if random.u32(..12) == 0 {
                scene.fill(above(1), blocks::TALL_GRASS, |_| true);
            }
        }
        Ok(scene)
    }

    /// The block in `cell`; air outside the scene.
    pub fn get(&self, cell: IVec3) -> BlockId {
        if cube(0, 63).contains(cell) { self.cells[index(cell)] } else { 0 }
    }

    /// How many faces show if every block but air is opaque, counted one by one.
    pub fn faces(&self) -> u64 {
        let borders =
            |cell: IVec3| IVec3::AXES.map(|step| (self.get(cell) == 0) != (self.get(cell + step) == 0));
        cube(0, 62).cells().flat_map(borders).map(u64::from).sum()
    }

    /// Its eight octants as stored chunks, each with its coordinates, 0 or 1.
    pub fn chunks(&self) -> impl Iterator<Item = (IVec3, Chunk)> {
        cube(0, 1).cells().map(|octant| {
            let cell = |i: i32| octant * 32 + IVec3::new(i % 32, i / 1024, i / 32 % 32);
            (octant, Chunk::from_cells(&std::array::from_fn(|i| self.get(cell(i as i32)))))
        })
    }

    /// Puts `block` in the air cells of `area` that `shape` chooses, leaving the shell alone.
    fn fill(&mut self, area: CellBox, block: BlockId, shape: impl Fn(IVec3) -> bool) {
        for cell in area.cells().filter(|&cell| cube(1, 62).contains(cell) && shape(cell)) {
            if self.get(cell) == blocks::AIR {
                self.cells[index(cell)] = block;
            }
        }
    }
}

fn cube(min: i32, max: i32) -> CellBox {
    CellBox::new(IVec3::splat(min), IVec3::splat(max))
}

fn index(cell: IVec3) -> usize {
    (cell.x + 64 * (cell.z + 64 * cell.y)) as usize
}

#[cfg(test)]
mod tests {
    use adit_mesher::{Backend, Mesher, Volume};

    use super::*;

    #[test]
    fn every_back_end_covers_the_known_faces_with_about_as_few_quads_as_the_peers() {
        // The faces of each scene, and the quads of a peer that meshes it as eight chunks.
        let known = [
            (18_344, 3_444),
            (48_816, 16_565),
            (60_172, 4_984),
            (16_968, 7_956),
            (363_306, 323_047),
            (714_984, 714_984),
        ];
        for (name, (faces, peer_quads)) in TYPICAL.iter().chain(&EXTREME).zip(known) {
            let scene = Scene::built_in(name).unwrap();
            assert_eq!(scene.faces(), faces, "{name}");
            let volume = Volume::new(&scene.cells, [64; 3]).unwrap();
            let mesh = Mesher::new().par_mesh_volume(&volume);
            assert_eq!(mesh.quads().map(|(_, quad)| u64::from(quad.area())).sum::<u64>(), faces, "{name}");
            assert!(mesh.quad_count() * 100 <= peer_quads * 105, "{name} has {} quads", mesh.quad_count());
            for backend in Backend::available() {
                assert!(
                    *Mesher::new().with_backend(backend).mesh_volume(&volume) == mesh,
                    "{name} on {backend}"
                );
            }
        }
    }
}
