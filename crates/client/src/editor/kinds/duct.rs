//! Ducts, free or hung in laneways.

use adit_mesher::structure::{
    ArrowDirection, Built, Corner, Duct, DuctPath, Ends, Fan, Kind, RouteLeg, Shape,
};
use egui::Color32;
use glam::{DVec2, DVec3};

use super::course::{Course, CourseMut};
use super::editable::course_handles;
use super::fan::fan_metres;
use super::laneway::paint_arch;
use super::{Clicks, DrawTool, Editable, Fields, Hung, KindEntry, Next, Size, Tool, course_fields};
use crate::editor::form::{Form, METRES, THIN_METRES, Unit};
use crate::editor::frame::Frame;
use crate::editor::handle::{Layout, Role};
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Duct", tool: DrawTool::Duct };

const LIME: Color32 = Color32::from_rgb(191, 235, 60);

impl Editable for Duct {
    fn course(&self) -> Option<Course<'_>> {
        Some(Course::of(&self.path, self.hanging, Some(self.offset())))
    }

    fn course_mut(&mut self) -> Option<CourseMut<'_>> {
        CourseMut::of(&mut self.path, &mut self.hanging, Some(&mut self.vertical_offset))
    }

    fn fields(&mut self, fields: &mut Fields) {
        let form = &mut *fields.form;
        form.number("Radius", &mut self.radius, THIN_METRES);
        form.choice("Corners", &mut self.corner, &[(Corner::Arc, "Arc"), (Corner::Bezier, "Bézier")]);
        form.count("Sides", &mut self.sides);
        form.count("Bend steps", &mut self.bend_steps);
        form.flag("End caps", &mut self.caps);
        form.section("Look");
        form.color("Start colour", &mut self.start_color);
        form.color("End colour", &mut self.end_color);
        form.flag("Arrows", &mut self.show_arrows);
        form.number("Arrow speed", &mut self.arrow_speed, Unit("/s", 0.02));
        let directions =
            [(ArrowDirection::Forward, "Start to end"), (ArrowDirection::Reverse, "End to start")];
        form.choice("Arrows run", &mut self.arrow_direction, &directions);

        let usual_height = -1.5 * self.radius;
        course_fields::show(self, fields, usual_height);
        if !self.is_chain() {
            let ends = [(Ends::Straight, "Straight"), (Ends::Anchored, "To the roof")];
            fields.form.choice("Ends", &mut self.ends, &ends);
        }
        let usual_friction = self.friction_factor();
        fields.form.fitted_fan(&mut self.fan, &mut self.fan_state, Some(&mut self.fan_at));
        fields.form.losses(&mut self.friction, usual_friction, &mut self.shock);
        fields.form.number("Leakage", &mut self.leakage, Unit("mm²/m²", 0.5));
    }

    fn handles(&self, layout: &mut Layout) {
        if self.is_chain() || self.ends == Ends::Straight {
            return course_handles(self, layout);
        }
        let (path, anchors) = (layout.built.path(), usize::from(self.offset() != 0.0));
        for (index, &at) in path.iter().enumerate().take(path.len() - anchors).skip(anchors) {
            layout.on_line(Role::Hanger(index), at, DVec3::Y, self.offset());
        }
    }

    fn preview_label(&self, built: &Built) -> Option<String> {
        let length = built.measures().centreline_length.filter(|_| !self.is_chain())?;
        Some(format!("{length:.2} m"))
    }

    fn carries_air(&self) -> bool {
        true
    }

    fn hanging_radius(&self) -> Option<f64> {
        Some(self.radius)
    }

    fn hang(&mut self, hung: Hung) {
        self.path = DuctPath::Route(hung.route);
        self.hanging = hung.hanging;
        self.vertical_offset = Some(hung.vertical_offset);
        self.ends = Ends::Straight;
    }

    fn fit_fan(&mut self, fan: &Fan, point: DVec3, built: &Built) -> bool {
        self.fan.get_or_insert_with(|| fan.clone());
        self.fan_at = fan_metres(built, point);
        true
    }
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    radius: f64,
    /// Between a duct and the surface that was clicked.
    clearance: f64,
    /// How far a hung duct runs on beyond the start and the end of its laneways.
    extend: [f64; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self { radius: 0.4, clearance: 0.6, extend: [0.0; 2] }
    }
}

pub(super) struct DuctTool;

impl Tool for DuctTool {
    fn name(&self) -> &'static str {
        "Duct"
    }

    fn about(&self) -> &'static str {
        "Lays a ventilation duct from point to point"
    }

    fn paint(&self, icon: &Icon) {
        icon.line(&[[3, 15], [3, 9], [4, 6], [6, 4], [9, 3], [15, 3]], 3.6, LIME);
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        form.number("Radius", &mut settings.duct.radius, THIN_METRES);
        form.number("Clearance", &mut settings.duct.clearance, METRES);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(Size { name: "Radius", value: &mut settings.duct.radius, step: 0.05, unit: "m" })
    }

    fn clearance(&self, settings: &super::Settings) -> f64 {
        settings.duct.radius + settings.duct.clearance
    }

    fn through(&self, points: &[DVec3], settings: &super::Settings) -> Vec<Shape> {
        vec![Duct::new(points.iter().copied(), settings.duct.radius).into()]
    }
}

pub(super) struct HungDuctTool;

impl Tool for HungDuctTool {
    fn name(&self) -> &'static str {
        "Hung duct"
    }

    fn about(&self) -> &'static str {
        "Hangs a duct under the roof of laneways"
    }

    fn advice(&self) -> [&'static str; 2] {
        ["Click the laneways to hang the duct in", "Click more laneways, or press Enter"]
    }

    fn paint(&self, icon: &Icon) {
        paint_arch(icon);
        icon.dot([8, 6], 2.6, LIME);
    }

    fn clicks(&self) -> Clicks {
        Clicks::Laneways
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        form.number("Radius", &mut settings.duct.radius, THIN_METRES);
        form.number("Past the start", &mut settings.duct.extend[0], METRES);
        form.number("Past the end", &mut settings.duct.extend[1], METRES);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        DuctTool.size(settings)
    }

    fn on_structure(&self, sight: &Sight, pixel: DVec2, _: &super::Settings, _: Snap) -> Option<Next> {
        sight.structure(pixel, Kind::Laneway.into()).map(Next::Laneway)
    }

    fn along(&self, route: Vec<RouteLeg>, settings: &super::Settings) -> Vec<Shape> {
        let mut duct = Duct::routed(route, settings.duct.radius);
        duct.ends = Ends::Straight;
        duct.hanging.extend = settings.duct.extend;
        vec![duct.into()]
    }
}
