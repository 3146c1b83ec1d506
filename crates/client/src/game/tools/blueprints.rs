//! Saving the selection as a blueprint, and taking one out to put down.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use adit_sim::structure::StructureId;
use adit_sim::{Blueprint, Sim, Task};
use adit_world::CellBox;
use anyhow::{Context, Result};
use egui::{ComboBox, TextEdit, Ui};

use super::message::tell_left_behind;
use super::placing::Placing;
use super::scene::Scene;
use crate::exchange::blueprint;
use crate::game::profile::{Profile, world_name};
use crate::ui::{theme, widgets};

#[derive(Default)]
pub(super) struct Blueprints {
    name: String,
    /// What is wrong with the name.
    complaint: Option<String>,
    /// It gives the file, and what the box did not take.
    saving: Task<Result<(PathBuf, Vec<StructureId>)>>,
    reading: Task<Result<(PathBuf, Blueprint)>>,
}

impl Blueprints {
    /// Returns whether the player has saved or chosen one.
    pub(super) fn options(
        &mut self,
        ui: &mut Ui,
        cells: Option<CellBox>,
        sim: &Sim,
        profile: &Profile,
    ) -> bool {
        let mut has_acted = false;
        widgets::section(ui, "Blueprints, for any world");
        if let Some(cells) = cells {
            ui.horizontal(|ui| {
                let field =
                    ui.add(TextEdit::singleline(&mut self.name).hint_text("Name").desired_width(150.0));
                let is_entered = field.lost_focus() && ui.input(|keys| keys.key_pressed(egui::Key::Enter));
                if (ui.button("Save").clicked() || is_entered) && !self.saving.is_running() {
                    let saved =
                        profile.new_blueprint_path(&self.name).map(|path| self.save(cells, sim, path));
                    self.complaint = saved.err().map(|error| format!("{error:#}"));
                    has_acted = self.complaint.is_none();
                }
            });
            if let Some(complaint) = &self.complaint {
                ui.colored_label(theme::DANGER, complaint);
            }
        }
        ComboBox::from_id_salt("blueprints").width(200.0).selected_text("Put one down…").show_ui(ui, |ui| {
            let paths = profile.blueprints();
            if paths.is_empty() {
                ui.label(widgets::muted("None is saved yet."));
            }
            for path in paths {
                if ui.selectable_label(false, world_name(&path)).clicked() {
                    self.reading = Task::spawn(|| named(&path, blueprint::read(&path)).map(|it| (path, it)));
                    has_acted = true;
                }
            }
        });
        has_acted
    }

    fn save(&mut self, cells: CellBox, sim: &Sim, path: PathBuf) {
        let (world, structures) = (sim.world().clone(), sim.structures().clone());
        let machines = sim.machines();
        self.name.clear();
        self.saving = Task::spawn(move || {
            let blueprint = Blueprint::of(&world, &structures, cells)?.with_machines(&machines);
            named(&path, blueprint::write(&blueprint, &path))?;
            Ok((path, blueprint.left_behind().to_vec()))
        });
    }

    /// Tells of what has been saved, and gives what has been read.
    pub(super) fn poll(&mut self, scene: &mut Scene<'_>) -> Option<Placing> {
        match self.saving.poll() {
            Some(Ok((path, left_behind))) => {
                scene.notices.info(format!("Saved {}", path.display()));
                tell_left_behind(&left_behind, scene.sim.structures(), scene.notices);
            }
            Some(Err(error)) => scene.notices.error(error),
            None => {}
        }
        let (path, blueprint) = self.reading.poll()?.map_err(|error| scene.notices.error(error)).ok()?;
        Some(Placing::pasting(&world_name(&path), Arc::new(blueprint)))
    }
}

/// Leaving the world does not lose a blueprint that is being written.
impl Drop for Blueprints {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.saving.wait() {
            crate::stderr::complain(format!("{error:#}"));
        }
    }
}

fn named<T>(path: &Path, result: Result<T>) -> Result<T> {
    result.with_context(|| path.display().to_string())
}
