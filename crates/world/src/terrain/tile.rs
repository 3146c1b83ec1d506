//! Where a column of chunks lies, and smooth values interpolated over it.

use glam::IVec2;

use crate::{CHUNK_SIZE, CellBox, ChunkPos};

/// Columns of cells in a tile.
pub(super) const TILE_AREA: usize = (CHUNK_SIZE * CHUNK_SIZE) as usize;

/// A column of chunks whose cells are `2^level` metres wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tile {
    pub level: u32,
    /// Counted in chunks of this level; `y` runs along the world's z.
    pub pos: IVec2,
}

impl Tile {
    /// The tile of a chunk of this level, unless the chunk lies outside the world.
    pub fn of(level: u32, chunk: ChunkPos) -> Option<Self> {
        let world = CellBox::new(CellBox::WORLD.min() >> level, CellBox::WORLD.max() >> level);
        world.touches_chunk(chunk).then_some(Self { level, pos: IVec2::new(chunk.x, chunk.z) })
    }

    /// The width of a cell in metres.
    pub fn scale(self) -> i32 {
        1 << self.level
    }

    /// The lowest x and z, in metres.
    pub fn corner(self) -> IVec2 {
        self.pos * self.width()
    }

    pub fn width(self) -> i32 {
        CHUNK_SIZE << self.level
    }

    /// The metre cell that stands for the column at `local`, which may lie just outside the tile.
    pub fn sample_point(self, local: IVec2) -> IVec2 {
        self.corner() + local * self.scale() + self.scale() / 2
    }

    /// Every column, in the order of a chunk's layer.
    pub fn columns() -> impl Iterator<Item = IVec2> {
        (0..TILE_AREA as i32).map(|index| IVec2::new(index % CHUNK_SIZE, index / CHUNK_SIZE))
    }
}

/// `N` smooth values, computed every few metres over a tile and its surroundings.
///
/// Nodes lie on one grid for the whole world, so neighbouring tiles agree to the bit where they overlap.
pub(super) struct Lattice<const N: usize> {
    corner: IVec2,
    /// Nodes are `2^spacing_log2` metres apart.
    spacing_log2: u32,
    side: i32,
    nodes: Vec<[f32; N]>,
}

impl<const N: usize> Lattice<N> {
    /// Metres covered beyond each edge, at the least: enough for the trees that lean in from outside.
    const MARGIN: i32 = 8;

    /// Nodes are `spacing` metres apart, a power of two up to 32, or one cell apart if that is more.
    pub fn new(tile: Tile, spacing: i32, value_at: impl Fn(IVec2) -> [f32; N]) -> Self {
        let spacing = spacing.max(tile.scale());
        let margin = spacing.max(Self::MARGIN);
        let corner = tile.corner() - margin;
        let side = (tile.width() + 2 * margin) / spacing + 1;
        let places = (0..side * side).map(|node| corner + IVec2::new(node % side, node / side) * spacing);
        Self { corner, spacing_log2: spacing.ilog2(), side, nodes: places.map(value_at).collect() }
    }

    /// The values at a metre cell in the tile or its margin.
    #[inline]
    pub fn at(&self, cell: IVec2) -> [f32; N] {
        let offset = cell - self.corner;
        let node = (offset >> self.spacing_log2).min(IVec2::splat(self.side - 2));
        let along = (offset - (node << self.spacing_log2)).as_vec2() / (1 << self.spacing_log2) as f32;
        let row = |z: i32| {
            let index = (node.x + self.side * z) as usize;
            blend(self.nodes[index], self.nodes[index + 1], along.x)
        };
        blend(row(node.y), row(node.y + 1), along.y)
    }
}

/// Linear interpolation of several values at once.
#[inline]
pub(super) fn blend<const N: usize>(mut from: [f32; N], to: [f32; N], along: f32) -> [f32; N] {
    for (value, to) in from.iter_mut().zip(to) {
        *value += (to - *value) * along;
    }
    from
}

/// Ground heights in metres over a tile and one column beyond each edge.
pub(super) struct Relief {
    heights: Vec<f32>,
    scale: f32,
}

impl Relief {
    const SIDE: i32 = CHUNK_SIZE + 2;

    pub fn new(tile: Tile, height_at: impl Fn(IVec2) -> f32) -> Self {
        let locals =
            (0..Self::SIDE * Self::SIDE).map(|index| IVec2::new(index % Self::SIDE, index / Self::SIDE) - 1);
        Self {
            heights: locals.map(|local| height_at(tile.sample_point(local))).collect(),
            scale: tile.scale() as f32,
        }
    }

    #[inline]
    pub fn height(&self, local: IVec2) -> f32 {
        self.heights[(local.x + 1 + Self::SIDE * (local.y + 1)) as usize]
    }

    #[inline]
    pub fn slope(&self, local: IVec2) -> f32 {
        slope(|step| self.height(local + step)) / self.scale
    }

    /// The lowest of a column and the four beside it.
    #[inline]
    pub fn lowest_around(&self, local: IVec2) -> f32 {
        let steps = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        steps.iter().fold(self.height(local), |lowest, &step| lowest.min(self.height(local + step)))
    }

    pub fn lowest(&self) -> f32 {
        self.heights.iter().copied().fold(f32::MAX, f32::min)
    }
}

/// The rise over one step, from the heights one step away in each direction.
#[inline]
pub(super) fn slope(height_at: impl Fn(IVec2) -> f32) -> f32 {
    let east = height_at(IVec2::X) - height_at(IVec2::NEG_X);
    let south = height_at(IVec2::Y) - height_at(IVec2::NEG_Y);
    0.5 * (east * east + south * south).sqrt()
}
