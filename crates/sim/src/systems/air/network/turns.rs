//! The losses where airways meet each other or the open air.

use glam::DVec3;

use super::{ATMOSPHERE, Network};
use crate::systems::air::losses;

/// A leg that carries less than this share of a junction's air does not make it a fork.
const TRICKLE: f64 = 0.05;

/// One end of a branch along a laneway, a duct or a dug passage.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub branch: usize,
    /// 0 at its `from`, 1 at its `to`.
    pub end: usize,
    /// The unit vector from the junction into it.
    pub direction: DVec3,
    pub area: f64,
    /// Whether its losses are automatic.
    pub pays: bool,
    /// Tells its laneway or duct from the others. A dug passage has none.
    pub route: Option<usize>,
}

impl Network {
    fn junction_of(&self, leg: &Leg) -> usize {
        let branch = &self.branches[leg.branch];
        [branch.from, branch.to][leg.end]
    }

    pub(super) fn add_portal_losses(&mut self, density: f64) {
        let mut legs = std::mem::take(&mut self.legs);
        for leg in legs.iter().filter(|leg| leg.pays) {
            if self.junction_of(leg) == ATMOSPHERE {
                self.branches[leg.branch].add(open_end(leg.end, leg.area, density));
            }
        }
        legs.retain(|leg| self.junction_of(leg) != ATMOSPHERE);
        legs.sort_by_key(|leg| self.junction_of(leg));
        self.legs = legs;
    }

    /// Has each leg that air leaves a junction by pay for the turn from where `flows` bring that air in.
    /// False if there is nothing to pay.
    pub fn add_junction_losses(&mut self, flows: &[f64], density: f64) -> bool {
        let outflow = |leg: &Leg| flows[leg.branch] * [1.0, -1.0][leg.end];
        let mut added = Vec::new();
        for legs in self.legs.chunk_by(|a, b| self.junction_of(a) == self.junction_of(b)) {
            let inlets = || legs.iter().filter(|leg| outflow(leg) < 0.0);
            let total: f64 = inlets().map(|leg| -outflow(leg)).sum();
            let is_fork = legs.iter().filter(|leg| outflow(leg).abs() > TRICKLE * total).count() > 2;
            for outlet in legs.iter().filter(|leg| leg.pays && outflow(leg) > 0.0) {
                // An airway's own bends are counted along it.
                let is_own = |inlet: &Leg| {
                    inlet.route.is_some()
                        && inlet.route == outlet.route
                        && inlet.branch.abs_diff(outlet.branch) == 1
                };
                for inlet in inlets().filter(|inlet| !is_own(inlet)) {
                    let turn = losses::sharp_bend(-inlet.direction, outlet.direction);
                    let mut resistance = losses::resistance(turn, outlet.area, density);
                    if !is_fork && outflow(outlet) > TRICKLE * total {
                        let step = losses::step(inlet.area, outlet.area);
                        resistance += losses::resistance(step, inlet.area.min(outlet.area), density);
                    }
                    added.push((outlet.branch, resistance * -outflow(inlet) / total));
                }
            }
        }
        added.retain(|&(_, resistance)| resistance > 1e-12);
        for &(branch, resistance) in &added {
            self.branches[branch].add([resistance; 2]);
        }
        !added.is_empty()
    }
}

/// The resistance, both ways, of a branch's `from` (0) or `to` (1) in still air.
pub(super) fn open_end(end: usize, area: f64, density: f64) -> [f64; 2] {
    let factors = [[losses::ENTRY, losses::EXIT], [losses::EXIT, losses::ENTRY]][end];
    factors.map(|factor| losses::resistance(factor, area, density))
}
