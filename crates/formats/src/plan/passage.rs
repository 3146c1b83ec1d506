//! Dug or natural space that carries air.

use glam::DVec3;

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
