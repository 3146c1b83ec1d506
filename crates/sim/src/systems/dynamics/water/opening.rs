//! Narrow openings, through which water runs only as fast as their size and the head allow.
//!
//! A pool moves its water at once to wherever it connects. So an opening that is found on the way is
//! *shut* to pools: the water on either side levels by itself, and the opening carries it across.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use adit_world::CellBox;
use adit_world::blocks::WATER_LEVELS;
use adit_world::glam::IVec3;
use rustc_hash::FxHashMap;

use super::transfer::{Outfall, Surface};
use super::{WAVE_TICKS, head_of};
use crate::systems::dynamics::cause::Cause;
use crate::systems::dynamics::cells::{Cells, FACES, Matter};
use crate::{EARTH_GRAVITY, TICK_SECONDS};

/// In m². A larger opening holds no water back.
const MAX_AREA: usize = 12;

/// The share of Torricelli's flow that passes a sharp edge.
const DISCHARGE_COEFFICIENT: f64 = 0.62;

/// The least head across an opening, in eighths of a metre, at which it is shut. It stays so for one less.
pub(super) const LEAST_HEAD: i32 = 4;

/// How many cells are searched through for the way that water takes.
const MAX_SEARCHED: usize = 1 << 16;

/// More eighths than any opening passes in a wave under 100 m of water.
const SURFACE_EIGHTHS: u32 = 200;

/// Faces between cells, side by side in one plane.
#[derive(Debug)]
pub(super) struct Opening {
    /// The cell before each face.
    upstream: Vec<IVec3>,
    step: IVec3,
    /// The part of an eighth that has passed and is still to be moved.
    owed: f64,
    pub cause: Cause,
    pub is_fed_by_sea: bool,
}

impl Opening {
    /// The narrowest one that holds back water on its way from a surface at `head` to the cell `sink`.
    /// It is shut. With `spares_the_sea`, it is none that has the sea behind it.
    pub fn on_the_way(
        head: i32,
        sink: IVec3,
        cause: Cause,
        spares_the_sea: bool,
        cells: &mut Cells,
    ) -> Option<Self> {
        let mut narrowest: Option<Self> = None;
        for &[from, to] in way(head, sink, cells)?.array_windows() {
            let most = narrowest.as_ref().map_or(MAX_AREA, |known| known.upstream.len() - 1);
            let step = to - from;
            let is_open = |cell, cells: &mut Cells| is_open(cell, step, cells);
            let upstream = patch(from, step, most + 1, cells, is_open);
            let opening = Self { upstream, step, owed: 0.0, cause, is_fed_by_sea: false };
            if opening.upstream.len() <= most && opening.is_constriction(cells) {
                narrowest = Some(opening);
            }
        }
        let opening = narrowest?;
        opening.set_shut(true, cells);
        let sides = opening.sides(LEAST_HEAD, cells);
        if sides.is_none_or(|sides| spares_the_sea && matches!(sides.surface, Surface::Sea)) {
            opening.set_shut(false, cells);
            return None;
        }
        Some(opening)
    }

    /// The cells on both sides.
    pub fn bounds(&self) -> CellBox {
        let first = CellBox::from(self.upstream[0]);
        self.upstream.iter().fold(first, |all, &cell| all.union(CellBox::new(cell, cell + self.step)))
    }

    pub fn set_shut(&self, is_shut: bool, cells: &mut Cells) {
        for &cell in &self.upstream {
            cells.set_shut(cell, self.step, is_shut);
        }
    }

    /// Moves one wave's water. False, with nothing moved, if it no longer holds any back.
    pub fn pass_water(&mut self, cells: &mut Cells) -> bool {
        let Some(Sides { surface, mut outfall, tail }) = self.sides(LEAST_HEAD - 1, cells) else {
            return false;
        };
        let head = surface.head();
        self.owed +=
            self.flow(head, tail, cells) * f64::from(WATER_LEVELS) * WAVE_TICKS as f64 * TICK_SECONDS;
        // Water goes only from above one height to below it, so every move lowers it.
        self.is_fed_by_sea = matches!(surface, Surface::Sea);
        let divide = if self.is_fed_by_sea { head } else { tail + (head - tail) / 2 };
        let poured = outfall.pour((self.owed as u32).min(surface.above(divide)), divide, cells);
        surface.take(poured, cells);
        self.owed = self.owed.fract();
        true
    }

    /// Whether water stands against it in a body at least twice as broad.
    fn is_constriction(&self, cells: &mut Cells) -> bool {
        let first = self.upstream[0];
        let wet = self.upstream.iter().filter(|&&cell| is_wet(cell, cells)).count();
        // What falls into a pit without covering it is not held back.
        if self.step.y != 0 && wet < self.upstream.len() {
            return false;
        }
        cells.matter(first) == Matter::Sea || patch(first, self.step, 2 * wet, cells, is_wet).len() >= 2 * wet
    }

    /// `None` if it is blocked, or the head across it is less than `least`.
    fn sides(&self, least: i32, cells: &mut Cells) -> Option<Sides> {
        let downstream: Vec<_> = self.upstream.iter().map(|&cell| cell + self.step).collect();
        let is_blocked = |&cell: &IVec3| cells.matter(cell) == Matter::Solid && !cells.is_porous_at(cell);
        if self.upstream.iter().chain(&downstream).any(is_blocked) {
            return None;
        }
        let surface =
            Surface::over(&cells.through_shapes(&self.upstream, IVec3::NEG_Y), SURFACE_EIGHTHS, cells)?;
        let mut outfall = Outfall::at(&cells.through_shapes(&downstream, IVec3::Y), cells);
        // Water rises along a ladder only when all below is full.
        if outfall.head(cells).is_none() && downstream.iter().any(|&cell| cells.is_porous_at(cell)) {
            outfall = Outfall::at(&cells.through_shapes(&downstream, IVec3::NEG_Y), cells);
        }
        let sill = self.upstream.iter().map(|&cell| self.sill(cell)).min()?;
        let tail = outfall.head(cells)?.max(sill);
        (surface.head() - tail >= least).then_some(Sides { surface, outfall, tail })
    }

    /// The head of the lower edge of the face after `cell`.
    fn sill(&self, cell: IVec3) -> i32 {
        head_of(cell.max(cell + self.step), 0)
    }

    /// In m³/s, from water at `head` into water at `tail`.
    fn flow(&self, head: i32, tail: i32, cells: &mut Cells) -> f64 {
        let metres = |head: i32| f64::from(head) / f64::from(WATER_LEVELS);
        let mut flow = 0.0;
        for &cell in &self.upstream {
            if !is_wet(cell, cells) {
                continue;
            }
            let sill = metres(self.sill(cell));
            let depth = (metres(head) - sill).clamp(0.0, 1.0);
            let (area, centre) = if self.step.y == 0 { (depth, sill + depth / 2.0) } else { (1.0, sill) };
            let drop = (metres(head) - centre.max(metres(tail))).max(0.0);
            let area = area * share_of_way_on(cell + self.step, cells);
            flow += DISCHARGE_COEFFICIENT * area * (2.0 * EARTH_GRAVITY * drop).sqrt();
        }
        flow
    }
}

struct Sides {
    surface: Surface,
    outfall: Outfall,
    /// The head that the water comes out against.
    tail: i32,
}

/// Openings that lead into one `cell` share its ways out if it has fewer of those.
fn share_of_way_on(mut cell: IVec3, cells: &mut Cells) -> f64 {
    if turns_water_aside(cell, cells) {
        cell += FACES.into_iter().find(|&side| cells.lets_water_through(cell, side)).unwrap_or_default();
    }
    let (mut ways_in, mut ways_out) = (0, 0);
    for side in FACES {
        let (flow, is_open) = (cells.flow_through(cell, side), is_open(cell, side, cells));
        // What splashes back from a jet has no water over it, and is no way in.
        let is_pressed_in = flow == Some(-side) && cells.matter(cell + side + IVec3::Y) != Matter::Open;
        if is_pressed_in || (is_open && turns_water_aside(cell + side, cells)) {
            ways_in += 1;
        } else if flow.is_some() || is_open {
            ways_out += 1;
        }
    }
    (f64::from(ways_out.max(1)) / f64::from(ways_in.max(1))).min(1.0)
}

/// Whether an opening leads into `cell`, and a closed door at its far side lets that water on only sideways.
fn turns_water_aside(cell: IVec3, cells: &mut Cells) -> bool {
    cells.is_porous_at(cell)
        && FACES
            .into_iter()
            .any(|side| cells.flow_through(cell, side) == Some(-side) && !cells.is_face_open(cell, -side))
}

/// A closed door beside an opening is no part of it, even if it lies at the far side of its cell.
fn is_open(cell: IVec3, step: IVec3, cells: &mut Cells) -> bool {
    cells.lets_water_through(cell, step) && cells.is_face_open(cell + step, step)
}

/// Whether it holds water, or a shape that water stands in.
fn is_wet(cell: IVec3, cells: &mut Cells) -> bool {
    cells.through_shapes(&[cell], IVec3::NEG_Y).into_iter().any(|cell| cells.matter(cell).is_wet())
}

/// `first`, and the cells that pass `test` and connect to it square to `normal`. It stops at `enough`.
fn patch(
    first: IVec3,
    normal: IVec3,
    enough: usize,
    cells: &mut Cells,
    test: impl Fn(IVec3, &mut Cells) -> bool,
) -> Vec<IVec3> {
    let (mut found, mut next) = (vec![first], 0);
    while let Some(&cell) = found.get(next).filter(|_| found.len() < enough) {
        next += 1;
        for step in FACES.into_iter().filter(|step| step.dot(normal) == 0) {
            if !found.contains(&(cell + step)) && !cells.is_walled_off(cell, step) && test(cell + step, cells)
            {
                found.push(cell + step);
            }
        }
    }
    found
}

/// The cells on a way through water and porous shapes from a surface at `head` to `sink`.
fn way(head: i32, sink: IVec3, cells: &mut Cells) -> Option<Vec<IVec3>> {
    let mut towards_sink = FxHashMap::from_iter([(sink, sink)]);
    let mut queue = BinaryHeap::from([(sink.y, Reverse(0), sink.to_array())]);
    while let Some((_, _, cell)) = queue.pop().filter(|_| towards_sink.len() < MAX_SEARCHED) {
        let cell = IVec3::from(cell);
        let around = cells.around(cell);
        let is_shape = cells.is_porous_at(cell);
        for (step, matter) in FACES.into_iter().zip(around) {
            let next = cell + step;
            let is_surface = match matter {
                Matter::Water(level) => head_of(next, level) >= head - 1,
                Matter::Sea if head <= super::SEA_HEAD => true,
                Matter::Solid if cells.is_porous_at(next) => false,
                _ => continue,
            };
            if (is_shape || matter == Matter::Solid) && !cells.lets_water_through(cell, step) {
                continue;
            }
            let Entry::Vacant(entry) = towards_sink.entry(next) else { continue };
            entry.insert(cell);
            if is_surface {
                let onward = |cell: &IVec3| (*cell != sink).then(|| towards_sink[cell]);
                return Some(std::iter::successors(Some(next), onward).collect());
            }
            queue.push((next.y, Reverse(towards_sink.len()), next.to_array()));
        }
    }
    None
}
