//! What a handle is.

use adit_mesher::structure::StructureId;
use glam::DVec3;

/// No drag makes a cylinder, a wall or an opening shorter than this, in metres.
pub(in crate::editor) const SHORTEST: f64 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) struct Handle {
    pub grip: Grip,
    /// The point that it moves. The gizmo's handles stand round theirs.
    pub at: DVec3,
    pub guide: Guide,
}

/// What a handle holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Grip {
    /// The gizmo's arrow along x, y or z.
    Axis(usize),
    /// The gizmo's square, which moves on the level.
    Level,
    On(StructureId, Role),
}

/// What a handle on a structure does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Role {
    /// Moves a node, a cable's end or an opening.
    Part(usize),
    /// Slides a cylinder's start (0) or end (1) along its axis.
    End(usize),
    /// Makes a new node with this number.
    Insert(usize),
    /// Raises what is hung, at this node of its path.
    Hanger(usize),
    /// Slides what is attached along its laneways: a stopping, or the start (0) or the end (1) of a route.
    Slide(usize),
    /// Swings a wall by its left (0) or right (1) foot.
    Foot(usize),
    WallEdge(Edge),
    OpeningEdge(usize, Edge),
}

impl Role {
    /// What dragging does, where that is not plain to see.
    pub fn advice(self) -> Option<&'static str> {
        match self {
            Self::Insert(_) => Some("Drag out a new node"),
            Self::Hanger(_) => Some("Drag to raise or lower"),
            Self::Slide(_) => Some("Drag along the laneway"),
            Self::Foot(_) => Some("Drag to swing the wall"),
            _ => None,
        }
    }

    /// The part that a click on the handle picks.
    pub fn part(self) -> Option<usize> {
        match self {
            Self::Part(part) | Self::End(part) | Self::OpeningEdge(part, _) => Some(part),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Edge {
    Left,
    Right,
    Bottom,
    Top,
}

/// Where a handle can go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::editor) enum Guide {
    Line(Rail),
    /// The rails are at right angles.
    Plane([Rail; 2]),
}

/// A direction in which a handle moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::editor) struct Rail {
    /// A unit vector.
    pub direction: DVec3,
    /// The coordinate or length that grows along it, which is what snaps to the grid.
    pub reading: f64,
}

impl Rail {
    /// Reads the coordinate of `point` along `direction`.
    pub fn through(point: DVec3, direction: DVec3) -> Self {
        Self { direction, reading: point.dot(direction) }
    }
}

impl Guide {
    pub fn level(point: DVec3) -> Self {
        Self::Plane([DVec3::X, DVec3::Z].map(|axis| Rail::through(point, axis)))
    }

    pub fn rails(&self) -> &[Rail] {
        match self {
            Self::Line(rail) => std::slice::from_ref(rail),
            Self::Plane(rails) => rails,
        }
    }
}

/// As much of `wanted` as leaves `size` at least [`SHORTEST`], or as short as it already is.
pub(in crate::editor) fn growth(size: f64, wanted: f64) -> f64 {
    wanted.max((SHORTEST - size).min(0.0))
}
