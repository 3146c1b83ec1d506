//! Drawing and reshaping structures with the mouse.

mod draw;
mod frame;

use adit_sim::Sim;

pub(crate) use draw::DrawTool;
pub(crate) use frame::Frame;

use crate::input::Action;

#[derive(Default)]
pub(crate) struct Editor {
    is_editing: bool,
    held_tool: Option<DrawTool>,
}

impl Editor {
    pub(crate) fn update(&mut self, frame: &mut Frame) {
        self.is_editing ^= frame.input.pressed(Action::EditMode);
    }

    pub(crate) fn is_editing(&self) -> bool {
        self.is_editing
    }

    pub(crate) fn is_busy(&self) -> bool {
        false
    }

    pub(crate) fn is_dragging(&self) -> bool {
        false
    }

    pub(crate) fn interrupt(&mut self, sim: &mut Sim) {
        sim.end_step();
    }

    pub(crate) fn set_tool(&mut self, tool: Option<DrawTool>) {
        self.held_tool = tool;
    }

    pub(crate) fn handles_dragged(&self) -> u32 {
        0
    }
}

/// The keys of edit mode, each with its effect.
pub(crate) fn help() -> &'static [(&'static str, &'static str)] {
    &[]
}
