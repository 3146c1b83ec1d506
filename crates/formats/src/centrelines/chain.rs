//! Covers a network with as few lines as possible.
//!
//! Edges are paired off at each vertex, which leaves a line ending only where an odd number meet. Closed
//! rings are then spliced into a line that they touch, as in Hierholzer's algorithm. No cover has fewer lines.
//!
//! A "half" is one end of an edge: half `2 e + i` is end `i` of edge `e`, and `half ^ 1` is the other end.

use glam::DVec3;

use super::network::{Network, Sets};
use super::{Line, Point};

/// Above this many edges at one vertex, finding the straightest pairs is not worth its quadratic cost.
const MAX_SORTED_DEGREE: usize = 16;

pub(super) fn chain(network: &Network) -> Vec<Line> {
    let place = |half: usize| (network.edges[half / 2].ends[half % 2], network.edges[half / 2].kind);
    let mut halves: Vec<usize> = (0..2 * network.edges.len()).collect();
    halves.sort_by_key(|&half| place(half));
    let junctions = || halves.chunk_by(|&a, &b| place(a) == place(b));

    let mut partners = vec![None; halves.len()];
    let outward = |half| (network.vertices[place(half ^ 1).0] - network.vertices[place(half).0]).normalize();
    for junction in junctions() {
        pair_straightest(junction, outward, &mut partners);
    }
    splice_rings(junctions(), &mut partners);

    // Start where the file's own direction can be kept, then at other ends, then on the rings that are left.
    let ends = |side: usize| (side..halves.len()).step_by(2).filter(|&half| partners[half].is_none());
    let mut walked = vec![false; network.edges.len()];
    let starts = ends(0).chain(ends(1)).chain((0..halves.len()).step_by(2));
    starts.filter_map(|start| walk(network, &partners, start, &mut walked)).collect()
}

fn pair_straightest(junction: &[usize], outward: impl Fn(usize) -> DVec3, partners: &mut [Option<usize>]) {
    let mut pairs: Vec<[usize; 2]> = junction.as_chunks().0.to_vec();
    if (3..=MAX_SORTED_DEGREE).contains(&junction.len()) {
        pairs = junction
            .iter()
            .flat_map(|&a| junction.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
            .collect();
        let fold = |[a, b]: [usize; 2]| outward(a).dot(outward(b));
        pairs.sort_by(|&p, &q| fold(p).total_cmp(&fold(q)));
    }
    for [a, b] in pairs {
        if partners[a].is_none() && partners[b].is_none() {
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
    }
}

fn splice_rings<'a>(junctions: impl Iterator<Item = &'a [usize]>, partners: &mut [Option<usize>]) {
    let mut lines = Sets::new(partners.len() / 2);
    for (half, partner) in partners.iter().enumerate() {
        lines.merge(half / 2, partner.unwrap_or(half) / 2);
    }
    let mut open = vec![false; partners.len() / 2];
    for half in (0..partners.len()).filter(|&half| partners[half].is_none()) {
        open[lines.root(half / 2)] = true;
    }
    for junction in junctions {
        let host = junction.iter().copied().find(|half| open[lines.root(half / 2)]).unwrap_or(junction[0]);
        for &half in junction {
            let (host_line, ring) = (lines.root(host / 2), lines.root(half / 2));
            let Some(other) = partners[half].filter(|_| ring != host_line && !open[ring]) else { continue };
            // The host goes round the ring, and then on as before.
            let onward = partners[host];
            (partners[host], partners[half], partners[other]) = (Some(half), Some(host), onward);
            if let Some(onward) = onward {
                partners[onward] = Some(other);
            }
            open[lines.merge(host_line, ring)] = open[host_line];
        }
    }
}

fn walk(network: &Network, partners: &[Option<usize>], start: usize, walked: &mut [bool]) -> Option<Line> {
    let point = |half: usize, backwards: bool| {
        let edge = &network.edges[half / 2];
        let section = edge.sections[half % 2];
        let section = if backwards { section.reversed() } else { section };
        let vertex = edge.ends[half % 2];
        Point { at: network.vertices[vertex], section: section.dropped_to(network.drops[vertex]) }
    };
    let (mut points, mut next) = (Vec::new(), Some(start));
    while let Some(half) = next.filter(|half| !walked[half / 2]) {
        walked[half / 2] = true;
        if points.is_empty() {
            points.push(point(half, half % 2 == 1));
        }
        points.push(point(half ^ 1, half % 2 == 1));
        next = partners[half ^ 1];
    }
    (!points.is_empty()).then(|| Line { airway: network.edges[start / 2].airway.clone(), points })
}
