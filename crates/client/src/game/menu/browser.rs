//! Chooses a file.

use std::path::{Path, PathBuf};

use egui::{Button, Frame, Key, ScrollArea, TextEdit, Ui};

use crate::ui::{theme, widgets};

struct Entry {
    is_file: bool,
    path: PathBuf,
}

pub(super) struct Browser {
    extensions: &'static [&'static str],
    folder: PathBuf,
    /// A folder or a file, typed or pasted.
    typed: String,
    entries: std::io::Result<Vec<Entry>>,
}

impl Browser {
    /// Lists the folders in `folder`, and the files with one of `extensions`.
    pub(super) fn new(folder: &Path, extensions: &'static [&'static str]) -> Self {
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        Self { extensions, typed: folder.display().to_string(), entries: list(&folder, extensions), folder }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Returns a file when one is clicked or entered.
    pub(super) fn show(&mut self, ui: &mut Ui, height: f32) -> Option<PathBuf> {
        let mut chosen = None;
        ui.horizontal(|ui| {
            if ui.add_enabled(self.folder.parent().is_some(), Button::new("Up")).clicked() {
                chosen = self.folder.parent().map(Path::to_owned);
            }
            if ui.button("Home").clicked() {
                chosen = std::env::home_dir();
            }
            let field = ui.add(TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY));
            if field.lost_focus() && ui.input(|keys| keys.key_pressed(Key::Enter)) {
                chosen = Some(self.folder.join(typed_path(&self.typed)));
            }
        });
        Frame::new().fill(theme::WELL).corner_radius(theme::CORNER).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let entries = self.entries.as_deref().unwrap_or_default();
            let list = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false).max_height(height);
            list.show_rows(ui, ui.spacing().interact_size.y + 1.0, entries.len(), |ui, visible| {
                match &self.entries {
                    Err(error) => {
                        _ = ui.colored_label(theme::DANGER, format!("This folder cannot be read: {error}"))
                    }
                    Ok(entries) if entries.is_empty() => {
                        _ = ui.label(widgets::muted("No files of these kinds here."))
                    }
                    Ok(_) => {}
                }
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                    for Entry { is_file, path } in &entries[visible] {
                        let name = path.file_name().unwrap_or_default().display();
                        let label = if *is_file {
                            format!("🗋 {name}").into()
                        } else {
                            widgets::muted(format!("🗀 {name}"))
                        };
                        if ui.selectable_label(false, label).clicked() {
                            chosen = Some(path.clone());
                        }
                    }
                });
            });
        });
        if let Some(folder) = chosen.take_if(|path| path.is_dir()) {
            *self = Self::new(&folder, self.extensions);
        }
        chosen
    }
}

/// A path as people paste it: perhaps in quotes, perhaps starting with `~`.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

fn list(folder: &Path, extensions: &[&str]) -> std::io::Result<Vec<Entry>> {
    let fits = |path: &Path| {
        path.extension().is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
    };
    let visible = std::fs::read_dir(folder)?
        .flatten()
        .filter(|file| !file.file_name().as_encoded_bytes().starts_with(b"."));
    let entries = visible.map(|file| Entry { is_file: !file.path().is_dir(), path: file.path() });
    let mut entries: Vec<_> = entries.filter(|entry| !entry.is_file || fits(&entry.path)).collect();
    entries.sort_by_cached_key(|entry| (entry.is_file, entry.path.to_string_lossy().to_lowercase()));
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_come_first_and_only_fitting_files_are_listed() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("zoo")).unwrap();
        for name in ["b.vox", "A.VOX", ".hidden.vox", "notes.txt"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let entries = list(folder.path(), &["vox"]).unwrap();
        let names: Vec<_> = entries.iter().map(|entry| entry.path.file_name().unwrap()).collect();
        assert_eq!(names, ["zoo", "A.VOX", "b.vox"]);
    }
}
