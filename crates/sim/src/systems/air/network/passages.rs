//! The branches through dug space: one for each chain of zones that neither forks nor is tapped.

use glam::DVec3;

use super::turns::Leg;
use super::{ATMOSPHERE, Builder, Course, Reach, Warning};
use crate::systems::air::solver::Branch;
use crate::systems::air::space::{Cavity, Limit, Link};
use crate::systems::air::{Airflow, losses};

/// Atkinson's friction factor for bare rock, in kg/m³.
pub(in crate::systems::air) const BARE_ROCK: f64 = 0.012;
/// Cells make a front seem this much larger or smaller than the next, in a passage of one size.
const RIPPLE: f64 = 1.5;
/// The most links that are shown as one straight piece.
const REACH_LINKS: usize = 6;

/// Zones in a row, and the links between them.
struct Chain<'a> {
    zones: Vec<usize>,
    links: Vec<&'a Link>,
}

impl Builder<'_> {
    pub(super) fn add_passages(&mut self) {
        let mut tapped: Vec<_> =
            self.space.cavities.iter().map(|cavity| vec![false; cavity.zones.len()]).collect();
        for &(cavity, zone) in self.zone_junctions.keys() {
            tapped[cavity][zone] = true;
        }
        for (number, (cavity, mut is_tapped)) in self.space.cavities.clone().iter().zip(tapped).enumerate() {
            if let Some(at) = cavity.cut_off_at {
                let Limit { cells, chunks } = self.space.limit;
                let text = format!(
                    "a cave goes on past the limit of {cells} m3 or {chunks} chunks, and counts as closed from {:.0} on",
                    at.floor()
                );
                self.network.warnings.push(Warning::new(cavity.zones[0].centre, text));
            }
            for (index, zone) in cavity.zones.iter().enumerate().filter(|(_, zone)| zone.sky != DVec3::ZERO) {
                is_tapped[index] = true;
                let area = zone.sky.length();
                let inside = zone.width.max(area);
                let factors =
                    [losses::step(inside, area) + losses::EXIT, losses::ENTRY + losses::step(area, inside)];
                let junction = self.junction_at_zone((number, index));
                let resistance = factors.map(|factor| losses::resistance(factor, area, self.density));
                self.opening(Branch::new(junction, ATMOSPHERE, resistance), area);
            }
            let chains = chains(cavity, &is_tapped);
            let mut ways = vec![0; cavity.zones.len()];
            for Chain { zones, links } in &chains {
                ways[zones[0]] += 1;
                ways[zones[links.len()]] += 1;
            }
            for chain in chains {
                let forks = [0, chain.links.len()].map(|end| ways[chain.zones[end]] > 2);
                let branch = self.add_chain(number, cavity, &chain, forks);
                self.network.courses.push(Course { cavity: number, zones: chain.zones, branch });
            }
        }
    }

    /// Gives its branch. `forks` says which of its ends are at one.
    fn add_chain(&mut self, number: usize, cavity: &Cavity, chain: &Chain, forks: [bool; 2]) -> usize {
        let Chain { zones, links } = chain;
        let [from, to] = [0, links.len()].map(|end| self.junction_at_zone((number, zones[end])));
        let mut branch = Branch::new(from, to, [0.0; 2]);
        let fronts: Vec<_> = links.iter().map(|link| link.faces.length()).collect();
        for (_, resistance) in losses::necks(&fronts, RIPPLE, self.density) {
            branch.add(resistance);
        }

        let centres: Vec<_> = zones.iter().map(|&zone| cavity.zones[zone].centre).collect();
        let friction = BARE_ROCK * self.density / Airflow::STANDARD_DENSITY;
        // The direction and the area of each straight piece.
        let mut straights: Vec<(DVec3, f64)> = Vec::new();
        let width = median(&fronts).sqrt();
        for &[first, last] in corners(&centres, 0.7 * width).array_windows() {
            // Over a few zones, the line between their centres says little of the way that the air goes.
            let direction = (centres[last] - centres[first]).try_normalize().filter(|_| last - first > 3);
            let spacing = centres[last].distance(centres[first]) / (last - first) as f64;
            let mut areas = Vec::new();
            for link in &links[first..last] {
                let heading = direction.map_or(link.faces.normalize(), DVec3::abs);
                let [a, b] = link.zones.map(|zone| &cavity.zones[zone]);
                let zone = if a.volume <= b.volume { a } else { b };
                // Where a passage steps aside, the faces between its fronts are fewer than it is wide.
                let area = match direction {
                    Some(_) => zone.volume / spacing.clamp(1.0, 3_f64.sqrt()),
                    None => link.faces.length(),
                };
                // The steps of a wall that runs askew count as the smooth wall that they stand for.
                let sides = (1.0 - heading * heading).map(|share| share.max(0.0).sqrt());
                branch.add([friction * zone.walls.dot(sides) / area.powi(3); 2]);
                areas.push(area);
            }
            let mut start = first;
            let even = areas.chunk_by(|a, b| a.max(*b) < RIPPLE * a.min(*b));
            for piece in even.flat_map(|run| run.chunks(REACH_LINKS)) {
                let ends = [centres[start], centres[start + piece.len()]];
                let branch = self.network.branches.len();
                self.network.reaches.push(Reach { ends, area: median(piece), branch });
                start += piece.len();
            }
            // Within a fork the fronts reach into both ways, and their centres stray.
            let fork_links = (2.0 * width) as usize;
            let is_in_fork =
                (forks[0] && last <= fork_links) || (forks[1] && links.len() - first <= fork_links);
            straights.extend(direction.filter(|_| !is_in_fork).map(|direction| (direction, median(&areas))));
        }
        for &[(before, area_before), (after, area)] in straights.array_windows() {
            let factor = losses::sharp_bend(before, after);
            branch.add([losses::resistance(factor, area.max(area_before), self.density); 2]);
        }
        // Air that crosses the middle of a room meets no wall, but must not go for nothing.
        branch.add([losses::resistance(1e-3, median(&fronts), self.density); 2]);
        let branch = self.branch(branch);
        let outermost = [straights.first().copied(), straights.last().map(|&(way, area)| (-way, area))];
        for end in (0..2).filter(|&end| forks[end]) {
            if let Some((direction, area)) = outermost[end] {
                self.network.legs.push(Leg { branch, end, direction, area, pays: true, route: None });
            }
        }
        branch
    }
}

/// The chains between forks and tapped zones. Dead ends are left out.
fn chains<'a>(cavity: &'a Cavity, is_tapped: &[bool]) -> Vec<Chain<'a>> {
    let mut links_of = vec![Vec::new(); cavity.zones.len()];
    for (number, link) in cavity.links.iter().enumerate() {
        for zone in link.zones {
            links_of[zone].push(number);
        }
    }
    let other_end = |link: usize, zone: usize| cavity.links[link].zones.iter().sum::<usize>() - zone;
    for mut zone in 0..links_of.len() {
        while let (&[link], false) = (&links_of[zone][..], is_tapped[zone]) {
            links_of[zone].clear();
            zone = other_end(link, zone);
            links_of[zone].retain(|&other| other != link);
        }
    }

    let is_junction = |zone: usize| is_tapped[zone] || links_of[zone].len() != 2;
    let mut is_walked = vec![false; cavity.links.len()];
    let mut chains = Vec::new();
    for start in (0..links_of.len()).filter(|&zone| is_junction(zone)) {
        for &first in &links_of[start] {
            let mut chain = Chain { zones: vec![start], links: Vec::new() };
            let (mut zone, mut link) = (start, first);
            while !std::mem::replace(&mut is_walked[link], true) {
                zone = other_end(link, zone);
                chain.zones.push(zone);
                chain.links.push(&cavity.links[link]);
                if !is_junction(zone) {
                    link = links_of[zone][0] + links_of[zone][1] - link;
                }
            }
            if zone != start {
                chains.push(chain);
            }
        }
    }
    chains
}

/// The indices of the corners of a line that stays within `tolerance` of `points`, its two ends among them
/// (Douglas and Peucker).
fn corners(points: &[DVec3], tolerance: f64) -> Vec<usize> {
    let (mut corners, mut pending) = (vec![0], vec![points.len() - 1]);
    while let (Some(&first), Some(&last)) = (corners.last(), pending.last()) {
        let direction = (points[last] - points[first]).normalize_or_zero();
        let stray = |&index: &usize| {
            let offset = points[index] - points[first];
            offset.distance(direction * offset.dot(direction))
        };
        match (first + 1..last)
            .max_by(|a, b| stray(a).total_cmp(&stray(b)))
            .filter(|index| stray(index) > tolerance)
        {
            Some(furthest) => pending.push(furthest),
            None => corners.extend(pending.pop()),
        }
    }
    corners
}

fn median(values: &[f64]) -> f64 {
    let mut values = values.to_vec();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
