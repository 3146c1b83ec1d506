//! A stored chunk with the 26 around it.

use adit_world::Chunk;
use glam::IVec3;

static AIR: Chunk = Chunk::uniform(0);

/// A chunk to mesh, and those around it, which hide its outer faces and shade its edges.
///
/// Without ambient occlusion, only the six that share a face with it are read.
#[derive(Clone, Copy, Debug)]
pub struct Neighborhood<'a>([&'a Chunk; 27]);

impl<'a> Neighborhood<'a> {
    /// `center` with air all around.
    pub fn new(center: &'a Chunk) -> Self {
        Self::from_fn(|offset| (offset == IVec3::ZERO).then_some(center))
    }

    /// Asks `chunk_at` for each offset from (-1, -1, -1) to (1, 1, 1), the centre included. `None` is air.
    pub fn from_fn(mut chunk_at: impl FnMut(IVec3) -> Option<&'a Chunk>) -> Self {
        Self(std::array::from_fn(|slot| {
            let slot = slot as i32;
            chunk_at(IVec3::new(slot % 3, slot / 9, slot / 3 % 3) - 1).unwrap_or(&AIR)
        }))
    }

    /// Puts `chunk` at `offset` from the centre. A chunk more than 1 away on any axis cannot affect
    /// the mesh, and is ignored.
    pub fn set(&mut self, offset: IVec3, chunk: &'a Chunk) {
        if offset == offset.signum() {
            self.0[slot(offset)] = chunk;
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, offset: IVec3) -> &'a Chunk {
        self.0[slot(offset)]
    }
}

#[inline(always)]
fn slot(offset: IVec3) -> usize {
    (13 + offset.x + 3 * offset.z + 9 * offset.y) as usize
}
