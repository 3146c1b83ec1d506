//! The laneways of a route, and their order.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::structure::error::{Result, StructureError};
use crate::structure::id::StructureId;
use crate::structure::laneway::JUNCTION_GAP;

/// One laneway of a route.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RouteLeg {
    /// The laneway's id.
    pub laneway: StructureId,
    /// Which way it is walked.
    #[serde(default)]
    pub order: Order,
}

impl RouteLeg {
    /// A leg that walks `laneway` in `order`.
    pub fn new(laneway: impl Into<StructureId>, order: Order) -> Self {
        Self { laneway: laneway.into(), order }
    }
}

/// Which way a laneway is walked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(clippy::exhaustive_enums, reason = "a line has two directions")]
pub enum Order {
    /// From its first node to its last.
    #[default]
    Forward,
    /// From its last node to its first.
    Reverse,
}

impl Order {
    /// The other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Reverse,
            Self::Reverse => Self::Forward,
        }
    }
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
    let turned = |leg: RouteLeg| RouteLeg::new(leg.laneway, leg.order.reversed());
    Ok(backward
        .into_iter()
        .rev()
        .map(turned)
        .chain([RouteLeg::new(first, Order::Forward)])
        .chain(onward)
        .collect())
}
