//! The tape, which measures and builds nothing.

use super::Tool;
use crate::editor::icon::Icon;
use crate::ui::theme;

pub(super) struct Tape;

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
