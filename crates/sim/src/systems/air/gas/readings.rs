//! What can be read off the gas: concentrations, fresh air, the time to re-entry, and wisps to draw.

use glam::DVec3;

use super::clouds::Gas;
use super::forecast;
use super::grid::{Compartment, NO_ROOM, OPEN_AIR};
use crate::TICK_SECONDS;
use crate::systems::air::space::SAMPLE_SPACING;

/// Some air with gas in it, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wisp {
    /// Its middle.
    pub at: DVec3,
    /// In m³.
    pub volume: f64,
    /// It is a slice across an airway that runs along this vector, and is as thick as that is long.
    pub span: DVec3,
    /// In m/s.
    pub velocity: DVec3,
    /// Parts of gas in a million.
    pub ppm: f64,
}

impl Gas {
    /// The reading at a point, in parts in a million.
    pub fn ppm(&self, point: DVec3) -> f64 {
        self.grid.locate(point).map_or(0.0, |compartment| self.ppm_in(compartment))
    }

    /// The most m³/s that pass within `reach` metres of a point, outside ducts, of air that does not only go round.
    pub(crate) fn fresh_air(&self, point: DVec3, reach: f64) -> f64 {
        let grid = &*self.grid;
        let regions = grid.regions(|link| link.flow != 0.0);
        let portals = grid.links.iter().filter(|link| link.flow != 0.0 && link.ends.contains(&OPEN_AIR));
        let mut intakes = vec![0.0; regions.len()];
        for portal in portals {
            intakes[regions[portal.other_end(OPEN_AIR)]] += portal.flow.abs() / 2.0;
        }
        let is_near = |own: &Compartment| !own.is_duct && own.site.at.distance(point) <= reach;
        let near = grid
            .accessible()
            .filter(|&own| is_near(&grid.compartments[own]))
            .chain(grid.in_open_space(point));
        near.map(|own| grid.throughflow(own).min(intakes[regions[own]])).fold(0.0, f64::max)
    }

    /// What all fans give to the air, in watts.
    pub(crate) fn air_power(&self) -> f64 {
        self.grid.air_power
    }

    /// The highest reading wherever someone could go, and its place. `None` if there is no gas there.
    pub fn peak(&self) -> Option<(f64, DVec3)> {
        let readings =
            self.grid.accessible().map(|own| (self.ppm_in(own), self.grid.compartments[own].site.at));
        readings.filter(|reading| reading.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The seconds until the [`peak`](Self::peak) is under `below` ppm, if the air stays as it is. `None` is never.
    /// It takes a thousandth of that time or so, and a game should ask on another thread.
    pub fn reentry(&self, below: f64) -> Option<f64> {
        let seconds = forecast::clearing_time(&self.grid, &self.transport, self.amounts(), below)?;
        Some((seconds - f64::from(self.phase) * TICK_SECONDS).max(0.0))
    }

    /// The air within `reach` metres of `centre` that has `least_ppm` or more, but for that in ducts.
    pub fn wisps(&self, centre: DVec3, reach: f64, least_ppm: f64) -> Vec<Wisp> {
        let mut wisps = Vec::new();
        if self.is_empty() {
            return wisps;
        }
        let is_near = |point: DVec3| point.distance_squared(centre) < reach * reach;
        for (number, own) in self.grid.compartments.iter().enumerate() {
            let Some(along) = own.site.along.as_ref().filter(|_| !own.is_duct && is_near(own.site.at)) else {
                continue;
            };
            let (ppm, span) = (self.ppm_in(number), own.axis * (along.span[1] - along.span[0]));
            if ppm >= least_ppm && own.site.room > NO_ROOM {
                let velocity = own.axis * own.speed;
                wisps.push(Wisp { at: own.site.at, volume: own.site.room, span, velocity, ppm });
            }
        }
        for (cavity, first) in &self.grid.cavities {
            for (number, zone) in (*first..).zip(&cavity.zones) {
                let (own, ppm) = (&self.grid.compartments[number], self.ppm_in(number));
                if ppm < least_ppm {
                    continue;
                }
                let volume = zone.volume.min(SAMPLE_SPACING as f64);
                let (span, velocity) =
                    (own.axis.normalize_or(DVec3::X) * volume.cbrt(), own.axis * own.speed);
                let points = zone.samples.iter().map(|cell| cell.as_dvec3() + 0.5).filter(|&at| is_near(at));
                wisps.extend(points.map(|at| Wisp { at, volume, span, velocity, ppm }));
            }
        }
        wisps
    }

    fn ppm_in(&self, compartment: usize) -> f64 {
        let held = self.clouds.iter().filter_map(|cloud| cloud.amounts.get(compartment));
        (held.fold(0.0, |sum, amount| sum + amount) / self.grid.room(compartment)).min(1.0) * 1e6
    }
}
