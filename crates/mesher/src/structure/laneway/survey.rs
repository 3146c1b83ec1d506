//! A laneway's checked nodes, and which way is right and up along each segment.

use glam::{DVec2, DVec3};

use super::component::Laneway;
use super::node::LanewayNode;
use super::profile::{Profile, is_shaft};
use crate::structure::check;
use crate::structure::error::{Result, StructureError};
use crate::structure::limits::{MAX_CARVED_VOLUME, MAX_NODES, MIN_SIZE};
use crate::structure::tube::right_of;

/// Laneways meet where their floor lines come this close, in metres.
pub const JUNCTION_GAP: f64 = 0.5;

/// A lining passes over nodes that are closer together than this, in metres.
const CROWDED: f64 = 0.5;
/// A node whose size differs by more than this from the last, in metres, is never passed over.
const CHANGE_OF_SIZE: f64 = 0.2;

/// The unit axes of a segment's cross-section.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::structure) struct Axes {
    pub right: DVec3,
    pub up: DVec3,
}

impl Axes {
    fn square_to(direction: DVec3, near_right: DVec3) -> Self {
        let right = near_right.reject_from_normalized(direction).normalize();
        Self { right, up: right.cross(direction) }
    }

    pub fn forward(self) -> DVec3 {
        self.up.cross(self.right)
    }
}

#[derive(Debug)]
pub(in crate::structure) struct Survey {
    pub profile: Profile,
    pub carving: u32,
    /// The nodes, with repeats merged.
    pub nodes: Vec<LanewayNode>,
    /// The axes of each segment.
    pub axes: Vec<Axes>,
}

impl Survey {
    pub fn new(laneway: &Laneway) -> Result<Self> {
        check::at_most("nodes", laneway.nodes.len(), MAX_NODES)?;
        let kept = check::distinct_nodes(laneway.nodes.iter().map(|node| node.at))?;
        laneway.nodes.iter().enumerate().try_for_each(|(i, node)| check_size(i, node))?;
        check::not_too_long(laneway.length())?;
        check::at_most("cubic metres carved", laneway.volume() as usize, MAX_CARVED_VOLUME as usize)?;

        let nodes: Vec<_> = kept.into_iter().map(|i| laneway.nodes[i]).collect();
        let directions: Vec<_> = nodes.array_windows().map(|[a, b]| (b.at - a.at).normalize()).collect();
        // World up says nothing about a shaft's sides, so it keeps those of the segment before it.
        let leading = directions.iter().find(|&&direction| !is_shaft(direction));
        let mut level_right = right_of(*leading.unwrap_or(&directions[0]));
        let axes = |direction: DVec3| {
            if !is_shaft(direction) {
                level_right = right_of(direction);
            }
            Axes::square_to(direction, level_right)
        };
        Ok(Self {
            profile: laneway.profile,
            carving: laneway.carving,
            axes: directions.into_iter().map(axes).collect(),
            nodes,
        })
    }

    /// The same tunnel without the nodes that crowd each other; `None` if there are none.
    ///
    /// Between nodes a few centimetres apart, survey noise turns the section every way. A lining that
    /// followed it would be all splinters, and cost the square of their number.
    pub fn thinned(&self) -> Option<Self> {
        let (nodes, end) = (&self.nodes, self.nodes.len() - 1);
        let mut kept = vec![0];
        for (i, node) in nodes.iter().enumerate().take(end).skip(1) {
            let last = &nodes[kept[kept.len() - 1]];
            let spacing = CROWDED.min(node.width() / 4.0);
            let is_crowded = node.at.distance(last.at).min(node.at.distance(nodes[end].at)) < spacing;
            // A node beside a long segment says where all of that lies.
            let leaves_a_short_segment =
                (MIN_SIZE..3.0 * spacing).contains(&last.at.distance(nodes[i + 1].at));
            let size =
                |node: &LanewayNode| DVec2::from(node.widths()).extend(node.height).extend(node.arch_rise());
            if !(is_crowded && leaves_a_short_segment && size(node).abs_diff_eq(size(last), CHANGE_OF_SIZE)) {
                kept.push(i);
            }
        }
        kept.push(end);
        let axes = |&[from, to]: &[usize; 2]| {
            let direction = (nodes[to].at - nodes[from].at).normalize();
            let right = if is_shaft(direction) { self.axes[from].right } else { right_of(direction) };
            Axes::square_to(direction, right)
        };
        (kept.len() < nodes.len()).then(|| Self {
            profile: self.profile,
            carving: self.carving,
            nodes: kept.iter().map(|&i| nodes[i]).collect(),
            axes: kept.array_windows().map(axes).collect(),
        })
    }

    /// The same tunnel, walked from its other end.
    pub fn reverse(&mut self) {
        self.nodes.reverse();
        self.axes.reverse();
        for node in &mut self.nodes {
            let [left, right] = node.widths();
            *node = node.with_widths(right, left);
        }
        self.axes.iter_mut().for_each(|axes| axes.right = -axes.right);
    }
}

fn check_size(i: usize, node: &LanewayNode) -> Result<()> {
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
    if let Some(rise) = node.rise {
        check::section(format_args!("nodes[{i}].rise"), rise, MIN_SIZE)?;
    }
    if node.width() < MIN_SIZE {
        return Err(StructureError::invalid(
            format!("nodes[{i}]"),
            "has no width: left and right are both 0",
        ));
    }
    Ok(())
}
