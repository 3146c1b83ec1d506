//! What the editor is given each frame.

use adit_sim::Sim;

use crate::input::Input;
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
