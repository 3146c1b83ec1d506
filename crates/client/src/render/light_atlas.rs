//! The light of the chunks near the eye, where every shader can read it.
//!
//! Light stays out of the meshes, so that it neither splits quads nor calls for a remesh. A chunk whose
//! light varies has a slot in one 3D texture. A small second one, wrapped round the eye, names each
//! chunk's slot for what is not drawn chunk by chunk.

use adit_world::{ChunkLight, ChunkPos};
use glam::{DVec3, IVec3, UVec3, Vec2, ivec3, uvec3};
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
}

pub(super) struct LightAtlas {
    cells: Texture,
    pages: Texture,
    chunks: FxHashMap<ChunkPos, (ChunkLight, LightSlot)>,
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
            chunks: FxHashMap::default(),
            free: (0..ROW * ROW).rev().map(LightSlot::numbered).collect(),
            max_slabs: max_size / SLOT_SIZE.z,
        }
    }

    pub fn bind(&self) {
        self.cells.bind();
        self.pages.bind();
    }

    pub fn slot(&self, pos: ChunkPos) -> LightSlot {
        self.chunks.get(&pos).map_or(LightSlot::DAYLIGHT, |(_, slot)| *slot)
    }

    /// Sky and lamp light from 0 to 1. Rock is dark, and unknown chunks are in daylight.
    pub fn sample(&self, point: DVec3) -> Vec2 {
        let pos = ChunkPos::containing(point.floor().as_ivec3());
        self.chunks.get(&pos).map_or(Vec2::X, |(light, _)| {
            light.sample((point - pos.origin().as_dvec3()).as_vec3()).unwrap_or_default() / 15.0
        })
    }

    pub fn set(&mut self, pos: ChunkPos, light: ChunkLight) {
        self.release(pos);
        let slot = match light.as_uniform() {
            Some(level) => LightSlot(ivec3((level.sky() << 4 | level.lamp()).into(), 0, NO_SLAB)),
            None => self.take_slot().unwrap_or(LightSlot::DAYLIGHT),
        };
        self.upload(&light, slot);
        // The last byte tells this chunk from the others that wrap to the same page.
        let lap: IVec3 = IVec3::from(pos) >> PAGES.ilog2();
        self.write_page(
            pos,
            slot.0.extend((lap.dot(ivec3(1, 5, 25)) & 127) + 1).to_array().map(|byte| byte as u8),
        );
        self.chunks.insert(pos, (light, slot));
    }

    pub fn remove(&mut self, pos: ChunkPos) {
        if self.release(pos) {
            self.write_page(pos, [0; 4]);
        }
    }

    fn release(&mut self, pos: ChunkPos) -> bool {
        let slot = self.chunks.remove(&pos).map(|(_, slot)| slot);
        self.free.extend(slot.filter(|slot| slot.0.z != NO_SLAB));
        slot.is_some()
    }

    fn take_slot(&mut self) -> Option<LightSlot> {
        let count = self.cells.size().z / SLOT_SIZE.z;
        if self.free.is_empty() && count < self.max_slabs {
            let grown = (count + count.div_ceil(2)).min(self.max_slabs);
            self.cells = slabs(grown);
            self.free.extend((count * ROW * ROW..grown * ROW * ROW).rev().map(LightSlot::numbered));
            self.chunks.values().for_each(|(light, slot)| self.upload(light, *slot));
        }
        self.free.pop()
    }

    fn upload(&self, light: &ChunkLight, slot: LightSlot) {
        if let Some(texels) = light.texels().filter(|_| slot.0.z != NO_SLAB) {
            self.cells.write(slot.0.as_uvec3() * SLOT_SIZE, SLOT_SIZE, texels);
        }
    }

    fn write_page(&self, pos: ChunkPos, page: [u8; 4]) {
        self.pages.write((IVec3::from(pos) & (PAGES - 1)).as_uvec3(), UVec3::ONE, &page);
    }
}

fn slabs(count: u32) -> Texture {
    Texture::volume(Unit::LightCells, Format::Byte, uvec3(ROW, ROW, count) * SLOT_SIZE)
}
