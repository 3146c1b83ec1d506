//! The sizes and habits of the drawing tools.

use crate::editor::kinds::{DrawTool, Footing, Settings, Size};
use crate::editor::leg::Leg;
use crate::editor::snap::tidy;

#[derive(Clone, Debug)]
pub(in crate::editor) struct Options {
    pub settings: Settings,
    /// The next leg of a floor line. Its gradient also holds for legs that are clicked.
    pub drive: Leg,
    /// Whether a duct, pipe, rail or cable that is drawn along laneways is attached to them.
    pub attaches: bool,
    /// The tools whose points keep to the level of the one before, in place of lying on what is clicked.
    level_tools: Vec<DrawTool>,
}

impl Default for Options {
    fn default() -> Self {
        let level_tools = DrawTool::ALL.iter().copied().filter(|tool| tool.footing() != Footing::Free);
        Self {
            settings: Settings::default(),
            drive: Leg::default(),
            attaches: true,
            level_tools: level_tools.collect(),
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

    /// How large the tool builds, as `pressure 500 Pa`.
    pub fn size_label(&mut self, tool: DrawTool) -> Option<String> {
        let Size { name, value, unit, .. } = tool.behaviour().size(&mut self.settings)?;
        Some(format!("{} {} {unit}", name.to_lowercase(), tidy(*value)))
    }

    /// Makes what the tool builds larger or smaller by `steps`, and says how large it now is.
    pub fn resize(&mut self, tool: DrawTool, steps: f64) -> Option<String> {
        let Size { name, value, step, unit } = tool.behaviour().size(&mut self.settings)?;
        *value = tidy(*value + step * steps).max(step);
        Some(format!("{name} {value} {unit}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_label_follows_the_size() {
        let mut options = Options::default();
        options.resize(DrawTool::Fan, 1.0);
        assert_eq!(options.size_label(DrawTool::Fan).as_deref(), Some("pressure 550 Pa"));
        assert_eq!(options.size_label(DrawTool::Tape), None);
    }
}
