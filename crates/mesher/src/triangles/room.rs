//! The spare capacity of the lists. Writing there spares clearing it first, or checking it for each quad.

#![allow(unsafe_code)]

use adit_world::BlockId;

use super::Triangles;

/// How many quads past the last a kernel may write.
pub(super) const SLACK: usize = 16;

/// Where the values of the first new quad go in each list.
pub(super) struct Room {
    pub positions: *mut [[f32; 3]; 4],
    pub normals: *mut [[f32; 3]; 4],
    pub uvs: *mut [[f32; 2]; 4],
    pub blocks: *mut [BlockId; 4],
    pub occlusion: *mut [u8; 4],
    pub indices: *mut [u32; 6],
    /// The number of its first vertex.
    pub first: u32,
}

impl Triangles {
    /// Makes room for so many more quads, and the slack.
    pub(super) fn reserve(&mut self, quads: usize) -> Room {
        fn room<T, const N: usize>(list: &mut Vec<T>, quads: usize) -> *mut [T; N] {
            list.reserve(N * (quads + SLACK));
            list.spare_capacity_mut().as_mut_ptr().cast()
        }
        Room {
            first: self.positions.len() as u32,
            positions: room(&mut self.positions, quads),
            normals: room(&mut self.normals, quads),
            uvs: room(&mut self.uvs, quads),
            blocks: room(&mut self.blocks, quads),
            occlusion: room(&mut self.occlusion, quads),
            indices: room(&mut self.indices, quads),
        }
    }

    /// # Safety
    /// So many quads must have been written to the last [`Room`].
    pub(super) unsafe fn keep(&mut self, quads: usize) {
        let Self { positions, normals, uvs, blocks, occlusion, indices } = self;
        // SAFETY: as the caller says.
        unsafe {
            positions.set_len(positions.len() + 4 * quads);
            normals.set_len(normals.len() + 4 * quads);
            uvs.set_len(uvs.len() + 4 * quads);
            blocks.set_len(blocks.len() + 4 * quads);
            occlusion.set_len(occlusion.len() + 4 * quads);
            indices.set_len(indices.len() + 6 * quads);
        }
    }
}
