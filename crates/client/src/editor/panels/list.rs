//! The list of structures, with its search and the filter by kind.

use adit_mesher::structure::{Built, Kind, KindMask, Structure, StructureId};
use egui::{Align, Align2, Layout, ScrollArea, Sense, TextEdit, TextStyle, Ui, vec2};

use super::toolbar::icon_button;
use crate::editor::commit;
use crate::editor::frame::Frame;
use crate::editor::kinds;
use crate::editor::selection::Selection;
use crate::ui::{theme, widgets};

const ROW_HEIGHT: f32 = 20.0;

pub(in crate::editor) struct List {
    search: String,
    /// The first selected structure as of the last frame. When another is, its row is scrolled to.
    revealed: Option<StructureId>,
    /// The kinds that are listed, and that can be selected.
    pub kinds: KindMask,
}

impl Default for List {
    fn default() -> Self {
        Self { search: String::new(), revealed: None, kinds: KindMask::ALL }
    }
}

impl List {
    /// Says whether a row was double-clicked, to be framed.
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame, selection: &mut Selection) -> bool {
        self.filters(ui);
        let search = self.search.trim().to_lowercase();
        let is_found = |structure: &Structure| {
            let holds = |text: &str| text.to_lowercase().contains(&search);
            search.is_empty()
                || holds(commit::title(structure))
                || holds(structure.kind().name())
                || structure.id.as_str() == search
        };
        let structures = frame.scene().iter().map(Built::structure);
        let mut rows: Vec<_> = structures
            .filter(|structure| self.kinds.contains(structure.kind()) && is_found(structure))
            .collect();
        rows.sort_by_cached_key(|structure| (structure.kind(), by_number(commit::title(structure))));
        if rows.is_empty() {
            ui.label(widgets::muted(if frame.scene().is_empty() {
                "No structures yet"
            } else {
                "Nothing matches"
            }));
        }

        let (mut switched, mut wants_framing) = (None, false);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let mut area = ScrollArea::vertical().auto_shrink(false);
        let newly_selected = selection.ids().next().filter(|&id| self.revealed.as_ref() != Some(id));
        if let Some(row) = newly_selected.and_then(|id| rows.iter().position(|structure| structure.id == *id))
        {
            area =
                area.vertical_scroll_offset((row as f32 * ROW_HEIGHT - ui.available_height() / 3.0).max(0.0));
        }
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, range| {
            for &structure in &rows[range] {
                ui.horizontal(|ui| {
                    let mut is_shown = !structure.hidden;
                    if ui.checkbox(&mut is_shown, "").on_hover_text("Show or hide").changed() {
                        switched = Some(structure.clone());
                    }
                    let row = row(ui, structure, selection.contains(&structure.id));
                    wants_framing |= row.double_clicked();
                    let modifiers = frame.input.modifiers();
                    if row.clicked() && (modifiers.shift || modifiers.ctrl) {
                        selection.toggle(&structure.id);
                    } else if row.clicked() {
                        *selection = [structure.id.clone()].into_iter().collect();
                    }
                });
            }
        });
        self.revealed = selection.ids().next().cloned();
        if let Some(mut structure) = switched {
            structure.hidden ^= true;
            let result = commit::replace(frame.sim, vec![structure]);
            frame.report(result);
        }
        wants_framing
    }

    fn filters(&mut self, ui: &mut Ui) {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 26.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for &kind in Kind::ALL.iter().rev() {
                    let is_on = self.kinds.contains(kind);
                    let button = icon_button(ui, 26.0, is_on, |painter, rect| {
                        kinds::entry(kind).tool.paint_icon(painter, rect)
                    });
                    if button.on_hover_text(format!("List and select {kind}s")).clicked() {
                        self.kinds = if is_on { self.kinds.without(kind) } else { self.kinds | kind };
                    }
                }
                ui.add(
                    TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY),
                );
            },
        );
    }
}

fn row(ui: &mut Ui, structure: &Structure, is_selected: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let painter = ui.painter_at(rect);
    if is_selected || response.hovered() {
        painter.rect_filled(
            rect,
            3,
            if is_selected { ui.visuals().selection.bg_fill } else { theme::RAISED },
        );
    }
    let (icon, text) = rect.split_left_right_at_x(rect.left() + ROW_HEIGHT + 4.0);
    kinds::entry(structure.kind()).tool.paint_icon(&painter, icon.shrink(2.0));
    let color = if structure.hidden { theme::MUTED } else { theme::TEXT };
    let name = commit::title(structure).lines().next().unwrap_or_default();
    painter.text(text.left_center(), Align2::LEFT_CENTER, name, TextStyle::Body.resolve(ui.style()), color);
    response
}

/// So that "Wall 2" comes before "Wall 10".
fn by_number(name: &str) -> (&str, usize, &str) {
    (name.trim_end_matches(|c: char| c.is_ascii_digit()), name.len(), name)
}
