//! The page about the world being played.

use adit_sim::SaveStatus;
use egui::{Label, ScrollArea, Slider, Ui};

use crate::game::clock::time_of_day;
use crate::game::profile::Profile;
use crate::game::request::Request;
use crate::game::session::Session;
use crate::ui::{theme, widgets};

pub(super) fn show(ui: &mut Ui, session: &mut Session, profile: &mut Profile) -> Option<Request> {
    ui.add(Label::new(widgets::muted(session.path.display().to_string()).small()).truncate());
    let copy_button = match session.sim.save_status() {
        SaveStatus::Failed(error) => {
            ui.colored_label(theme::DANGER, format!("Not saved: {error}"));
            widgets::primary_button(ui, "Save a copy…")
        }
        _ => {
            ui.colored_label(theme::GOOD, "Every edit is saved as you make it.");
            ui.button("Save a copy…")
        }
    };
    widgets::section(ui, "Time of day");
    ui.horizontal(|ui| {
        let day = &mut session.keepsakes.day;
        ui.add(Slider::new(&mut day.hour, 0.0..=24.0).show_value(false));
        ui.monospace(time_of_day(day.hour));
        ui.checkbox(&mut day.passes, "Time passes");
    });
    widgets::section(ui, "Lost?");
    let buttons = ui.horizontal(|ui| {
        let goes_back = ui.button("Go back to the start").clicked();
        if goes_back {
            session.go_to_start();
        }
        let relearns = ui.button("Show the hints again").clicked();
        if relearns {
            profile.progress.learnt.clear();
        }
        goes_back || relearns
    });
    let problems: Vec<_> = profile.problems().chain(session.damage.iter().map(String::as_str)).collect();
    if !problems.is_empty() {
        widgets::section(ui, "Problems");
        ScrollArea::vertical().show(ui, |ui| {
            problems.into_iter().for_each(|problem| _ = ui.colored_label(theme::DANGER, problem))
        });
    }
    buttons.inner.then_some(Request::Resume).or(copy_button.clicked().then_some(Request::SaveCopy))
}
