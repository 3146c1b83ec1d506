//! Writing the vertices of one quad after another, in loops that compile to vector code on any processor.

#![allow(unsafe_code)]

use std::sync::LazyLock;

use bytemuck::cast;
use glam::UVec3;

use super::Triangles;
use super::rules::{Fields, RULES};
use crate::Quad;

pub(super) fn add(triangles: &mut Triangles, origin: UVec3, quads: &[Quad]) {
    let (room, rules, shadings) = (triangles.reserve(quads.len()), &*RULES, &*SHADINGS);
    let origin: [f32; 12] = cast([origin.as_vec3().to_array(); 4]);
    let mut first = [room.first; 6];
    for (number, &quad) in quads.iter().enumerate() {
        let rule = &rules[quad.face() as usize];
        let ends = quad.geometry.wrapping_add(quad.geometry << Quad::EXTENT_SHIFT);
        let mut corners = read::<12>(&rule.positions, ends);
        for (corner, origin) in corners.iter_mut().zip(&origin) {
            *corner += origin;
        }
        let shading = usize::from((quad.look >> Quad::OCCLUSION_SHIFT) as u8);
        let mut own_indices = shadings.indices[shading];
        for (index, first) in own_indices.iter_mut().zip(&mut first) {
            *index += *first;
            *first = first.wrapping_add(4);
        }
        // SAFETY: `reserve` made room for every quad in every list.
        unsafe {
            room.positions.add(number).write(cast(corners));
            room.normals.add(number).write(cast(rule.normals.0.as_chunks::<12>().0[0]));
            room.uvs.add(number).write(cast(read::<8>(&rule.uvs, quad.geometry)));
            room.blocks.add(number).write([quad.block(); 4]);
            room.occlusion.add(number).write(shadings.occlusion[shading]);
            room.indices.add(number).write(own_indices);
        }
    }
    // SAFETY: the loop wrote them all.
    unsafe { triangles.keep(quads.len()) }
}

/// The first `N` numbers of `fields`.
#[inline(always)]
fn read<const N: usize>(Fields { masks, scales, constants }: &Fields, word: u32) -> [f32; N] {
    let mut numbers = [0.0; N];
    for (lane, number) in numbers.iter_mut().enumerate() {
        *number = (word & masks.0[lane]) as i32 as f32 * scales.0[lane] + constants.0[lane];
    }
    numbers
}

/// By a quad's byte of occlusion.
struct Shadings {
    occlusion: [[u8; 4]; 256],
    indices: [[u32; 6]; 256],
}

static SHADINGS: LazyLock<Shadings> = LazyLock::new(|| {
    let shaded = |byte: usize| Quad { geometry: 0, look: (byte as u32) << Quad::OCCLUSION_SHIFT };
    Shadings {
        occlusion: std::array::from_fn(|byte| shaded(byte).occlusion()),
        indices: std::array::from_fn(|byte| shaded(byte).indices()),
    }
});
