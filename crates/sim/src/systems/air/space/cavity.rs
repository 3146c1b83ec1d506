//! Dug and natural space, cut into zones.
//!
//! A wave spreads from one cell, a cube at a time. Each connected piece of each front is a zone. In a
//! passage the zones are its cross-sections, whichever way it runs, and they branch where it does.

use std::collections::BTreeMap;

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;

use super::cells::{Cells, Footprint, STEPS};

/// A cave is followed for this many cubic metres, or through this many chunks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::systems::air) struct Limit {
    pub cells: usize,
    pub chunks: usize,
}

impl Limit {
    pub const VENTILATED: Self = Self { cells: 2_000_000, chunks: 1000 };
    /// For a cave that only gas is in.
    pub const STILL: Self = Self { cells: 100_000, chunks: 100 };
}

/// A zone lists one in so many of its cells.
pub(in crate::systems::air) const SAMPLE_SPACING: usize = 7;

/// A zone with this many m² open to the sky is as good as outside, and the wave ends there.
const OUTSIDE_AREA: f64 = 400.0;

/// What is known of a cell. From `FIRST_ZONE` on it is the number of its zone.
const UNSEEN: u32 = 0;
const OPEN_AIR: u32 = 1;
const LANEWAY: u32 = 2;
const IN_FRONT: u32 = 3;
const FIRST_ZONE: u32 = 4;

pub(in crate::systems::air) struct Cavity {
    pub zones: Vec<Zone>,
    pub links: Vec<Link>,
    /// Where it goes on past the limit, if it does.
    pub cut_off_at: Option<DVec3>,
    pub(super) footprint: Footprint,
    marks: Marks,
}

/// Counts of faces are by the axis that they lie across.
#[derive(Default)]
pub(in crate::systems::air) struct Zone {
    pub centre: DVec3,
    pub volume: f64,
    pub walls: DVec3,
    /// Its faces to the open air.
    pub sky: DVec3,
    /// The area of its largest link.
    pub width: f64,
    /// Some of its cells, from the first on.
    pub samples: Vec<IVec3>,
}

pub(in crate::systems::air) struct Link {
    pub zones: [usize; 2],
    pub faces: DVec3,
}

/// A mark for each cell, in bricks of 8 a side.
#[derive(Default)]
struct Marks {
    numbers: FxHashMap<IVec3, usize>,
    bricks: Vec<[u32; 512]>,
    recent: Option<(IVec3, usize)>,
}

impl Marks {
    fn place(cell: IVec3) -> usize {
        (cell.x & 7 | (cell.y & 7) << 3 | (cell.z & 7) << 6) as usize
    }

    fn get(&self, cell: IVec3) -> u32 {
        self.numbers.get(&(cell >> 3)).map_or(UNSEEN, |&brick| self.bricks[brick][Self::place(cell)])
    }

    fn at(&mut self, cell: IVec3) -> &mut u32 {
        let key = cell >> 3;
        let brick = match self.recent {
            Some((known, brick)) if known == key => brick,
            _ => *self.numbers.entry(key).or_insert_with(|| {
                self.bricks.push([UNSEEN; 512]);
                self.bricks.len() - 1
            }),
        };
        self.recent = Some((key, brick));
        &mut self.bricks[brick][Self::place(cell)]
    }
}

impl Cavity {
    /// The space round `seed`, as far as laneways, the open air and the limit.
    pub(super) fn explore(seed: IVec3, limit: Limit, cells: &mut Cells) -> Self {
        cells.take_footprint();
        let (footprint, marks) = Default::default();
        let mut cavity = Self { zones: Vec::new(), links: Vec::new(), cut_off_at: None, footprint, marks };
        *cavity.marks.at(seed) = IN_FRONT;
        let (mut reached, mut volume) = (vec![seed], 0);
        while let Some(&first) = reached.first() {
            if volume > limit.cells || cells.chunks_read() > limit.chunks {
                cavity.cut_off_at = Some(first.as_dvec3() + 0.5);
                break;
            }
            volume += reached.len();
            let mut front = Vec::new();
            for cell in reached {
                if *cavity.marks.at(cell) == IN_FRONT {
                    cavity.add_zone(cell, cells, &mut front);
                }
            }
            reached = cavity.spread(front, cells);
        }
        cavity.footprint = cells.take_footprint();
        cavity
    }

    pub fn zone_at(&self, cell: IVec3) -> Option<usize> {
        self.marks.get(cell).checked_sub(FIRST_ZONE).map(|zone| zone as usize)
    }

    /// Every cell, with its zone.
    pub fn cells(&self) -> impl Iterator<Item = (IVec3, usize)> {
        let mut bricks: Vec<_> = self.marks.numbers.iter().collect();
        bricks.sort_unstable_by_key(|&(_, brick)| brick);
        bricks.into_iter().flat_map(|(&key, &brick)| {
            (0..).zip(&self.marks.bricks[brick]).filter_map(move |(place, mark)| {
                let cell = key * 8 + IVec3::new(place & 7, place >> 3 & 7, place >> 6);
                Some((cell, mark.checked_sub(FIRST_ZONE)? as usize))
            })
        })
    }

    /// The next front: what a step along each axis in turn reaches, so that it is flat in a passage.
    fn spread(&mut self, mut front: Vec<IVec3>, cells: &mut Cells) -> Vec<IVec3> {
        let old = front.len();
        for axis in 0..3 {
            for index in 0..front.len() {
                for step in [2 * axis, 2 * axis + 1] {
                    let next = front[index] + STEPS[step];
                    if *self.marks.at(next) == UNSEEN
                        && cells.is_way_open(front[index], step)
                        && self.look_at(next, cells) == UNSEEN
                    {
                        *self.marks.at(next) = IN_FRONT;
                        front.push(next);
                    }
                }
            }
        }
        front.split_off(old)
    }

    /// The mark of an open cell.
    fn look_at(&mut self, cell: IVec3, cells: &mut Cells) -> u32 {
        let mark = self.marks.at(cell);
        if *mark == UNSEEN {
            if cells.is_carved(cell) {
                *mark = LANEWAY;
            } else if cells.is_open_air(cell) {
                *mark = OPEN_AIR;
            }
        }
        *mark
    }

    /// Makes a zone of the piece of the front that holds `first`, and adds its cells to `front`.
    fn add_zone(&mut self, first: IVec3, cells: &mut Cells, front: &mut Vec<IVec3>) {
        let (number, start) = (self.zones.len(), front.len());
        let own = FIRST_ZONE + number as u32;
        let mut zone = Zone::default();
        let mut links: BTreeMap<u32, DVec3> = BTreeMap::new();
        *self.marks.at(first) = own;
        front.push(first);
        let mut index = start;
        while let Some(&cell) = front.get(index) {
            index += 1;
            zone.centre += cell.as_dvec3() + 0.5;
            for (step, &offset) in STEPS.iter().enumerate() {
                if !cells.is_way_open(cell, step) {
                    zone.walls[step / 2] += 1.0;
                    continue;
                }
                match self.look_at(cell + offset, cells) {
                    UNSEEN | LANEWAY => {}
                    OPEN_AIR => zone.sky[step / 2] += 1.0,
                    IN_FRONT => {
                        *self.marks.at(cell + offset) = own;
                        front.push(cell + offset);
                    }
                    other if other == own => {}
                    other => links.entry(other - FIRST_ZONE).or_default()[step / 2] += 1.0,
                }
            }
        }
        zone.volume = (front.len() - start) as f64;
        zone.centre /= zone.volume;
        zone.samples = front[start..].iter().copied().step_by(SAMPLE_SPACING).collect();
        for (other, faces) in links {
            let other = other as usize;
            zone.width = zone.width.max(faces.element_sum());
            self.zones[other].width = self.zones[other].width.max(faces.element_sum());
            self.links.push(Link { zones: [other, number], faces });
        }
        if zone.sky.element_sum() >= OUTSIDE_AREA {
            front.truncate(start);
        }
        self.zones.push(zone);
    }
}
