//! Rows of a grid for choices that can be left to the file.

use egui::{ComboBox, DragValue, Ui};

use crate::exchange::Listed;

pub(super) const AS_THE_FILE_SAYS: &str = "As the file says";

const LIST_WIDTH: f32 = 240.0;

/// `unset` is the label of `None`.
pub(super) fn listed<T: Listed>(ui: &mut Ui, label: &str, value: &mut Option<T>, unset: &str) {
    let choices = T::ALL.iter().map(|&(choice, _, label)| (choice, label.to_owned()));
    one_of(ui, label, value, unset, choices.collect());
}

pub(super) fn one_of<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    unset: &str,
    choices: Vec<(T, String)>,
) {
    ui.label(label);
    let chosen = choices.iter().find(|(choice, _)| Some(choice) == value.as_ref());
    let text = chosen.map_or(unset, |(_, label)| label).to_owned();
    ComboBox::from_id_salt(label).width(LIST_WIDTH).truncate().selected_text(text).show_ui(ui, |ui| {
        ui.selectable_value(value, None, unset);
        for (choice, label) in choices {
            ui.selectable_value(value, Some(choice), label);
        }
    });
    ui.end_row();
}

/// A box to tick, and once it is ticked what `edit` shows, starting from `initial`.
pub(super) fn optional<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    initial: T,
    edit: impl FnOnce(&mut Ui, &mut T),
) {
    if ui.checkbox(&mut value.is_some(), label).changed() {
        *value = value.is_none().then_some(initial);
    }
    if let Some(value) = value {
        ui.horizontal(|ui| edit(ui, value));
    }
    ui.end_row();
}

pub(super) fn metres(ui: &mut Ui, label: &str, value: &mut Option<f64>, initial: f64, most: f64) {
    optional(ui, label, value, initial, |ui, metres| {
        ui.add(DragValue::new(metres).range(0.001..=most).speed(initial / 20.0).suffix(" m"));
    });
}
