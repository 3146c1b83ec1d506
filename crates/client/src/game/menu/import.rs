//! The page on which a file is chosen, read and given its options before it is placed.

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{DragValue, Grid, ScrollArea, Ui};

use super::Request;
use super::browser::Browser;
use crate::creation::Recipe;
use crate::exchange::{HeightmapChoices, Import, ImportChoices, LineKind, Units, is_heightmap};
use crate::game::job::Job;
use crate::game::profile::{Profile, world_name};
use crate::game::session::Session;
use crate::ui::{Notices, theme, widgets};

const EXTENSIONS: &[&str] = &["vox", "schem", "dxf", "csv", "tsv", "json", "png", "tif", "tiff"];

pub(super) enum ImportPage {
    Choosing(Browser),
    /// Something to put into this world.
    Contents(Box<Contents>),
    /// The ground of a new world.
    Heightmap(PathBuf, HeightmapChoices),
}

pub(super) struct Contents {
    path: PathBuf,
    choices: ImportChoices,
    /// The layers of a drawing that has several.
    layers: Vec<String>,
    reading: Job<Result<Import>>,
    read: Option<Result<Import>>,
}

impl ImportPage {
    pub(super) fn new(folder: &Path) -> Self {
        Self::Choosing(Browser::new(folder, EXTENSIONS))
    }

    pub(super) fn of_file(path: PathBuf) -> Self {
        if is_heightmap(&path) {
            return Self::Heightmap(
                path.clone(),
                HeightmapChoices { file: Some(path), ..HeightmapChoices::default() },
            );
        }
        // Placing a file beside an earlier import of it must work.
        let choices = ImportChoices { new_ids: true, ..ImportChoices::default() };
        let mut contents =
            Contents { path, choices, layers: Vec::new(), reading: Job::default(), read: None };
        contents.read_again();
        Self::Contents(Box::new(contents))
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        profile: &mut Profile,
        notices: &mut Notices,
    ) -> Option<Request> {
        let path = match self {
            Self::Choosing(browser) => {
                ui.label(widgets::muted("Models (.vox, .schem), centrelines (.dxf, .csv), structures (.json) and heightmaps (.png, .tif). You can also drop a file on the window."));
                let file = browser.show(ui, 270.0)?;
                profile.remember_folder(browser.folder());
                *self = Self::of_file(file);
                return None;
            }
            Self::Contents(contents) => &contents.path,
            Self::Heightmap(path, _) => path,
        };
        let header = ui.horizontal(|ui| {
            let goes_back = ui.button("Another file").clicked();
            ui.add(egui::Label::new(file_name(path)).truncate());
            goes_back
        });
        if header.inner {
            *self = Self::new(profile.last_folder());
        }
        match self {
            Self::Choosing(_) => None,
            Self::Contents(contents) => contents.show(ui, session, notices).then_some(Request::Resume),
            Self::Heightmap(path, choices) => {
                let recipe = heightmap_form(ui, choices)?;
                let world = profile.new_world_path(&world_name(path)).map_err(|error| notices.error(error));
                Some(Request::Create(world.ok()?, recipe))
            }
        }
    }
}

impl Contents {
    fn read_again(&mut self) {
        let (path, choices) = (self.path.clone(), self.choices.clone());
        self.read = None;
        self.reading.start(move || Import::read(&path, &choices));
    }

    /// Returns whether the file has gone to the world.
    fn show(&mut self, ui: &mut Ui, session: &mut Session, notices: &mut Notices) -> bool {
        if let Some(read) = self.reading.poll() {
            if let Some(adit_formats::Error::ChooseLayer { layers, .. }) =
                read.as_ref().err().and_then(|error| error.downcast_ref())
            {
                self.layers.clone_from(layers);
            }
            self.read = Some(read);
        }
        let before = self.choices.clone();
        // One reading at a time: each may take seconds and much memory.
        ui.add_enabled_ui(!self.reading.is_running(), |ui| self.line_options(ui));
        if self.choices != before {
            self.read_again();
        }
        ui.add_space(6.0);
        let (mut by_hand, mut in_place) = (false, false);
        match &self.read {
            None => _ = ui.horizontal(|ui| (ui.spinner(), ui.label("Reading…"))),
            Some(Err(_)) if !self.layers.is_empty() && self.choices.layers.is_empty() => {
                ui.label("Choose the layers that hold centrelines.");
            }
            Some(Err(error)) => _ = ui.colored_label(theme::DANGER, format!("{error:#}")),
            Some(Ok(import)) if import.model().is_some() => by_hand = true,
            Some(Ok(import)) => (by_hand, in_place) = summary(ui, import),
        }
        let Some(Ok(import)) = self.read.take_if(|_| by_hand || in_place) else { return false };
        if by_hand {
            session.offer(&file_name(&self.path), import);
        } else if let Err(error) = session.place_at_own_coordinates(&import) {
            notices.error(error);
            self.read = Some(Ok(import));
            return false;
        }
        true
    }

    fn line_options(&mut self, ui: &mut Ui) {
        let is =
            |extension: &&str| self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        if !["dxf", "csv", "tsv", "txt"].iter().any(is) {
            return;
        }
        let ImportChoices { kind, units, layers, .. } = &mut self.choices;
        Grid::new("line options").show(ui, |ui| {
            ui.label("Lines become");
            ui.horizontal(|ui| {
                ui.selectable_value(kind, None, "Laneways");
                ui.selectable_value(kind, Some(LineKind::Duct), "Ducts");
            });
            ui.end_row();
            ui.label("Lengths are in");
            ui.horizontal(|ui| {
                for (choice, name) in
                    [(None, "As the file says"), (Some(Units::Metres), "Metres"), (Some(Units::Feet), "Feet")]
                {
                    ui.selectable_value(units, choice, name);
                }
            });
            ui.end_row();
        });
        ScrollArea::vertical().id_salt("layers").max_height(100.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for layer in &self.layers {
                    let mut is_chosen = layers.contains(layer);
                    if ui.checkbox(&mut is_chosen, layer).changed() {
                        layers.retain(|other| other != layer);
                        layers.extend(is_chosen.then(|| layer.clone()));
                    }
                }
            });
        });
    }
}

/// Returns whether the player wants to place the structures by hand, and whether where the file has them.
fn summary(ui: &mut Ui, import: &Import) -> (bool, bool) {
    ui.label(import.to_string());
    let buttons = ui.horizontal(|ui| {
        (
            widgets::primary_button(ui, "Place by hand").clicked(),
            ui.button("Place at its own coordinates").clicked(),
        )
    });
    ScrollArea::vertical().id_salt("warnings").show(ui, |ui| {
        for warning in import.warnings() {
            ui.label(egui::RichText::new(warning).small().color(theme::ACCENT));
        }
    });
    buttons.inner
}

/// Returns the recipe when the player asks for the world.
fn heightmap_form(ui: &mut Ui, choices: &mut HeightmapChoices) -> Option<Recipe> {
    ui.label(widgets::muted("A heightmap becomes the ground of a new world. A GeoTIFF knows its own scale; a PNG has samples 1 m apart and 0 to 255 m high unless you say otherwise."));
    optional(ui, "Metres between samples", &mut choices.cell_size, 1.0, |ui, size| {
        ui.add(DragValue::new(size).range(0.01..=10_000.0).speed(0.1));
    });
    optional(ui, "Lowest and highest ground", &mut choices.height_range, [0.0, 255.0], |ui, range| {
        range.iter_mut().for_each(|height| _ = ui.add(DragValue::new(height).suffix(" m")));
    });
    widgets::primary_button(ui, "Create and play")
        .clicked()
        .then(|| Recipe { heightmap: choices.clone(), ..Recipe::default() })
}

fn optional<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    initial: T,
    edit: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        if ui.checkbox(&mut value.is_some(), label).changed() {
            *value = value.is_none().then_some(initial);
        }
        if let Some(value) = value {
            edit(ui, value);
        }
    });
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
