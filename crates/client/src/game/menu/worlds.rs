//! The page on which worlds are opened and made.

use std::path::Path;

use egui::{Align, Button, Frame, Grid, Layout, ScrollArea, TextEdit, Ui};
use indicatif::{HumanBytes, HumanDuration};

use super::browser::Browser;
use crate::creation::{self, Landscape, Recipe};
use crate::game::profile::{Profile, WorldEntry, world_name};
use crate::game::request::Request;
use crate::ui::{Notices, theme, widgets};

pub(super) struct WorldsPage {
    worlds: Vec<WorldEntry>,
    name: String,
    seed: String,
    /// `None` is the demo.
    landscape: Option<Landscape>,
    browser: Option<Browser>,
}

impl WorldsPage {
    pub(super) fn new(profile: &Profile) -> Self {
        Self {
            worlds: profile.worlds(),
            name: String::new(),
            seed: String::new(),
            landscape: Some(Landscape::Natural),
            browser: None,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        profile: &Profile,
        current: Option<&Path>,
        notices: &mut Notices,
    ) -> Option<Request> {
        if let Some(browser) = &mut self.browser {
            let chosen = browser.show(ui, 280.0);
            if ui.button("Back to the list").clicked() {
                self.browser = None;
            }
            return chosen.map(Request::Open);
        }
        let opened = self.list(ui, current);
        if ui.button("Open another file…").clicked() {
            self.browser = Some(Browser::new(Path::new("."), &["adit"]));
        }
        widgets::section(ui, "A new world");
        if !self.form(ui) {
            return opened;
        }
        let request =
            self.recipe().and_then(|recipe| Ok(Request::Create(profile.new_world_path(&self.name)?, recipe)));
        request.map_err(|error| notices.error(error)).ok()
    }

    fn list(&self, ui: &mut Ui, current: Option<&Path>) -> Option<Request> {
        let mut opened = None;
        Frame::new().fill(theme::WELL).corner_radius(theme::CORNER).inner_margin(6).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).max_height(160.0).show(ui, |ui| {
                for world in &self.worlds {
                    let is_current = current == Some(&world.path);
                    let age = HumanDuration(world.modified.elapsed().unwrap_or_default());
                    let when = if is_current { "playing".to_owned() } else { format!("{age} ago") };
                    let details = widgets::muted(format!("{when} · {}", HumanBytes(world.bytes))).small();
                    let row = Button::new(world_name(&world.path))
                        .shortcut_text(details)
                        .truncate()
                        .selected(is_current);
                    let row = ui.with_layout(Layout::top_down_justified(Align::Min), |ui| ui.add(row)).inner;
                    if row.on_hover_text(world.path.display().to_string()).clicked() {
                        opened = Some(Request::Open(world.path.clone()));
                    }
                }
            });
        });
        opened
    }

    /// Returns whether the player asks for the world.
    fn form(&mut self, ui: &mut Ui) -> bool {
        let form = Grid::new("new world").num_columns(2).show(ui, |ui| {
            ui.label("Start with");
            ui.horizontal(|ui| {
                use Landscape::*;
                for (choice, name) in [
                    (Some(Natural), "Nature"),
                    (Some(Flat), "Flat grass"),
                    (Some(Empty), "Nothing"),
                    (None, "The demo mine"),
                ] {
                    ui.selectable_value(&mut self.landscape, choice, name);
                }
            });
            ui.end_row();
            ui.label("Name");
            let name = ui.add(TextEdit::singleline(&mut self.name).hint_text("World"));
            ui.end_row();
            ui.label("Seed");
            let has_seed = self.landscape == Some(Landscape::Natural);
            let seed = ui.add_enabled(has_seed, TextEdit::singleline(&mut self.seed).hint_text("any"));
            ui.end_row();
            ui.label("");
            let entered = (name.lost_focus() || seed.lost_focus())
                && ui.input(|keys| keys.key_pressed(egui::Key::Enter));
            widgets::primary_button(ui, "Create and play").clicked() || entered
        });
        form.inner
    }

    fn recipe(&self) -> anyhow::Result<Recipe> {
        let typed = Some(self.seed.trim())
            .filter(|seed| !seed.is_empty() && self.landscape == Some(Landscape::Natural));
        let seed =
            typed.map(creation::seed).transpose().map_err(|cause| anyhow::anyhow!("the seed: {cause}"))?;
        Ok(Recipe { seed, terrain: self.landscape, demo: self.landscape.is_none(), ..Recipe::default() })
    }
}
