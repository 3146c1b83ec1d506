//! The selection's corners as numbers, and a button for each thing that can be done to it.

use adit_sim::Sim;
use adit_world::{CellBox, Mirror, Registry};
use egui::{ComboBox, DragValue, Grid, ScrollArea, Ui};
use glam::IVec3;

use super::selection::BoxEdit;
use super::{Tools, aim};
use crate::game::hotbar::{Item, block_label};
use crate::game::profile::Profile;
use crate::ui::widgets;

/// What was typed or chosen for the buttons.
pub(super) struct Choices {
    old_block: String,
    ground_height: u32,
    copies: u32,
}

impl Default for Choices {
    fn default() -> Self {
        Self { old_block: "stone".to_owned(), ground_height: 1, copies: 1 }
    }
}

impl Tools {
    /// Returns whether the player set something going.
    pub(super) fn selection_options(
        &mut self,
        ui: &mut Ui,
        material: &str,
        sim: &mut Sim,
        profile: &Profile,
    ) -> bool {
        let height = ui.ctx().screen_rect().height() - 90.0;
        let list = ScrollArea::vertical().id_salt("selection").max_height(height).min_scrolled_height(height);
        let shown = list.show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
            ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
            let has_edited = self.box_options(ui, material, sim);
            self.blueprints.options(ui, self.selection.cells(), sim, profile) || has_edited
        });
        shown.inner
    }

    fn box_options(&mut self, ui: &mut Ui, material: &str, sim: &mut Sim) -> bool {
        let (Some(cells), Some(corners)) = (self.selection.cells(), &mut self.selection.corners) else {
            widgets::section(ui, "Nothing is marked");
            ui.label("Click two corners in the world.");
            return false;
        };
        widgets::section(ui, &format!("Box of {}", aim::dimensions(cells)));
        Grid::new("corners").show(ui, |ui| {
            for (label, corner) in ["From", "To"].into_iter().zip(corners) {
                ui.label(label);
                cell_fields(ui, corner);
                ui.end_row();
            }
        });

        if let Some(typed) = self.selection.cells().filter(|&typed| typed != cells) {
            self.selection.step = self.selection.step.signum() * typed.size().as_ivec3();
        }

        let Choices { old_block, ground_height, copies } = &mut self.choices;
        let mut chosen = None;
        let mut button = |ui: &mut Ui, label: &str, box_edit| {
            if ui.button(label).clicked() {
                chosen = Some(box_edit);
            }
        };
        let old = old_block.clone();
        widgets::section(ui, &format!("Build with {}", block_label(material)));
        ui.horizontal(|ui| {
            button(ui, "Fill", BoxEdit::Fill(material));
            button(ui, "Walls", BoxEdit::Walls(material));
            button(ui, "Hollow", BoxEdit::Hollow);
            button(ui, "Clear", BoxEdit::Clear);
        });
        ui.horizontal(|ui| {
            button(ui, "Replace", BoxEdit::Replace { old: &old, new: material });
            block_list(ui, old_block, sim.world().registry());
        });
        ui.horizontal(|ui| {
            button(ui, "Flatten", BoxEdit::Flatten { ground_height: *ground_height });
            ui.add(DragValue::new(ground_height).range(0..=cells.size().y).speed(0.1));
            ui.label("layers of ground");
        });

        widgets::section(ui, "With its structures");
        ui.horizontal(|ui| {
            button(ui, "Copy", BoxEdit::Copy);
            button(ui, "Mirror x", BoxEdit::Mirror(Mirror::X));
            button(ui, "Mirror z", BoxEdit::Mirror(Mirror::Z));
        });
        ui.horizontal(|ui| {
            ui.label("Step");
            let mut step = self.selection.step;
            cell_fields(ui, &mut step);
            if step != self.selection.step {
                self.selection.type_step(step);
            }
        });
        ui.horizontal(|ui| {
            ui.add(DragValue::new(copies).range(1..=256).speed(0.1).suffix(" ×"));
            button(ui, "Stack", BoxEdit::Stack { count: *copies });
            button(ui, "Move a step", BoxEdit::Shift);
        });
        let Some(box_edit) = chosen else { return false };
        self.awaited.extend(self.selection.run(box_edit, sim));
        true
    }
}

/// A number takes effect when its field is left.
fn cell_fields(ui: &mut Ui, cell: &mut IVec3) {
    for (axis, name) in ["x ", "y ", "z "].into_iter().enumerate() {
        let range = CellBox::WORLD.min()[axis]..=CellBox::WORLD.max()[axis];
        ui.add(
            DragValue::new(&mut cell[axis]).range(range).speed(0.1).prefix(name).update_while_editing(false),
        );
    }
}

fn block_list(ui: &mut Ui, chosen: &mut String, registry: &Registry) {
    let list = ComboBox::from_id_salt("old block").truncate().width(140.0);
    list.selected_text(block_label(chosen)).show_ui(ui, |ui| {
        for (_, block) in registry.iter().filter(|(id, block)| *id == 0 || Item::of_block(block).is_some()) {
            ui.selectable_value(chosen, block.name().to_owned(), block_label(block.name()));
        }
    });
}
