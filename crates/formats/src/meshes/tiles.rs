//! The faces of one chunk's cubes and shapes, each with the texture that it wears.

use adit_mesher::{BlockTable, Face, Mesher, Neighborhood, Quad, ShapeMesher};
use adit_world::{Block, BlockId, CellBox, Chunk, Part, Registry, Shape, ShapeBox, blocks};
use glam::{IVec3, Vec3};

/// A rectangle, in metres from its chunk's origin.
pub(super) struct Tile {
    /// As [`Quad::corners`].
    pub corners: [Vec3; 4],
    pub face: Face,
    pub wear: Wear,
    /// Whether the rows and columns of its texture change places, as on a log that lies down.
    pub is_turned: bool,
}

/// What decides a tile's material.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wear {
    block: BlockId,
    part: Part,
    /// 1 for the block's top, -1 for its bottom and 0 for a side.
    pub up: i32,
}

impl Wear {
    /// The block whose colour, texture and glow it has.
    pub fn block(self, registry: &Registry) -> Block {
        // As a cube, the stick of a torch does not glow.
        self.part.block().unwrap_or_else(|| registry.block(self.block).clone().with_shape(Shape::Cube))
    }
}

#[derive(Default)]
pub(super) struct Tiler {
    cubes: Mesher,
    shapes: ShapeMesher,
}

impl Tiler {
    /// Of the chunk that `chunk_at` gives for offset zero. `None` is air.
    pub fn tiles<'a>(
        &mut self,
        chunk_at: impl Fn(IVec3) -> Option<&'a Chunk>,
        registry: &Registry,
        table: &BlockTable,
    ) -> Vec<Tile> {
        let tile = |corners, face: Face, block, part| {
            let axis = usize::from(registry.block(block).pose().axis);
            let wear = Wear { block, part, up: face.normal()[axis] };
            Tile { corners, face, wear, is_turned: matches!((axis, face.axis()), (0, 1 | 2) | (2, 0)) }
        };
        let is_turf = |id| registry.block(id).look() == Some(blocks::GRASS) && registry.block(id).is_cube();
        let (around, mut tiles) = (Neighborhood::from_fn(&chunk_at), Vec::new());
        for &quad in self.cubes.mesh_chunk(&around, table).quads() {
            let whole =
                tile(quad.corners().map(|corner| corner.as_vec3()), quad.face(), quad.block(), Part::Body);
            if is_turf(quad.block()) && quad.face().axis() != 1 {
                let has_turf =
                    |cell: IVec3| chunk_at(cell >> 5).is_some_and(|chunk| is_turf(chunk.get(cell)));
                add_turf(whole, quad, has_turf, &mut tiles);
            } else {
                tiles.push(whole);
            }
        }
        for quad in self.shapes.mesh_chunk(&around, registry) {
            let corners = quad.corners().map(|corner| corner.as_vec3() / f32::from(ShapeBox::GRID));
            tiles.push(tile(corners, quad.face(), quad.block(), quad.part()));
        }
        tiles
    }
}

/// Adds the upright face of some turf. Where more turf lies on it, it is soil.
fn add_turf(whole: Tile, quad: Quad, has_turf: impl Fn(IVec3) -> bool, tiles: &mut Vec<Tile>) {
    let min = quad.cell().as_ivec3();
    let max = min + quad.extent().as_ivec3() - 1;
    let mut add = |min: IVec3, max: IVec3| {
        let corners = whole.corners.map(|corner| corner.clamp(min.as_vec3(), max.as_vec3() + 1.0));
        let up = if has_turf(max + IVec3::Y) { -1 } else { whole.wear.up };
        tiles.push(Tile { corners, wear: Wear { up, ..whole.wear }, ..whole });
    };
    if min.y < max.y {
        add(min, max - IVec3::Y);
    }
    let top: Vec<_> = CellBox::new(min.with_y(max.y), max).cells().collect();
    for run in top.chunk_by(|&a, &b| has_turf(a + IVec3::Y) == has_turf(b + IVec3::Y)) {
        add(run[0], run[run.len() - 1]);
    }
}
