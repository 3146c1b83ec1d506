//! Rails, over the ground or along laneways.

use adit_mesher::structure::{DuctPath, Rail, Shape};
use egui::Color32;
use glam::DVec3;

use super::course::{Course, CourseMut};
use super::{DrawTool, Editable, Fields, Hung, KindEntry, Settings, Tool, course_fields};
use crate::editor::icon::Icon;
use crate::ui::theme;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Rail", tool: DrawTool::Rail };

impl Editable for Rail {
    fn course(&self) -> Option<Course<'_>> {
        Some(Course::of(&self.path, self.hanging, None))
    }

    fn course_mut(&mut self) -> Option<CourseMut<'_>> {
        CourseMut::of(&mut self.path, &mut self.hanging, None)
    }

    fn fields(&mut self, fields: &mut Fields) {
        course_fields::show(self, fields, 0.0);
    }

    fn breadth(&self) -> f64 {
        2.0 * Self::HALF_WIDTH
    }

    fn hanging_radius(&self) -> Option<f64> {
        Some(Self::HALF_WIDTH)
    }

    /// What is drawn near the middle was meant to lie there.
    fn hang(&mut self, hung: Hung) {
        self.path = DuctPath::Route(hung.route);
        self.hanging = hung.hanging;
        if self.hanging.side.abs() < 0.6 {
            self.hanging.side = 0.0;
        }
    }
}

pub(super) struct RailTool;

impl Tool for RailTool {
    fn name(&self) -> &'static str {
        "Rail"
    }

    fn about(&self) -> &'static str {
        "Lays a track for carts, which haul from its first point to its last"
    }

    fn advice(&self) -> [&'static str; 2] {
        ["Click where carts are to load", "Click on to where they tip, then press Enter"]
    }

    fn paint(&self, icon: &Icon) {
        for (y, half) in [(3, 4), (8, 5), (13, 7)] {
            icon.line(&[[8 - half, y], [8 + half, y]], 1.8, Color32::from_rgb(150, 105, 60));
        }
        icon.line(&[[6, 0], [3, 16]], 1.2, theme::TEXT);
        icon.line(&[[10, 0], [13, 16]], 1.2, theme::TEXT);
    }

    fn through(&self, points: &[DVec3], _: &Settings) -> Vec<Shape> {
        vec![Rail::new(points.iter().copied()).into()]
    }
}
