//! The meshes of a fan.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::buffer::{Vertex, upload};
use crate::render::gl::Geometry;

/// Half the length of a fan, in its radii.
pub(super) const HALF_LENGTH: f32 = 0.45;
const BLADES: u32 = 7;

/// A fan of radius 1 that blows along +z.
pub(super) struct FanMesh {
    pub geometry: Geometry,
    /// The indices of what stands still.
    pub cage: Range<u32>,
    pub rotor: Range<u32>,
}

impl FanMesh {
    pub fn new() -> Self {
        let mut mesh = Builder::default();
        for end in [-HALF_LENGTH, HALF_LENGTH - 0.2] {
            let section =
                [vec2(0.93, 0.0), vec2(1.14, 0.0), vec2(1.14, 0.2), vec2(0.93, 0.2), vec2(0.93, 0.0)];
            mesh.turned(&section.map(|point| point + Vec2::Y * end), 24, Vec3::ZERO);
        }
        let rod = [vec2(0.035, -HALF_LENGTH), vec2(0.035, HALF_LENGTH)];
        for n in 0..8 {
            mesh.turned(&rod, 6, Vec2::from_angle(n as f32 / 8.0 * TAU).extend(0.0) * 1.08);
        }
        let cage = 0..mesh.indices.len() as u32;
        mesh.turned(
            &[vec2(0.0, -0.42), vec2(0.17, -0.34), vec2(0.26, -0.16), vec2(0.26, 0.3), vec2(0.0, 0.4)],
            14,
            Vec3::ZERO,
        );
        for n in 0..BLADES {
            let turn = Quat::from_rotation_z(n as f32 / BLADES as f32 * TAU);
            let blade = [
                vec3(0.22, -0.06, -0.14),
                vec3(0.88, -0.24, -0.16),
                vec3(0.88, 0.24, 0.16),
                vec3(0.22, 0.06, 0.14),
            ];
            let normal = turn * vec3(0.0, -0.6, 0.8);
            mesh.quad(blade.map(|corner| (turn * corner, normal)));
        }
        let rotor = cage.end..mesh.indices.len() as u32;
        Self { geometry: upload(&mesh.vertices, &mesh.indices), cage, rotor }
    }
}

#[derive(Default)]
struct Builder {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Builder {
    /// Corners with their normals, anticlockwise.
    fn quad(&mut self, corners: [(Vec3, Vec3); 4]) {
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| self.vertices.len() as u32 + corner));
        self.vertices.extend(corners.map(|(position, normal)| Vertex {
            position: position.into(),
            normal: normal.into(),
            uv: position.truncate().into(),
            along: [0.0; 2],
        }));
    }

    /// Turns an outline of (radius, z) round an axis along z through `centre`.
    fn turned(&mut self, outline: &[Vec2], sides: u32, centre: Vec3) {
        for ends in outline.windows(2) {
            let outward = -(ends[1] - ends[0]).perp().normalize();
            let corner = |side: u32, point: Vec2| {
                let spoke = Vec2::from_angle(side as f32 / sides as f32 * TAU);
                (centre + (spoke * point.x).extend(point.y), (spoke * outward.x).extend(outward.y))
            };
            for side in 0..sides {
                self.quad([
                    corner(side, ends[0]),
                    corner(side + 1, ends[0]),
                    corner(side + 1, ends[1]),
                    corner(side, ends[1]),
                ]);
            }
        }
    }
}
