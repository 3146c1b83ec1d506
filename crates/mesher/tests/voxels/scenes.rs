//! Random voxel scenes.

use adit_mesher::adit_world::{BlockId, CellBox, Chunk, blocks};
use adit_mesher::glam::IVec3;
use proptest::prelude::*;

use crate::naive::cells;

/// Shapes painted over each other, later ones on top.
#[derive(Clone, Debug)]
pub struct Scene(Vec<Stroke>);

#[derive(Clone, Debug)]
struct Stroke {
    area: CellBox,
    blocks: [BlockId; 2],
    pattern: Pattern,
}

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Solid,
    Checker,
    /// Solid below a slanting plane.
    Slope(IVec3),
    /// One cell in so many.
    Scatter(u32),
    /// One cell in four, in hundreds of ids.
    Confetti,
}

/// Cells in a box.
pub struct Grid {
    pub area: CellBox,
    pub cells: Vec<BlockId>,
}

impl Grid {
    pub fn get(&self, cell: IVec3) -> BlockId {
        if self.area.contains(cell) { self.cells[self.index(cell)] } else { 0 }
    }

    /// The chunk `offset` chunks from the origin.
    pub fn chunk(&self, offset: IVec3) -> Chunk {
        Chunk::from_fn(|cell| self.get(offset * 32 + cell))
    }

    /// Its cells in an array whose `axes` go from the fastest to the slowest.
    pub fn in_order(&self, axes: [usize; 3]) -> Vec<BlockId> {
        let size = self.area.size().as_ivec3();
        let mut ids = vec![0; self.cells.len()];
        for at in cells(size) {
            let [a, b, c] = axes;
            ids[(at[a] + size[a] * (at[b] + size[b] * at[c])) as usize] = self.get(self.area.min() + at);
        }
        ids
    }

    fn index(&self, cell: IVec3) -> usize {
        let (at, size) = (cell - self.area.min(), self.area.size().as_ivec3());
        (at.x + size.x * (at.z + size.z * at.y)) as usize
    }
}

impl Scene {
    pub fn paint(&self, area: CellBox) -> Grid {
        let mut grid = Grid { area, cells: vec![0; area.volume() as usize] };
        for (salt, Stroke { area: painted, blocks, pattern }) in (0..).zip(&self.0) {
            for cell in painted.intersection(area).into_iter().flat_map(CellBox::cells) {
                let index = grid.index(cell);
                let random = ((index as u64 * 64 + salt).wrapping_pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                    >> 40) as u32;
                let block = match *pattern {
                    Pattern::Solid => Some(blocks[0]),
                    Pattern::Checker => Some(blocks[cell.element_sum() as usize & 1]),
                    Pattern::Slope(normal) => ((cell - 16).dot(normal) < 0).then_some(blocks[0]),
                    Pattern::Scatter(period) => {
                        random.is_multiple_of(period).then_some(blocks[(random >> 16) as usize & 1])
                    }
                    Pattern::Confetti => random.is_multiple_of(4).then_some((random / 4 % 600) as BlockId),
                };
                grid.cells[index] = block.unwrap_or(grid.cells[index]);
            }
        }
        grid
    }
}

pub fn scene() -> impl Strategy<Value = Scene> {
    use blocks::*;
    let ids = vec![
        AIR,
        AIR,
        AIR,
        STONE,
        STONE,
        DIRT,
        GLASS,
        SEA,
        water(3),
        LEAVES,
        PINE_LEAVES,
        RED_FLOWER,
        256,
        0x8001,
        u16::MAX,
    ];
    // Chunk borders are where mistakes hide.
    let coordinate = || prop_oneof![-3..3, 14..20, 29..36, -3..72, Just(-9), Just(99)];
    let corner = move || [coordinate(), coordinate(), coordinate()].prop_map(IVec3::from);
    let pattern = prop_oneof![
        6 => Just(Pattern::Solid),
        1 => Just(Pattern::Checker),
        3 => prop::array::uniform3(-3..4).prop_map(|normal| Pattern::Slope(normal.into())),
        3 => prop_oneof![2..5u32, 5..200u32].prop_map(Pattern::Scatter),
        1 => Just(Pattern::Confetti),
    ];
    let area = prop_oneof![
        3 => (corner(), corner()).prop_map(|(a, b)| CellBox::new(a, b)),
        1 => Just(CellBox::new(IVec3::splat(-9), IVec3::splat(99))),
    ];
    let stroke = (area, prop::array::uniform2(prop::sample::select(ids)), pattern);
    prop::collection::vec(stroke.prop_map(|(area, blocks, pattern)| Stroke { area, blocks, pattern }), 0..9)
        .prop_map(Scene)
}
