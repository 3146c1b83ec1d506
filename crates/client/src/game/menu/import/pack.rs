//! A pack, which goes into the world as soon as it is read.

use std::path::Path;

use anyhow::Result;
use egui::Ui;

use super::reading::Reading;
use crate::exchange::Pack;
use crate::game::session::Session;
use crate::ui::{Notices, theme, widgets};

#[derive(Default)]
pub(in crate::game::menu) struct PackPage {
    /// Its choice is the number of the attempt.
    reading: Reading<u32, Result<Pack>>,
    attempt: u32,
    mistake: Option<String>,
}

impl PackPage {
    /// Returns whether the pack has gone to the world.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        path: &Path,
        session: &mut Session,
        notices: &mut Notices,
    ) -> bool {
        let path = path.to_owned();
        if let Some(read) = self.reading.poll(&self.attempt, move |_| Pack::read(&path)) {
            match read.and_then(|pack| Ok(session.sim.apply(pack.command()).map(|_| pack)?)) {
                Ok(pack) => {
                    notices.info(format!("Imported {pack}."));
                    return true;
                }
                Err(error) => self.mistake = Some(format!("{error:#}")),
            }
        }
        let Some(mistake) = &self.mistake else {
            ui.label(widgets::muted("Reading…"));
            return false;
        };
        ui.colored_label(theme::DANGER, mistake);
        if widgets::primary_button(ui, "Read it again").clicked() {
            self.attempt += 1;
            self.mistake = None;
        }
        false
    }
}
