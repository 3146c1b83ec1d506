//! A structure's mesh on the GPU.

use std::ops::Range;

use adit_mesher::structure::{MeshPart, StructureMesh, Surface};
use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::render::gl::{Attribute, Geometry, Indices};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    /// Metres from the structure's start, and its length.
    pub along: [f32; 2],
}

pub(super) fn upload(vertices: &[Vertex], indices: &[u32]) -> Geometry {
    Geometry::new(&[3, 3, 2, 2].map(Attribute::Floats), vertices, &Indices::new(indices))
}

pub(super) struct MeshBuffer {
    pub geometry: Geometry,
    /// Each part with its indices.
    pub parts: Vec<(Surface, Range<u32>)>,
    /// The least and the greatest distance of a vertex from the structure's start.
    pub span: Vec2,
}

impl MeshBuffer {
    pub fn new(mesh: &StructureMesh) -> Self {
        let (mut vertices, mut indices, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for part in &mesh.parts {
            let (first_vertex, first_index) = (vertices.len() as u32, indices.len() as u32);
            vertices.extend((0..part.positions.len()).map(|number| vertex(part, number)));
            indices.extend(part.indices.iter().map(|index| first_vertex + index));
            parts.push((part.surface, first_index..indices.len() as u32));
        }
        let distances = vertices.iter().map(|vertex| vertex.along[0]);
        let span = distances
            .fold(Vec2::new(f32::MAX, f32::MIN), |span, at| Vec2::new(span.x.min(at), span.y.max(at)));
        Self { geometry: upload(&vertices, &indices), parts, span }
    }
}

fn vertex(part: &MeshPart, number: usize) -> Vertex {
    let along = part.second_uvs[number];
    Vertex { position: part.positions[number], normal: part.normals[number], uv: part.uvs[number], along }
}
