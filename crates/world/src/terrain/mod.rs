//! What a world holds wherever nobody has changed it.
//!
//! Terrain is computed again each time a world is opened, so everything that decides a cell of
//! [`Terrain::generate`] is part of the world format. Golden hashes freeze it: a change needs a new
//! [`Terrain::VERSION`], with the old generator kept for old worlds.

mod caves;
mod cover;
mod custom;
mod finds;
mod flat;
mod generator;
mod ground;
mod heightmap;
mod natural;
mod procedural;
mod random;
mod record;
mod rock;
#[cfg(test)]
mod tests;
mod tile;
mod trees;

use std::fmt;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};

use self::custom::Custom;
use self::flat::Flat;
pub use self::generator::{Generator, Site};
pub use self::heightmap::Heightmap;
use self::procedural::{Procedural, Surface};
use self::tile::{TILE_AREA, Tile};
pub use self::trees::Species;
use crate::blocks::AIR;
use crate::{CellBox, Chunk, ChunkPos, Registry, Result, cell_index};

/// Generates any chunk of an unedited world, the same on every platform. Cloning is O(1).
///
/// Fresh terrain is at rest: no sand or gravel is unsupported, and no sea lies beside or above air.
///
/// ```
/// use adit_world::{ChunkPos, Terrain, blocks, glam::IVec3};
///
/// let terrain = Terrain::natural(7);
/// let underfoot = terrain.spawn().floor().as_ivec3() - IVec3::Y;
/// assert_eq!(terrain.generate(ChunkPos::containing(underfoot)).get(underfoot), blocks::GRASS);
/// ```
#[derive(Clone)]
pub struct Terrain(Source);

#[derive(Clone)]
enum Source {
    Empty,
    Flat(Flat),
    Procedural(Arc<Procedural>),
    Custom(Custom),
}

/// The kinds of [`Terrain`]. Displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TerrainKind {
    /// See [`Terrain::natural`].
    Natural,
    /// See [`Terrain::flat`].
    Flat,
    /// See [`Terrain::empty`].
    Empty,
    /// See [`Terrain::heightmap`].
    Heightmap,
    /// See [`Terrain::custom`].
    Custom,
}

impl Terrain {
    /// The newest [`version`](Self::version), which new natural terrain has.
    pub const VERSION: u32 = 2;

    /// The coarsest level of [`Self::generate_coarse`], whose cells are 256 m wide.
    pub const MAX_LEVEL: u32 = 8;

    /// Plains, forests, mountains, rivers and a sea whose surface is at y = 0, over caves, strata and ore.
    pub fn natural(seed: u64) -> Self {
        Self::natural_of_version(seed, Self::VERSION)
    }

    fn natural_of_version(seed: u64, version: u32) -> Self {
        Self(Source::Procedural(Arc::new(Procedural::natural(seed, version))))
    }

    /// Grass at y = `ground_height` - 1, on stone. The grass is kept within the world.
    pub fn flat(ground_height: i32) -> Self {
        Self(Source::Flat(Flat::new(ground_height)))
    }

    /// Air everywhere.
    pub fn empty() -> Self {
        Self(Source::Empty)
    }

    /// Ground at the heights of `heightmap`: turf, scree, rock or snow by height and slope, with no
    /// trees, caves or sea. `seed` varies the cover, the strata and the ore, but never the heights.
    pub fn heightmap(heightmap: Heightmap, seed: u64) -> Self {
        Self(Source::Procedural(Arc::new(Procedural::heightmap(heightmap, seed))))
    }

    /// What a generator of your own makes of `seed`. A world file keeps only its name and version, so
    /// opening one takes the generator again.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if its name is empty or too long, or that of one of its
    /// blocks is taken, and those of [`Registry::register`].
    pub fn custom(generator: Arc<dyn Generator>, seed: u64) -> Result<Self> {
        Custom::new(generator, seed).map(|custom| Self(Source::Custom(custom)))
    }

    /// The generator of [custom](Self::custom) terrain.
    pub fn generator(&self) -> Option<&Arc<dyn Generator>> {
        if let Source::Custom(custom) = &self.0 { Some(&custom.generator) } else { None }
    }

    /// The blocks that its worlds start with.
    pub(crate) fn registry(&self) -> Registry {
        if let Source::Custom(custom) = &self.0 { custom.registry.clone() } else { Registry::new() }
    }

    /// False if no block of that chunk gives light. It generates no chunk.
    pub(crate) fn may_glow(&self, pos: ChunkPos) -> bool {
        match &self.0 {
            Source::Empty | Source::Flat(_) => false,
            Source::Procedural(generator) => generator.may_glow(pos),
            Source::Custom(_) => true,
        }
    }

    /// Which kind it is.
    pub fn kind(&self) -> TerrainKind {
        match &self.0 {
            Source::Empty => TerrainKind::Empty,
            Source::Flat(_) => TerrainKind::Flat,
            Source::Custom(_) => TerrainKind::Custom,
            Source::Procedural(generator) => match generator.surface {
                Surface::Natural(_) => TerrainKind::Natural,
                Surface::Surveyed(_) => TerrainKind::Heightmap,
            },
        }
    }

    /// The version of Adit's generator that makes it. It is 1 for all but natural terrain with finds in its caves.
    pub fn version(&self) -> u32 {
        if let Source::Procedural(generator) = &self.0 { generator.version() } else { 1 }
    }

    /// Its seed; 0 for flat and empty terrain, which use none.
    pub fn seed(&self) -> u64 {
        match &self.0 {
            Source::Empty | Source::Flat(_) => 0,
            Source::Procedural(generator) => generator.seed,
            Source::Custom(custom) => custom.seed,
        }
    }

    /// The heightmap that it was made from, if any.
    pub fn as_heightmap(&self) -> Option<&Heightmap> {
        let Source::Procedural(generator) = &self.0 else { return None };
        if let Surface::Surveyed(surveyed) = &generator.surface { Some(&surveyed.heightmap) } else { None }
    }

    /// The blocks of a chunk. Outside the world all is air.
    pub fn generate(&self, pos: ChunkPos) -> Chunk {
        self.generate_coarse(0, pos)
    }

    /// A chunk for distant views, whose cells are `2^level` metres wide, at about the cost of one
    /// ordinary chunk. It covers the cells from `pos.origin() << level` on.
    ///
    /// Level 0 is [`Self::generate`]. Above it there are no caves, ore or small plants, and the blocks
    /// may change between releases. Above [`Self::MAX_LEVEL`] all is air.
    pub fn generate_coarse(&self, level: u32, pos: ChunkPos) -> Chunk {
        match (&self.0, tile_of(level, pos)) {
            (Source::Flat(flat), Some(_)) => flat.chunk(level, pos.y),
            (Source::Procedural(generator), Some(tile)) => generator.chunk(tile, pos.y),
            (Source::Custom(custom), Some(tile)) => custom.chunk(tile, pos.y),
            _ => Chunk::uniform(AIR),
        }
    }

    /// Bounds `(low, high)` on the cell heights of the surface in the column of chunks at `chunk_x`,
    /// `chunk_z`: all is air above `high`, and the sky shines on no cell below `low`. `None` if the
    /// column is all air.
    pub fn height_range(&self, chunk_x: i32, chunk_z: i32) -> Option<(i32, i32)> {
        self.coarse_height_range(0, chunk_x, chunk_z)
    }

    /// As [`Self::height_range`], in the chunks and cells of [`Self::generate_coarse`].
    pub fn coarse_height_range(&self, level: u32, chunk_x: i32, chunk_z: i32) -> Option<(i32, i32)> {
        let tile = tile_of(level, ChunkPos::new(chunk_x, 0, chunk_z))?;
        match &self.0 {
            Source::Empty => None,
            Source::Flat(flat) => Some((flat.grass(level), flat.grass(level))),
            Source::Procedural(generator) => Some(generator.height_range(tile)),
            Source::Custom(custom) => custom.height_range(tile),
        }
    }

    /// The height of the highest opaque cell in each column of cells of a column of chunks, indexed
    /// `x + 32 * z`, or `i32::MIN` where there is none.
    pub fn highest_opaque(&self, chunk_x: i32, chunk_z: i32) -> [i32; TILE_AREA] {
        match (&self.0, tile_of(0, ChunkPos::new(chunk_x, 0, chunk_z))) {
            (Source::Flat(flat), Some(_)) => [flat.grass(0); TILE_AREA],
            (Source::Procedural(generator), Some(tile)) => generator.highest_opaque(tile),
            (Source::Custom(custom), Some(tile)) => custom.highest_opaque(tile),
            _ => [i32::MIN; TILE_AREA],
        }
    }

    /// Where a player's feet start: on the ground in the middle of a heightmap, where a custom generator
    /// says, or else over the origin, which in natural terrain is an open meadow. With no ground it is at height 0.
    pub fn spawn(&self) -> DVec3 {
        let middle = |map: &Heightmap| map.origin() + 0.5 * map.size().as_dvec2() * map.cell_size();
        let place = match self.generator() {
            Some(generator) => {
                let [min, max] = [CellBox::WORLD.min().xz(), CellBox::WORLD.max().xz()];
                generator.spawn_column(self.seed()).clamp(min, max).as_dvec2()
            }
            None => self.as_heightmap().map_or(DVec2::ZERO, middle).floor(),
        };
        let cell = IVec3::new(place.x as i32, 0, place.y as i32);
        let chunk = ChunkPos::containing(cell);
        let feet = match self.highest_opaque(chunk.x, chunk.z)[cell_index(cell)] {
            i32::MIN => 0,
            ground => ground + 1,
        };
        DVec3::new(place.x + 0.5, feet.into(), place.y + 0.5)
    }

    /// All that is needed to make this terrain again, with its version.
    pub fn to_bytes(&self) -> Vec<u8> {
        record::encode(self)
    }

    /// Reads what [`Self::to_bytes`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if the bytes are malformed or come from a later release,
    /// [`Error::NeedsGenerator`](crate::Error::NeedsGenerator) for custom terrain, and those of [`Heightmap::new`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes, &[])
    }

    /// As [`Self::from_bytes`], and custom terrain takes the one of `generators` that made it.
    pub fn from_bytes_with(bytes: &[u8], generators: &[Arc<dyn Generator>]) -> Result<Self> {
        record::decode(bytes, generators)
    }
}

fn tile_of(level: u32, pos: ChunkPos) -> Option<Tile> {
    if level <= Terrain::MAX_LEVEL { Tile::of(level, pos) } else { None }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("kind", &self.kind())
            .field("seed", &self.seed())
            .finish_non_exhaustive()
    }
}

impl fmt::Display for TerrainKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Natural => "natural",
            Self::Flat => "flat",
            Self::Empty => "empty",
            Self::Heightmap => "heightmap",
            Self::Custom => "custom",
        })
    }
}
