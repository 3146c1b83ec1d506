//! The faces, reveals and door leaves of a wall.

use glam::{DMat3, DVec2, DVec3, dvec2, dvec3};

use super::component::Wall;
use super::panels::{Panels, Side};
use super::plate::{Corner, Plate, edges};
use crate::structure::door::Door;
use crate::structure::error::Result;
use crate::structure::limits::MIN_SIZE;
use crate::structure::mesh::{MeshPart, StructureMesh, Surface};

pub(super) const LEAF_THICKNESS: f64 = 0.05;

/// Collects triangles in the wall's own axes: x along it, y up and z out of its front.
struct Builder<'a> {
    wall: &'a Wall,
    to_world: DMat3,
    part: MeshPart,
}

impl Wall {
    /// The area of its face in m², less the openings, and its triangles.
    pub(in crate::structure) fn area_and_mesh(&self) -> Result<(f64, StructureMesh)> {
        let Some(fit) = self.fit() else {
            let panels = Panels::new(self)?;
            return Ok((panels.area(), self.mesh(&panels)));
        };
        let plate = Plate::in_profile(self, fit)?;
        let to_rock = fit.rock.as_ref().map(|rock| Plate::within(self, rock)).transpose()?;
        Ok((plate.area(), self.stopping_mesh(to_rock.as_ref().unwrap_or(&plate))))
    }

    fn mesh(&self, panels: &Panels) -> StructureMesh {
        let mut wall = self.builder(Surface::Wall);
        for panel in &panels.sides {
            wall.face(panel, 1.0);
            if self.thickness > 0.0 {
                wall.face(panel, -1.0);
                wall.reveals(panel);
            }
        }
        self.with_leaves(wall.part)
    }

    fn stopping_mesh(&self, plate: &Plate) -> StructureMesh {
        let mut wall = self.builder(Surface::Wall);
        for piece in &plate.0 {
            wall.convex_face(piece, 1.0);
            if self.thickness > 0.0 {
                wall.convex_face(piece, -1.0);
                for (from, to) in edges(piece).filter(|(from, _)| from.is_exposed) {
                    wall.reveal(from.at, to.at);
                }
            }
        }
        self.with_leaves(wall.part)
    }

    fn builder(&self, surface: Surface) -> Builder<'_> {
        let to_world = DMat3::from_cols(self.direction(), self.up(), self.normal());
        Builder { wall: self, to_world, part: MeshPart::new(surface) }
    }

    fn with_leaves(&self, wall: MeshPart) -> StructureMesh {
        let leaves = self.openings.iter().enumerate().filter_map(|(index, opening)| {
            let (door, [low, high]) = (opening.door?, self.clip(opening));
            ((high - low).min_element() >= MIN_SIZE).then(|| {
                let mut leaf = self.builder(Surface::DoorLeaf { opening: index, door });
                leaf.leaf(low, high, door);
                leaf.part
            })
        });
        StructureMesh::new(self.origin, [wall].into_iter().chain(leaves))
    }
}

impl Builder<'_> {
    fn vertex(&mut self, at: DVec3, normal: DVec3, uv: DVec2) -> u32 {
        self.part.push(self.to_world * at, self.to_world * normal, uv, dvec2(at.x, self.wall.length))
    }

    /// A vertex whose texture is projected along its normal, and reads the right way round.
    fn tiled_vertex(&mut self, at: DVec3, normal: DVec3) -> u32 {
        let uv = match normal.abs().max_position() {
            0 => dvec2(-at.z * normal.x, at.y),
            1 => dvec2(at.x, -at.z * normal.y),
            _ if normal.z > 0.0 => dvec2(at.x, at.y),
            _ => dvec2(self.wall.length - at.x, at.y),
        };
        self.vertex(at, normal, uv * self.wall.uv_scale)
    }

    /// The front (`facing` 1) or back (-1) of a panel: a ladder of triangles between its two sides.
    fn face(&mut self, [left, right]: &[Side; 2], facing: f64) {
        let z = facing * self.wall.thickness / 2.0;
        let [lefts, rights] = [left, right].map(|side| -> Vec<u32> {
            side.heights.iter().map(|&y| self.tiled_vertex(dvec3(side.x, y, z), DVec3::Z * facing)).collect()
        });
        let (mut l, mut r) = (0, 0);
        while l + 1 < lefts.len() || r + 1 < rights.len() {
            let [a, b] = [lefts[l], rights[r]];
            let next = |side: &Side, i: usize| side.heights.get(i + 1).copied().unwrap_or(f64::INFINITY);
            let apex = if next(left, l) < next(right, r) {
                l += 1;
                lefts[l]
            } else {
                r += 1;
                rights[r]
            };
            self.part.indices.extend(if facing > 0.0 { [a, b, apex] } else { [b, a, apex] });
        }
    }

    /// A fan of triangles round its middle, since its corners may lie in line.
    fn convex_face(&mut self, piece: &[Corner], facing: f64) {
        let (z, normal) = (facing * self.wall.thickness / 2.0, DVec3::Z * facing);
        let middle = piece.iter().map(|corner| corner.at).sum::<DVec2>() / piece.len() as f64;
        let middle = self.tiled_vertex(middle.extend(z), normal);
        let rim: Vec<_> = piece.iter().map(|corner| self.tiled_vertex(corner.at.extend(z), normal)).collect();
        for (&a, &b) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            self.part.indices.extend(if facing > 0.0 { [a, b, middle] } else { [b, a, middle] });
        }
    }

    fn reveals(&mut self, [left, right]: &[Side; 2]) {
        let (bottom, top) = (left.heights[0], left.heights[left.heights.len() - 1]);
        self.reveal(dvec2(left.x, bottom), dvec2(right.x, bottom));
        self.reveal(dvec2(right.x, top), dvec2(left.x, top));
        for &[low, high] in &left.exposed {
            self.reveal(dvec2(left.x, high), dvec2(left.x, low));
        }
        for &[low, high] in &right.exposed {
            self.reveal(dvec2(right.x, low), dvec2(right.x, high));
        }
    }

    /// The strip through the thickness along an edge that has the face on its left.
    fn reveal(&mut self, from: DVec2, to: DVec2) {
        let (half, normal) = (self.wall.thickness / 2.0, (from - to).perp().normalize().extend(0.0));
        let corners = [from.extend(half), from.extend(-half), to.extend(-half), to.extend(half)];
        let quad = corners.map(|corner| self.tiled_vertex(corner, normal));
        self.part.push_quad(quad);
    }

    /// A slab hinged on the left edge of its opening. When open it points out of the back.
    fn leaf(&mut self, low: DVec2, high: DVec2, door: Door) {
        let size = (high - low).extend(LEAF_THICKNESS);
        let (across, hinge) = match door {
            Door::Closed => (DVec3::X, low.extend(-LEAF_THICKNESS / 2.0)),
            // Just clear of the reveal, so that the two do not flicker.
            Door::Open => (DVec3::NEG_Z, dvec3(low.x + 0.002, low.y, 0.0)),
        };
        let axes = DMat3::from_cols(across, DVec3::Y, across.cross(DVec3::Y));
        for axis in 0..3 {
            let [normal, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3]);
            for (start, u, v, normal) in [(normal, u, v, normal), (DVec3::ZERO, v, u, -normal)] {
                let corners = [start, start + u, start + u + v, start + v];
                let quad =
                    corners.map(|at| self.vertex(hinge + axes * (at * size), axes * normal, at.truncate()));
                self.part.push_quad(quad);
            }
        }
    }
}
