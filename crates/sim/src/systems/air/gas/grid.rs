//! The airways, divided into compartments in each of which gas is fully mixed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use adit_mesher::structure::StructureId;
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::site::{Along, Site};
use crate::systems::air::layout::{Layout, Station};
use crate::systems::air::solver::Sets;
use crate::systems::air::space::Cavity;

/// The compartment that stands for all the open air. Gas that reaches it is gone.
pub(super) const OPEN_AIR: usize = 0;
/// The m³ of a junction, or of a slice that is full of rock. Gas passes through these, and does not stay.
pub(super) const NO_ROOM: f64 = 1e-6;

/// Some air, with the shape that smoke in it is drawn in.
pub(super) struct Compartment {
    pub site: Site,
    /// The unit vector along its laneway or duct, and the air's speed that way in m/s.
    pub axis: DVec3,
    pub speed: f64,
    pub is_duct: bool,
}

/// A way between two compartments.
pub(super) struct Link {
    pub ends: [usize; 2],
    /// In m³/s, from the first end to the second.
    pub flow: f64,
    /// The m² through which still air can mix. A duct, a closed door and a leak have none.
    pub opening: f64,
    /// Metres between the middles of its ends.
    pub length: f64,
    pub dispersion: Option<Dispersion>,
    /// The m³/s that eddies, jets and wind swap between its ends.
    pub stirring: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Dispersion {
    /// Taylor's coefficient over the speed, in metres.
    pub dispersivity: f64,
    /// In m/s, either way.
    pub speed: f64,
    /// The length of the compartments.
    pub spacing: f64,
}

/// The compartments of one laneway or duct.
#[derive(Default)]
pub(super) struct Tube {
    pub length: f64,
    /// In order, each with its ends in metres. There are none where it runs inside another laneway.
    pub pieces: Vec<([f64; 2], usize)>,
}

#[derive(Default)]
pub(super) struct Grid {
    pub compartments: Vec<Compartment>,
    pub links: Vec<Link>,
    /// For each compartment.
    pub links_of: Vec<Vec<usize>>,
    pub tubes: FxHashMap<StructureId, Tube>,
    /// Each with the compartment of its first zone. Those of its other zones follow that.
    pub cavities: Vec<(Arc<Cavity>, usize)>,
    pub layout: Arc<Layout>,
    /// The compartments that count for re-entry.
    pub accessible: Vec<usize>,
    /// What all fans give to the air, in watts.
    pub air_power: f64,
}

impl Link {
    pub fn other_end(&self, end: usize) -> usize {
        self.ends[usize::from(self.ends[0] == end)]
    }

    /// Whether gas crosses it.
    pub fn is_active(&self) -> bool {
        self.flow != 0.0 || self.stirring > 0.0
    }
}

impl Tube {
    /// The compartment nearest to `distance`.
    pub fn at(&self, distance: f64) -> Option<usize> {
        let next = self.pieces.partition_point(|(span, _)| span[1] <= distance);
        self.pieces.get(next).or(self.pieces.last()).map(|&(_, compartment)| compartment)
    }

    /// The compartments between two distances, each with the metres of it that are.
    pub fn overlaps(&self, [from, to]: [f64; 2]) -> Vec<(usize, f64)> {
        let first = self.pieces.partition_point(|(span, _)| span[1] <= from);
        let pieces = self.pieces[first..].iter().take_while(|(span, _)| span[0] < to);
        let overlaps = pieces.map(|&(span, compartment)| (compartment, span[1].min(to) - span[0].max(from)));
        overlaps.filter(|&(_, metres)| metres > 1e-9).collect()
    }
}

impl Grid {
    pub fn room(&self, compartment: usize) -> f64 {
        self.compartments[compartment].site.room
    }

    pub fn accessible(&self) -> impl Iterator<Item = usize> {
        self.accessible.iter().copied()
    }

    pub fn links_at(&self, compartment: usize) -> impl Iterator<Item = &Link> {
        self.links_of[compartment].iter().map(|&link| &self.links[link])
    }

    /// The m³/s that flow through a compartment.
    pub fn throughflow(&self, compartment: usize) -> f64 {
        self.links_at(compartment).map(|link| link.flow.abs()).sum::<f64>() / 2.0
    }

    pub fn at_station(&self, station: Station) -> Option<usize> {
        let floors = &self.layout.floors;
        let (station, _) = floors.resolve(station);
        self.tubes.get(&floors.all[station.floor].id)?.at(station.distance)
    }

    /// Where a point is in a laneway, or in the cells that one carves.
    pub fn station(&self, point: DVec3) -> Option<Station> {
        let floors = &self.layout.floors;
        floors.locate(point, 0.0).or_else(|| {
            let cell = point.floor().as_ivec3();
            let seats = floors.seats_of(cell).into_iter();
            let (floor, seat) = seats.min_by(|a, b| a.1.offset.total_cmp(&b.1.offset))?;
            Some(Station { floor, distance: floors.all[floor].tap_of(cell, &seat) })
        })
    }

    /// The compartment round a point, but for those in ducts.
    pub fn in_open_space(&self, point: DVec3) -> Option<usize> {
        let cell = point.floor().as_ivec3();
        let zone = self.cavities.iter().find_map(|(cavity, first)| Some(first + cavity.zone_at(cell)?));
        zone.or_else(|| self.at_station(self.station(point)?))
    }

    pub fn locate(&self, point: DVec3) -> Option<usize> {
        let Some(along) = Along::in_duct(&self.layout.ducts, point) else { return self.in_open_space(point) };
        let tube = self.tubes.get(&along.id)?;
        tube.at(along.stretched_to(tube.length)[0])
    }

    /// For each compartment, the lowest-numbered one that such links join it to, not by way of the open air.
    pub fn regions(&self, joins: impl Fn(&Link) -> bool) -> Vec<usize> {
        let mut sets = Sets::new(self.compartments.len());
        for link in self.links.iter().filter(|link| joins(link) && !link.ends.contains(&OPEN_AIR)) {
            sets.join(link.ends[0], link.ends[1]);
        }
        (0..self.compartments.len()).map(|compartment| sets.find(compartment)).collect()
    }

    /// The compartments that open ways lead to from `start`, nearest first, each with its distance.
    /// A link for which `length` gives none is closed, and so is the open air.
    pub fn outwards(
        &self,
        start: usize,
        length: impl Fn(&Link) -> Option<f64>,
    ) -> impl Iterator<Item = (usize, f64)> {
        // The bits of numbers that are not negative are in the same order as the numbers.
        let mut pending = BinaryHeap::from([Reverse((0_u64, start))]);
        let mut seen = FxHashSet::from_iter([OPEN_AIR]);
        std::iter::from_fn(move || {
            let Reverse((bits, nearest)) =
                std::iter::from_fn(|| pending.pop()).find(|Reverse((_, next))| seen.insert(*next))?;
            let distance = f64::from_bits(bits);
            for link in self.links_at(nearest).filter(|link| link.opening > 0.0) {
                if let Some(length) = length(link) {
                    pending.push(Reverse(((distance + length).to_bits(), link.other_end(nearest))));
                }
            }
            Some((nearest, distance))
        })
    }
}
