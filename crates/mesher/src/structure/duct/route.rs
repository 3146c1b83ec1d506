//! The path of a duct under the crown of laneways.

use glam::DVec3;

use super::component::{Order, RouteLeg};
use crate::structure::check::{self, SAME_NODE};
use crate::structure::error::{Result, StructureError};
use crate::structure::id::StructureId;
use crate::structure::laneway::{Axes, JUNCTION_GAP, Laneway, LanewayNode, Profile, Survey};
use crate::structure::limits::MAX_NODES;

/// The nodes of a duct that runs `offset` metres above the crown, with an anchor on the crown at each end.
pub(in crate::structure) fn routed_path<'a>(
    route: &[RouteLeg],
    offset: f64,
    find: impl Fn(&StructureId) -> Option<&'a Laneway>,
) -> Result<Vec<DVec3>> {
    let laneways = route
        .iter()
        .map(|leg| find(&leg.laneway).ok_or_else(|| StructureError::UnknownLaneway(leg.laneway.clone())));
    let laneways = laneways.collect::<Result<Vec<_>>>()?;
    check::at_most("nodes", laneways.iter().map(|laneway| laneway.nodes.len()).sum(), MAX_NODES)?;

    let mut nodes: Vec<(LanewayNode, Profile)> = Vec::new();
    let mut axes: Vec<Axes> = Vec::new();
    for (i, (leg, laneway)) in route.iter().zip(laneways).enumerate() {
        let mut survey = Survey::new(laneway)?;
        if leg.order == Order::Reverse {
            survey.reverse();
        }
        // A junction appears once, with the data of the later laneway.
        let gap = nodes.pop().map_or(0.0, |(end, _)| end.at.distance(survey.nodes[0].at));
        if gap > JUNCTION_GAP {
            let (this, before) = (leg.laneway.as_str(), route[i - 1].laneway.as_str());
            let reason = format!(
                "starts {gap:.2} m from the end of the leg before: {this:?} and {before:?} do not meet"
            );
            return Err(StructureError::invalid(format!("route[{i}]"), reason));
        }
        nodes.extend(survey.nodes.iter().map(|&node| (node, survey.profile)));
        axes.append(&mut survey.axes);
    }
    if nodes.is_empty() {
        return Err(StructureError::invalid("route", "must hold at least one laneway"));
    }

    let above_crown = |i: usize, offset: f64| {
        let (incoming, outgoing) = (axes[i.saturating_sub(1)], axes[i.min(axes.len() - 1)]);
        // The crown lines of the two segments cross on the mitre; a hairpin's is cut short.
        let across = (incoming.right + outgoing.right) / (1.0 + incoming.right.dot(outgoing.right)).max(0.5);
        let (node, profile) = &nodes[i];
        let crown = profile.section(node, incoming.forward()).crown();
        node.at + across * crown.x + incoming.up * (crown.y + offset)
    };
    let anchor = |i| (offset.abs() > SAME_NODE).then(|| above_crown(i, 0.0));
    let hung = (0..nodes.len()).map(|i| above_crown(i, offset));
    Ok(anchor(0).into_iter().chain(hung).chain(anchor(nodes.len() - 1)).collect())
}

/// Chains laneways, picked in any order, end to end. The first is walked away from the start.
pub(in crate::structure) fn order_legs(picked: &[(&StructureId, [DVec3; 2])]) -> Result<Vec<RouteLeg>> {
    let Some((&(first, [mut tail, mut head]), rest)) = picked.split_first() else {
        return Err(StructureError::invalid("route", "must hold at least one laneway"));
    };
    let mut rest = rest.to_vec();
    // Follows the chain from `end`; a leg is `Forward` if its first node is the one that joins.
    let mut follow = |end: &mut DVec3| {
        let mut legs = Vec::new();
        let joins =
            |ends: &[DVec3; 2], end: DVec3| ends.iter().position(|at| at.distance(end) <= JUNCTION_GAP);
        while let Some((i, joint)) =
            rest.iter().enumerate().find_map(|(i, (_, ends))| Some((i, joins(ends, *end)?)))
        {
            let (id, ends) = rest.remove(i);
            legs.push(RouteLeg::new(id, [Order::Forward, Order::Reverse][joint]));
            *end = ends[1 - joint];
        }
        legs
    };
    let (onward, backward) = (follow(&mut head), follow(&mut tail));
    if let Some((stray, _)) = rest.first() {
        let reason =
            format!("cannot reach {:?}: the laneways must form one chain, end to end", stray.as_str());
        return Err(StructureError::invalid("route", reason));
    }
    if onward.is_empty() && !backward.is_empty() {
        return Ok([RouteLeg::new(first, Order::Reverse)].into_iter().chain(backward).collect());
    }
    let turned = |leg: RouteLeg| {
        RouteLeg::new(leg.laneway, if leg.order == Order::Forward { Order::Reverse } else { Order::Forward })
    };
    Ok(backward
        .into_iter()
        .rev()
        .map(turned)
        .chain([RouteLeg::new(first, Order::Forward)])
        .chain(onward)
        .collect())
}
