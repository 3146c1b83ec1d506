//! The faces of shaped blocks, which the greedy kernel takes for air.

mod occlusion;
mod quad;
mod surface;

use adit_world::blocks::{AIR, STONE};
use adit_world::{Block, BlockId, Form, Opacity, Registry, Shape, cell_index};
use glam::IVec3;
use rustc_hash::FxHashMap;

use self::occlusion::{Surroundings, touching_faces};
pub use self::quad::ShapeQuad;
use self::surface::{Side, Surface};
use crate::{Face, Neighborhood};

/// The surfaces last used in one chunk, by a hash of their block and variant. That is quicker than one of a form.
struct Recent([(u32, u32); 256]);

impl Recent {
    const NONE: Self = Self([(u32::MAX, 0); 256]);
}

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
    surfaces: Vec<Surface>,
    /// The place of each form's among them.
    places: FxHashMap<Form, usize>,
    /// The first `count` are the result. The others are room, so that a quad is written before it is known to show.
    quads: Vec<ShapeQuad>,
    count: usize,
}

impl ShapeMesher {
    /// One that has allocated nothing yet. Keep it, as it learns each form once.
    pub fn new() -> Self {
        Self::default()
    }

    /// The quads of the shaped blocks in the centre of `chunks`, cell by cell.
    pub fn mesh_chunk(&mut self, chunks: &Neighborhood, registry: &Registry) -> &[ShapeQuad] {
        self.count = 0;
        let centre = chunks.get(IVec3::ZERO);
        let is_shaped = |id| registry.block(id).is_shaped();
        if !registry.has_shapes() || !centre.may_contain(is_shaped) {
            return &[];
        }
        let block_at = |cell: IVec3| chunks.get(cell >> 5).get(cell);
        let opaque = centre.mask(|id| registry.block(id).is_opaque());
        let is_opaque = |cell| {
            let id = block_at(cell);
            id != AIR && registry.block(id).is_opaque()
        };
        let filled = centre.mask(|id| id != AIR);
        let mut recent = Recent::NONE;
        for cell in centre.mask(is_shaped).cells() {
            let around = Surroundings::in_chunk(cell, &opaque, is_opaque);
            let touching = touching_faces(cell, &filled);
            // A bit is quicker to read than a block, and all opaque cubes are alike to a shape.
            let neighbour = |step: IVec3| match cell + step {
                _ if around.has(step) => STONE,
                next if next >> 5 == IVec3::ZERO && !filled.contains(next) => AIR,
                next => block_at(next),
            };
            self.add((cell, centre.get(cell)), (around, touching), neighbour, registry, Some(&mut recent));
        }
        &self.quads[..self.count]
    }

    /// The quads that [`mesh_chunk`](Self::mesh_chunk) gives for one `cell` of a chunk. They depend only on
    /// the blocks that `block_at` gives for the offsets from (-1, -1, -1) to (1, 1, 1).
    pub fn mesh_cell(
        &mut self,
        cell: IVec3,
        block_at: impl Fn(IVec3) -> BlockId,
        registry: &Registry,
    ) -> &[ShapeQuad] {
        self.count = 0;
        if registry.block(block_at(IVec3::ZERO)).is_shaped() {
            let around = Surroundings::from_fn(|offset| registry.block(block_at(offset)).is_opaque());
            self.add((cell, block_at(IVec3::ZERO)), (around, u8::MAX), block_at, registry, None);
        }
        &self.quads[..self.count]
    }

    /// `touching` has a bit for each face beyond which there may be a block.
    #[inline]
    fn add(
        &mut self,
        (cell, id): (IVec3, BlockId),
        (around, touching): (Surroundings, u8),
        block_at: impl Fn(IVec3) -> BlockId,
        registry: &Registry,
        recent: Option<&mut Recent>,
    ) {
        let block = registry.block(id);
        let form =
            if touching == 0 { block.lone_form() } else { block.form(|step| registry.block(block_at(step))) };
        let key = u32::from(id) * Form::VARIANTS as u32 + form.variant() as u32;
        let place = match recent.map(|recent| &mut recent.0[(key.wrapping_mul(0x9e37_79b9) >> 24) as usize]) {
            Some(slot) => {
                if slot.0 != key {
                    *slot = (key, self.place_of(form) as u32);
                }
                slot.1 as usize
            }
            None => self.place_of(form),
        };
        let Surface { patches, sides, flush_faces } = &self.surfaces[place];
        let mut hidden = around.faces();
        let mut doubtful = flush_faces & touching & !hidden;
        while doubtful != 0 {
            let face = Face::ALL[doubtful.trailing_zeros() as usize];
            hidden |= u8::from(covers(registry.block(block_at(face.normal())), block, face)) << face as u8;
            doubtful &= doubtful - 1;
        }
        let mut shades = [0; Side::COUNT];
        if !around.is_empty() {
            for side in sides {
                shades[side.index()] = around.shade(side.face(), side.is_flush());
            }
        }

        // Which patches show cannot be predicted, so all are written and only those are counted.
        let quad = |patch: (_, Side)| ShapeQuad::new(patch, cell_index(cell), id, shades[patch.1.index()]);
        if self.quads.len() < self.count + patches.len() {
            self.quads.resize(self.count + patches.len(), quad(patches[0]));
        }
        let (room, shown, mut count) = (&mut self.quads[self.count..], !Side::flush(hidden), 0);
        for &patch in patches {
            room[count] = quad(patch);
            count += usize::from(shown >> patch.1.index() & 1);
        }
        self.count += count;
    }

    fn place_of(&mut self, form: Form) -> usize {
        *self.places.entry(form).or_insert_with(|| {
            self.surfaces.push(surface::of(form));
            self.surfaces.len() - 1
        })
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
