//! Cables.

use std::collections::BTreeSet;

use adit_mesher::structure::{Built, Cable, Shape};
use glam::DVec3;

use super::course::{Course, CourseMut, move_points};
use super::{Clicks, DrawTool, Editable, Fields, Hung, KindEntry, Size, Tool, course_fields};
use crate::editor::form::{Form, METRES, PERCENT, Unit};
use crate::editor::frame::Frame;
use crate::editor::icon::Icon;
use crate::ui::theme;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Cable", tool: DrawTool::Cable };

/// A cable that is only this many times as long as its span is taut.
const TAUT: f64 = 1.01;

impl Editable for Cable {
    fn course(&self) -> Option<Course<'_>> {
        let (legs, hanging, height) = (&self.route, self.hanging, Some(self.offset()));
        (!self.swings()).then_some(Course::Route { legs, hanging, height })
    }

    fn course_mut(&mut self) -> Option<CourseMut<'_>> {
        let is_routed = !self.swings();
        let (legs, hanging, height) = (&mut self.route, &mut self.hanging, Some(&mut self.vertical_offset));
        is_routed.then_some(CourseMut::Route { legs, hanging, height })
    }

    fn parts(&self) -> Vec<DVec3> {
        if self.swings() { vec![self.start, self.end] } else { Vec::new() }
    }

    /// It is paid out when it comes taut.
    fn move_parts(&mut self, indices: &BTreeSet<usize>, offset: DVec3) {
        let slack = (self.length / self.start.distance(self.end)).min(TAUT);
        move_points([&mut self.start, &mut self.end], indices, offset);
        let needed = self.start.distance(self.end) * slack;
        if needed > self.length + 1e-9 {
            self.length = up_to_a_millimetre(needed);
        }
    }

    fn fields(&mut self, fields: &mut Fields) {
        let form = &mut *fields.form;
        if self.swings() {
            form.point("Start", &mut self.start);
            form.point("End", &mut self.end);
            form.number("Length", &mut self.length, METRES);
            form.count("Links", &mut self.links);
        }
        form.number("Radius", &mut self.radius, Unit("m", 0.001));
        form.color("Colour", &mut self.color);
        let usual_height = self.offset();
        course_fields::show(self, fields, usual_height);
    }

    fn hanging_radius(&self) -> Option<f64> {
        Some(self.radius)
    }

    fn hang(&mut self, hung: Hung) {
        *self = Self::routed(hung.route);
        self.hanging = hung.hanging;
        self.vertical_offset = Some(hung.vertical_offset);
    }

    fn snap_points(&self, built: &Built) -> Vec<DVec3> {
        built.path().first().into_iter().chain(built.path().last()).copied().collect()
    }
}

fn up_to_a_millimetre(metres: f64) -> f64 {
    (metres * 1e3).ceil() / 1e3
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    /// How much longer a cable is than its span, in percent.
    slack: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { slack: 3.0 }
    }
}

pub(super) struct CableTool;

impl Tool for CableTool {
    fn name(&self) -> &'static str {
        "Cable"
    }

    fn about(&self) -> &'static str {
        "Hangs a cable between two points, or along laneways"
    }

    fn paint(&self, icon: &Icon) {
        icon.line(&[[2, 2], [2, 15]], 1.4, theme::MUTED);
        icon.line(&[[14, 2], [14, 15]], 1.4, theme::MUTED);
        icon.line(&[[2, 3], [4, 7], [6, 9], [8, 10], [10, 9], [12, 7], [14, 3]], 1.0, theme::ACCENT);
    }

    fn clicks(&self) -> Clicks {
        Clicks::TwoPoints
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        form.number("Slack", &mut settings.cable.slack, PERCENT);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(Size { name: "Slack", value: &mut settings.cable.slack, step: 1.0, unit: "%" })
    }

    fn through(&self, points: &[DVec3], settings: &super::Settings) -> Vec<Shape> {
        let length = points[0].distance(points[1]) * (1.0 + settings.cable.slack / 100.0);
        vec![Cable::new(points[0], points[1], up_to_a_millimetre(length)).into()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cable_keeps_its_length_until_it_comes_taut() {
        let length_after = |metres: f64| {
            let mut cable = Cable::new(DVec3::ZERO, DVec3::X * 10.0, 12.0);
            cable.move_parts(&[1].into(), DVec3::X * metres);
            cable.length
        };
        assert_eq!([-4.0, 1.0, 10.0].map(length_after), [12.0, 12.0, 20.2]);
    }
}
