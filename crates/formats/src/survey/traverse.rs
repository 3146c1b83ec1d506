//! Places the stations of a survey from the legs between them, and closes its loops.
//!
//! Each station is reached by the fewest legs from the first of its part. Each leg that is left over closes a loop.

use glam::DVec3;

/// Conjugate gradients are exact after one step for each loop, and close long before. What is left after this many
/// stays in the closing legs.
const MAX_STEPS: usize = 200;

/// In metres, of all loops together.
const CLOSED: f64 = 1e-6;

pub(super) struct Leg {
    pub(super) stations: [usize; 2],
    /// Metres east, north and up.
    pub(super) offset: DVec3,
}

/// Stations that legs lead between.
pub(super) struct Part {
    /// Each comes after the one that it is reached from.
    pub(super) stations: Vec<usize>,
    pub(super) length: f64,
}

/// How a station is reached.
#[derive(Clone, Copy)]
struct Arrival {
    from: usize,
    leg: usize,
    /// 1 along the leg, and -1 against it.
    sense: f64,
    /// The number of legs from the first station.
    depth: usize,
}

pub(super) struct Traverse<'a> {
    legs: &'a [Leg],
    parts: Vec<Part>,
    arrivals: Vec<Option<Arrival>>,
    closing_legs: Vec<usize>,
}

impl<'a> Traverse<'a> {
    pub(super) fn new(legs: &'a [Leg], stations: usize) -> Self {
        let mut legs_at = vec![Vec::new(); stations];
        for (index, leg) in legs.iter().enumerate() {
            for station in leg.stations {
                legs_at[station].push(index);
            }
        }
        let mut traverse =
            Self { legs, parts: Vec::new(), arrivals: vec![None; stations], closing_legs: Vec::new() };
        let mut is_walked = vec![false; legs.len()];
        for (index, leg) in legs.iter().enumerate() {
            if !is_walked[index] {
                traverse.walk_part(leg.stations[0], &legs_at, &mut is_walked);
            }
        }
        traverse
    }

    fn walk_part(&mut self, first: usize, legs_at: &[Vec<usize>], is_walked: &mut [bool]) {
        let (mut part, mut done) = (Part { stations: vec![first], length: 0.0 }, 0);
        while let Some(&from) = part.stations.get(done) {
            done += 1;
            for &leg in &legs_at[from] {
                if std::mem::replace(&mut is_walked[leg], true) {
                    continue;
                }
                let Leg { stations: [start, end], offset } = self.legs[leg];
                part.length += offset.length();
                let (next, sense) = if start == from { (end, 1.0) } else { (start, -1.0) };
                if self.arrivals[next].is_some() {
                    self.closing_legs.push(leg);
                } else {
                    self.arrivals[next] = Some(Arrival { from, leg, sense, depth: self.depth(from) + 1 });
                    part.stations.push(next);
                }
            }
        }
        self.parts.push(part);
    }

    /// In the order of their first legs.
    pub(super) fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Of each station, with the first of each part at the origin.
    pub(super) fn measured_places(&self) -> Vec<DVec3> {
        self.places(&self.offsets())
    }

    /// Each leg that closes a loop, and by how many metres it misses.
    pub(super) fn misses(&self) -> Vec<(usize, f64)> {
        let misses = self.misses_of(&self.offsets()).into_iter().map(DVec3::length);
        self.closing_legs.iter().copied().zip(misses).collect()
    }

    /// Whether the loop that `leg` closes is shorter than `metres`.
    pub(super) fn is_loop_shorter(&self, leg: usize, metres: f64) -> bool {
        let (mut ends, mut length) = (self.legs[leg].stations, self.legs[leg].offset.length());
        while ends[0] != ends[1] && length < metres {
            let deeper = usize::from(self.depth(ends[1]) > self.depth(ends[0]));
            let Some(arrival) = self.arrivals[ends[deeper]] else { break };
            length += self.legs[arrival.leg].offset.length();
            ends[deeper] = arrival.from;
        }
        length < metres
    }

    /// As [`Self::measured_places`], with the loops closed by least squares. A leg's variance is its length.
    ///
    /// It solves by conjugate gradients for the pull across each loop's gap that closes them all.
    pub(super) fn adjusted_places(&self) -> Vec<DVec3> {
        let dot = |a: &[DVec3], b: &[DVec3]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f64>();
        let subtract = |from: &mut [DVec3], factor: f64, values: &[DVec3]| {
            for (target, value) in from.iter_mut().zip(values) {
                *target -= factor * *value;
            }
        };
        let mut offsets = self.offsets();
        let mut misses = self.misses_of(&offsets);
        let mut pulls = misses.clone();
        for _ in 0..MAX_STEPS {
            let before = dot(&misses, &misses);
            if before.sqrt() < CLOSED {
                break;
            }
            let stretches = self.stretches(&pulls);
            let gains = self.misses_of(&stretches);
            let step = before / dot(&pulls, &gains);
            if !step.is_finite() {
                break;
            }
            subtract(&mut offsets, step, &stretches);
            subtract(&mut misses, step, &gains);
            let kept = dot(&misses, &misses) / before;
            for (pull, miss) in pulls.iter_mut().zip(&misses) {
                *pull = *miss + kept * *pull;
            }
        }
        self.places(&offsets)
    }

    fn depth(&self, station: usize) -> usize {
        self.arrivals[station].map_or(0, |arrival| arrival.depth)
    }

    fn offsets(&self) -> Vec<DVec3> {
        self.legs.iter().map(|leg| leg.offset).collect()
    }

    /// The stations that are reached from another, in that order.
    fn reached(&self) -> impl DoubleEndedIterator<Item = (usize, Arrival)> {
        let stations = self.parts.iter().flat_map(|part| &part.stations);
        stations.filter_map(|&station| Some((station, self.arrivals[station]?)))
    }

    fn places(&self, offsets: &[DVec3]) -> Vec<DVec3> {
        let mut places = vec![DVec3::ZERO; self.arrivals.len()];
        for (station, Arrival { from, leg, sense, .. }) in self.reached() {
            places[station] = places[from] + sense * offsets[leg];
        }
        places
    }

    fn misses_of(&self, offsets: &[DVec3]) -> Vec<DVec3> {
        let places = self.places(offsets);
        let miss = |&leg: &usize| {
            let [start, end] = self.legs[leg].stations;
            places[start] + offsets[leg] - places[end]
        };
        self.closing_legs.iter().map(miss).collect()
    }

    /// How each leg gives way to a pull round each loop: by the sum of those through it, times its length.
    fn stretches(&self, pulls: &[DVec3]) -> Vec<DVec3> {
        let mut stretches = vec![DVec3::ZERO; self.legs.len()];
        let mut loads = vec![DVec3::ZERO; self.arrivals.len()];
        for (&leg, &pull) in self.closing_legs.iter().zip(pulls) {
            let Leg { stations: [start, end], offset } = self.legs[leg];
            stretches[leg] = pull * offset.length();
            loads[start] += pull;
            loads[end] -= pull;
        }
        for (station, Arrival { from, leg, sense, .. }) in self.reached().rev() {
            let load = loads[station];
            stretches[leg] = sense * load * self.legs[leg].offset.length();
            loads[from] += load;
        }
        stretches
    }
}
