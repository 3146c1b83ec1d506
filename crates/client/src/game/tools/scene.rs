//! What a tool works with in one frame.

use adit_sim::Sim;

use crate::input::{Action, Input};
use crate::render::{Camera, Overlay};
use crate::ui::Notices;

pub(in crate::game) struct Scene<'a> {
    pub(in crate::game) sim: &'a mut Sim,
    pub(in crate::game) input: &'a Input,
    pub(in crate::game) gui: &'a egui::Context,
    pub(in crate::game) notices: &'a mut Notices,
    pub(in crate::game) camera: &'a Camera,
    pub(in crate::game) overlay: &'a mut Overlay,
    pub(in crate::game) seconds: f64,
}

impl Scene<'_> {
    /// By how many steps the player asks for more: by key, or by the wheel with Ctrl.
    pub(super) fn size_steps(&self) -> i32 {
        let keys =
            i32::from(self.input.repeated(Action::Grow)) - i32::from(self.input.repeated(Action::Shrink));
        keys + if self.input.modifiers().ctrl { self.input.wheel_steps() } else { 0 }
    }

    pub(super) fn is_clicked(&self) -> bool {
        self.input.pressed(Action::Break) || self.input.pressed(Action::Place)
    }

    /// A colour that the world does not know yet is solid too.
    pub(super) fn is_solid(&self, block: &str) -> bool {
        let registry = self.sim.world().registry();
        registry.describe(block).ok().is_none_or(|block| block.is_solid())
    }
}
