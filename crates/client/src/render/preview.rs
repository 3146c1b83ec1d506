//! Draws a model where a paste would put it.

use std::sync::Arc;

use adit_sim::Task;
use adit_world::{CellBox, ChunkPos, Model};
use glam::{DVec3, IVec3, Vec2, dvec3};

use super::frame::Frame;
use super::gl::{Indices, State};
use super::looks::Looks;
use super::overlay::PlacedModel;
use super::programs::Paint;
use super::voxels::{ChunkBuffer, ChunkVertices};

/// A model with more quads is shown only in part.
const MAX_QUADS: usize = 2_000_000;

/// The meshes of one model.
pub(super) struct Preview {
    model: Arc<Model>,
    meshing: Task<Vec<(ChunkPos, ChunkVertices)>>,
    frame: Option<CellBox>,
    buffers: Vec<(ChunkPos, ChunkBuffer)>,
}

impl Preview {
    /// Starts meshing in the background.
    pub fn new(model: &Arc<Model>) -> Self {
        let source = Arc::clone(model);
        let meshing = Task::queue(move || {
            let looks = Looks::new(source.registry());
            let mut quads = 0;
            let meshes = source.chunks().map_while(|(pos, _)| {
                let vertices = ChunkVertices::build(|offset| source.chunk(pos.offset(offset)), &looks);
                quads += vertices.quad_count();
                (quads <= MAX_QUADS).then_some((pos, vertices))
            });
            meshes.collect()
        });
        Self { model: Arc::clone(model), meshing, frame: model.frame(), buffers: Vec::new() }
    }

    pub fn shows(&self, model: &Arc<Model>) -> bool {
        Arc::ptr_eq(&self.model, model)
    }

    pub fn draw(&mut self, frame: &Frame, quads: &Indices, placed: &PlacedModel) {
        if let Some(meshes) = self.meshing.poll() {
            let upload =
                |(pos, vertices): &(ChunkPos, _)| Some((*pos, ChunkBuffer::upload(vertices, quads)?));
            self.buffers = meshes.iter().filter_map(upload).collect();
        }
        let state = State { writes_depth: true, ..State::BLENDED };
        let (Some(cells), Some(program)) = (self.frame, frame.begin(Paint::Preview, state)) else { return };
        let (cos, sin) =
            [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][placed.quarter_turns.rem_euclid(4) as usize];
        let turned =
            |point: DVec3| dvec3(point.x * cos + point.z * sin, point.y, point.z * cos - point.x * sin);
        let anchor = placed.corner.as_dvec3() - turned(cells.size().as_dvec3()).min(DVec3::ZERO);
        let place = |cell: IVec3| frame.relative(anchor + turned(cell.as_dvec3() - cells.min().as_dvec3()));
        program.set(c"u_turn", Vec2::new(cos as f32, sin as f32));
        // Nearest first, so that far faces do not show through near ones.
        self.buffers.sort_by_key(|(pos, _)| place(pos.origin() + 16).length() as u32);
        for (pos, buffer) in &self.buffers {
            program.set(c"u_chunk", place(pos.origin()).extend(1.0));
            buffer.draw_cubes(frame);
        }
    }
}
