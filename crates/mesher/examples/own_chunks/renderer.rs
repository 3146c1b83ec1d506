//! A small software renderer in place of a GPU. Its fragment shader, in GLSL, would be:
//!
//! ```glsl
//! vec4 texel = texture(textures, vec3(uv, layer)); // a sampler2DArray that repeats
//! if (texel.a < 0.5) discard;
//! color = vec4(texel.rgb * light, 1.0);
//! ```

use std::collections::BTreeMap;

use adit_mesher::glam::{IVec3, Vec2, Vec3, vec2, vec3};

pub const WIDTH: usize = 800;
pub const HEIGHT: usize = 520;
pub const TEXTURE_SIDE: usize = 4;

/// Red, green, blue and alpha, row by row.
pub type Texture = [[u8; 4]; TEXTURE_SIDE * TEXTURE_SIDE];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    /// From the origin of its chunk.
    pub position: [f32; 3],
    pub uv: [f32; 2],
    /// Of the texture array.
    pub layer: u32,
    pub light: f32,
}

pub struct Renderer {
    textures: Vec<Texture>,
    /// By the origin of their chunk.
    buffers: BTreeMap<[i32; 3], (Vec<Vertex>, Vec<u32>)>,
}

impl Renderer {
    pub fn new(textures: Vec<Texture>) -> Self {
        Self { textures, buffers: BTreeMap::new() }
    }

    /// Replaces the buffers of the chunk at `origin`.
    pub fn upload(&mut self, origin: IVec3, vertices: Vec<Vertex>, indices: Vec<u32>) {
        self.buffers.insert(origin.to_array(), (vertices, indices));
    }

    pub fn draw(&self) -> Vec<[u8; 3]> {
        let mut pixels = vec![(f32::MIN, [165, 205, 235]); WIDTH * HEIGHT];
        for (&origin, (vertices, indices)) in &self.buffers {
            for triangle in indices.as_chunks::<3>().0 {
                let corners = triangle.map(|index| vertices[index as usize]);
                self.fill(IVec3::from(origin).as_vec3(), corners, &mut pixels);
            }
        }
        pixels.into_iter().map(|(_, color)| color).collect()
    }

    /// Each pixel has its nearness and its colour.
    fn fill(&self, origin: Vec3, corners: [Vertex; 3], pixels: &mut [(f32, [u8; 3])]) {
        let places = corners.map(|corner| project(origin + Vec3::from(corner.position)));
        let [a, b, c] = places.map(Vec3::truncate);
        let area = (b - a).perp_dot(c - a);
        // The picture's y runs down, so a triangle that faces the eye has a negative area.
        if area >= 0.0 {
            return;
        }
        let (low, high) = (a.min(b).min(c), a.max(b).max(c) + 1.0);
        for y in low.y as usize..HEIGHT.min(high.y as usize) {
            for x in low.x as usize..WIDTH.min(high.x as usize) {
                let [a, b, c] = [a, b, c].map(|corner| corner - vec2(x as f32 + 0.5, y as f32 + 0.5));
                let weights = vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                let blend = |values: [f32; 3]| weights.dot(values.into());
                let nearness = blend(places.map(|place| place.z));
                let uv = Vec2::from([0, 1].map(|axis| blend(corners.map(|corner| corner.uv[axis]))));
                let [u, v] = uv.to_array().map(|at| (at * TEXTURE_SIDE as f32) as usize % TEXTURE_SIDE);
                let [texel @ .., alpha] = self.textures[corners[0].layer as usize][u + TEXTURE_SIDE * v];
                if weights.min_element() >= 0.0 && alpha >= 128 && nearness > pixels[x + WIDTH * y].0 {
                    let light = blend(corners.map(|corner| corner.light));
                    pixels[x + WIDTH * y] =
                        (nearness, texel.map(|channel| (f32::from(channel) * light) as u8));
                }
            }
        }
    }
}

/// The pixel at which a point is seen from the south-east and above, and its nearness.
fn project(point: Vec3) -> Vec3 {
    let Vec3 { x, y, z } = point;
    vec3(400.0 + 8.0 * (x - z), 120.0 + 4.0 * (x + z) - 8.0 * y, x + y + z)
}
