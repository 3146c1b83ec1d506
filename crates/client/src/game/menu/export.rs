//! The page on which the selection, or all that was made, is written to a file.

use std::path::Path;

use adit_formats::plan::{self, Level, Paper};
use egui::{ComboBox, Grid, TextEdit, Ui};

use super::browser::Browser;
use crate::exchange::target::{self, Obstacle};
use crate::exchange::{Export, ExportChoices, Format, Only, Origin, PlanChoices};
use crate::game::profile::{Profile, world_name};
use crate::game::request::Request;
use crate::game::session::Session;
use crate::game::tools::dimensions;
use crate::ui::{theme, widgets};

pub(super) struct ExportPage {
    browser: Browser,
    name: String,
    format: Format,
    only: Option<Only>,
    ignores_selection: bool,
    is_near_origin: bool,
    levels: Vec<Level>,
    level: Option<Level>,
    paper: Paper,
}

impl ExportPage {
    pub(super) fn new(folder: &Path, session: &Session) -> Self {
        Self {
            browser: Browser::new(folder, &Format::EXTENSIONS),
            name: world_name(&session.path),
            format: Format::Glb,
            only: None,
            ignores_selection: false,
            is_near_origin: true,
            levels: plan::levels(session.sim.structures()),
            level: None,
            paper: Paper::default(),
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        profile: &mut Profile,
    ) -> Option<Request> {
        let selected = session.tools.selected_cells();
        Grid::new("export").num_columns(2).show(ui, |ui| {
            ui.label("What");
            ui.horizontal(|ui| match selected {
                Some(cells) => {
                    ui.selectable_value(
                        &mut self.ignores_selection,
                        false,
                        format!("The selection, {}", dimensions(cells)),
                    );
                    ui.selectable_value(&mut self.ignores_selection, true, "All you made");
                }
                None => {
                    _ = ui.label(widgets::muted("All you made. For a part, mark it with the Selection tool."))
                }
            });
            ui.end_row();
            ui.label("Format");
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().button_padding.x = 5.0;
                for format in Format::ALL {
                    ui.selectable_value(&mut self.format, format, format!(".{}", format.extension()))
                        .on_hover_text(format.purpose());
                }
            });
            ui.end_row();
            ui.label("With");
            ui.horizontal(|ui| self.options(ui));
            ui.end_row();
        });
        if let Some(file) = self.browser.show(ui, 170.0) {
            self.name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        let row = ui.horizontal(|ui| {
            let field = ui.add(TextEdit::singleline(&mut self.name).desired_width(220.0));
            if !field.has_focus() {
                self.take_extension_from_name();
            }
            let extension = self.format.extension();
            ui.label(format!(".{extension}"));
            let path = self.browser.folder().join(format!("{}.{extension}", self.name.trim()));
            let obstacle = target::obstacle(&path);
            let is_ready = !self.name.trim().is_empty()
                && !session.exporting.is_running()
                && !matches!(obstacle, Some(Obstacle::Protected(_)));
            let is_new = obstacle.is_none() && !path.exists();
            let verb = match obstacle {
                _ if is_new => "Export",
                Some(Obstacle::Spared(_)) => "Replace anyway",
                _ => "Replace",
            };
            let button = ui.add_enabled_ui(is_ready, |ui| widgets::primary_button(ui, verb));
            let entered = field.lost_focus() && ui.input(|keys| keys.key_pressed(egui::Key::Enter));
            (button.inner.clicked() || (entered && is_ready && is_new), path, obstacle)
        });
        let (is_chosen, path, obstacle) = row.inner;
        match &obstacle {
            Some(Obstacle::Protected(cause) | Obstacle::Spared(cause)) => {
                ui.colored_label(theme::DANGER, format!("The file exists, and {cause}."));
            }
            None if path.exists() => _ = ui.colored_label(theme::ACCENT, "The file exists."),
            None => _ = ui.label(widgets::muted(self.format.purpose())),
        }
        if !is_chosen {
            return None;
        }
        profile.remember_folder(self.browser.folder());
        let cells = selected.filter(|_| !self.ignores_selection);
        let choices = ExportChoices { cells, force: obstacle.is_some(), ..self.choices() };
        session.exporting.start(Export::new(&session.sim, world_name(&session.path), choices), path);
        Some(Request::Resume)
    }

    fn options(&mut self, ui: &mut Ui) {
        if self.format == Format::Svg {
            let name =
                |level: Option<Level>| level.map_or("All levels".to_owned(), |level| level.to_string());
            ComboBox::from_id_salt("level").selected_text(name(self.level)).show_ui(ui, |ui| {
                for level in [None].into_iter().chain(self.levels.iter().copied().map(Some)) {
                    ui.selectable_value(&mut self.level, level, name(level));
                }
            });
            for paper in Paper::ALL {
                ui.selectable_value(&mut self.paper, paper, paper.to_string());
            }
        } else if self.format.is_mesh() {
            let parts = [
                (None, "Everything"),
                (Some(Only::Voxels), "Blocks"),
                (Some(Only::Structures), "Structures"),
            ];
            for (only, name) in parts {
                ui.selectable_value(&mut self.only, only, name);
            }
            if self.format == Format::Obj {
                ui.checkbox(&mut self.is_near_origin, "Recentre").on_hover_text(
                    "Moves a far scene by whole kilometres towards 0, 0, 0, so that 3D programs keep its detail",
                );
            }
        } else {
            ui.label(widgets::muted(self.format.purpose()));
        }
    }

    /// Those that apply to the format.
    fn choices(&self) -> ExportChoices {
        let plan = PlanChoices {
            level: self.level.map(|level| level.height()),
            paper: Some(self.paper),
            scale: None,
        };
        ExportChoices {
            only: self.only.filter(|_| self.format.is_mesh()),
            origin: (self.format == Format::Obj && self.is_near_origin).then_some(Origin::Near),
            plan: if self.format == Format::Svg { plan } else { PlanChoices::default() },
            ..ExportChoices::default()
        }
    }

    /// A name typed as `castle.vox` chooses the format.
    fn take_extension_from_name(&mut self) {
        if let Some((stem, _)) = self.name.trim().rsplit_once('.')
            && let Ok(format) = Format::of(Path::new(self.name.trim()))
        {
            (self.name, self.format) = (stem.to_owned(), format);
        }
    }
}
