//! What a tool has to tell the player: its caption, and what came of its commands.

use adit_sim::structure::{Scene as Structures, StructureId};
use adit_world::CellBox;

use crate::editor;
use crate::exchange::blueprint;
use crate::input::{Action, Bindings};
use crate::ui::Notices;

/// The line above the hotbar, and the keys that work now.
#[derive(Clone)]
pub(in crate::game) struct Caption {
    pub(in crate::game) title: String,
    pub(in crate::game) keys: Vec<(String, &'static str)>,
}

/// What to tell the player of a command whose work may be out of sight.
#[derive(Clone, Copy)]
pub(super) enum Report {
    BlocksChanged,
    /// This, if it found nothing to do.
    IfUnchanged(&'static str),
    Copied(CellBox),
    /// It was copied to follow the crosshair, and be moved.
    Lifted,
    /// The selection goes along, to this box.
    Carried(CellBox),
}

pub(super) fn sizing_keys(keys: &Bindings) -> String {
    format!("{}  {}", keys.name(Action::Shrink), keys.name(Action::Grow))
}

pub(super) fn tell_left_behind(ids: &[StructureId], structures: &Structures, notices: &mut Notices) {
    if let Some(warning) = blueprint::left_behind(ids) {
        notices.error(editor::explain(warning, structures));
    }
}
