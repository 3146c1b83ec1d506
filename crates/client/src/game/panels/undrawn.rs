//! The panel that says why the world cannot be drawn.

use egui::{Context, Modal, ScrollArea};

use crate::game::request::Request;
use crate::ui::{theme, widgets};

pub(in crate::game) fn show(ctx: &Context, cause: &str) -> Option<Request> {
    let modal = Modal::new("undrawn".into()).frame(egui::Frame::window(&ctx.style())).show(ctx, |ui| {
        ui.set_width(560.0);
        ui.heading("The world cannot be drawn as it should be");
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| ui.colored_label(theme::DANGER, cause));
        ui.label("This is at the low settings. A newer graphics driver may help. Your world is unharmed.");
        ui.add_space(6.0);
        let buttons = ui.horizontal(|ui| {
            if widgets::primary_button(ui, "Copy the message").clicked() {
                ctx.copy_text(cause.to_owned());
            }
            let resume = ui.button("Play anyway").clicked().then_some(Request::Resume);
            resume.or(ui.button("Quit").clicked().then_some(Request::Quit))
        });
        buttons.inner
    });
    modal.inner
}
