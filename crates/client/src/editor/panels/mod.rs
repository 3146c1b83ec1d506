//! The panels of edit mode.

mod air;
mod inspector;
mod list;
mod tool_options;
mod toolbar;
mod works;

use egui::{Context, FontId, SidePanel, TextStyle, TopBottomPanel, Ui, vec2};

pub(super) use inspector::Inspector;
pub(super) use list::List;
pub(super) use tool_options::tool_options;
pub(super) use toolbar::{tools, views};

use crate::ui::theme;

/// The panel on the right.
pub(super) fn side(gui: &Context, add: impl FnOnce(&mut Ui)) {
    SidePanel::right("structures").resizable(false).exact_width(290.0).frame(panel_frame(6)).show(
        gui,
        |ui| {
            compact(ui);
            add(ui);
        },
    );
}

/// The upper part of [`side`], whose height the user can drag.
pub(super) fn upper<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    let height = ui.available_height();
    let panel = TopBottomPanel::top("list")
        .resizable(true)
        .default_height(height * 0.24)
        .height_range(60.0..=height * 0.8);
    let shown = panel
        .frame(egui::Frame::new().inner_margin(egui::Margin { bottom: 4, ..Default::default() }))
        .show_inside(ui, add);
    ui.add_space(6.0);
    shown.inner
}

fn panel_frame(margin: i8) -> egui::Frame {
    egui::Frame::new().fill(theme::PANEL).inner_margin(margin)
}

fn compact(ui: &mut Ui) {
    let style = ui.style_mut();
    style
        .text_styles
        .extend([TextStyle::Body, TextStyle::Button].map(|text| (text, FontId::proportional(14.0))));
    style.spacing.item_spacing = vec2(3.0, 3.0);
    style.spacing.button_padding = vec2(4.0, 2.0);
    style.spacing.interact_size = vec2(24.0, 22.0);
}
