//! The card of keys, and the hints that lead a newcomer through the first steps.

use std::collections::BTreeSet;

use egui::{Align2, Context, Grid, Rect, RichText, Ui, vec2};

use crate::game::profile::Lesson;
use crate::input::{Action, Bindings};
use crate::ui::theme;
use crate::ui::widgets::{self, MARGIN};

/// The keys of walking about, as rows of keys and what they do.
pub(in crate::game) fn playing_keys(keys: &Bindings) -> Vec<(Vec<String>, &'static str)> {
    use Action::*;
    let names = |actions: &[Action]| actions.iter().map(|&action| keys.name(action)).collect();
    vec![
        (names(&[Forward, Left, Back, Right]), "move"),
        (names(&[Jump, Sink]), "jump or rise, sneak or sink"),
        (names(&[Sprint]), "sprint"),
        (vec![keys.name(Fly), format!("{} twice", keys.name(Jump))], "fly or walk"),
        (names(&[Break]), "break"),
        (names(&[Place]), "place"),
        (names(&[Pick]), "pick the block"),
        (vec![format!("{} – {}", keys.name(Slot1), keys.name(Slot9)), "Wheel".to_owned()], "hotbar"),
        (names(&[Picker]), "all blocks and tools"),
        (names(&[EditMode]), "edit tunnels, ducts, walls"),
        (names(&[Undo, Redo]), "undo, redo"),
        (names(&[Headlamp, Xray, Airflow]), "headlamp, x-ray, airflow"),
        (names(&[Screenshot, Statistics, Fullscreen]), "picture, statistics, full screen"),
        (vec!["Esc".to_owned()], "menu"),
    ]
}

pub(in crate::game) fn editing_keys() -> Vec<(Vec<String>, &'static str)> {
    crate::editor::help().iter().map(|&(keys, effect)| (vec![keys.to_owned()], effect)).collect()
}

/// The card stands `indent` points from the left edge. Returns its place.
pub(in crate::game) fn keys_card(
    ctx: &Context,
    indent: f32,
    rows: &[(Vec<String>, &str)],
    keys: &Bindings,
) -> Rect {
    widgets::floating(ctx, "keys", Align2::LEFT_TOP, vec2(MARGIN + indent, MARGIN), |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        Grid::new(rows.len()).spacing(vec2(10.0, 3.0)).show(ui, |ui| {
            for (names, effect) in rows {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    names.iter().for_each(|name| widgets::keycap(ui, name));
                });
                ui.label(RichText::new(*effect).size(14.0));
                ui.end_row();
            }
        });
        ui.add_space(2.0);
        widgets::key_line(ui, [(keys.name(Action::Help), "hide or show these keys")]);
    })
}

const HINTS: [Lesson; 5] =
    [Lesson::Break, Lesson::Place, Lesson::DragHandle, Lesson::Undo, Lesson::Challenge];

/// Only the demo offers a challenge.
fn hints(is_demo: bool) -> &'static [Lesson] {
    &HINTS[..HINTS.len() - usize::from(!is_demo)]
}

pub(in crate::game) fn next_hint(
    learnt: &BTreeSet<Lesson>,
    is_editing: bool,
    is_demo: bool,
) -> Option<Lesson> {
    let fits = |lesson: &Lesson| !(is_editing && matches!(lesson, Lesson::Break | Lesson::Place));
    hints(is_demo).iter().copied().filter(fits).find(|lesson| !learnt.contains(lesson))
}

pub(in crate::game) fn hint(
    ctx: &Context,
    lesson: Lesson,
    is_editing: bool,
    has_structures: bool,
    is_demo: bool,
    keys: &Bindings,
) {
    let key = |action| keys.name(action);
    let (title, text) = match lesson {
        Lesson::Keys => return,
        Lesson::Break => ("Dig", format!("Aim at a block. {} breaks it.", key(Action::Break))),
        Lesson::Place => (
            "Build",
            format!(
                "{} places the block in your hand. {} shows them all.",
                key(Action::Place),
                key(Action::Picker)
            ),
        ),
        Lesson::DragHandle if is_editing && !has_structures => (
            "Reshape",
            "Draw a tunnel or a wall with the tools on the left, then drag one of its box handles."
                .to_owned(),
        ),
        Lesson::DragHandle if is_editing => {
            ("Reshape", "Click a tunnel, duct, wall or cable, then drag one of its box handles.".to_owned())
        }
        Lesson::DragHandle if is_demo => (
            "Go underground",
            format!(
                "Walk down the sloping tunnel (the decline). {} shows the air's speed there. Then press {} to reshape the mine.",
                key(Action::Airflow),
                key(Action::EditMode)
            ),
        ),
        Lesson::DragHandle => (
            "Reshape",
            format!(
                "Tunnels, ducts, walls and cables stay editable. Press {} for edit mode.",
                key(Action::EditMode)
            ),
        ),
        Lesson::Undo => (
            "Take it back",
            format!("{} undoes anything, and {} does it again.", key(Action::Undo), key(Action::Redo)),
        ),
        Lesson::Challenge => (
            "A mine to run",
            format!(
                "A blast has filled a heading with fumes. Press {} to go and clear it. The menu has more challenges.",
                key(Action::Challenge)
            ),
        ),
    };
    let number = HINTS.iter().take_while(|&&other| other != lesson).count() + 1;
    widgets::floating(ctx, "hint", Align2::RIGHT_TOP, vec2(-MARGIN, MARGIN), |ui: &mut Ui| {
        ui.set_width(200.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).size(17.0).color(theme::ACCENT));
            ui.label(widgets::muted(format!("{number} of {}", hints(is_demo).len())).small());
        });
        ui.add(egui::Label::new(text).wrap());
        widgets::key_line(ui, [(key(Action::SkipHint), "skip this hint")]);
    });
}
