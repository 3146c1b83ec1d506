//! Telling the user which keys work.

use egui::{Align2, vec2};

use super::draw::Drawing;
use super::frame::Frame;
use crate::input::Action;
use crate::ui::widgets::{self, MARGIN};

/// The height of the game's hotbar, in points.
const HOTBAR: f32 = 110.0;

/// The default keys of edit mode, each with its effect.
pub(crate) fn help() -> &'static [(&'static str, &'static str)] {
    &[
        ("Click", "select; Shift adds"),
        ("Drag", "a handle, or a rectangle"),
        ("Right drag", "orbit"),
        ("Middle drag", "pan"),
        ("Wheel", "zoom"),
        ("F", "frame the selection"),
        ("V", "top, front, side, 3D"),
        ("X", "see through rock"),
        ("C", "cutaway; PageUp, PageDown"),
        ("1 – 9", "drawing tools"),
        ("Ctrl", "hold for no snapping"),
        ("I", "insert a node"),
        ("Delete", "the node, or the selection"),
        ("Ctrl+D", "duplicate"),
        ("Tab", "back to walking"),
    ]
}

/// The keys for the drawing in hand.
pub(super) fn drawing(frame: &Frame, drawing: &Drawing, is_editing: bool) {
    let name = |action| frame.input.bindings().name(action);
    let mut keys = Vec::new();
    if drawing.is_begun() {
        keys.extend([("Enter".to_owned(), "finish"), ("Backspace".to_owned(), "step back")]);
        if drawing.tool.takes_points() {
            keys.extend([("Shift".to_owned(), "upright"), (name(Action::Turn), "level")]);
        }
    } else if !is_editing {
        if drawing.tool.has_size() {
            keys.push((format!("{} {}", name(Action::Shrink), name(Action::Grow)), "size"));
        }
        keys.push((name(Action::EditMode), "edit mode"));
    }
    keys.extend((is_editing || drawing.is_begun()).then(|| ("Esc".to_owned(), "cancel")));
    card(frame, if is_editing { MARGIN } else { HOTBAR }, Some(drawing.advice()), keys);
}

/// The keys for selecting, or for the drag under way.
pub(super) fn selecting(frame: &Frame, is_dragging: bool) {
    let name = |action| frame.input.bindings().name(action);
    let keys = if is_dragging {
        vec![("Ctrl".to_owned(), "no snapping"), ("Esc".to_owned(), "put it back")]
    } else {
        let mouse =
            [("Right drag", "orbit"), ("Middle drag", "pan")].map(|(key, effect)| (key.to_owned(), effect));
        mouse.into_iter().chain([(name(Action::Help), "keys"), (name(Action::EditMode), "walk")]).collect()
    };
    card(frame, MARGIN, None, keys);
}

fn card(frame: &Frame, above: f32, advice: Option<&str>, keys: Vec<(String, &str)>) {
    widgets::floating(frame.gui, "editor keys", Align2::CENTER_BOTTOM, vec2(0.0, -above), |ui| {
        advice.map(|advice| ui.label(advice));
        widgets::key_line(ui, keys);
    });
}
