//! The light of the chunks near the eye, where every shader can read it.
//!
//! Light stays out of the meshes, so that it neither splits quads nor calls for a remesh. A chunk whose
//! light varies has a slot in one 3D texture. A small second one, wrapped round the eye, names each
//! chunk's slot for what is not drawn chunk by chunk.

use std::ops::Range;

use adit_world::{ChunkLight, ChunkPos, Lighting};
use glam::{IVec3, UVec3, ivec3, uvec3};
use rustc_hash::FxHashMap;

use super::gl::{Format, Texture, Unit};

const SLOT_SIZE: UVec3 = UVec3::splat(ChunkLight::SIDE as u32);
/// Slots along each side of a slab. The atlas grows by whole slabs.
const ROW: u32 = 15;
const PAGES: i32 = 32;
/// In place of a slab: the first coordinate is the light of the whole chunk.
const NO_SLAB: i32 = 255;

/// Where a shader finds a chunk's light.
#[derive(Clone, Copy)]
pub(super) struct LightSlot(pub IVec3);

impl LightSlot {
    pub const DAYLIGHT: Self = Self(ivec3(0xf0, 0, NO_SLAB));

    fn numbered(number: u32) -> Self {
        Self(uvec3(number % ROW, number / ROW % ROW, number / (ROW * ROW)).as_ivec3())
    }

    fn has_texels(self) -> bool {
        self.0.z != NO_SLAB
    }
}

pub(super) struct LightAtlas {
    cells: Texture,
    pages: Texture,
    slots: FxHashMap<ChunkPos, LightSlot>,
    free: Vec<LightSlot>,
    max_slabs: u32,
}

impl LightAtlas {
    /// `max_size` is the driver's limit on the side of a 3D texture.
    pub fn new(max_size: u32) -> Self {
        let size = UVec3::splat(PAGES as u32);
        let pages = Texture::volume(Unit::LightPages, Format::FourBytes, size);
        pages.write(UVec3::ZERO, size, &vec![0; size.element_product() as usize * 4]);
        Self {
            cells: slabs(1),
            pages,
            slots: FxHashMap::default(),
            free: (0..ROW * ROW).rev().map(LightSlot::numbered).collect(),
            max_slabs: max_size / SLOT_SIZE.z,
        }
    }

    pub fn bind(&self) {
        self.cells.bind();
        self.pages.bind();
    }

    pub fn slot(&self, pos: ChunkPos) -> LightSlot {
        self.slots.get(&pos).copied().unwrap_or(LightSlot::DAYLIGHT)
    }

    /// Takes in the light that `lighting` keeps for `pos`, of whose texels only those `layers` have changed.
    pub fn renew(&mut self, lighting: &Lighting, pos: ChunkPos, layers: Range<usize>) {
        let Some(light) = lighting.get(pos) else { return };
        if light.texels().is_some() && self.slot(pos).has_texels() {
            return self.upload(light, self.slot(pos), layers);
        }
        self.release(pos);
        let slot = match light.as_uniform() {
            Some(level) => LightSlot(ivec3((level.sky() << 4 | level.lamp()).into(), 0, NO_SLAB)),
            None => self.take_slot(lighting).unwrap_or(LightSlot::DAYLIGHT),
        };
        self.upload(light, slot, 0..ChunkLight::SIDE);
        // The last byte tells this chunk from the others that wrap to the same page.
        let lap: IVec3 = IVec3::from(pos) >> PAGES.ilog2();
        self.write_page(
            pos,
            slot.0.extend((lap.dot(ivec3(1, 5, 25)) & 127) + 1).to_array().map(|byte| byte as u8),
        );
        self.slots.insert(pos, slot);
    }

    pub fn remove(&mut self, pos: ChunkPos) {
        if self.release(pos) {
            self.write_page(pos, [0; 4]);
        }
    }

    fn release(&mut self, pos: ChunkPos) -> bool {
        let slot = self.slots.remove(&pos);
        self.free.extend(slot.filter(|slot| slot.has_texels()));
        slot.is_some()
    }

    fn take_slot(&mut self, lighting: &Lighting) -> Option<LightSlot> {
        let count = self.cells.size().z / SLOT_SIZE.z;
        if self.free.is_empty() && count < self.max_slabs {
            let grown = (count + count.div_ceil(2)).min(self.max_slabs);
            self.cells = slabs(grown);
            self.free.extend((count * ROW * ROW..grown * ROW * ROW).rev().map(LightSlot::numbered));
            for (&pos, &slot) in &self.slots {
                if let Some(light) = lighting.get(pos) {
                    self.upload(light, slot, 0..ChunkLight::SIDE);
                }
            }
        }
        self.free.pop()
    }

    fn upload(&self, light: &ChunkLight, slot: LightSlot, layers: Range<usize>) {
        if let Some(texels) = light.texels().filter(|_| slot.has_texels()) {
            // The texture's third axis is height.
            let corner = slot.0.as_uvec3() * SLOT_SIZE + UVec3::Z * layers.start as u32;
            let area = ChunkLight::SIDE.pow(2);
            let texels = &texels[area * layers.start..area * layers.end];
            self.cells.write(corner, SLOT_SIZE.with_z(layers.len() as u32), texels);
        }
    }

    fn write_page(&self, pos: ChunkPos, page: [u8; 4]) {
        self.pages.write((IVec3::from(pos) & (PAGES - 1)).as_uvec3(), UVec3::ONE, &page);
    }
}

fn slabs(count: u32) -> Texture {
    Texture::volume(Unit::LightCells, Format::Byte, uvec3(ROW, ROW, count) * SLOT_SIZE)
}
