//! One step of the gas: the air carries it, and then neighbours mix. Both are stable for a step of any length,
//! never make an amount negative, and lose nothing but to the open air.

use std::ops::Range;

use faer::linalg::solvers::Solve;
use faer::sparse::linalg::solvers::{Llt, SymbolicLlt};
use faer::sparse::{SparseColMat, Triplet};
use faer::{Col, Side};

use super::grid::{Grid, Link, OPEN_AIR};

/// Fewer m³ than this are none. Arithmetic on numbers that underflow is very slow.
const NOTHING: f64 = 1e-30;

#[derive(Default)]
pub(super) struct Transport {
    /// Upstream first.
    sweep: Vec<Outflow>,
    /// Where air goes, and which share of it.
    outlets: Vec<(usize, f64)>,
    mixing: Option<Mixing>,
    /// For each compartment, whether any gas in it moves.
    pub is_aired: Vec<bool>,
}

/// What the air takes out of one compartment in a step.
struct Outflow {
    compartment: usize,
    /// The shares of the gas that was there, and of the gas that comes in meanwhile.
    of_held: f64,
    of_arriving: f64,
    outlets: Range<usize>,
}

/// An implicit step of diffusion.
struct Mixing {
    /// Those that take part, each with its m³.
    compartments: Vec<(usize, f64)>,
    factors: Llt<usize, f64>,
}

impl Transport {
    pub fn new(grid: &Grid, seconds: f64) -> Self {
        let mut outlets = Vec::new();
        let mut sweep = Vec::new();
        for compartment in upstream_first(grid) {
            let (first, total) = (outlets.len(), outflows(grid, compartment).map(|way| way.1).sum::<f64>());
            outlets.extend(outflows(grid, compartment).map(|(next, flow)| (next, flow / total)));
            let changes = total * seconds / grid.room(compartment);
            let (of_held, of_arriving) = (changes.min(1.0), (1.0 - 1.0 / changes).max(0.0));
            sweep.push(Outflow { compartment, of_held, of_arriving, outlets: first..outlets.len() });
        }
        let is_aired = (0..grid.compartments.len()).map(|own| grid.links_at(own).any(Link::is_active));
        Self { sweep, outlets, mixing: Mixing::new(grid, seconds), is_aired: is_aired.collect() }
    }

    /// `amounts` are the m³ of gas in each compartment.
    pub fn step(&self, amounts: &mut [f64]) {
        let mut arriving = vec![0.0; amounts.len()];
        for outflow in &self.sweep {
            let (held, arrived) = (amounts[outflow.compartment], arriving[outflow.compartment]);
            if held + arrived < NOTHING {
                continue;
            }
            arriving[outflow.compartment] = 0.0;
            amounts[outflow.compartment] =
                held * (1.0 - outflow.of_held) + arrived * (1.0 - outflow.of_arriving);
            let leaving = held * outflow.of_held + arrived * outflow.of_arriving;
            for &(next, share) in &self.outlets[outflow.outlets.clone()] {
                arriving[next] += leaving * share;
            }
        }
        // What has come round a loop.
        for (amount, arrived) in amounts.iter_mut().zip(arriving).skip(OPEN_AIR + 1) {
            *amount += arrived;
        }
        if let Some(mixing) = &self.mixing {
            mixing.step(amounts);
        }
    }
}

fn outflows(grid: &Grid, compartment: usize) -> impl Iterator<Item = (usize, f64)> {
    let leaves =
        move |link: &&Link| link.flow != 0.0 && link.ends[usize::from(link.flow < 0.0)] == compartment;
    grid.links_at(compartment).filter(leaves).map(move |link| (link.other_end(compartment), link.flow.abs()))
}

/// The compartments that air leaves, each after those that feed it. A loop starts where its air is changed
/// most slowly, since what leaves there in a step depends least on what arrives.
fn upstream_first(grid: &Grid) -> Vec<usize> {
    let flowing = (OPEN_AIR + 1..grid.compartments.len()).filter(|&own| outflows(grid, own).next().is_some());
    let mut flowing: Vec<_> = flowing.map(|own| (grid.throughflow(own) / grid.room(own), own)).collect();
    flowing.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut feeders, mut is_waiting) =
        (vec![0; grid.compartments.len()], vec![false; grid.compartments.len()]);
    for &(_, own) in &flowing {
        is_waiting[own] = true;
        for (next, _) in outflows(grid, own) {
            feeders[next] += 1;
        }
    }
    let slowest_first = || flowing.iter().map(|&(_, own)| own);
    let mut ready: Vec<_> = slowest_first().filter(|&own| feeders[own] == 0).collect();
    let (mut order, mut loop_starts) = (Vec::new(), slowest_first());
    while let Some(own) = ready.pop().or_else(|| loop_starts.next()) {
        if std::mem::take(&mut is_waiting[own]) {
            order.push(own);
            for (next, _) in outflows(grid, own) {
                feeders[next] -= 1;
                ready.extend((feeders[next] == 0).then_some(next));
            }
        }
    }
    order
}

/// The m³/s that a link's ends swap. Carrying gas smears it by half the difference between the spacing and
/// the way that the air goes in a step, so only the rest of Taylor's dispersion is added.
fn exchange(link: &Link, seconds: f64) -> f64 {
    let along = link.dispersion.filter(|_| !link.ends.contains(&OPEN_AIR)).map_or(0.0, |dispersion| {
        let smearing = (dispersion.spacing - dispersion.speed * seconds).abs() / 2.0;
        (dispersion.dispersivity - smearing).max(0.0) * link.flow.abs() / link.length
    });
    along + link.stirring
}

impl Mixing {
    fn new(grid: &Grid, seconds: f64) -> Option<Self> {
        let (mut compartments, mut entries) = (Vec::new(), Vec::new());
        let mut rows = vec![None; grid.compartments.len()];
        for link in &grid.links {
            let swapped = exchange(link, seconds) * seconds;
            if swapped == 0.0 {
                continue;
            }
            let ends = link.ends.map(|end| {
                (end != OPEN_AIR).then(|| {
                    *rows[end].get_or_insert_with(|| {
                        compartments.push((end, grid.room(end)));
                        compartments.len() - 1
                    })
                })
            });
            entries.extend(ends.into_iter().flatten().map(|row| Triplet::new(row, row, swapped)));
            if let [Some(a), Some(b)] = ends {
                entries.push(Triplet::new(a.max(b), a.min(b), -swapped));
            }
        }
        let size = Some(compartments.len()).filter(|&size| size > 0)?;
        entries.extend(compartments.iter().enumerate().map(|(row, &(_, room))| Triplet::new(row, row, room)));
        let matrix = SparseColMat::try_new_from_triplets(size, size, &entries).ok()?;
        let symbolic = SymbolicLlt::try_new(matrix.symbolic(), Side::Lower).ok()?;
        let factors = Llt::try_new_with_symbolic(symbolic, matrix.as_ref(), Side::Lower).ok()?;
        Some(Self { compartments, factors })
    }

    fn step(&self, amounts: &mut [f64]) {
        // A trace everywhere keeps the far tail from underflowing.
        let held = |row: usize| amounts[self.compartments[row].0] + NOTHING * NOTHING;
        let shares: Col<f64> = self.factors.solve(Col::from_fn(self.compartments.len(), held));
        for (&(compartment, room), share) in self.compartments.iter().zip(shares.iter()) {
            let amount = share * room;
            amounts[compartment] = if amount < NOTHING { 0.0 } else { amount };
        }
    }
}
