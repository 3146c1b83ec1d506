//! What the cells say of a part of a laneway: how much of it is open, and what it is open to.

use std::collections::BTreeMap;

use adit_mesher::structure::StructureId;
use glam::IVec3;
use rustc_hash::FxHashMap;

use super::cells::{Cells, Footprint, STEPS};
use super::slices::{Member, Slices, Throat};
use crate::systems::air::layout::{Floor, Floors, HAIR};

/// The slices that are surveyed together, unless a bend or an obstacle lies on the last.
const SLICES: usize = 16;
/// A throat that leaves more than this share of the section is none.
const WIDEST_THROAT: f64 = 0.85;

#[derive(Default)]
pub(in crate::systems::air) struct Survey {
    /// The first slice of the next.
    pub end: usize,
    /// The share that is open of each slice that is not open in full.
    pub shares: Vec<(usize, f64)>,
    /// The distance at which there is no way through.
    pub plug: Option<f64>,
    /// The cells that an obstacle parts from the rest of their slice.
    pub parted: FxHashMap<IVec3, Spot>,
    pub mouths: Vec<Mouth>,
    /// By the other laneway.
    pub touches: BTreeMap<StructureId, Vec<Touch>>,
    pub(super) footprint: Footprint,
}

/// Where the air of a cell joins that of its laneway.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::systems::air) enum Spot {
    /// At this distance.
    Along(f64),
    /// Nowhere: it is in a pocket, which is named by one of its cells.
    Pocket(IVec3),
}

/// An open face between a laneway and dug space or the open air.
#[derive(Clone, Copy)]
pub(in crate::systems::air) struct Mouth {
    pub spot: Spot,
    pub inside: IVec3,
    pub outside: IVec3,
    pub is_open_air: bool,
}

/// An open face between a laneway and another, or a far part of itself.
#[derive(Clone, Copy)]
pub(in crate::systems::air) struct Touch {
    pub spot: Spot,
    /// The other's cell, and its distance unless it is [parted](Survey::parted).
    pub cell: IVec3,
    pub distance: f64,
    /// Whether both cells are within their smooth profiles.
    pub is_inner: bool,
}

impl Survey {
    /// Of the part that starts with the slice `first`.
    pub(super) fn new(floors: &Floors, floor: usize, first: usize, cells: &mut Cells) -> Self {
        let line = &floors.all[floor];
        cells.take_footprint();
        // It shares its last slice with the next survey, which owns it.
        let (mut count, final_slice) = (SLICES, line.slices() - 1);
        let (slices, last) = loop {
            let last = (first + count).min(final_slice);
            let slices = Slices::gather(line, first..=(last + 1).min(final_slice), cells);
            let is_stop = |&slice: &usize| slice == final_slice || slices.is_whole_at(line, slice);
            let candidates = || (last.saturating_sub(SLICES / 2)..=last).rev();
            let mut clear = candidates().filter(|&slice| slice == final_slice || slices.is_clear_at(slice));
            if let Some(stop) = clear.find(is_stop).or_else(|| candidates().find(is_stop)) {
                break (slices, stop);
            }
            count *= 2;
        };
        let mut survey = Self { end: last + usize::from(last == final_slice), ..Self::default() };
        if slices.is_obstructed {
            survey.measure(line, &slices, cells);
        }
        for member in &slices.members {
            if member.is_open && member.slice < survey.end {
                survey.look_around(floors, floor, member, &slices, cells);
            }
        }
        survey.footprint = cells.take_footprint();
        survey
    }

    fn measure(&mut self, line: &Floor, slices: &Slices, cells: &mut Cells) {
        let members = &slices.members;
        let (first, last) = (members[0].slice, members[members.len() - 1].slice.min(self.end));
        let pieces = slices.pieces(first..=last + 1);
        let mut reaches_an_end = vec![false; members.len()];
        for (member, piece) in members.iter().zip(&pieces) {
            if let Some(piece) = piece.filter(|_| member.slice == first || member.slice >= last) {
                reaches_an_end[piece] = true;
            }
        }
        let is_aired = |index: usize| pieces[index].is_some_and(|piece| reaches_an_end[piece]);

        // For each slice, the room that is open and the room in all.
        let mut rooms = vec![[0.0; 2]; last + 1 - first];
        for (index, member) in members.iter().enumerate().filter(|(_, member)| member.slice <= last) {
            let [open, all] = &mut rooms[member.slice - first];
            *all += member.seat.room(0.0);
            if is_aired(index) {
                *open += member.seat.room(cells.water(member.cell));
            } else if let Some(piece) = pieces[index] {
                self.parted.insert(member.cell, Spot::Pocket(members[piece].cell));
            }
        }
        // At a bend some slices hold only the cells on its outside, and are taken to be like the last.
        let skipped = slices.skipped();
        let share_of = |slice: usize| {
            let [open, all] = rooms[slice - first];
            (all > 0.0 && !skipped.contains(&slice)).then(|| open / all)
        };
        let mut known = (first..=last).find_map(share_of).unwrap_or(1.0);
        let mut shares = Vec::new();
        for slice in first..=last {
            known = share_of(slice).unwrap_or(known);
            shares.push(known);
        }

        let throat = if first < last {
            slices.throat(first, last)
        } else {
            let is_before = vec![false; members.len()];
            (!members.iter().any(|member| member.is_open)).then_some(Throat { area: 0.0, is_before })
        };
        if let Some(Throat { area, is_before }) = throat {
            let side = |before: bool| {
                let on_side = (0..members.len()).filter(|&i| is_aired(i) && is_before[i] == before);
                on_side.map(|index| members[index].slice).collect::<Vec<_>>()
            };
            let from = side(true).last().map_or(first, |slice| slice + 1);
            let to = side(false).first().map_or(last + 1, |&slice| slice);
            let distance = (from as f64).midpoint(to as f64).min(line.length() - HAIR);
            let share = area / line.section(distance).area();
            if share < WIDEST_THROAT {
                self.plug = (area == 0.0).then_some(distance);
                let slice = line.slice_at(distance).clamp(first, last.min(self.end - 1));
                shares[slice - first] = shares[slice - first].min(share);
                for (index, member) in members.iter().enumerate().filter(|&(index, _)| is_aired(index)) {
                    if (line.tap_of(member.cell, &member.seat) < distance) != is_before[index]
                        || line.slice_middle(member.slice) == distance
                    {
                        let beside = if is_before[index] { -HAIR } else { HAIR };
                        self.parted.insert(member.cell, Spot::Along(distance + beside));
                    }
                }
            }
        }
        self.shares = (first..self.end).zip(shares).filter(|&(_, share)| share < 1.0).collect();
    }

    /// Notes the open faces by which air leaves the laneway from `member`.
    fn look_around(
        &mut self,
        floors: &Floors,
        floor: usize,
        member: &Member,
        slices: &Slices,
        cells: &mut Cells,
    ) {
        let (line, inside) = (&floors.all[floor], member.cell);
        for (step, &offset) in STEPS.iter().enumerate() {
            let outside = inside + offset;
            if member.ways[step].is_some() || !cells.is_clear(outside) || slices.holds(outside) {
                continue;
            }
            let end = (0..2).find(|&end| {
                let node = line.segment(line.end(end)).ends[end];
                member.slice == line.slice_at(line.end(end))
                    && (outside.as_dvec3() + 0.5 - node).dot(line.inward(end)) < 0.0
            });
            // A wall across the very end is counted in the laneway, and must not be again.
            let is_spared = end.is_some() && member.is_by_stopping;
            if !(is_spared || cells.is_open(inside) && cells.is_way_open(inside, step)) {
                continue;
            }
            let distance = end.map_or_else(|| line.tap_of(inside, &member.seat), |end| line.end(end));
            let spot = self.parted.get(&inside).copied().unwrap_or(Spot::Along(distance));
            if !cells.is_carved(outside) {
                self.mouths.push(Mouth { spot, inside, outside, is_open_air: cells.is_open_air(outside) });
                continue;
            }
            for (other, seat) in floors.seats_of(outside) {
                if other != floor || (seat.distance - distance).abs() > line.neighbourhood(distance) {
                    let other = &floors.all[other];
                    let is_inner = member.seat.is_inner && seat.is_inner;
                    let touch =
                        Touch { spot, cell: outside, distance: other.tap_of(outside, &seat), is_inner };
                    self.touches.entry(other.id.clone()).or_default().push(touch);
                }
            }
        }
    }
}
