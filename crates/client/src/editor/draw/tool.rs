//! What a drawing asks of its tool, and the tape, which belongs to no kind of structure.

use adit_mesher::structure::{RouteLeg, Shape};
use egui::{Painter, Rect};
use glam::{DVec2, DVec3};

use super::drawing::Next;
use super::icon::Icon;
use crate::editor::frame::Frame;
use crate::editor::kinds::{DrawTool, Settings};
use crate::editor::panels::Form;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;
use crate::ui::theme;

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

    pub(in crate::editor) fn footing(self) -> Footing {
        self.behaviour().footing()
    }
}

pub(in crate::editor) struct Tape;

impl Tool for Tape {
    fn name(&self) -> &'static str {
        "Tape"
    }

    fn about(&self) -> &'static str {
        "Measures distances and gradients"
    }

    fn paint(&self, icon: &Icon) {
        icon.block([1, 5], [15, 11], theme::ACCENT);
        for (x, y) in [(3, 8), (5, 7), (8, 9), (11, 7), (13, 8)] {
            icon.line(&[[x, 5], [x, y]], 0.8, theme::WELL);
        }
    }
}
