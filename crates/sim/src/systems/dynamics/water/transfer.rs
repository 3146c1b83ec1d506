//! The two ends of a move of water from one body to another: a surface that gives, and room that takes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use adit_world::blocks::{self, WATER_LEVELS};
use adit_world::glam::IVec3;
use rustc_hash::FxHashSet;

use super::{SEA_HEAD, head_of};
use crate::systems::dynamics::cells::{Cells, FACES, Matter};
use crate::systems::dynamics::room::{Load, RoomSearch};

/// How many cells are searched through for a free surface before the highest of them counts as one.
const MAX_CLIMBED: usize = 1 << 14;

/// The fewest cells that share what is taken, so that it leaves no dimple.
const SHARING_CELLS: usize = 32;

/// The top of a body of water.
pub(in crate::systems::dynamics) enum Surface {
    Sea,
    /// Cells of one layer with their levels, the nearest first.
    Cells(Vec<(IVec3, u8)>),
}

impl Surface {
    /// Enough of the surface over the water in the cells `from` to give `eighths`. `None` if they are dry.
    pub fn over(from: &[IVec3], eighths: u32, cells: &mut Cells) -> Option<Self> {
        let wanted = SHARING_CELLS.max(eighths as usize);
        let mut seen = FxHashSet::from_iter(from.iter().copied());
        let mut queue: BinaryHeap<_> =
            from.iter().map(|cell| (cell.y, Reverse(0), cell.to_array())).collect();
        let (mut layer, mut top, mut is_free) = (Vec::new(), i32::MIN, false);
        while let Some((y, _, cell)) = queue.pop() {
            if (is_free && (y < top || layer.len() >= wanted)) || seen.len() > MAX_CLIMBED {
                break;
            }
            let cell = IVec3::from(cell);
            let level = match cells.matter(cell) {
                Matter::Sea => return Some(Self::Sea),
                Matter::Water(level) => level,
                Matter::Solid | Matter::Open => continue,
            };
            let around = cells.around(cell);
            if y > top {
                top = y;
                is_free = false;
                layer.clear();
            }
            if y == top && !around[1].is_wet() {
                is_free |= level < WATER_LEVELS || around[1] == Matter::Open;
                layer.extend((layer.len() < wanted).then_some((cell, level)));
            }
            for (step, matter) in FACES.into_iter().zip(around) {
                if matter.is_wet() && seen.insert(cell + step) {
                    queue.push((y + step.y, Reverse(seen.len()), (cell + step).to_array()));
                }
            }
        }
        (!layer.is_empty()).then_some(Self::Cells(layer))
    }

    pub fn head(&self) -> i32 {
        match self {
            Self::Sea => SEA_HEAD,
            Self::Cells(layer) => {
                layer.iter().map(|&(cell, level)| head_of(cell, level)).fold(i32::MIN, i32::max)
            }
        }
    }

    /// The eighths that it has above a head.
    pub fn above(&self, head: i32) -> u32 {
        let Self::Cells(layer) = self else { return u32::MAX };
        let share =
            |&(cell, level): &(IVec3, u8)| head_of(cell, level).saturating_sub(head).clamp(0, level.into());
        layer.iter().map(share).sum::<i32>() as u32
    }

    /// Takes the highest eighths, of which it must have so many. The far cells go first, so that a film
    /// shrinks from its edge.
    pub fn take(self, eighths: u32, cells: &mut Cells) {
        let Self::Cells(layer) = self else { return };
        let mut levels: Vec<_> = layer.iter().map(|&(_, level)| level).collect();
        for _ in 0..eighths {
            if let Some(highest) = levels.iter_mut().max() {
                *highest -= 1;
            }
        }
        for ((cell, level), left) in layer.into_iter().zip(levels) {
            // It may have been poured into since it was found.
            if left < level
                && let Matter::Water(now) = cells.matter(cell)
            {
                cells.set(cell, blocks::water(now - (level - left)));
            }
        }
    }
}

/// The room that water finds when it is pressed into some cells.
pub(in crate::systems::dynamics) struct Outfall {
    search: RoomSearch,
    room: Option<IVec3>,
}

impl Outfall {
    pub fn at(from: &[IVec3], cells: &mut Cells) -> Self {
        let mut search = RoomSearch::new(Load::Water, from, 0, cells).only_connected();
        let room = search.next(cells);
        Self { search, room }
    }

    /// The head of the nearest room. `None` if all is full.
    pub fn head(&self, cells: &mut Cells) -> Option<i32> {
        let room = self.room?;
        Some(cells.matter(room).level_with_room().map_or(SEA_HEAD, |level| head_of(room, level)))
    }

    /// A cell that changes when the water here goes down.
    pub fn gauge_cell(&self) -> IVec3 {
        self.room.unwrap_or(self.search.highest())
    }

    /// Pours up to `eighths`, no higher than the head `ceiling`, and says how many.
    pub fn pour(&mut self, eighths: u32, ceiling: i32, cells: &mut Cells) -> u32 {
        let mut left = eighths;
        while left > 0
            && let Some((room, head)) = self.room.zip(self.head(cells)).filter(|&(_, head)| head < ceiling)
        {
            // The only room without a level is the sea, which takes all.
            let Some(level) = cells.matter(room).level_with_room() else { return eighths };
            let poured = left.min((WATER_LEVELS - level).into()).min(ceiling.abs_diff(head));
            cells.set(room, blocks::water(level + poured as u8));
            left -= poured;
            if left > 0 {
                self.room = self.search.next(cells);
            }
        }
        eighths - left
    }
}
