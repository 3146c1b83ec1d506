//! The page on which the selection, or all that was made, is written to a file.

use std::path::Path;

use egui::{Grid, TextEdit, Ui};

use super::Request;
use super::browser::Browser;
use crate::exchange::{Export, Only};
use crate::game::profile::{Profile, world_name};
use crate::game::session::Session;
use crate::game::tools::dimensions;
use crate::ui::{theme, widgets};

const EXTENSIONS: &[&str] = &["glb", "obj", "vox", "schem", "json", "csv"];
const PURPOSES: [&str; EXTENSIONS.len()] = [
    "A textured scene for Blender and game engines",
    "Meshes and materials for most 3D programs",
    "Blocks for MagicaVoxel",
    "Blocks for WorldEdit",
    "Structures, to import into another world",
    "A schedule of structures for a spreadsheet",
];
/// The formats before this one hold both blocks and structures.
const MESH_FORMATS: usize = 2;

pub(super) struct ExportPage {
    browser: Browser,
    name: String,
    /// An index into [`EXTENSIONS`].
    format: usize,
    only: Option<Only>,
    ignores_selection: bool,
}

impl ExportPage {
    pub(super) fn new(folder: &Path, world: &Path) -> Self {
        Self {
            browser: Browser::new(folder, EXTENSIONS),
            name: world_name(world),
            format: 0,
            only: None,
            ignores_selection: false,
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
                for (format, extension) in EXTENSIONS.iter().enumerate() {
                    ui.selectable_value(&mut self.format, format, format!(".{extension}"))
                        .on_hover_text(PURPOSES[format]);
                }
            });
            ui.end_row();
            ui.label("With");
            ui.horizontal(|ui| {
                if self.format >= MESH_FORMATS {
                    ui.label(widgets::muted(PURPOSES[self.format]));
                    return;
                }
                for (only, name) in [
                    (None, "Everything"),
                    (Some(Only::Voxels), "Only blocks"),
                    (Some(Only::Structures), "Only structures"),
                ] {
                    ui.selectable_value(&mut self.only, only, name);
                }
            });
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
            let extension = EXTENSIONS[self.format];
            ui.label(format!(".{extension}"));
            let path = self.browser.folder().join(format!("{}.{extension}", self.name.trim()));
            let exists = path.exists();
            let is_ready = !self.name.trim().is_empty() && !session.exporting.is_running();
            let button = ui.add_enabled_ui(is_ready, |ui| {
                widgets::primary_button(ui, if exists { "Replace" } else { "Export" })
            });
            if exists {
                ui.colored_label(theme::ACCENT, "It exists.");
            }
            let entered = field.lost_focus() && ui.input(|keys| keys.key_pressed(egui::Key::Enter));
            (button.inner.clicked() || (entered && is_ready && !exists)).then_some(path)
        });
        let path = row.inner?;
        profile.remember_folder(self.browser.folder());
        let (cells, only) =
            (selected.filter(|_| !self.ignores_selection), self.only.filter(|_| self.format < MESH_FORMATS));
        session.exporting.start(Export::new(&session.sim, cells, only), path);
        Some(Request::Resume)
    }

    /// A name typed as `castle.vox` chooses the format.
    fn take_extension_from_name(&mut self) {
        if let Some((stem, typed)) = self.name.trim().rsplit_once('.')
            && let Some(format) =
                EXTENSIONS.iter().position(|extension| extension.eq_ignore_ascii_case(typed))
        {
            (self.name, self.format) = (stem.to_owned(), format);
        }
    }
}
