//! The faces of shaped blocks, which the greedy kernel takes for air.

mod occlusion;
mod quad;
mod surface;

use adit_world::{Block, BlockId, CHUNK_SIZE, CHUNK_VOLUME, Form, Opacity, Registry, Shape, cell_index};
use glam::IVec3;
use rustc_hash::FxHashMap;

use self::occlusion::Surroundings;
pub use self::quad::ShapeQuad;
use self::surface::Patch;
use crate::{Face, Neighborhood};

/// Meshes the slabs, stairs, fences and other [shaped](Block::is_shaped) blocks of a chunk, which a
/// [`Mesher`](crate::Mesher) leaves out. A chunk that has none costs a look at its palette.
///
/// ```
/// use adit_mesher::adit_world::{Chunk, Registry, blocks};
/// use adit_mesher::glam::IVec3;
/// use adit_mesher::{Neighborhood, ShapeMesher};
///
/// let (mut registry, mut chunk) = (Registry::new(), Chunk::default());
/// chunk.set(IVec3::new(5, 0, 5), blocks::STONE);
/// chunk.set(IVec3::new(5, 1, 5), registry.resolve("stone_slab")?);
///
/// let mut mesher = ShapeMesher::new();
/// let quads = mesher.mesh_chunk(&Neighborhood::new(&chunk), &registry);
/// assert_eq!(quads.len(), 5); // the stone hides its underside
/// # Ok::<(), adit_mesher::adit_world::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct ShapeMesher {
    /// Of each form that it has met.
    surfaces: FxHashMap<Form, Box<[Patch]>>,
    quads: Vec<ShapeQuad>,
    cells: Option<Box<[BlockId; CHUNK_VOLUME]>>,
}

impl ShapeMesher {
    /// One that has allocated nothing yet. Keep it, as it learns each form once.
    pub fn new() -> Self {
        Self::default()
    }

    /// The quads of the shaped blocks in the centre of `chunks`, cell by cell.
    pub fn mesh_chunk(&mut self, chunks: &Neighborhood, registry: &Registry) -> &[ShapeQuad] {
        self.quads.clear();
        let centre = chunks.get(IVec3::ZERO);
        let is_shaped = |id| registry.block(id).is_shaped();
        if !registry.has_shapes() || !centre.may_contain(is_shaped) {
            return &self.quads;
        }
        let mut cells = self.cells.take().unwrap_or_else(|| Box::new([0; CHUNK_VOLUME]));
        centre.unpack(&mut cells);
        let block_at = |cell: IVec3| {
            let is_inside = cell.as_uvec3().max_element() < CHUNK_SIZE as u32;
            if is_inside { cells[cell_index(cell)] } else { chunks.get(cell >> 5).get(cell) }
        };
        let opaque = centre.mask(|id| registry.block(id).is_opaque());
        for cell in centre.mask(is_shaped).cells() {
            let around =
                Surroundings::in_chunk(cell, &opaque, |cell| registry.block(block_at(cell)).is_opaque());
            self.add(cell, around, |step| block_at(cell + step), registry);
        }
        self.cells = Some(cells);
        &self.quads
    }

    /// The quads that [`mesh_chunk`](Self::mesh_chunk) gives for one `cell` of a chunk. They depend only on
    /// the blocks that `block_at` gives for the offsets from (-1, -1, -1) to (1, 1, 1).
    pub fn mesh_cell(
        &mut self,
        cell: IVec3,
        block_at: impl Fn(IVec3) -> BlockId,
        registry: &Registry,
    ) -> &[ShapeQuad] {
        self.quads.clear();
        if registry.block(block_at(IVec3::ZERO)).is_shaped() {
            let around = Surroundings::from_fn(|offset| registry.block(block_at(offset)).is_opaque());
            self.add(cell, around, block_at, registry);
        }
        &self.quads
    }

    #[inline]
    fn add(
        &mut self,
        cell: IVec3,
        around: Surroundings,
        block_at: impl Fn(IVec3) -> BlockId,
        registry: &Registry,
    ) {
        let id = block_at(IVec3::ZERO);
        let block = registry.block(id);
        let form = block.form(|step| registry.block(block_at(step)));
        let surface = self.surfaces.entry(form).or_insert_with(|| surface::of(form));
        let cell = cell_index(cell) as u16;
        // Patches that lie and look the same way share what is found of their neighbours.
        for side in surface.chunk_by(|a, b| a.face == b.face && a.is_flush == b.is_flush) {
            let Patch { face, is_flush, .. } = side[0];
            if is_flush
                && (around.hides(face) || covers(registry.block(block_at(face.normal())), block, face))
            {
                continue;
            }
            let shade = around.shade(face, is_flush);
            self.quads.extend(side.iter().map(|&patch| ShapeQuad { cell, block: id, patch, shade }));
        }
    }
}

/// Whether `neighbour`, which is no opaque cube, hides what `block` has on the `face` between them.
///
/// It goes by the two blocks alone, so that an edit changes no quad more than one cell away.
#[inline]
fn covers(neighbour: &Block, block: &Block, face: Face) -> bool {
    if neighbour.opacity() != Opacity::Opaque && neighbour.cull_group() != block.cull_group() {
        return false;
    }
    let is_level = face.axis() != 1;
    match neighbour.shape() {
        Shape::Cube => true,
        shape if shape != block.shape() => false,
        Shape::Fence => is_level,
        // Panes that are stacked seldom differ, and an edge between clear ones would show.
        Shape::Pane => is_level || block.opacity() != Opacity::Opaque,
        Shape::Slab | Shape::Carpet => is_level && neighbour.pose() == block.pose(),
        Shape::Post | Shape::Rod | Shape::Ladder => {
            face.axis() == block.pose().axis.into() && neighbour.pose() == block.pose()
        }
        _ => false,
    }
}
