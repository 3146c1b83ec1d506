//! The ways that shaped blocks close with their full faces.

use glam::IVec3;
use rustc_hash::FxHashMap;

use super::World;
use crate::{Block, BlockId, CHUNK_SIZE, CellBox, Chunk, ChunkPos, ClosedWays, Traffic};

impl World {
    /// Whether a shaped block in either cell closes the face between `lower` and the next cell along `axis`.
    pub(crate) fn is_closed_by_shape(&self, lower: IVec3, axis: usize, traffic: Traffic) -> bool {
        let step = IVec3::AXES[axis];
        [(lower, step), (lower + step, -step)].into_iter().any(|(cell, normal)| {
            self.get(cell).is_ok_and(|id| {
                let block = self.registry.block(id);
                traffic.is_stopped_by_faces_of(block) && self.form_of(block, cell).closes(normal)
            })
        })
    }

    /// Adds the faces of the chunk at `pos` that shapes close. Its last ones are shared with the next chunks.
    pub(super) fn add_shaped_faces(&self, pos: ChunkPos, traffic: Traffic, ways: &mut ClosedWays) {
        if !self.registry.has_shapes() {
            return;
        }
        let has_faces = |id: BlockId| traffic.is_stopped_by_faces_of(self.registry.block(id));
        let own = pos.cells();
        let reach = CellBox::new(own.min(), own.max() + 1);
        let mut others = FxHashMap::default();
        for part in [IVec3::ZERO, IVec3::X, IVec3::Y, IVec3::Z].map(|offset| pos.offset(offset)) {
            let chunk = self.shapes_in(part);
            if !chunk.may_contain(has_faces) {
                continue;
            }
            for local in chunk.mask(has_faces).cells() {
                let cell = part.origin() + local;
                if !reach.contains(cell) {
                    continue;
                }
                let form = self.registry.block(chunk.get(cell)).form(|step| -> &Block {
                    let is_inside = (local + step).as_uvec3().max_element() < CHUNK_SIZE as u32;
                    let chunk = if is_inside {
                        &chunk
                    } else {
                        others
                            .entry(ChunkPos::containing(cell + step))
                            .or_insert_with_key(|&pos| self.shapes_in(pos))
                    };
                    self.registry.block(chunk.get(cell + step))
                });
                for (axis, step) in IVec3::AXES.into_iter().enumerate() {
                    for (lower, normal) in [(cell, step), (cell - step, -step)] {
                        if form.closes(normal) && own.contains(lower) {
                            ways.close_face(lower, axis);
                        }
                    }
                }
            }
        }
    }

    /// The chunk at `pos`, or air in place of one that is damaged or can hold no shape, so that none is
    /// generated in vain.
    fn shapes_in(&self, pos: ChunkPos) -> Chunk {
        let may_have_shapes =
            self.terrain.generator().is_some() || self.loaded(pos).is_some() || self.is_touched(pos);
        if may_have_shapes { self.chunk(pos).unwrap_or_default() } else { Chunk::default() }
    }
}
