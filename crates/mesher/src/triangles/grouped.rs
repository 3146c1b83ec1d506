//! Writing the vertices of as many quads at once as a vector has lanes.
//!
//! A list that takes n words for each quad gets n vectors for each group. Every lane of those picks the word of
//! its quad, and cuts its own field out of that.

#![allow(unsafe_code)]

use bytemuck::{Pod, cast, cast_slice};
use glam::UVec3;

use super::Triangles;
use super::room::{Room, SLACK};
use super::rules::{Fields, PERIOD, RULES, Repeated, Rule};
use crate::Quad;
use crate::simd::{Lanewise, Simd, Words, table};

/// How many quads ahead the lists are fetched into the cache.
const AHEAD: usize = 32;

#[inline(always)]
pub(super) fn add<S: Simd<Words: Lanewise>>(
    simd: S,
    triangles: &mut Triangles,
    origin: UVec3,
    quads: &[Quad],
) {
    let (room, rules, lanes) = (triangles.reserve(quads.len()), &*RULES, S::Words::LANES);
    let origin = Repeated(cast([origin.as_vec3().to_array(); PERIOD / 3]));
    let mut last = [Quad::ZERO; SLACK];
    let mut done = 0;
    while let [first, ..] = &quads[done..] {
        let mut group = &quads[done..];
        if group.len() < lanes {
            last[..group.len()].copy_from_slice(group);
            group = &last;
        }
        let words: &[u32] = cast_slice(group);
        let [geometry, look] = simd.load(words).unzip(simd.load(&words[lanes..]));
        // SAFETY: the group starts at one of the quads, so it ends within the slack.
        unsafe { write(simd, &room, done, [geometry, look], &rules[first.face() as usize], &origin) };
        // All were taken to face the same way as the first. From one that does not, they are written again.
        let is_alike = (look ^ simd.splat(first.look)).shr(Quad::FACE_SHIFT).zero_lanes();
        done = quads.len().min(done + is_alike.trailing_ones() as usize);
    }
    // SAFETY: the loop wrote them all.
    unsafe { triangles.keep(quads.len()) }
}

/// # Safety
/// `room` must have space for a group of quads from number `at`.
#[inline(always)]
unsafe fn write<S: Simd<Words: Lanewise>>(
    simd: S,
    room: &Room,
    at: usize,
    [geometry, look]: [S::Words; 2],
    rule: &Rule,
    origin: &Repeated<f32>,
) {
    let lanes = S::Words::LANES;
    let ends = geometry.wrapping_add(geometry.shl(Quad::EXTENT_SHIFT));
    let block = look & simd.splat(0xffff);
    let blocks = block | block.shl(16);
    // The four pairs of bits move apart into bytes.
    let shading = look.shr(Quad::OCCLUSION_SHIFT) & simd.splat(0xff);
    let shading = shading | shading.shl(12);
    let occlusion = (shading | shading.shl(6)) & simd.splat(0x0303_0303);
    // As in `Quad::indices`: the corners turn by one if the first diagonal is the darker.
    let diagonals = occlusion.wrapping_add(occlusion.shr(16));
    let turn = (diagonals.shr(8) & simd.splat(0xff)).wrapping_sub(diagonals & simd.splat(0xff)).shr(31);
    let first = simd.splat(room.first.wrapping_add(4 * at as u32));

    // SAFETY: as the caller says.
    unsafe {
        for vector in 0..12 {
            let corners = read(simd, &rule.positions, spread::<S, 12>(simd, ends, vector), vector);
            put(simd, room.positions.add(at), vector, corners.add_floats(load(simd, origin, vector)));
        }
        for vector in 0..12 {
            put(simd, room.normals.add(at), vector, load(simd, &rule.normals, vector));
        }
        for vector in 0..8 {
            put(
                simd,
                room.uvs.add(at),
                vector,
                read(simd, &rule.uvs, spread::<S, 8>(simd, geometry, vector), vector),
            );
        }
        for vector in 0..2 {
            put(simd, room.blocks.add(at), vector, spread::<S, 2>(simd, blocks, vector));
        }
        put(simd, room.occlusion.add(at), 0, occlusion);
        for vector in 0..6 {
            const CORNERS: [u32; 96] = table!(word in 96 => [0, 1, 2, 2, 3, 0][word % 6]);
            const VERTICES: [u32; 96] = table!(word in 96 => word / 6 * 4);
            let corners =
                spread::<S, 6>(simd, turn, vector).wrapping_add(simd.load(&CORNERS[vector * lanes..]));
            let own = corners & simd.splat(3) | simd.load(&VERTICES[vector * lanes..]);
            put(simd, room.indices.add(at), vector, own.wrapping_add(first));
        }
    }
}

/// One `vector` of the list that has each lane of `words` `N` times.
#[inline(always)]
fn spread<S: Simd<Words: Lanewise>, const N: usize>(simd: S, words: S::Words, vector: usize) -> S::Words {
    let quads: &[u32; 192] = const { &table!(word in 192 => word / N) };
    words.select(simd.load(&quads[vector * S::Words::LANES..]))
}

/// # Safety
/// There must be room at `list` for `vector` and those before it.
#[inline(always)]
unsafe fn put<T, S: Simd>(simd: S, list: *mut T, vector: usize, words: S::Words) {
    let place = list.cast::<S::Words>().wrapping_add(vector);
    // Stores wait for their cache lines one after another, but prefetches overlap.
    if (vector * S::Words::LANES).is_multiple_of(16) {
        simd.prefetch(place.cast::<T>().wrapping_add(AHEAD));
    }
    // SAFETY: as the caller says. A vector is nothing but its lanes.
    unsafe { place.write_unaligned(words) }
}

#[inline(always)]
fn load<S: Simd>(simd: S, list: &Repeated<impl Pod>, vector: usize) -> S::Words {
    simd.load(cast_slice(&list.0[vector * S::Words::LANES % PERIOD..]))
}

/// One `vector` of the numbers of `fields`, as floats.
#[inline(always)]
fn read<S: Simd<Words: Lanewise>>(simd: S, fields: &Fields, words: S::Words, vector: usize) -> S::Words {
    let bits = (words & load(simd, &fields.masks, vector)).to_floats();
    bits.mul_floats(load(simd, &fields.scales, vector)).add_floats(load(simd, &fields.constants, vector))
}
