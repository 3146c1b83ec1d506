//! The sizes and habits of the drawing tools. Lengths are metres.

use adit_mesher::structure::{Lining, Profile};
use glam::{DVec2, dvec2};

use super::tool::DrawTool;
use crate::editor::leg::Leg;
use crate::editor::snap::tidy;

#[derive(Clone, Debug)]
pub(in crate::editor) struct Options {
    /// A laneway's width or diameter, and the height of its walls.
    pub section: DVec2,
    pub profile: Profile,
    pub lining: Lining,
    /// The next leg of a laneway. Its gradient also holds for legs that are clicked.
    pub drive: Leg,
    pub duct_radius: f64,
    /// Between a duct and the surface that was clicked.
    pub clearance: f64,
    pub wall_height: f64,
    pub wall_thickness: f64,
    pub material: String,
    /// A first click in a laneway closes it with a wall.
    pub closes_laneways: bool,
    pub door: DVec2,
    pub window: DVec2,
    pub cylinder_radius: f64,
    /// How much longer a cable is than its span, in percent.
    pub slack: f64,
    /// The tools whose points keep to the level of the one before, in place of lying on what is clicked.
    level_tools: Vec<DrawTool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            section: dvec2(4.0, 3.0),
            profile: Profile::default(),
            lining: Lining::default(),
            drive: Leg::default(),
            duct_radius: 0.4,
            clearance: 0.6,
            wall_height: 3.0,
            wall_thickness: 0.2,
            material: "brick".to_owned(),
            closes_laneways: true,
            door: dvec2(1.0, 2.1),
            window: dvec2(1.2, 1.0),
            cylinder_radius: 0.15,
            slack: 3.0,
            level_tools: vec![DrawTool::Laneway, DrawTool::Wall],
        }
    }
}

impl Options {
    pub fn keeps_level(&self, tool: DrawTool) -> bool {
        self.level_tools.contains(&tool)
    }

    pub fn toggle_level(&mut self, tool: DrawTool) {
        if self.level_tools.extract_if(.., |other| *other == tool).count() == 0 {
            self.level_tools.push(tool);
        }
    }

    /// Makes what the tool builds larger or smaller by `steps`, and says how large it now is.
    pub fn resize(&mut self, tool: DrawTool, steps: f64) -> Option<String> {
        let (name, value, step, unit) = match tool {
            DrawTool::Laneway if self.profile == Profile::Round => ("Diameter", &mut self.section.x, 0.5, "m"),
            DrawTool::Laneway => ("Width", &mut self.section.x, 0.5, "m"),
            DrawTool::Duct | DrawTool::HungDuct => ("Radius", &mut self.duct_radius, 0.05, "m"),
            DrawTool::Wall => ("Height", &mut self.wall_height, 0.5, "m"),
            DrawTool::Door => ("Width", &mut self.door.x, 0.2, "m"),
            DrawTool::Window => ("Width", &mut self.window.x, 0.2, "m"),
            DrawTool::Cylinder => ("Radius", &mut self.cylinder_radius, 0.05, "m"),
            DrawTool::Cable => ("Slack", &mut self.slack, 1.0, "%"),
            DrawTool::Tape => return None,
        };
        *value = tidy(*value + step * steps).max(step);
        Some(format!("{name} {value} {unit}"))
    }
}
