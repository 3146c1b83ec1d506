//! How sound gets through the world: by the ways that are open to air, or else through what closes them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use adit_world::{CellBox, ChunkPos, ClosedWays, Traffic, World};
use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;

use super::echo::Room;

/// The search for a way round gives up after this many cells.
const MOST_SEARCHED: usize = 4000;
/// The share of a sound that gets through a door, or one metre of rock.
const THROUGH_A_WALL: f32 = 0.35;
/// Metres within which a wall gives an echo.
const ECHO_REACH: f64 = 32.0;

/// The way of one sound to the ear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Route {
    /// Where it seems to come from: its source, or the last corner that it came round.
    pub from: DVec3,
    /// The metres that it has travelled before that.
    pub beyond: f64,
    /// The share that corners and walls leave of it.
    pub transmission: f32,
    /// From 0 for a clear sound to 1 for one with only its lowest notes.
    pub muffling: f32,
}

impl Route {
    pub fn clear(from: DVec3) -> Self {
        Self { from, beyond: 0.0, transmission: 1.0, muffling: 0.0 }
    }
}

/// The world as one ear hears it at one moment. It loads no chunk: what is not loaded is open.
pub(super) struct Acoustics<'a> {
    world: &'a World,
    ear: DVec3,
    ways: FxHashMap<ChunkPos, ClosedWays>,
}

impl<'a> Acoustics<'a> {
    pub fn new(world: &'a World, ear: DVec3) -> Self {
        Self { world, ear, ways: FxHashMap::default() }
    }

    pub fn route(&mut self, source: DVec3) -> Route {
        // What is set in a wall sounds on both sides of it.
        let start = source.move_towards(self.ear, 0.6).floor().as_ivec3();
        let ear = self.ear.floor().as_ivec3();
        let walls = line(start, ear).filter(|&(from, to)| !self.is_open(from, to)).count();
        if walls == 0 {
            return Route::clear(source);
        }
        let transmission = THROUGH_A_WALL / (walls as f32).powf(0.8);
        let through = Route { transmission, muffling: 1.0, ..Route::clear(source) };
        let Some(path) = self.way_round(start, ear) else { return through };

        let mut is_in_sight = |cell| line(ear, cell).all(|(from, to)| self.is_open(from, to));
        let seen = path.iter().take(24).take_while(|&&cell| is_in_sight(cell)).count().max(1);
        let from = path[seen - 1].as_dvec3() + 0.5;
        // Steps along the axes are longer than the way that they follow.
        let beyond = ((path.len() - seen) as f64 * 0.8).max(from.distance(source));
        let straight = source.distance(self.ear);
        let detour = (from.distance(self.ear) + beyond - straight).max(0.0) as f32;
        let bend = detour / (detour + 6.0);
        let round = Route { from, beyond, transmission: 1.0 - 0.4 * bend, muffling: 0.2 + 0.45 * bend };
        let is_louder = round.transmission / (straight as f32 + detour) > transmission / straight as f32;
        if is_louder { round } else { through }
    }

    /// Judged by how far the ear can see in 26 directions.
    pub fn room(&mut self) -> Room {
        let ear = self.ear.floor().as_ivec3();
        let directions = CellBox::from(IVec3::ZERO).grown(1).cells().filter(|&step| step != IVec3::ZERO);
        let (mut walls, mut metres) = (0.0, 0.0);
        for direction in directions {
            let end = ear + (direction.as_dvec3().normalize() * ECHO_REACH).as_ivec3();
            if let Some((_, wall)) = line(ear, end).find(|&(from, to)| !self.is_open(from, to)) {
                walls += 1.0;
                metres += (wall - ear).as_vec3().length();
            }
        }
        // Level ground closes 9 of them, a wood up to about 19, and a straight tunnel 24.
        let enclosure = f32::clamp((walls - 19.0) / 5.0, 0.0, 1.0);
        Room { enclosure, seconds: (0.3 + 0.3 * metres / f32::max(walls, 1.0)).min(3.5) }
    }

    /// The cells of an open way from the ear to `start`, by an A* search that prefers haste to the shortest.
    fn way_round(&mut self, start: IVec3, ear: IVec3) -> Option<Vec<IVec3>> {
        let mut came_from = FxHashMap::from_iter([(start, start)]);
        let mut open = BinaryHeap::from([Reverse((0, 0, start.to_array()))]);
        for _ in 0..MOST_SEARCHED {
            let Reverse((_, steps, cell)) = open.pop()?;
            let cell = IVec3::from(cell);
            if cell == ear {
                let back = |cell: &IVec3| (*cell != start).then(|| came_from[cell]);
                return Some(std::iter::successors(Some(ear), back).collect());
            }
            for next in IVec3::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]) {
                if !came_from.contains_key(&next) && self.is_open(cell, next) {
                    came_from.insert(next, cell);
                    let estimate = steps + 2 * next.manhattan_distance(ear);
                    open.push(Reverse((estimate, steps + 1, next.to_array())));
                }
            }
        }
        None
    }

    /// Whether air can go from a cell into its neighbour `to`.
    fn is_open(&mut self, from: IVec3, to: IVec3) -> bool {
        let (lower, axis) = (from.min(to), (to - from).abs().max_position());
        !self.ways_at(to).is_filled(to) && !self.ways_at(lower).is_face_closed(lower, axis)
    }

    fn ways_at(&mut self, cell: IVec3) -> &ClosedWays {
        let (world, pos) = (self.world, ChunkPos::containing(cell));
        let find = || world.loaded(pos).and_then(|_| world.closed_ways(pos, Traffic::Matter).ok());
        self.ways.entry(pos).or_insert_with(|| find().unwrap_or_default())
    }
}

/// The steps from cell to cell, each across a face, that follow the line between two cells.
fn line(from: IVec3, to: IVec3) -> impl Iterator<Item = (IVec3, IVec3)> {
    let (run, mut cell) = (to - from, from);
    std::iter::from_fn(move || {
        let last = cell;
        let crossings = ((cell - from).abs().as_vec3() + 0.5) / run.abs().as_vec3();
        let axis = crossings.min_position();
        cell[axis] += run[axis].signum();
        Some((last, cell))
    })
    .take(from.manhattan_distance(to) as usize)
}
