//! A laneway's checked nodes, and which way is right and up along each segment.

use glam::DVec3;

use super::component::{Laneway, LanewayNode};
use crate::structure::check;
use crate::structure::error::{Result, StructureError};
use crate::structure::fan::Fan;
use crate::structure::limits::{MAX_CARVED_VOLUME, MAX_NODES, MIN_SIZE};
use crate::structure::tube::right_of;

/// Laneways meet when their ends are this close, in metres.
pub(in crate::structure) const JUNCTION_GAP: f64 = 0.5;

/// A segment whose level run is a smaller share of its length than this (5 degrees) is a shaft.
const SHAFT_RUN: f64 = 0.087;

/// The unit axes of a segment's cross-section.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::structure) struct Frame {
    pub right: DVec3,
    pub up: DVec3,
}

impl Frame {
    pub fn forward(self) -> DVec3 {
        self.up.cross(self.right)
    }
}

pub(in crate::structure) struct Survey {
    /// The nodes, with repeats merged.
    pub nodes: Vec<LanewayNode>,
    /// One frame for each segment.
    pub frames: Vec<Frame>,
}

impl Laneway {
    /// Checks the fields that have no part in the geometry.
    pub(in crate::structure) fn check(&self) -> Result<()> {
        check::quantity("friction", self.friction)?;
        check::quantity("resistance", self.resistance)?;
        self.fan.iter().try_for_each(Fan::check)
    }
}

impl Survey {
    pub fn new(laneway: &Laneway) -> Result<Self> {
        check::at_most("nodes", laneway.nodes.len(), MAX_NODES)?;
        let kept = check::distinct_nodes(laneway.nodes.iter().map(|node| node.at))?;
        laneway.nodes.iter().enumerate().try_for_each(|(i, node)| check_profile(i, node))?;
        check::not_too_long(laneway.length())?;
        check::at_most("cubic metres carved", laneway.volume() as usize, MAX_CARVED_VOLUME as usize)?;

        let nodes: Vec<_> = kept.into_iter().map(|i| laneway.nodes[i]).collect();
        let directions: Vec<_> = nodes.array_windows().map(|[a, b]| (b.at - a.at).normalize()).collect();
        // World up says nothing about a shaft's sides, so it keeps those of the segment before it.
        let is_shaft = |direction: DVec3| direction.with_y(0.0).length() < SHAFT_RUN;
        let leading = directions.iter().find(|&&direction| !is_shaft(direction));
        let mut level_right = right_of(*leading.unwrap_or(&directions[0]));
        let frame = |direction: DVec3| {
            if !is_shaft(direction) {
                level_right = right_of(direction);
            }
            let right = level_right.reject_from_normalized(direction).normalize();
            Frame { right, up: right.cross(direction) }
        };
        Ok(Self { frames: directions.into_iter().map(frame).collect(), nodes })
    }

    /// The same tunnel, walked from its other end.
    pub fn reverse(&mut self) {
        self.nodes.reverse();
        self.frames.reverse();
        for node in &mut self.nodes {
            let [left, right] = node.widths();
            *node = LanewayNode::new(node.at, right, left, node.height);
        }
        self.frames.iter_mut().for_each(|frame| frame.right = -frame.right);
    }
}

fn check_profile(i: usize, node: &LanewayNode) -> Result<()> {
    let widths = [
        ("left", Some(node.left)),
        ("right", Some(node.right)),
        ("left2", node.left2),
        ("right2", node.right2),
    ];
    for (name, width) in widths {
        let field = format_args!("nodes[{i}].{name}");
        match width {
            Some(width) => check::section(field, width, 0.0)?,
            None if node.use_second => {
                return Err(StructureError::malformed(field, "is missing, but `use_second` is set"));
            }
            None => {}
        }
    }
    check::section(format_args!("nodes[{i}].height"), node.height, MIN_SIZE)?;
    if node.width() < MIN_SIZE {
        return Err(StructureError::invalid(
            format!("nodes[{i}]"),
            "has no width: left and right are both 0",
        ));
    }
    Ok(())
}
