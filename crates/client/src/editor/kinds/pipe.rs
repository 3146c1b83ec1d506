//! Pipes, free or laid along laneways, and their pumps.

use adit_mesher::structure::{DuctPath, Kind, Pipe, Pump, Shape};
use adit_sim::command::Update;
use adit_world::World;
use egui::Color32;
use glam::{DVec2, DVec3};

use super::course::{Course, CourseMut};
use super::{DrawTool, Editable, Fields, Hung, KindEntry, Next, Size, Tool, course_fields};
use crate::editor::form::{Form, THIN_METRES, WATER_FLOW};
use crate::editor::frame::Frame;
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Pipe", tool: DrawTool::Pipe };

pub(super) const BLUE: Color32 = Color32::from_rgb(90, 155, 225);

/// In m³/s.
const USUAL_FLOW: f64 = 0.5;

impl Editable for Pipe {
    fn course(&self) -> Option<Course<'_>> {
        Some(Course::of(&self.path, self.hanging, self.vertical_offset))
    }

    fn course_mut(&mut self) -> Option<CourseMut<'_>> {
        CourseMut::of(&mut self.path, &mut self.hanging, Some(&mut self.vertical_offset))
    }

    fn fields(&mut self, fields: &mut Fields) {
        let form = &mut *fields.form;
        let mut switch = self.pump.map(|pump| pump.is_on);
        form.choice("Pump", &mut switch, &[(None, "None"), (Some(true), "On"), (Some(false), "Off")]);
        self.pump = switch.map(|is_on| {
            let mut pump = self.pump.unwrap_or(Pump::new(USUAL_FLOW));
            pump.is_on = is_on;
            form.number("Pump flow", &mut pump.flow, WATER_FLOW);
            pump
        });
        form.number("Radius", &mut self.radius, THIN_METRES);
        form.count("Sides", &mut self.sides);
        form.color("Colour", &mut self.color);
        let usual_height = -3.0 * self.radius;
        course_fields::show(self, fields, usual_height);
    }

    fn hanging_radius(&self) -> Option<f64> {
        Some(self.radius)
    }

    fn hang(&mut self, hung: Hung) {
        self.path = DuctPath::Route(hung.route);
        self.hanging = hung.hanging;
        self.vertical_offset = (!hung.is_low).then_some(hung.vertical_offset);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    radius: f64,
    /// A narrow pipe would waste a pump's power.
    pumped_radius: f64,
    flow: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { radius: 0.1, pumped_radius: 0.2, flow: USUAL_FLOW }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PipeTool {
    Plain,
    WithPump,
}

impl PipeTool {
    fn radius(self, settings: &Settings) -> f64 {
        if self == Self::Plain { settings.radius } else { settings.pumped_radius }
    }
}

impl Tool for PipeTool {
    fn name(&self) -> &'static str {
        match self {
            Self::Plain => "Pipe",
            Self::WithPump => "Pump",
        }
    }

    fn about(&self) -> &'static str {
        match self {
            Self::Plain => "Lays a pipe from point to point, or along laneways",
            Self::WithPump => {
                "Lays a pipe that pumps water from its first point to its last, or puts a pump on one"
            }
        }
    }

    fn advice(&self) -> [&'static str; 2] {
        match self {
            Self::Plain => ["Click the first point", "Click more points, then press Enter"],
            Self::WithPump => {
                ["Click the floor under the water, or a pipe", "Click on to where it pours, then press Enter"]
            }
        }
    }

    fn paint(&self, icon: &Icon) {
        icon.line(&[[1, 12], [6, 12], [8, 10], [8, 6], [10, 4], [15, 4]], 2.2, BLUE);
        if *self == Self::WithPump {
            icon.block([0, 8], [6, 15], Color32::from_rgb(222, 120, 30));
            icon.line(&[[15, 7], [15, 12]], 1.2, BLUE);
        }
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        let Settings { radius, pumped_radius, flow } = &mut settings.pipe;
        form.number("Radius", if *self == Self::Plain { radius } else { pumped_radius }, THIN_METRES);
        if *self == Self::WithPump {
            form.number("Flow", flow, WATER_FLOW);
        }
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(match self {
            Self::Plain => Size { name: "Radius", value: &mut settings.pipe.radius, step: 0.025, unit: "m" },
            Self::WithPump => {
                Size { name: "Flow", value: &mut settings.pipe.flow, step: 0.25, unit: "m³/s" }
            }
        })
    }

    fn clearance(&self, settings: &super::Settings) -> f64 {
        1.5 * self.radius(&settings.pipe)
    }

    /// A pipe that has no pump gets one, at the end that lies in water.
    fn on_structure(&self, sight: &Sight, pixel: DVec2, settings: &super::Settings, _: Snap) -> Option<Next> {
        if *self == Self::Plain {
            return None;
        }
        let built = sight.scene.get(&sight.structure(pixel, Kind::Pipe.into())?)?;
        let mut structure = built.structure().clone();
        let Shape::Pipe(pipe @ Pipe { pump: None, .. }) = &mut structure.shape else { return None };
        pipe.pump = Some(Pump::new(settings.pipe.flow));
        if is_wet(sight.world, *built.path().last()?) && !is_wet(sight.world, built.path()[0]) {
            pipe.course_mut()?.turn_round();
        }
        let (at, subject) = (sight.point_on(built, pixel)?, Some(built.id().clone()));
        Some(Next::Command { command: Box::new(Update::new(structure).into()), at, subject })
    }

    fn through(&self, points: &[DVec3], settings: &super::Settings) -> Vec<Shape> {
        let mut pipe = Pipe::new(points.iter().copied(), self.radius(&settings.pipe));
        pipe.pump = (*self == Self::WithPump).then(|| Pump::new(settings.pipe.flow));
        vec![pipe.into()]
    }
}

fn is_wet(world: &World, point: DVec3) -> bool {
    let block = world.get(point.floor().as_ivec3()).map(|id| world.registry().block(id));
    block.is_ok_and(|block| block.shape() == adit_world::Shape::Liquid)
}
