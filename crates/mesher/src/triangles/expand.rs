//! Writing the vertices of quads, in loops that compile to vector code.

#![allow(unsafe_code)]

use std::sync::LazyLock;

use bytemuck::cast;
use glam::UVec3;

use super::Triangles;
use crate::simd::{Job, Simd};
use crate::{Face, Quad};

pub(super) struct Expand<'a> {
    pub triangles: &'a mut Triangles,
    pub origin: UVec3,
    pub quads: &'a [Quad],
}

impl Job for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        self.triangles.reserve(self.quads.len());
        let Triangles { positions, normals, uvs, blocks, occlusion, indices } = self.triangles;
        let (tables, count, first) = (&*TABLES, self.quads.len(), positions.len() as u32);
        let origin: [f32; 12] = cast([self.origin.as_vec3().to_array(); 4]);
        let (to_positions, to_normals, to_uvs) = (end::<_, 4>(positions), end(normals), end::<_, 4>(uvs));
        let (to_blocks, to_occlusion, to_indices) = (end(blocks), end(occlusion), end(indices));

        let mut first = [first; 6];
        for (number, &quad) in self.quads.iter().enumerate() {
            let rule = &tables.faces[quad.face() as usize];
            // The lowest cell, and in place of the extent the highest.
            let ends = quad.geometry.wrapping_add(quad.geometry << Quad::EXTENT_SHIFT);
            let mut corners = rule.positions.read(ends);
            for (corner, origin) in corners.iter_mut().zip(&origin) {
                *corner += origin;
            }
            let shading = usize::from((quad.look >> Quad::OCCLUSION_SHIFT) as u8);
            let mut own_indices = tables.indices[shading];
            for (index, first) in own_indices.iter_mut().zip(&mut first) {
                *index += *first;
                *first = first.wrapping_add(4);
            }
            // SAFETY: `reserve` made room for every quad in every list.
            unsafe {
                to_positions.add(number).write(cast(corners));
                to_normals.add(number).write(rule.normals);
                to_uvs.add(number).write(cast(rule.uvs.read(quad.geometry)));
                to_blocks.add(number).write([quad.block(); 4]);
                to_occlusion.add(number).write(tables.occlusion[shading]);
                to_indices.add(number).write(own_indices);
            }
        }
        // SAFETY: the loop wrote them all.
        unsafe {
            positions.set_len(positions.len() + 4 * count);
            normals.set_len(normals.len() + 4 * count);
            uvs.set_len(uvs.len() + 4 * count);
            blocks.set_len(blocks.len() + 4 * count);
            occlusion.set_len(occlusion.len() + 4 * count);
            indices.set_len(indices.len() + 6 * count);
        }
    }
}

/// Where the `N` values of the next quad go. Writing there spares clearing the room first, or checking it
/// for each.
#[inline(always)]
fn end<T, const N: usize>(list: &mut Vec<T>) -> *mut [T; N] {
    list.spare_capacity_mut().as_mut_ptr().cast()
}

/// `N` numbers that are each a field of five bits of one word, or nothing, plus a constant.
#[repr(C, align(32))]
struct Fields<const N: usize> {
    masks: [u32; N],
    /// Multiplying stands in for a shift of each lane by its own amount, which SSE2 lacks.
    scales: [f32; N],
    constants: [f32; N],
}

impl<const N: usize> Fields<N> {
    /// `field` gives for each number the shift of its field, if it has one, and its constant.
    fn new(field: impl Fn(usize) -> (Option<u32>, u32)) -> Self {
        Self {
            masks: std::array::from_fn(|lane| field(lane).0.map_or(0, |shift| 31 << shift)),
            scales: std::array::from_fn(|lane| 1.0 / (1 << field(lane).0.unwrap_or(0)) as f32),
            constants: std::array::from_fn(|lane| field(lane).1 as f32),
        }
    }

    #[inline(always)]
    fn read(&self, word: u32) -> [f32; N] {
        let mut numbers = [0.0; N];
        for (lane, number) in numbers.iter_mut().enumerate() {
            *number = (word & self.masks[lane]) as i32 as f32 * self.scales[lane] + self.constants[lane];
        }
        numbers
    }
}

/// How the vertices of the quads of one direction are made.
struct Rule {
    positions: Fields<12>,
    uvs: Fields<8>,
    normals: [[f32; 3]; 4],
}

impl Rule {
    fn new(face: Face) -> Self {
        const SHIFT: [u32; 3] = [0, 10, 5];
        let corners = Quad { geometry: 0, look: Quad::bare_look(face) }.corners();
        let positions = Fields::new(|lane| {
            let is_high = corners[lane / 3][lane % 3];
            (Some(SHIFT[lane % 3] + is_high * Quad::EXTENT_SHIFT), is_high)
        });
        let uvs = Fields::new(|lane| {
            // (0, height), (width, height), (width, 0) and (0, 0).
            let is_zero = [true, false, false, false, false, true, true, true][lane];
            let axis = face.tangents()[lane % 2].abs().max_position();
            if is_zero { (None, 0) } else { (Some(SHIFT[axis] + Quad::EXTENT_SHIFT), 1) }
        });
        Self { positions, uvs, normals: [face.normal().as_vec3().to_array(); 4] }
    }
}

struct Tables {
    faces: [Rule; 6],
    /// These two are by a quad's byte of occlusion.
    occlusion: [[u8; 4]; 256],
    indices: [[u32; 6]; 256],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let shaded = |byte: usize| Quad { geometry: 0, look: (byte as u32) << Quad::OCCLUSION_SHIFT };
    Tables {
        faces: Face::ALL.map(Rule::new),
        occlusion: std::array::from_fn(|byte| shaded(byte).occlusion()),
        indices: std::array::from_fn(|byte| shaded(byte).indices()),
    }
});
