//! Dug or natural space that carries air.

use std::collections::HashSet;

use adit_world::CellBox;
use glam::DVec3;

/// In metres. Air enters dug space by many short ways side by side, and a figure for each would bury the plan.
const SHORT: f64 = 6.0;

/// A straight piece of open space, outside any laneway, in which air moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// The middles of its two ends, in the order in which the air passes them.
    pub(super) ends: [DVec3; 2],
    pub(super) width: f64,
    pub(super) flow: f64,
}

impl Passage {
    /// `flow` m³/s pass through a section of `area` m², from the middle of one end to that of the other.
    /// It is drawn as wide as a square of that area.
    pub fn new(from: DVec3, to: DVec3, area: f64, flow: f64) -> Self {
        Self { ends: [from, to], width: area.sqrt(), flow }
    }
}

/// The runs of `pieces` that join end to end and have one flow, each in the order of its air.
pub(super) fn chains(pieces: &[Passage]) -> Vec<Vec<Passage>> {
    let leads_to = |a: &Passage, b: &Passage| a.flow == b.flow && a.ends[1] == b.ends[0];
    let mut chains = Vec::new();
    for run in pieces.chunk_by(|a, b| leads_to(a, b) || leads_to(b, a)) {
        let mut chain = run.to_vec();
        if run.len() > 1 && !leads_to(&run[0], &run[1]) {
            chain.reverse();
        }
        chains.push(chain);
    }
    chains
}

pub(super) fn length(chain: &[Passage]) -> f64 {
    chain.iter().map(|piece| piece.ends[0].distance(piece.ends[1])).sum()
}

/// For each chain, whether its flow is written: if it is long, or none near it has a greater one.
pub(super) fn with_figures(chains: &[Vec<Passage>]) -> Vec<bool> {
    let mut by_flow: Vec<_> = (0..chains.len()).collect();
    by_flow.sort_by(|&a, &b| chains[b][0].flow.total_cmp(&chains[a][0].flow));
    let (mut has_figure, mut taken) = (vec![false; chains.len()], HashSet::new());
    for index in by_flow {
        let place = (chains[index][0].ends[0] / SHORT).floor().as_ivec3();
        let is_crowded = CellBox::from(place).grown(1).cells().any(|near| taken.contains(&near));
        has_figure[index] = !is_crowded || length(&chains[index]) >= SHORT;
        if has_figure[index] {
            taken.insert(place);
        }
    }
    has_figure
}
