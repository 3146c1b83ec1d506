//! A cable that droops from hook to hook along laneways.

use glam::DVec3;

use super::component::Cable;
use super::skin::SIDES;
use crate::structure::check;
use crate::structure::error::Result;
use crate::structure::laneway::Laneway;
use crate::structure::limits::MAX_VERTICES;
use crate::structure::measures::Measures;
use crate::structure::route::{Height, Run};

/// Hooks are at most this many metres apart.
const HOOK_SPACING: f64 = 4.0;
const LINKS_PER_SPAN: usize = 4;
/// The drop in the middle of a span, as a share of its level run.
const SAG: f64 = 0.04;

impl Cable {
    /// Its joints and its measures in `laneways`, which are those of its route.
    pub(in crate::structure) fn festoon(&self, laneways: &[&Laneway]) -> Result<(Vec<DVec3>, Measures)> {
        // It sags no lower than the floor.
        let radius = self.radius + SAG * HOOK_SPACING / 1.5;
        let height = Height::AboveFloor(self.offset());
        let run = Run { route: &self.route, hanging: self.hanging, height, radius, is_anchored: false };
        let nodes = run.path(laneways)?;
        let nodes: Vec<_> =
            check::distinct_nodes(nodes.iter().copied())?.into_iter().map(|i| nodes[i]).collect();
        let spans = |&[from, to]: &[DVec3; 2]| (from.distance(to) / HOOK_SPACING).ceil() as usize;
        let links = nodes.array_windows().map(spans).sum::<usize>() * LINKS_PER_SPAN;
        check::at_most("vertices", links * SIDES as usize, MAX_VERTICES)?;

        let mut joints = vec![nodes[0]];
        let mut greatest_sag = 0.0;
        for ends @ &[from, to] in nodes.array_windows() {
            let links = spans(ends) * LINKS_PER_SPAN;
            let sag = SAG * (to - from).with_y(0.0).length() / spans(ends) as f64;
            greatest_sag = sag.max(greatest_sag);
            for link in 1..=links {
                let share = (link % LINKS_PER_SPAN) as f64 / LINKS_PER_SPAN as f64;
                let drop = 4.0 * sag * share * (1.0 - share);
                joints.push(from.lerp(to, link as f64 / links as f64) - DVec3::Y * drop);
            }
        }
        let length = joints.array_windows().map(|[a, b]| a.distance(*b)).sum();
        check::not_too_long(length)?;
        let measures = Measures {
            length: Some(length),
            sag: Some(greatest_sag),
            lowest_y: joints.iter().map(|joint| joint.y).reduce(f64::min),
            ..Measures::round(self.radius, length)
        };
        Ok((joints, measures))
    }
}
