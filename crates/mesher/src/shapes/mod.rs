//! The faces of shaped blocks, which the greedy kernel takes for air.

mod contacts;
mod occlusion;
mod quad;
mod surface;
mod vicinity;

use adit_world::{BlockId, Form, Registry, cell_index};
use glam::{IVec3, ivec3};
use rustc_hash::FxHashMap;

use self::contacts::{Contact, Contacts, covers, slot_of};
use self::occlusion::Surroundings;
pub use self::quad::ShapeQuad;
use self::quad::Side;
use self::surface::Surface;
use self::vicinity::Vicinity;
use crate::{Face, Neighborhood};

const RECENT_SLOTS: usize = 1024;

/// What makes whole chunks quick. It holds for as long as the registry does.
#[derive(Debug)]
struct Memory {
    registry: Registry,
    vicinity: Vicinity,
    contacts: Contacts,
    /// The places of the surfaces last used, by their block and variant. Those hash quicker than a form.
    recent: Box<[(u32, u32); RECENT_SLOTS]>,
}

impl Memory {
    fn new(registry: &Registry) -> Self {
        let recent = Box::new([(u32::MAX, 0); _]);
        Self { registry: registry.clone(), vicinity: Vicinity::new(), contacts: Contacts::new(), recent }
    }

    fn holds_for(&self, registry: &Registry) -> bool {
        registry.changed_since(&self.registry).chain(self.registry.changed_since(registry)).next().is_none()
    }
}

/// Meshes the slabs, stairs, fences and other [shaped](adit_world::Block::is_shaped) blocks of a chunk, which a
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
    /// Made for the first chunk that has shapes.
    memory: Option<Memory>,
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
        let shaped = centre.mask(is_shaped);
        let memory = self.memory.take().filter(|memory| memory.holds_for(registry));
        let mut memory = memory.unwrap_or_else(|| Memory::new(registry));
        memory.vicinity.read(chunks, &shaped, registry);
        for (index, &row) in shaped.rows().iter().enumerate() {
            if row != 0 {
                self.add_row(row, index / 32, index % 32, &mut memory);
            }
        }
        self.memory = Some(memory);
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
        let (id, neighbour) = (block_at(IVec3::ZERO), |step| registry.block(block_at(step)));
        let block = registry.block(id);
        if block.is_shaped() {
            let mut hidden = 0;
            for face in Face::ALL {
                hidden |= u8::from(covers(neighbour(face.normal()), block, face)) << face as u8;
            }
            let place = self.place_of(block.form(neighbour));
            self.add(
                place,
                (cell, id),
                hidden,
                Surroundings::from_fn(|offset| neighbour(offset).is_opaque()),
            );
        }
        &self.quads[..self.count]
    }

    /// Adds the cells whose bits are set in the `row` at `y` and `z`.
    #[inline(always)]
    fn add_row(&mut self, mut row: u32, y: usize, z: usize, memory: &mut Memory) {
        let Memory { registry, vicinity, contacts, recent } = memory;
        let opaque = vicinity.opaque_rows(y, z);
        let any_opaque = opaque.iter().fold(0, |any, row| any | row);
        while row != 0 {
            let x = row.trailing_zeros();
            row &= row - 1;
            let cell = ivec3(x as i32, y as i32, z as i32);
            let (id, neighbours) = vicinity.block_and_neighbours(x as usize, y, z);
            let Contact { variant, hidden } = contacts.of(id, neighbours, registry);
            let form = || registry.block(id).form(|step| registry.block(vicinity.block(cell + step)));
            let key = u32::from(id) << 8 | variant.map_or_else(|| form().variant() as u32, u32::from);
            let (known, place) = &mut recent[slot_of(key, RECENT_SLOTS)];
            if *known != key {
                *known = key;
                *place = self.place_of(form()) as u32;
            }
            let is_in_the_open = any_opaque >> x & 7 == 0;
            let around = if is_in_the_open { Surroundings::EMPTY } else { Surroundings::in_rows(&opaque, x) };
            self.add(*place as usize, (cell, id), hidden, around);
        }
    }

    /// Adds the surface at `place`. `hidden` has a bit for each face that a neighbour covers.
    #[inline(always)]
    fn add(&mut self, place: usize, (cell, id): (IVec3, BlockId), hidden: u8, around: Surroundings) {
        let Surface { quads, sides, flush_faces } = &self.surfaces[place];
        if self.quads.len() < self.count + quads.len() {
            self.quads.resize(self.count + quads.len(), quads[0]);
        }
        let (room, index) = (&mut self.quads[self.count..][..quads.len()], cell_index(cell));
        if (hidden & flush_faces == 0) & around.is_empty() {
            for (room, quad) in room.iter_mut().zip(quads) {
                *room = quad.placed(index, id, 0);
            }
            self.count += quads.len();
            return;
        }
        let mut shades = [0; Side::COUNT];
        if !around.is_empty() {
            let slices = around.slices();
            for side in sides {
                shades[side.index()] = slices.shade(side.face(), side.is_flush());
            }
        }
        // Which quads show cannot be predicted, so all are written and only those are counted.
        let (shown, mut count) = (!Side::flush(hidden), 0);
        for quad in quads {
            room[count] = quad.placed(index, id, shades[quad.side().index()]);
            count += usize::from(shown >> quad.side().index() & 1);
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
