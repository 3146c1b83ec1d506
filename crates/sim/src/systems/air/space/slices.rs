//! The cells of a part of a laneway, and the ways between them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use adit_mesher::structure::Bounds;
use adit_world::CHUNK_SIZE;
use glam::{DVec3, IVec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cells, STEPS};
use crate::systems::air::layout::{Floor, Seat};

/// A throat of more faces than this is not looked for: the slices' own shares show it well enough.
const WIDEST_THROAT: usize = 64;

pub(super) struct Slices {
    pub members: Vec<Member>,
    /// Whether a block, water or a wall that does not cross the laneway is in them.
    pub is_obstructed: bool,
    /// The cells that are in the laneway just before and after them.
    nearby: FxHashMap<IVec3, Seat>,
}

pub(super) struct Member {
    pub cell: IVec3,
    pub seat: Seat,
    pub slice: usize,
    pub is_open: bool,
    /// A wall across the laneway has a resistance of its own, so beside it only blocks close a way.
    pub is_by_stopping: bool,
    /// The members that air can step to.
    pub ways: [Option<usize>; 6],
}

/// The narrowest cut between the first slice and the last.
pub(super) struct Throat {
    /// In m². It is 0 if there is no way through.
    pub area: f64,
    /// For each member, whether it is before the cut.
    pub is_before: Vec<bool>,
}

impl Slices {
    pub fn gather(floor: &Floor, slices: RangeInclusive<usize>, cells: &mut Cells) -> Self {
        let (from, to) = (floor.slice_ends(*slices.start())[0], floor.slice_ends(*slices.end())[1]);
        let nearby = seats(floor, from, to, cells);
        let mut members = Vec::new();
        for (&cell, &seat) in &nearby {
            let slice = floor.slice_at(seat.distance);
            if slices.contains(&slice) {
                let centre = cell.as_dvec3() + 0.5;
                let is_by_stopping = floor.stoppings.iter().any(|wall| wall.is_beside(centre, seat.distance));
                let is_open = if is_by_stopping { cells.is_clear(cell) } else { cells.is_open(cell) };
                members.push(Member { cell, seat, slice, is_open, is_by_stopping, ways: [None; 6] });
            }
        }
        members.sort_unstable_by_key(|member| (member.slice, member.cell.to_array()));

        let numbers: FxHashMap<_, _> =
            members.iter().enumerate().map(|(i, member)| (member.cell, i)).collect();
        let mut is_obstructed = false;
        for index in 0..members.len() {
            let Member { cell, is_open, is_by_stopping, .. } = members[index];
            is_obstructed |= !is_open || cells.water(cell) > 0.0;
            for step in [1, 3, 5].into_iter().filter(|_| is_open) {
                let Some(&next) = numbers.get(&(cell + STEPS[step])) else { continue };
                let is_spared = is_by_stopping && members[next].is_by_stopping;
                if members[next].is_open && (is_spared || cells.is_way_open(cell, step)) {
                    members[index].ways[step] = Some(next);
                    members[next].ways[step - 1] = Some(index);
                } else {
                    is_obstructed = true;
                }
            }
        }
        Self { members, is_obstructed, nearby }
    }

    /// Whether `cell` is in this part of the laneway, or close by in the same.
    pub fn holds(&self, cell: IVec3) -> bool {
        self.nearby.contains_key(&cell)
    }

    /// For each open member of the `slices`, the first member that it is connected to within them.
    pub fn pieces(&self, slices: RangeInclusive<usize>) -> Vec<Option<usize>> {
        let mut pieces = vec![None; self.members.len()];
        for (first, member) in self.members.iter().enumerate() {
            let mut pending = Vec::from_iter(member.is_open.then_some(first));
            while let Some(index) = pending.pop() {
                if pieces[index].is_none() && slices.contains(&self.members[index].slice) {
                    pieces[index] = Some(first);
                    pending.extend(self.members[index].ways.iter().flatten());
                }
            }
        }
        pieces
    }

    /// Whether all air must pass `slice`, and is one body there, so that a survey may stop and another start.
    pub fn is_whole_at(&self, floor: &Floor, slice: usize) -> bool {
        // On the inside of a bend, the next cell may lie some slices on.
        let is_past = |cell| self.nearby.get(&cell).is_some_and(|seat| floor.slice_at(seat.distance) > slice);
        let mut before = self.members.iter().filter(|member| member.slice < slice);
        let (distance, reach) = (slice as f64, floor.segment(slice as f64).radius());
        let bends = floor.segments_between(distance - reach, distance + reach).count() > 1;
        if !self.members.iter().any(|member| member.slice == slice)
            || bends && before.any(|member| STEPS.iter().any(|&step| is_past(member.cell + step)))
        {
            return false;
        }
        // A hole through a slanting plug makes one body of the slices that it lies in, so look at several.
        !self.is_obstructed || (slice.saturating_sub(2)..=slice).all(|slice| self.is_one_body(slice))
    }

    /// Whether every cell in `slice` and beside it is open.
    pub fn is_clear_at(&self, slice: usize) -> bool {
        self.members.iter().all(|member| member.is_open || member.slice.abs_diff(slice) > 1)
    }

    /// The slices that air can step over, as it can on the inside of a bend.
    pub fn skipped(&self) -> FxHashSet<usize> {
        let mut skipped = FxHashSet::default();
        for member in &self.members {
            for &next in member.ways.iter().flatten() {
                skipped.extend(member.slice + 1..self.members[next].slice);
            }
        }
        skipped
    }

    fn is_one_body(&self, slice: usize) -> bool {
        let pieces = self.pieces(slice..=slice + 1);
        let own = self.members.iter().zip(pieces).filter(|(member, _)| member.slice == slice);
        let mut own = own.filter_map(|(_, piece)| piece);
        own.next().is_none_or(|first| own.all(|piece| piece == first))
    }

    /// Finds the least cut as the greatest flow of one unit through each face. `None` if it is wide.
    pub fn throat(&self, first: usize, last: usize) -> Option<Throat> {
        let members = &self.members;
        let mut flows = vec![[0_i8; 6]; members.len()];
        for _ in 0..=WIDEST_THROAT {
            let mut is_before: Vec<_> = members.iter().map(|m| m.is_open && m.slice == first).collect();
            let mut pending: VecDeque<_> = (0..members.len()).filter(|&index| is_before[index]).collect();
            let mut came_from = vec![None; members.len()];
            let mut arrival = None;
            while let Some(index) = pending.pop_front() {
                if members[index].slice >= last {
                    arrival = Some(index);
                    break;
                }
                for (step, next) in members[index].ways.into_iter().enumerate() {
                    if let Some(next) = next.filter(|&next| !is_before[next] && flows[index][step] < 1) {
                        is_before[next] = true;
                        came_from[next] = Some((index, step));
                        pending.push_back(next);
                    }
                }
            }
            let Some(mut index) = arrival else {
                let mut faces = DVec3::ZERO;
                for (member, _) in members.iter().zip(&is_before).filter(|(_, is_before)| **is_before) {
                    for (step, next) in member.ways.into_iter().enumerate() {
                        faces[step / 2] += f64::from(next.is_some_and(|next| !is_before[next]));
                    }
                }
                return Some(Throat { area: faces.length(), is_before });
            };
            while let Some((before, step)) = came_from[index] {
                flows[before][step] += 1;
                flows[index][step ^ 1] -= 1;
                index = before;
            }
        }
        None
    }
}

/// The carved cells of a laneway from a little before `from` to a little after `to`.
fn seats(floor: &Floor, from: f64, to: f64, cells: &mut Cells) -> FxHashMap<IVec3, Seat> {
    let mut seats: FxHashMap<IVec3, Seat> = FxHashMap::default();
    let (from, to) = (from - floor.segment(from).radius(), to + floor.segment(to).radius());
    for index in floor.segments_between(from, to) {
        let segment = &floor.segments[index];
        let line = Bounds::around([from, to].map(|distance| segment.point(distance - segment.start)));
        let reach = line.grown(segment.radius() + 1.0).cells();
        for part in reach.chunks().filter_map(|pos| reach.intersection(pos.cells())) {
            let (left, width) = (part.min().x & (CHUNK_SIZE - 1), part.size().x as i32);
            for start in part.rows() {
                let mut row = cells.carved_row(start) >> left & u32::MAX >> (CHUNK_SIZE - width);
                while row != 0 {
                    let cell = start + IVec3::X * row.trailing_zeros() as i32;
                    row &= row - 1;
                    if let Some(seat) = floor.seat_of_cell(index, cell) {
                        let known = seats.entry(cell).or_insert(seat);
                        if seat.offset < known.offset {
                            *known = seat;
                        }
                    }
                }
            }
        }
    }
    seats
}
