//! A structure's mesh on the GPU.

use std::ops::Range;

use adit_mesher::structure::{MeshPart, StructureMesh, Surface};
use bytemuck::{Pod, Zeroable};

use crate::render::gl::{Attribute, Geometry, Indices};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    /// The share of the way from the structure's start to its end.
    pub along: f32,
}

pub(super) fn upload(vertices: &[Vertex], indices: &[u32]) -> Geometry {
    Geometry::new(&[3, 3, 2, 1].map(Attribute::Floats), vertices, &Indices::new(indices))
}

pub(super) struct MeshBuffer {
    pub geometry: Geometry,
    /// Each part with its indices.
    pub parts: Vec<(Surface, Range<u32>)>,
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
        Self { geometry: upload(&vertices, &indices), parts }
    }
}

fn vertex(part: &MeshPart, number: usize) -> Vertex {
    let [distance, length] = part.second_uvs[number];
    let along = if length > 0.0 { distance / length } else { 0.0 };
    Vertex { position: part.positions[number], normal: part.normals[number], uv: part.uvs[number], along }
}
