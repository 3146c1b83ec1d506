//! The squares of the quadtree that covers the view.

use adit_world::{CHUNK_SIZE, CellBox};
use glam::{DVec2, IVec2, IVec3};

/// A column of chunks whose cells are `2^level` metres wide. At level 0 it is a column of the world's own chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tile {
    pub level: u32,
    /// Counted in tiles of this level; `y` runs along the world's z.
    pub pos: IVec2,
}

impl Tile {
    /// The tile of `level` that holds a column of the world's chunks.
    pub fn over(column: IVec2, level: u32) -> Self {
        Self { level, pos: column >> level }
    }

    /// In metres.
    pub fn width(self) -> i32 {
        CHUNK_SIZE << self.level
    }

    pub fn parent(self) -> Self {
        Self { level: self.level + 1, pos: self.pos >> 1 }
    }

    /// Not for level 0.
    pub fn children(self) -> [Self; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|part| Self { level: self.level - 1, pos: self.pos * 2 + part })
    }

    /// The lowest metre cell of its chunk at a height counted in its own chunks.
    pub fn origin(self, y: i32) -> IVec3 {
        IVec3::new(self.pos.x, y, self.pos.y) * self.width()
    }

    /// All of the world's cells in it, from the bottom to the top.
    pub fn cells(self) -> CellBox {
        let low = self.pos * self.width();
        let high = low + (self.width() - 1);
        CellBox::new(
            IVec3::new(low.x, CellBox::WORLD.min().y, low.y),
            IVec3::new(high.x, CellBox::WORLD.max().y, high.y),
        )
    }

    /// Metres on the map from `place` to its nearest point.
    pub fn distance(self, place: DVec2) -> f64 {
        let width = f64::from(self.width());
        let low = self.pos.as_dvec2() * width;
        place.distance(place.clamp(low, low + width))
    }
}
