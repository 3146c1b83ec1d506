//! Air that a network counts as still, but that a jet, a passing stream or the wind stirs.
//!
//! Without this, the last metres to a face and every niche would hold their gas for ever. Stirring by a flow
//! Q is a diffusivity of `strength Q / width`, as far as some widths from its cause.

use super::grid::{Grid, Link, OPEN_AIR};

/// Air that enters a laneway or dug space through a duct's end or an opening.
pub(super) struct Jet {
    pub compartment: usize,
    /// In m³/s.
    pub flow: f64,
}

struct Stirrer {
    strength: f64,
    /// In widths, which are the square root of the section.
    reach: f64,
}

const JET: Stirrer = Stirrer { strength: 2.0, reach: 4.0 };
const EDDY: Stirrer = Stirrer { strength: 0.3, reach: 2.0 };
/// The wind stirs an opening to the sky as a stream of this many m/s would.
const WIND: f64 = 0.5;
/// Eddies enter the ways that carry less than this share of the stream.
const STAGNANT: f64 = 0.1;
/// A crevice is stirred as deep as a passage of this many metres' width.
const LEAST_WIDTH: f64 = 3.0;

pub(super) fn stir(grid: &mut Grid, jets: &[Jet]) {
    let mut by_jets = vec![0.0; grid.links.len()];
    for jet in jets.iter().filter(|jet| jet.flow > 0.0) {
        for link in JET.links(grid, jet.compartment, f64::INFINITY) {
            by_jets[link] += JET.exchange(&grid.links[link], jet.flow);
        }
    }
    let mut by_eddies = vec![0.0_f64; grid.links.len()];
    let mut eddy = |links: Vec<usize>, flow: f64| {
        for link in links {
            by_eddies[link] = by_eddies[link].max(EDDY.exchange(&grid.links[link], flow));
        }
    };
    for compartment in OPEN_AIR + 1..grid.compartments.len() {
        let flow = grid.throughflow(compartment);
        if grid.links_at(compartment).any(|link| is_entered(link, STAGNANT * flow)) {
            eddy(EDDY.links(grid, compartment, STAGNANT * flow), flow);
        }
    }
    for &number in &grid.links_of[OPEN_AIR] {
        let mouth = &grid.links[number];
        let flow = WIND * mouth.opening;
        if is_entered(mouth, STAGNANT * flow) {
            let mut links = EDDY.links(grid, mouth.other_end(OPEN_AIR), STAGNANT * flow);
            links.push(number);
            eddy(links, flow);
        }
    }
    for (number, link) in grid.links.iter_mut().enumerate() {
        link.stirring = by_jets[number] + by_eddies[number];
    }
}

fn is_entered(link: &Link, most_flow: f64) -> bool {
    link.opening > 0.0 && link.flow.abs() < most_flow
}

impl Stirrer {
    /// The links within its reach of `start`, by way of those that carry less than `most_flow`.
    fn links(&self, grid: &Grid, start: usize, most_flow: f64) -> Vec<usize> {
        let passes = |link: &Link| is_entered(link, most_flow) && !link.ends.contains(&OPEN_AIR);
        let widths = |link: &Link| passes(link).then(|| link.length / link.opening.sqrt().max(LEAST_WIDTH));
        let mut links = Vec::new();
        for (compartment, _) in grid.outwards(start, widths).take_while(|&(_, far)| far < self.reach) {
            links
                .extend(grid.links_of[compartment].iter().copied().filter(|&link| passes(&grid.links[link])));
        }
        links.sort_unstable();
        links.dedup();
        links
    }

    /// In m³/s.
    fn exchange(&self, link: &Link, flow: f64) -> f64 {
        self.strength * flow * link.opening.sqrt() / link.length
    }
}
