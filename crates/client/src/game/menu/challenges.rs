//! The page on which challenges are started and given up.

use adit_sim::command::EndChallenge;
use egui::{Label, RichText, ScrollArea, Ui};

use crate::challenges::BUILT_IN;
use crate::game::panels::challenge::score_text;
use crate::game::profile::Profile;
use crate::game::request::Request;
use crate::game::session::Session;
use crate::ui::{Notices, theme, widgets};

pub(super) fn show(
    ui: &mut Ui,
    session: Option<&mut Session>,
    profile: &Profile,
    notices: &mut Notices,
) -> Option<Request> {
    if let Some(session) = session.filter(|session| session.sim.attempt().is_some())
        && ui.button("End this challenge, and play on freely").clicked()
    {
        session.sim.submit(EndChallenge::new());
        return Some(Request::Resume);
    }
    ui.label(widgets::muted("Each starts in a new world. This one stays as it is.").small());
    let mut chosen = None;
    ScrollArea::vertical().auto_shrink(false).max_height(310.0).show(ui, |ui| {
        for (number, (name, challenge)) in BUILT_IN.iter().enumerate() {
            ui.horizontal(|ui| {
                if ui.button("Start").clicked() {
                    chosen = Some(number);
                }
                ui.label(RichText::new(&challenge.title).size(17.0));
                if let Some(&best) = profile.progress.best_scores.get(*name) {
                    ui.colored_label(theme::GOOD, format!("best: {}", score_text(challenge.score, best)));
                }
            });
            ui.add(Label::new(widgets::muted(&challenge.brief).small()).wrap());
            ui.add_space(6.0);
        }
    });
    Request::challenge(chosen?, profile, notices)
}
