//! What a drawing asks of its tool.

use adit_mesher::structure::{RouteLeg, Shape, Structure, StructureId};
use adit_sim::Command;
use egui::{Painter, Rect};
use glam::{DVec2, DVec3};

use super::{DrawTool, Settings};
use crate::editor::form::Form;
use crate::editor::frame::Frame;
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;

pub(in crate::editor) trait Tool {
    fn name(&self) -> &'static str;

    fn about(&self) -> &'static str;

    /// What to do first, and what to do once a drawing is begun.
    fn advice(&self) -> [&'static str; 2] {
        let is_pair = self.clicks() == Clicks::TwoPoints;
        [
            "Click the first point",
            if is_pair { "Click the other end" } else { "Click more points, then press Enter" },
        ]
    }

    fn paint(&self, icon: &Icon);

    fn clicks(&self) -> Clicks {
        Clicks::Points
    }

    fn footing(&self) -> Footing {
        Footing::Free
    }

    /// Its rows in the panel.
    fn fields(&self, _form: &mut Form, _frame: &Frame, _settings: &mut Settings) {}

    /// What the keys for smaller and larger change.
    fn size<'a>(&self, _settings: &'a mut Settings) -> Option<Size<'a>> {
        None
    }

    /// Metres between its points and the surface that is clicked.
    fn clearance(&self, _settings: &Settings) -> f64 {
        0.0
    }

    /// The points that it builds through where it is to fit laneways, given those that were clicked.
    fn fitted(&self, points: &[DVec3], _sight: &Sight) -> Vec<DVec3> {
        points.to_vec()
    }

    /// What its user should know about a shape that it has just built.
    fn warning(&self, _shape: &Shape, _sight: &Sight) -> Option<&'static str> {
        None
    }

    /// What a click on the structure at `pixel` would do, if anything. It is not asked once there are points.
    fn on_structure(&self, _sight: &Sight, _pixel: DVec2, _settings: &Settings, _snap: Snap) -> Option<Next> {
        None
    }

    /// What it builds through two or more points.
    fn through(&self, _points: &[DVec3], _settings: &Settings) -> Vec<Shape> {
        Vec::new()
    }

    /// What it builds along laneways.
    fn along(&self, _route: Vec<RouteLeg>, _settings: &Settings) -> Vec<Shape> {
        Vec::new()
    }
}

/// What a click would do.
pub(in crate::editor) enum Next {
    Point(Aim),
    /// Picks a laneway for the route.
    Laneway(StructureId),
    /// Builds this at once.
    Whole(Box<Shape>),
    /// Replaces a structure by this one, whose last part is new. `outlined` shows that part.
    Extended {
        structure: Box<Structure>,
        outlined: Box<Shape>,
    },
    /// Replaces a structure by this one, whose fan is new, moved or switched.
    Fan(Box<Structure>),
    /// Makes or removes something at a point, and selects the structure that it belongs to.
    Command {
        command: Box<Command>,
        at: DVec3,
        subject: Option<StructureId>,
    },
}

/// Where the next point of a drawing would go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::editor) struct Aim {
    pub point: DVec3,
    pub is_on_node: bool,
}

/// What a tool's user clicks on.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::editor) enum Clicks {
    Points,
    /// The second finishes the drawing.
    TwoPoints,
    Laneways,
    OneStructure,
}

/// Where a tool's points belong.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::editor) enum Footing {
    Free,
    /// On a floor, and at first on one level. None is straight above another.
    Floor,
    /// On a floor line, which joins laneways, takes a gradient and may be typed in leg by leg.
    FloorLine,
}

/// A setting, with the step by which keys change it.
pub(in crate::editor) struct Size<'a> {
    pub name: &'static str,
    pub value: &'a mut f64,
    pub step: f64,
    pub unit: &'static str,
}

impl DrawTool {
    pub(crate) fn name(self) -> &'static str {
        self.behaviour().name()
    }

    pub(crate) fn about(self) -> &'static str {
        self.behaviour().about()
    }

    pub(crate) fn paint_icon(self, painter: &Painter, rect: Rect) {
        self.behaviour().paint(&Icon::new(painter, rect));
    }

    /// Whether it works from point to point, and not on a structure that is there.
    pub(in crate::editor) fn takes_points(self) -> bool {
        matches!(self.behaviour().clicks(), Clicks::Points | Clicks::TwoPoints)
    }

    pub(in crate::editor) fn has_size(self) -> bool {
        self.behaviour().size(&mut Settings::default()).is_some()
    }

    pub(in crate::editor) fn footing(self) -> Footing {
        self.behaviour().footing()
    }
}
