//! Where laneways are open to each other.

use std::collections::BTreeMap;

use adit_mesher::structure::JUNCTION_GAP;

use super::Builder;
use crate::systems::air::layout::Station;
use crate::systems::air::losses;
use crate::systems::air::solver::Branch;
use crate::systems::air::space::Spot;

/// The loss factor of a hole from one laneway into another: an entry and an exit.
const HOLE: f64 = losses::ENTRY + losses::EXIT;

/// Neighbouring open faces between one room of a laneway and one of another.
struct Patch {
    /// The least and the greatest distance along each.
    extents: [[f64; 2]; 2],
    rooms: [usize; 2],
    /// As found from each of the two.
    faces: [f64; 2],
    has_inner_face: bool,
}

impl Patch {
    fn is_near(&self, distances: [f64; 2], reach: [f64; 2]) -> bool {
        (0..2).all(|side| {
            let [low, high] = self.extents[side];
            (low - reach[side]..=high + reach[side]).contains(&distances[side])
        })
    }
}

/// An open face between two floors: its distance along each, which of them found it, and whether it is inner.
type Contact = ([f64; 2], usize, bool);

impl Builder<'_> {
    /// Where floor lines meet is the junction. Laneways that only their cells join get one in the middle of that.
    pub(super) fn add_meetings(&mut self) {
        let floors = &self.layout.floors;
        let mut joined: BTreeMap<[usize; 2], Vec<[f64; 2]>> = BTreeMap::new();
        for &meeting in &self.layout.meetings {
            if let Some((pair, distances, _)) = self.between_airways(meeting, 4.0) {
                self.join(pair, distances);
                joined.entry(pair).or_default().push(distances);
            }
        }
        for (guest, line) in floors.all.iter().enumerate() {
            for twin in &line.twins {
                for distance in twin.ends {
                    let (host, _) = floors.resolve(twin.on_host(distance));
                    joined.entry([host.floor, guest]).or_default().push([host.distance, distance]);
                }
            }
        }
        for (pair, contacts) in self.contacts() {
            let joined = joined.remove(&pair).unwrap_or_default();
            let patches = self.patches(pair, contacts);
            for patch in &patches {
                let middle = patch.extents.map(|[low, high]| low.midpoint(high));
                let reach = self.reach(pair, middle);
                // Cells outside the profiles show nothing that is not behind a lining or a wall that fits it.
                let has_junction = joined.iter().any(|&at| {
                    patch.is_near(at, reach) && (!patch.has_inner_face || self.rooms(pair, at) == patch.rooms)
                });
                let is_beside_inner = !patch.has_inner_face
                    && patches.iter().any(|other| other.has_inner_face && other.is_near(middle, reach));
                if has_junction || is_beside_inner {
                    continue;
                }
                let area = patch.faces[0].max(patch.faces[1]);
                if (0..2).any(|side| area >= floors.all[pair[side]].section(middle[side]).area() / 2.0) {
                    self.join(pair, middle);
                } else {
                    self.add_hole([0, 1].map(|side| (pair[side], Spot::Along(middle[side]))), area);
                }
            }
        }
    }

    /// The two airways of two stations in order, the distances along them, and whether that swaps the two.
    /// `None` if they are within `reach` metres on one airway.
    fn between_airways(&self, stations: [Station; 2], reach: f64) -> Option<([usize; 2], [f64; 2], bool)> {
        let [a, b] = stations.map(|station| self.layout.floors.resolve(station).0);
        let is_swapped = (a.floor, a.distance) > (b.floor, b.distance);
        let [a, b] = if is_swapped { [b, a] } else { [a, b] };
        let is_apart = a.floor != b.floor || b.distance - a.distance >= reach;
        is_apart.then_some(([a.floor, b.floor], [a.distance, b.distance], is_swapped))
    }

    /// The open faces between each two airways. Those of pockets become branches at once.
    fn contacts(&mut self) -> BTreeMap<[usize; 2], Vec<Contact>> {
        let floors = &self.layout.floors;
        let mut contacts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut holes = Vec::new();
        for (floor, surveys) in self.space.surveys.iter().enumerate() {
            for (id, touches) in surveys.iter().flat_map(|survey| &survey.touches) {
                let Some(&other) = floors.by_id.get(id) else { continue };
                for touch in touches {
                    let spots = [touch.spot, self.space.spot(other, touch.cell, touch.distance)];
                    let [Spot::Along(own), Spot::Along(others)] = spots else {
                        holes.push([(floor, spots[0]), (other, spots[1])]);
                        continue;
                    };
                    let stations =
                        [Station { floor, distance: own }, Station { floor: other, distance: others }];
                    let reach = floors.all[floor].neighbourhood(own);
                    if let Some((pair, distances, is_swapped)) = self.between_airways(stations, reach) {
                        contacts.entry(pair).or_default().push((
                            distances,
                            usize::from(is_swapped),
                            touch.is_inner,
                        ));
                    }
                }
            }
        }
        for hole in holes {
            self.add_hole(hole, 1.0);
        }
        contacts
    }

    fn patches(&self, pair: [usize; 2], mut contacts: Vec<Contact>) -> Vec<Patch> {
        contacts.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let mut patches: Vec<Patch> = Vec::new();
        for (distances, side, is_inner) in contacts {
            let (rooms, reach) = (self.rooms(pair, distances), self.reach(pair, distances));
            let known =
                patches.iter().rposition(|patch| patch.rooms == rooms && patch.is_near(distances, reach));
            let index = known.unwrap_or_else(|| {
                let extents = distances.map(|distance| [distance; 2]);
                patches.push(Patch { extents, rooms, faces: [0.0; 2], has_inner_face: false });
                patches.len() - 1
            });
            let patch = &mut patches[index];
            for ([low, high], distance) in patch.extents.iter_mut().zip(distances) {
                *low = low.min(distance);
                *high = high.max(distance);
            }
            patch.faces[side] += 1.0;
            patch.has_inner_face |= is_inner;
        }
        patches
    }

    fn rooms(&self, pair: [usize; 2], distances: [f64; 2]) -> [usize; 2] {
        [0, 1].map(|side| self.lanes[pair[side]].room(&self.layout.floors.all[pair[side]], distances[side]))
    }

    /// How far along each laneway the faces round one junction may be apart: the width of the other, and more.
    fn reach(&self, pair: [usize; 2], distances: [f64; 2]) -> [f64; 2] {
        [1, 0].map(|other| self.layout.floors.all[pair[other]].segment(distances[other]).radius() + 2.0)
    }

    fn join(&mut self, pair: [usize; 2], distances: [f64; 2]) {
        let junction = self.junction();
        for (floor, distance) in pair.into_iter().zip(distances) {
            self.tap(Station { floor, distance }, junction, JUNCTION_GAP);
        }
        // An end that pokes on into the other laneway is a part of the junction, and so is a fan in it.
        let floors = &self.layout.floors;
        for (side, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (floor, distance) = (pair[side], distances[side]);
            let (line, lane) = (&floors.all[floor], &self.lanes[floor]);
            if (JUNCTION_GAP..self.reach(pair, distances)[side]).contains(&(line.end(end) - distance).abs())
                && lane.room(line, distance) == lane.room(line, line.end(end))
                && line.laneway.portal.is_none_or(|portal| !portal[end])
            {
                let seats = floors.seats_of(line.centre(line.end(end)).floor().as_ivec3());
                if pair[0] != pair[1] && seats.iter().any(|seat| seat.0 == pair[1 - side]) {
                    self.shorten(floor, end, distance);
                }
            }
        }
    }

    fn add_hole(&mut self, sides: [(usize, Spot); 2], area: f64) {
        let [from, to] = sides.map(|(floor, spot)| self.junction_at_spot(floor, spot, JUNCTION_GAP));
        self.opening(Branch::new(from, to, [losses::resistance(HOLE, area, self.density); 2]), area);
    }
}
