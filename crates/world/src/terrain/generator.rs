//! What a program implements to give its worlds a terrain of its own.

use glam::{IVec2, IVec3};

use super::tile::Tile;
use crate::blocks::AIR;
use crate::{Block, BlockId, CHUNK_SIZE, CHUNK_VOLUME, CellBox, Chunk, cell_index};

/// Terrain of your own, for [`Terrain::custom`](super::Terrain::custom).
///
/// What it makes is never saved, so for one name, version and seed it must always make the same
/// cells. They should be at rest: nothing that falls is unsupported, and no liquid lies beside or above air.
///
/// ```
/// use adit_world::{Chunk, Generator, Site, Terrain, World, blocks, glam::ivec3};
///
/// struct Steps;
///
/// impl Generator for Steps {
///     fn name(&self) -> &str {
///         "example:steps"
///     }
///
///     fn version(&self) -> u32 {
///         1
///     }
///
///     fn height_range(&self, _: &Site) -> Option<(i32, i32)> {
///         Some((0, 7))
///     }
///
///     fn generate(&self, site: &Site) -> Chunk {
///         site.by_column(|x, _z| move |y| if y <= x.rem_euclid(8) { blocks::STONE } else { blocks::AIR })
///     }
/// }
///
/// let world = World::new(Terrain::custom(std::sync::Arc::new(Steps), 0)?);
/// assert_eq!(world.get(ivec3(5, 5, 0))?, blocks::STONE);
/// # Ok::<(), adit_world::Error>(())
/// ```
pub trait Generator: Send + Sync {
    /// What world files know it by, such as `mygame:islands`: 1 to 255 bytes.
    fn name(&self) -> &str;

    /// Raise it whenever a cell or the list of [`blocks`](Self::blocks) changes. A world opens only
    /// with the version that made it.
    fn version(&self) -> u32;

    /// The blocks that it adds. Each of its worlds has them, with the ids of [`blocks::own`](crate::blocks::own).
    fn blocks(&self) -> Vec<Block> {
        Vec::new()
    }

    /// Bounds `(low, high)` in metres on the surface, over the x and z of `site` and at any y: all is
    /// air above `high`, and the sky shines on no block below `low`. `None` if all is air there.
    ///
    /// Loose bounds cost time only, as every chunk between them is generated to be lit and drawn.
    fn height_range(&self, site: &Site) -> Option<(i32, i32)>;

    /// The chunk at `site`. [`Site::by_column`] makes it for the far view too.
    ///
    /// An id that is neither built in nor its own becomes stone, and poured water becomes sea.
    fn generate(&self, site: &Site) -> Chunk;

    /// The x and z over which players start.
    fn spawn_column(&self, _seed: u64) -> IVec2 {
        IVec2::ZERO
    }
}

/// The place of a chunk that a [`Generator`] is asked about.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    seed: u64,
    corner: IVec3,
    cell_size: i32,
}

impl Site {
    pub(super) fn new(seed: u64, tile: Tile, chunk_y: i32) -> Self {
        let corner = IVec3::new(tile.corner().x, chunk_y * tile.width(), tile.corner().y);
        Self { seed, corner, cell_size: tile.scale() }
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The metre cells that the chunk covers.
    pub fn cells(&self) -> CellBox {
        CellBox::new(self.corner, self.corner + (CHUNK_SIZE * self.cell_size - 1))
    }

    /// The width of the chunk's cells in metres: 1, or for the far view a power of two up to 256.
    pub fn cell_size(&self) -> i32 {
        self.cell_size
    }

    /// Fills the chunk. `column` gets an x and a z, and gives the block at each y there, all in metres.
    ///
    /// A larger cell takes the block in its middle, or under the sky the block of the surface.
    pub fn by_column<C: Fn(i32) -> BlockId>(&self, column: impl Fn(i32, i32) -> C) -> Chunk {
        let middle = |local: IVec3| self.corner + local * self.cell_size + self.cell_size / 2;
        let mut cells = [AIR; CHUNK_VOLUME];
        for place in Tile::columns() {
            let lowest = IVec3::new(place.x, 0, place.y);
            let block_at = column(middle(lowest).x, middle(lowest).z);
            let mut above = block_at(middle(lowest.with_y(CHUNK_SIZE)).y);
            for local in (0..CHUNK_SIZE).rev().map(|y| lowest.with_y(y)) {
                let y = middle(local).y;
                let block = block_at(y);
                let is_surface = self.cell_size > 1 && above == AIR && block != AIR;
                cells[cell_index(local)] = if is_surface {
                    block_at(last_before_air(&block_at, y, y + self.cell_size))
                } else {
                    block
                };
                above = block;
            }
        }
        Chunk::from_cells(&cells)
    }
}

/// A height that has air just above it, between one that holds a block and one that holds air.
fn last_before_air(block_at: impl Fn(i32) -> BlockId, mut block: i32, mut air: i32) -> i32 {
    while air - block > 1 {
        let between = block.midpoint(air);
        if block_at(between) == AIR {
            air = between;
        } else {
            block = between;
        }
    }
    block
}
