//! The page on which the world is saved to another file.

use std::path::Path;

use adit_sim::SaveStatus;
use egui::{TextEdit, Ui};

use super::browser::Browser;
use crate::game::profile::{Profile, world_name};
use crate::game::request::Request;
use crate::game::session::Session;
use crate::ui::{Notices, theme, widgets};

pub(super) struct CopyPage {
    browser: Browser,
    name: String,
}

impl CopyPage {
    /// It starts beside the world, with a name that is free.
    pub(super) fn new(world: &Path, profile: &Profile) -> Self {
        let folder = world.parent().filter(|folder| folder.is_dir()).unwrap_or(profile.last_folder());
        let first = format!("{} copy", world_name(world));
        let mut names = std::iter::once(first.clone()).chain((2..).map(|number| format!("{first} {number}")));
        let name = names.find(|name| !folder.join(format!("{name}.adit")).exists()).unwrap_or_default();
        Self { browser: Browser::new(folder, &["adit"]), name }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        notices: &mut Notices,
    ) -> Option<Request> {
        let is_rescue = matches!(session.sim.save_status(), SaveStatus::Failed(_));
        ui.label(if is_rescue {
            "The copy has all your edits, and you go on playing in it."
        } else {
            "The copy is the world as it is now. You go on playing in this one."
        });
        if let Some(file) = self.browser.show(ui, 230.0) {
            self.name = world_name(&file);
        }
        let row = ui.horizontal(|ui| {
            let field = ui.add(TextEdit::singleline(&mut self.name).desired_width(220.0));
            ui.label(".adit");
            let name = self.name.trim();
            let path =
                self.browser.folder().join(format!("{}.adit", name.strip_suffix(".adit").unwrap_or(name)));
            let exists = path.exists();
            let is_ready = !name.is_empty() && !exists;
            let button = ui.add_enabled_ui(is_ready, |ui| widgets::primary_button(ui, "Save"));
            if exists {
                ui.colored_label(theme::ACCENT, "It exists.");
            }
            let entered = field.lost_focus() && ui.input(|keys| keys.key_pressed(egui::Key::Enter));
            (button.inner.clicked() || (entered && is_ready)).then_some(path)
        });
        let path = row.inner?;
        if let Err(error) = session.save_copy(&path) {
            notices.error(error);
            return None;
        }
        notices.info(format!("Saved {}", path.display()));
        Some(if is_rescue { Request::MoveTo(path) } else { Request::Resume })
    }
}
