//! The path of what runs along laneways.

use glam::{DVec2, DVec3, dvec2};

use super::hanging::Hanging;
use super::leg::{Order, RouteLeg};
use crate::structure::check::{self, SAME_NODE};
use crate::structure::error::{Result, StructureError};
use crate::structure::laneway::{Axes, CrossSection, JUNCTION_GAP, Laneway, LanewayNode, Profile, Survey};
use crate::structure::limits::MAX_NODES;

/// How high something runs.
#[derive(Clone, Copy)]
pub(in crate::structure) enum Height {
    /// Metres up from the roof, wherever that leads.
    FromRoof(f64),
    /// Metres up from the roof, but never below the floor.
    AboveFloor(f64),
    /// On the floor, and where that is steep, half way to the roof.
    Track,
}

/// The sine of 50 degrees.
const STEEP: f64 = 0.766;

/// Whether a rail along this unit vector is a pair of guides, and no track.
pub(in crate::structure) fn is_steep(direction: DVec3) -> bool {
    direction.y.abs() > STEEP
}

/// Something of some radius that runs along a route.
pub(in crate::structure) struct Run<'a> {
    pub route: &'a [RouteLeg],
    pub hanging: Hanging,
    pub height: Height,
    pub radius: f64,
    /// Whether each end turns to an anchor on the roof.
    pub is_anchored: bool,
}

/// A node of the path, and the point of the roof that it hangs from.
#[derive(Clone, Copy)]
struct Hook {
    at: DVec3,
    roof: DVec3,
}

impl Run<'_> {
    /// `laneways` are those of its legs, in order.
    pub fn path(&self, laneways: &[&Laneway]) -> Result<Vec<DVec3>> {
        let mut hooks = self.hooks(laneways)?;
        for metres in self.hanging.extend {
            self.extend_start(&mut hooks, metres)?;
            hooks.reverse();
        }
        let anchor =
            |hook: &Hook| (self.is_anchored && hook.at.distance(hook.roof) > SAME_NODE).then_some(hook.roof);
        let hung = hooks.iter().map(|hook| hook.at);
        Ok(anchor(&hooks[0]).into_iter().chain(hung).chain(anchor(&hooks[hooks.len() - 1])).collect())
    }

    fn hooks(&self, laneways: &[&Laneway]) -> Result<Vec<Hook>> {
        check::at_most("nodes", laneways.iter().map(|laneway| laneway.nodes.len()).sum(), MAX_NODES)?;

        // Each node, with the least width of the laneways that meet there.
        let mut nodes: Vec<(LanewayNode, Profile, f64)> = Vec::new();
        let mut axes: Vec<Axes> = Vec::new();
        for (i, (leg, laneway)) in self.route.iter().zip(laneways).enumerate() {
            let mut survey = Survey::new(laneway)?;
            if leg.order == Order::Reverse {
                survey.reverse();
            }
            // A junction appears once, with the data of the later laneway.
            let before = nodes.pop();
            let gap = before.map_or(0.0, |(end, ..)| end.at.distance(survey.nodes[0].at));
            if gap > JUNCTION_GAP {
                let (this, before) = (leg.laneway.as_str(), self.route[i - 1].laneway.as_str());
                let reason = format!(
                    "starts {gap:.2} m from the end of the leg before: {this:?} and {before:?} do not meet"
                );
                return Err(StructureError::invalid(format!("route[{i}]"), reason));
            }
            let junction = nodes.len();
            nodes.extend(survey.nodes.iter().map(|&node| (node, survey.profile, node.width())));
            if let Some((.., width)) = before {
                nodes[junction].2 = nodes[junction].2.min(width);
            }
            axes.append(&mut survey.axes);
        }
        let Some(last) = axes.len().checked_sub(1) else {
            return Err(StructureError::invalid("route", "must hold at least one laneway"));
        };

        let hook = |i: usize, incoming: Axes, outgoing: Axes| {
            // The lines of the two segments cross on the mitre; a hairpin's is cut short.
            let across =
                (incoming.right + outgoing.right) / (1.0 + incoming.right.dot(outgoing.right)).max(0.5);
            let (node, profile, width) = &nodes[i];
            let (roof, y) = self.place(profile.section(node, incoming.forward()), *width, incoming.forward());
            let foot = node.at + across * roof.x;
            Hook { at: foot + incoming.up * y, roof: foot + incoming.up * roof.y }
        };
        let mut hooks: Vec<_> =
            (0..nodes.len()).map(|i| hook(i, axes[i.saturating_sub(1)], axes[i.min(last)])).collect();
        let is_ring = last >= 2 && nodes[0].0.at.distance(nodes[last + 1].0.at) <= JUNCTION_GAP;
        if is_ring && !self.is_anchored && self.hanging.extend == [0.0; 2] {
            hooks[0] = hook(0, axes[last], axes[0]);
            hooks[last + 1] = hooks[0];
        }
        Ok(hooks)
    }

    /// The point of the roof above it, and its own y.
    fn place(&self, section: CrossSection, width: f64, direction: DVec3) -> (DVec2, f64) {
        let crown = section.crown();
        let x = crown.x + self.hanging.side * Hanging::reach(section.profile(), width, self.radius);
        let [floor, roof] = section.span(x);
        let roof = if self.hanging.side == 0.0 { crown } else { dvec2(x, roof) };
        let y = match self.height {
            Height::FromRoof(offset) => roof.y + offset,
            Height::AboveFloor(offset) => (roof.y + offset).max(floor + 1.5 * self.radius),
            Height::Track if is_steep(direction) => floor.midpoint(roof.y),
            Height::Track => floor,
        };
        (roof, y)
    }

    /// Moves the start back by `metres`, in line with the first segment, or on along the path.
    fn extend_start(&self, hooks: &mut Vec<Hook>, metres: f64) -> Result<()> {
        if metres == 0.0 {
            return Ok(());
        }
        let mut left = -metres;
        for i in 0..hooks.len() - 1 {
            let (from, to) = (hooks[i], hooks[i + 1]);
            let (direction, length) = (to.at - from.at).normalize_and_length();
            // A stub before a bend would leave it no room.
            let stub = if i + 2 < hooks.len() && metres < 0.0 { 2.0 * self.radius } else { 0.0 };
            if left < length - stub {
                let shift = direction * if metres < 0.0 { left.max(0.0) } else { left };
                hooks[i] = Hook { at: from.at + shift, roof: from.roof + shift };
                hooks.drain(..i);
                return Ok(());
            }
            left -= length;
        }
        Err(StructureError::invalid("extend", format!("of {metres} m leaves nothing of the route")))
    }
}
