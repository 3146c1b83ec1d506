//! Draws one chunk of generated terrain with nothing but macroquad's own `draw_mesh`.
//!
//! `cargo run --example draw_a_chunk`. That call uploads the mesh again every frame, which is fine for
//! a chunk; for a whole world, keep buffers on the GPU as the game does.

use adit_mesher::{BlockTable, Mesher, Neighborhood, Triangles};
use adit_world::glam::UVec3;
use adit_world::{ChunkPos, Registry, Terrain};
use macroquad::prelude::*;

/// `draw_mesh` takes at most 5,000 indices at a time.
const QUADS_A_MESH: usize = 800;

fn shaded(triangles: &Triangles, registry: &Registry) -> Mesh {
    let vertex = |i: usize| {
        // macroquad has its own version of glam, so vectors cross as arrays.
        let ([x, y, z], normal) = (triangles.positions[i], Vec3::from(triangles.normals[i]));
        let light =
            (0.75 + normal.dot(vec3(0.1, 0.25, 0.05))) * (1.0 - 0.18 * f32::from(triangles.occlusion[i]));
        let [r, g, b] = registry.block(triangles.blocks[i]).color().map(|c| f32::from(c) / 255.0 * light);
        Vertex::new(x, y, z, 0.0, 0.0, Color::new(r, g, b, 1.0))
    };
    let indices = triangles.indices.iter().map(|&index| index as u16).collect();
    Mesh { vertices: (0..triangles.positions.len()).map(vertex).collect(), indices, texture: None }
}

fn build_meshes() -> Vec<Mesh> {
    let (terrain, registry) = (Terrain::natural(565), Registry::new());
    let chunk = terrain.generate(ChunkPos::new(-3, 0, -5));
    let mut mesher = Mesher::new().with_ambient_occlusion(true);
    let mesh = mesher.mesh_chunk(&Neighborhood::new(&chunk), &BlockTable::from_registry(&registry));
    let parts = mesh.quads().chunks(QUADS_A_MESH);
    parts.map(|quads| shaded(&quads.iter().map(|&quad| (UVec3::ZERO, quad)).collect(), &registry)).collect()
}

#[macroquad::main("A chunk")]
async fn main() {
    let meshes = build_meshes();
    let target = vec3(16.0, 10.0, 16.0);
    loop {
        let (sin, cos) = (get_time() as f32 * 0.3).sin_cos();
        clear_background(SKYBLUE);
        set_camera(&Camera3D {
            position: target + vec3(cos, 0.5, sin) * 60.0,
            target,
            up: Vec3::Y,
            ..Camera3D::default()
        });
        meshes.iter().for_each(draw_mesh);
        next_frame().await;
    }
}
