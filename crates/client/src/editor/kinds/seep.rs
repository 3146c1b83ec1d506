//! The tool that makes seeps, and takes them away.

use adit_sim::Command;
use adit_sim::command::{Add, Despawn, SetSeep};
use glam::DVec2;

use super::pipe::BLUE;
use super::{Clicks, Next, Size, Tool};
use crate::editor::form::{Form, METRES, WATER_FLOW};
use crate::editor::frame::Frame;
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;
use crate::ui::theme;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    flow: f64,
    /// Metres from the foot of its cell up to the level that it fills to.
    depth: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { flow: 0.25, depth: 1.0 }
    }
}

pub(super) struct SeepTool;

impl Tool for SeepTool {
    fn name(&self) -> &'static str {
        "Seep"
    }

    fn about(&self) -> &'static str {
        "Makes water well up, and keep a sump filled"
    }

    fn advice(&self) -> [&'static str; 2] {
        ["Click where water is to well up; or a seep, to remove it"; 2]
    }

    fn paint(&self, icon: &Icon) {
        icon.line(&[[1, 6], [3, 15], [13, 15], [15, 6]], 1.2, theme::MUTED);
        icon.polygon(&[[3, 11], [13, 11], [12, 14], [4, 14]], BLUE, BLUE);
        icon.dot([8, 7], 1.6, BLUE);
        icon.dot([8, 2], 1.1, BLUE);
    }

    fn clicks(&self) -> Clicks {
        Clicks::OneStructure
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        form.number("Flow", &mut settings.seep.flow, WATER_FLOW);
        form.number("Fills to depth", &mut settings.seep.depth, METRES);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(Size { name: "Flow", value: &mut settings.seep.flow, step: 0.05, unit: "m³/s" })
    }

    fn on_structure(&self, sight: &Sight, pixel: DVec2, settings: &super::Settings, _: Snap) -> Option<Next> {
        let spot = sight.surface(pixel)?;
        let cell = (spot.point + spot.normal * 0.1).floor().as_ivec3();
        let Settings { flow, depth } = settings.seep;
        let command: Command = match sight.sim.seeps().into_iter().find(|seep| seep.at == cell) {
            Some(seep) => Despawn::new(seep.id).into(),
            None => SetSeep::new(&Add::new_id()).at(cell).flow(flow).level(f64::from(cell.y) + depth).into(),
        };
        Some(Next::Command { command: Box::new(command), at: spot.point, subject: None })
    }
}
