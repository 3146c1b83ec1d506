//! The tool that puts fans in airways and stoppings, and switches them.

use adit_mesher::structure::{Built, Fan, Kind};
use egui::Color32;
use glam::{DVec2, DVec3};

use super::{Clicks, Next, Size, Tool, editable_mut, metres_along};
use crate::editor::form::{Form, PRESSURE};
use crate::editor::frame::Frame;
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;
use crate::ui::theme;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pressure: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { pressure: 500.0 }
    }
}

/// Metres along an airway to a fan at `point`: to a tenth, and 0 within reach of the start.
pub(super) fn fan_metres(built: &Built, point: DVec3) -> f64 {
    let metres = metres_along(built, point);
    if metres < 1.0 { 0.0 } else { (metres * 10.0).round() / 10.0 }
}

pub(super) struct FanTool;

impl Tool for FanTool {
    fn name(&self) -> &'static str {
        "Fan"
    }

    fn about(&self) -> &'static str {
        "Puts a fan in a duct, a laneway or a wall, and switches it"
    }

    fn advice(&self) -> [&'static str; 2] {
        ["Click a duct, a laneway or a wall; or a fan, to stop or reverse it"; 2]
    }

    fn paint(&self, icon: &Icon) {
        icon.dot([8, 8], 7.0, Color32::from_rgb(222, 120, 30));
        icon.dot([8, 8], 5.6, theme::WELL);
        for tip in [[9, 3], [13, 9], [7, 13], [3, 7]] {
            icon.line(&[[8, 8], tip], 2.2, theme::TEXT);
        }
    }

    fn clicks(&self) -> Clicks {
        Clicks::OneStructure
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        form.number("Pressure", &mut settings.fan.pressure, PRESSURE);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(Size { name: "Pressure", value: &mut settings.fan.pressure, step: 50.0, unit: "Pa" })
    }

    /// A structure has one fan, which moves to where it is clicked.
    fn on_structure(&self, sight: &Sight, pixel: DVec2, settings: &super::Settings, _: Snap) -> Option<Next> {
        if let Some(built) = sight.fan(pixel) {
            let mut structure = built.structure().clone();
            let state = structure.shape.fan_state_mut()?;
            *state = state.next();
            return Some(Next::Fan(Box::new(structure)));
        }
        let built = sight.scene.get(&sight.structure(pixel, Kind::Duct | Kind::Laneway | Kind::Wall)?)?;
        let mut structure = built.structure().clone();
        let point = sight.point_on(built, pixel)?;
        let fan = Fan::Pressure(settings.fan.pressure);
        editable_mut(&mut structure.shape).fit_fan(&fan, point, built).then(|| Next::Fan(Box::new(structure)))
    }
}
