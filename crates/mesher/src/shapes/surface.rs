//! The outside of a form's boxes, as rectangles.

use adit_world::{CellBox, Form, Shape, ShapeBox};
use glam::IVec3;

use super::quad::{Patch, ShapeQuad, Side};
use crate::Face;

const GRID: i32 = ShapeBox::GRID as i32;

/// All that is seen of a form that stands alone.
#[derive(Debug, Default)]
pub(super) struct Surface {
    pub quads: Vec<ShapeQuad>,
    /// Those that have quads.
    pub sides: Vec<Side>,
    /// A bit for each face with flush quads.
    pub flush_faces: u8,
}

pub(super) fn of(form: Form) -> Surface {
    let boxes = form.boxes();
    let solids: Vec<_> = boxes.iter().map(sixteenths).collect();
    let is_solid = |at: IVec3| solids.iter().any(|solid| solid.contains(at));
    let is_leaf = matches!(form.shape(), Shape::Door | Shape::Trapdoor);
    let outside = Face::ALL.into_iter().find(|face| is_leaf && form.closes(face.normal()));
    let mut surface = Surface::default();
    for face in Face::ALL {
        let mut both = [Vec::new(), Vec::new()];
        for (it, solid) in boxes.iter().zip(&solids) {
            for front in uncovered(layer_before(*solid, face), &solids, face) {
                let [right, up] = face.tangents();
                let is_reversed = (right + up).cmplt(IVec3::ZERO);
                let first = IVec3::select(is_reversed, front.max(), front.min());
                let last = IVec3::select(is_reversed, front.min(), front.max());
                let mut creases = 0;
                for (corner, (along, across)) in [(-1, -1), (1, -1), (1, 1), (-1, 1)].into_iter().enumerate()
                {
                    let outwards = right * along + up * across;
                    let at = IVec3::select(outwards.cmpgt(IVec3::ZERO), front.max(), front.min());
                    creases |= u8::from(is_solid(at + right * along) || is_solid(at + up * across)) << corner;
                }
                // From the sixteenths in front of the rectangle to its corners.
                let plane = (-face.normal()).max(IVec3::ZERO);
                let is_flush = !(0..GRID).contains(&first[face.axis()]);
                let lit_from = outside.filter(|&side| is_outermost(front, side));
                both[usize::from(is_flush)].push(Patch {
                    first: (first + plane + (-right - up).max(IVec3::ZERO)).as_u8vec3(),
                    last: (last + plane + (right + up).max(IVec3::ZERO)).as_u8vec3(),
                    part: it.part,
                    lighting: creases | lit_from.map_or(0, |side| side as u8 + 1) << 4,
                });
            }
        }
        for (is_flush, patches) in [false, true].into_iter().zip(both).filter(|(_, all)| !all.is_empty()) {
            let side = Side::new(face, is_flush);
            surface.quads.extend(patches.into_iter().map(|patch| ShapeQuad::new(patch, side)));
            surface.sides.push(side);
            surface.flush_faces |= u8::from(is_flush) << face as u8;
        }
    }
    surface
}

/// The sixteenths that a box fills.
fn sixteenths(it: &ShapeBox) -> CellBox {
    CellBox::new(it.min.as_ivec3(), it.max.as_ivec3() - 1)
}

/// The layer of sixteenths that touches one face of a box.
fn layer_before(solid: CellBox, face: Face) -> CellBox {
    let (mut min, mut max, axis) = (solid.min(), solid.max(), face.axis());
    min[axis] = if face.is_positive() { max[axis] + 1 } else { min[axis] - 1 };
    max[axis] = min[axis];
    CellBox::new(min, max)
}

/// Whether it lies in the layer at that side of the cell, as the panels on the outside of a door do.
fn is_outermost(front: CellBox, side: Face) -> bool {
    let layer = if side.is_positive() { GRID - 1 } else { 0 };
    front.min()[side.axis()] == layer && front.max()[side.axis()] == layer
}

/// Cuts out of `layer` the solids that cross it from edge to edge. To cut out others would take more quads
/// than it saves.
fn uncovered(layer: CellBox, solids: &[CellBox], face: Face) -> Vec<CellBox> {
    let [a, b] = [1, 2].map(|turn| (face.axis() + turn) % 3);
    for cover in solids.iter().filter_map(|solid| solid.intersection(layer)) {
        for (spanned, cut) in [(a, b), (b, a)] {
            if cover.size()[spanned] != layer.size()[spanned] {
                continue;
            }
            let (mut end, mut start) = (layer.max(), layer.min());
            end[cut] = cover.min()[cut] - 1;
            start[cut] = cover.max()[cut] + 1;
            let sides = [(layer.min(), end), (start, layer.max())]
                .into_iter()
                .filter(|(min, max)| min[cut] <= max[cut]);
            return sides.flat_map(|(min, max)| uncovered(CellBox::new(min, max), solids, face)).collect();
        }
    }
    vec![layer]
}
