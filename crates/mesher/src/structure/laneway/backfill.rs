//! Closes the space between a lining and the rock, wherever that could be seen.
//!
//! Carving clears whole cells, so up to a metre lies between the two. It counts as filled behind each square
//! of lining, and the fill shows at a portal, along an open cut and round a hole that was dug.

use glam::{DVec3, IVec3, dvec2};
use rustc_hash::FxHashSet;

use super::backing::{Ground, Row, Squares};
use super::polygon::{Polygon, Vertex};
use crate::structure::tube::right_of;

/// How far backfill may lie outside the box round its piece, in metres. Any further is behind another laneway.
pub(super) const FILL_REACH: f64 = 2.0;

const SIDES: [IVec3; 6] = [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

/// The faces of the fill that look into the open. They still reach into the tunnels.
pub(super) fn fill_faces(squares: &Squares, ground: &mut impl FnMut(IVec3) -> Ground) -> Vec<Polygon> {
    let opened: FxHashSet<_> = squares.open.iter().flat_map(|row| row.cells()).collect();
    let (mut faces, mut filled, mut in_order) = (Vec::new(), FxHashSet::default(), Vec::new());
    for (row, square) in &squares.backed {
        let mut stands_free = false;
        for cell in row.cells() {
            if filled.contains(&cell) {
                continue;
            }
            match ground(cell) {
                Ground::Rock => {}
                Ground::Cleared if !opened.contains(&cell) => {
                    filled.insert(cell);
                    in_order.push((cell, row.step));
                }
                _ => stands_free = true,
            }
        }
        if stands_free {
            faces.extend(plinth(square, *row));
        }
    }
    for (cell, outward) in in_order {
        for side in SIDES.into_iter().filter(|&side| !filled.contains(&(cell + side))) {
            let next = cell + side;
            let is_open = match ground(next) {
                Ground::Rock => false,
                Ground::Open => true,
                Ground::Cleared if opened.contains(&next) => true,
                // Another piece may fill it or leave it open. A face inside its fill does no harm.
                Ground::Cleared => {
                    side != -outward && SIDES.iter().any(|&way| ground(next + way) == Ground::Open)
                }
            };
            if is_open {
                faces.extend(cell_face(cell, side));
            }
        }
    }
    faces
}

/// The sides of a square's own prism of fill, for one that stands in a cell which is not filled.
fn plinth(Polygon(corners): &Polygon, row: Row) -> impl Iterator<Item = Polygon> {
    let end = row.end();
    let on_rock = move |at: DVec3| at - end.normal * end.height(at);
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    edges.filter_map(move |(a, b)| flat([b.at, a.at, on_rock(a.at), on_rock(b.at)]))
}

fn cell_face(cell: IVec3, side: IVec3) -> Option<Polygon> {
    let normal = side.as_dvec3();
    let (middle, u) = (cell.as_dvec3() + 0.5 + normal / 2.0, DVec3::new(normal.y, normal.z, normal.x) / 2.0);
    let v = normal.cross(u);
    flat([middle - u - v, middle + u - v, middle + u + v, middle - u + v])
}

/// The polygon of corners that go anticlockwise, if it has an area. Its texture is anchored to the world, so
/// two that overlap look alike.
fn flat(corners: [DVec3; 4]) -> Option<Polygon> {
    let area = (corners[2] - corners[0]).cross(corners[3] - corners[1]);
    let normal = area.try_normalize().filter(|_| area.length() > 1e-6)?;
    let across = right_of(normal);
    let vertex = |at: DVec3| Vertex { at, normal, uv: dvec2(-at.dot(across), at.dot(across.cross(normal))) };
    Some(Polygon(corners.map(vertex).into()))
}
