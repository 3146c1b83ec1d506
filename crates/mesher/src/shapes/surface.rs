//! The outside of a form's boxes, as rectangles.

use adit_world::{CellBox, Form, Part, Shape, ShapeBox};
use glam::{IVec3, U8Vec3};

use crate::Face;

const GRID: i32 = ShapeBox::GRID as i32;

/// A rectangle of a form's surface, in sixteenths of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Patch {
    /// The corners at the bottom left and at the top right, by [`Face::tangents`].
    pub first: U8Vec3,
    pub last: U8Vec3,
    /// What it wears.
    pub part: Part,
    /// The low four bits are the corners that are in a crease of the form. The others are the side of the cell
    /// from which it is lit, plus one, if that is not from the cell itself.
    pub lighting: u8,
}

/// The patches that look one way, and so share what is found of the cell's neighbours.
#[derive(Debug)]
pub(super) struct Side {
    pub face: Face,
    pub normal: IVec3,
    /// Whether they lie in the side of the cell that they face.
    pub is_flush: bool,
    pub patches: Vec<Patch>,
}

pub(super) fn of(form: Form) -> Box<[Side]> {
    let boxes = form.boxes();
    let solids: Vec<_> = boxes.iter().map(sixteenths).collect();
    let is_solid = |at: IVec3| solids.iter().any(|solid| solid.contains(at));
    let is_leaf = matches!(form.shape(), Shape::Door | Shape::Trapdoor);
    let outside = Face::ALL.into_iter().find(|face| is_leaf && form.closes(face.normal()));
    let mut sides = Vec::new();
    for face in Face::ALL {
        let mut both =
            [false, true].map(|is_flush| Side { face, normal: face.normal(), is_flush, patches: Vec::new() });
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
                both[usize::from(is_flush)].patches.push(Patch {
                    first: (first + plane + (-right - up).max(IVec3::ZERO)).as_u8vec3(),
                    last: (last + plane + (right + up).max(IVec3::ZERO)).as_u8vec3(),
                    part: it.part,
                    lighting: creases | lit_from.map_or(0, |side| side as u8 + 1) << 4,
                });
            }
        }
        sides.extend(both.into_iter().filter(|side| !side.patches.is_empty()));
    }
    sides.into()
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
