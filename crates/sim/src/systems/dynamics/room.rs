//! Finds room for water or loose rock that has been pushed out of its cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use adit_world::CellBox;
use adit_world::glam::IVec3;
use rustc_hash::FxHashSet;

use super::cells::{Cells, FACES, Matter};

/// How many cells are searched through, beyond the caller's allowance, before they count as sealed in.
const MAX_SEARCHED: u64 = 1 << 14;

/// What looks for room. It passes through its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Load {
    Water,
    Rock,
}

/// Goes through the load's own kind highest first, to meet its surface soon, and gives room lowest
/// first. If that is sealed in, it goes on at the places that it was [offered](Self::or_at), and then at
/// the nearest room in a straight line through the ground.
pub(super) struct RoomSearch {
    load: Load,
    seen: FxHashSet<IVec3>,
    /// Height, order of finding, and cell.
    passages: BinaryHeap<(i32, Reverse<usize>, [i32; 3])>,
    rooms: BinaryHeap<Reverse<(i32, usize, [i32; 3])>>,
    patience: u64,
    /// The nearest is last.
    offered: Vec<IVec3>,
    highest: IVec3,
    /// Where the lines through the ground start, and how many of their cells were tried.
    probe: Option<(IVec3, usize)>,
    /// The room last given, whose neighbours are still to be looked at.
    filled: Option<IVec3>,
    goes_through_ground: bool,
}

impl RoomSearch {
    /// Starts at the cells `from`, and may search through `allowance` cells more than usual.
    pub fn new(load: Load, from: &[IVec3], allowance: u64, cells: &mut Cells) -> Self {
        let mut search = Self {
            load,
            seen: FxHashSet::default(),
            passages: BinaryHeap::new(),
            rooms: BinaryHeap::new(),
            patience: MAX_SEARCHED + allowance,
            offered: Vec::new(),
            highest: from.iter().copied().max_by_key(|cell| cell.y).unwrap_or_default(),
            probe: None,
            filled: None,
            goes_through_ground: true,
        };
        for &cell in from {
            search.visit(cell, cells);
            search.expand(cell, cells);
        }
        search
    }

    /// Offers these places, nearest first, for when no room connects to the start.
    pub fn or_at(self, places: &[IVec3]) -> Self {
        let distance = |place: &IVec3| place.as_dvec3().distance_squared(self.highest.as_dvec3());
        let mut offered = places.to_vec();
        offered.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        Self { offered, ..self }
    }

    /// Makes it end where it would go through the ground.
    pub fn only_connected(self) -> Self {
        Self { goes_through_ground: false, ..self }
    }

    /// The highest cell that it has reached.
    pub fn highest(&self) -> IVec3 {
        self.highest
    }

    /// The next cell with room, to be filled before the next call. `None` if there is no more.
    pub fn next(&mut self, cells: &mut Cells) -> Option<IVec3> {
        if let Some(filled) = self.filled.take() {
            self.expand(filled, cells);
        }
        loop {
            if let Some(Reverse((_, _, room))) = self.rooms.pop() {
                self.filled = Some(room.into());
                return self.filled;
            } else if let Some((_, _, cell)) = self.passages.pop().filter(|_| self.patience > 0) {
                self.patience -= 1;
                self.expand(cell.into(), cells);
            } else if let Some(offered) = self.offered.pop() {
                self.patience = self.patience.max(MAX_SEARCHED);
                self.visit(offered, cells);
                // Rock may have been put down there.
                self.visit(offered + IVec3::Y, cells);
            } else if self.goes_through_ground {
                let cell = self.next_probed()?;
                self.visit(cell, cells);
            } else {
                return None;
            }
        }
    }

    /// Steps outwards along the six axes in turn, upwards first.
    fn next_probed(&mut self) -> Option<IVec3> {
        let (start, tried) = self.probe.get_or_insert((self.highest, 0));
        let direction = FACES[(*tried + 1) % FACES.len()];
        let distance = (*tried / FACES.len()) as i32 + 1;
        *tried += 1;
        (i64::from(distance) <= CellBox::WORLD.size().y).then(|| *start + direction * distance)
    }

    fn expand(&mut self, cell: IVec3, cells: &mut Cells) {
        for step in FACES {
            if !cells.is_walled_off(cell, step) {
                self.visit(cell + step, cells);
            }
        }
    }

    fn visit(&mut self, cell: IVec3, cells: &mut Cells) {
        if self.seen.contains(&cell) {
            return;
        }
        let has_room = match (self.load, cells.matter(cell)) {
            (Load::Rock, Matter::Solid) if cells.is_loose(cell) == Some(true) => false,
            (_, Matter::Solid) => return,
            (Load::Water, matter) => matter == Matter::Sea || matter.level_with_room().is_some(),
            (Load::Rock, _) => true,
        };
        self.seen.insert(cell);
        if cell.y > self.highest.y {
            self.highest = cell;
        }
        if has_room {
            self.rooms.push(Reverse((cell.y, self.seen.len(), cell.to_array())));
        } else {
            self.passages.push((cell.y, Reverse(self.seen.len()), cell.to_array()));
        }
    }
}
