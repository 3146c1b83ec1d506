//! What the editor is given each frame.

use adit_mesher::structure::Scene;
use adit_sim::Sim;
use glam::{DVec2, dvec2};

use super::marks::Marks;
use super::sight::Sight;
use crate::input::{Event, Input, KeyCode, Modifiers, Trigger};
use crate::render::{Camera, Overlay, Scenery};
use crate::ui::Notices;

pub(crate) struct Frame<'a> {
    pub(crate) sim: &'a mut Sim,
    pub(crate) input: &'a Input,
    pub(crate) gui: &'a egui::Context,
    pub(crate) notices: &'a mut Notices,
    /// Comes in as the player's view. Edit mode puts its own in its place.
    pub(crate) camera: &'a mut Camera,
    pub(crate) scenery: &'a mut Scenery,
    pub(crate) overlay: &'a mut Overlay,
    /// The length of this frame.
    pub(crate) seconds: f32,
}

impl Frame<'_> {
    pub(super) fn scene(&self) -> &Scene {
        self.sim.structures()
    }

    pub(super) fn sight(&self) -> Sight<'_> {
        let Scenery { x_ray, cutaway, focus, .. } = *self.scenery;
        Sight {
            sim: self.sim,
            world: self.sim.world(),
            scene: self.scene(),
            camera: self.camera,
            focus: focus.unwrap_or(self.camera.eye),
            x_ray,
            is_editing: focus.is_some(),
            cutaway,
            zoom: self.zoom(),
        }
    }

    pub(super) fn marks(&mut self) -> Marks<'_> {
        let painter =
            self.gui.layer_painter(egui::LayerId::background()).with_clip_rect(self.gui.available_rect());
        Marks { overlay: self.overlay, scene: self.sim.structures(), camera: self.camera, painter }
    }

    /// How much larger than usual handles and tolerances are, on a dense screen.
    pub(super) fn zoom(&self) -> f64 {
        self.gui.pixels_per_point().max(1.0).into()
    }

    pub(super) fn pointer(&self) -> DVec2 {
        self.input.pointer().as_dvec2()
    }

    pub(super) fn centre(&self) -> DVec2 {
        self.camera.viewport.as_dvec2() / 2.0
    }

    /// The top left and bottom right pixels of what the panels leave of the screen.
    pub(super) fn free_area(&self) -> [DVec2; 2] {
        let area = self.gui.available_rect() * self.gui.pixels_per_point();
        [area.min, area.max].map(|corner| dvec2(corner.x.into(), corner.y.into()))
    }

    /// Whether `key` went down with Ctrl, which in a slow frame may already be up again.
    pub(super) fn is_typed_with_ctrl(&self, key: KeyCode) -> bool {
        let is_it = |&(event, modifiers): &(Event, Modifiers)| {
            modifiers.ctrl && event == Event::Down(Trigger::Key(key))
        };
        self.input.key_pressed(key) && self.input.events().iter().any(is_it)
    }

    /// Tells the user if `result` is an error, and says whether it was not.
    pub(super) fn report(&mut self, result: Result<(), String>) -> bool {
        result.map_err(|reason| self.notices.error(reason)).is_ok()
    }
}
