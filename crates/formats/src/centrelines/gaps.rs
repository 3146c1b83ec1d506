//! Finds the parts of a network that do not touch the rest.

use std::collections::BTreeMap;

use glam::DVec3;

use super::network::{Network, Sets};

/// How many loose parts a warning lists.
const LISTED: usize = 5;

/// A warning about the parts that are not connected to the longest, if there are any.
pub(super) fn report(network: &Network, tolerance: f64) -> Option<String> {
    let mut parts = Sets::new(network.vertices.len());
    let mut degrees = vec![0_u32; network.vertices.len()];
    for edge in &network.edges {
        parts.merge(edge.ends[0], edge.ends[1]);
        edge.ends.iter().for_each(|&end| degrees[end] += 1);
    }
    // An end that meets another line between two of its points is connected too.
    let ends = network.vertices.iter().copied().zip(0..).filter(|&(_, vertex)| degrees[vertex] == 1);
    let mut ends: Vec<_> = ends.map(|(at, vertex)| End { at, vertex, bounds: [at; 2] }).collect();
    arrange(&mut ends);
    for edge in &network.edges {
        let segment = edge.ends.map(|end| network.vertices[end]);
        visit_near(&ends, segment, tolerance, &mut |end| _ = parts.merge(end, edge.ends[0]));
    }

    let mut lengths: BTreeMap<usize, f64> = BTreeMap::new();
    for edge in &network.edges {
        let [a, b] = edge.ends.map(|end| network.vertices[end]);
        *lengths.entry(parts.root(edge.ends[0])).or_default() += a.distance(b);
    }
    let mut lengths: Vec<_> = lengths.into_iter().collect();
    lengths.sort_by(|a, b| b.1.total_cmp(&a.1));
    let loose = lengths.get(1..).filter(|loose| !loose.is_empty())?;
    let listed = loose.iter().take(LISTED).map(|&(vertex, length)| {
        let at = network.vertices[vertex];
        format!("{length:.1} m from east {:.2}, north {:.2}, height {:.2}", at.x, 0.0 - at.z, at.y)
    });
    let more = (loose.len() > LISTED).then(|| format!("and {} more", loose.len() - LISTED));
    Some(format!(
        "{} not connected to the longest within {tolerance} m: {}",
        if loose.len() == 1 { "1 part is".to_owned() } else { format!("{} parts are", loose.len()) },
        listed.chain(more).collect::<Vec<_>>().join("; ")
    ))
}

/// A loose end in a k-d tree that is laid out in a slice, with its root in the middle.
struct End {
    at: DVec3,
    vertex: usize,
    /// The corners of the box around its subtree.
    bounds: [DVec3; 2],
}

fn arrange(ends: &mut [End]) {
    if ends.is_empty() {
        return;
    }
    let around = |[min, max]: [DVec3; 2], end: &End| [min.min(end.at), max.max(end.at)];
    let bounds = ends.iter().fold([DVec3::INFINITY, DVec3::NEG_INFINITY], around);
    let axis = (bounds[1] - bounds[0]).max_position();
    let (below, root, above) =
        ends.select_nth_unstable_by(ends.len() / 2, |a, b| a.at[axis].total_cmp(&b.at[axis]));
    root.bounds = bounds;
    arrange(below);
    arrange(above);
}

fn visit_near(ends: &[End], segment: [DVec3; 2], reach: f64, found: &mut impl FnMut(usize)) {
    let middle = ends.len() / 2;
    let Some(root) = ends.get(middle) else { return };
    let (start, along) = (segment[0], segment[1] - segment[0]);
    // The slab test: the fractions of the segment at which it enters and leaves the grown box on each axis.
    let (low, high) = ((root.bounds[0] - reach - start) / along, (root.bounds[1] + reach - start) / along);
    if low.min(high).max_element().max(0.0) > low.max(high).min_element().min(1.0) {
        return;
    }
    let fraction = ((root.at - start).dot(along) / along.length_squared()).clamp(0.0, 1.0);
    if root.at.distance(start + fraction * along) <= reach {
        found(root.vertex);
    }
    visit_near(&ends[..middle], segment, reach, found);
    visit_near(&ends[middle + 1..], segment, reach, found);
}
