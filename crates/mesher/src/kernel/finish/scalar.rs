//! Finishing one quad at a time.

use adit_world::{BlockId, IndexPlane};

use super::{Squares, for_ids};
use crate::cell::Cells;
use crate::face::for_face;
use crate::kernel::occlusion::Shading;
use crate::kernel::planes::Bits;
use crate::kernel::selection::for_planes;
use crate::kernel::source::{Ids, Nibbles};
use crate::simd::Simd;
use crate::{Face, Quad};

pub(super) fn name(ids: Ids, quads: &mut [Quad]) {
    for_ids!(ids = ids => for quad in quads {
        quad.look |= u32::from(block(ids, quad.cell_index()));
    });
}

#[inline(always)]
fn block(ids: Ids, cell: usize) -> BlockId {
    let index = |[row, layer]: [usize; 2]| cell % 32 + cell / 32 % 32 * row + cell / 1024 * layer;
    match ids {
        Ids::Array(Cells::Wide(cells), strides) => cells[index(strides)],
        Ids::Array(Cells::Narrow(cells), strides) => cells[index(strides)].into(),
        Ids::Packed(palette, planes, nibbles) => match Nibbles::cover(planes) {
            0 => palette[IndexPlane::read(planes, cell)],
            covered => palette[IndexPlane::read(&planes[covered..], cell) << 4 | nibbles.get(cell)],
        },
    }
}

pub(super) fn shade(shading: &Shading, direction: Face, quads: &mut [Quad]) {
    for_face!(face = direction => for quad in quads {
        quad.look |= u32::from(shading.corners(face, quad.cell_index())) << Quad::OCCLUSION_SHIFT;
    });
}

#[inline(always)]
pub(super) fn squares<S: Simd>(simd: S, Squares { looks, face, faces, layers, rows, quads }: Squares) {
    for y in Bits(layers) {
        let (room, mut count) = (quads.spare(1024), 0);
        let layer = faces.layer(simd, y);
        let words = layer.rows();
        for z in Bits(layer.live_rows() & rows) {
            for x in Bits(words[z]) {
                room[count % 1024] =
                    Quad { geometry: (y * 1024 + z * 32 + x) as u32, look: Quad::bare_look(face) };
                count += 1;
            }
        }
        name(looks.ids, &mut room[..count]);
        if let Some(shading) = looks.shading {
            shade(shading, face, &mut room[..count]);
        }
        quads.commit(count);
    }
}
