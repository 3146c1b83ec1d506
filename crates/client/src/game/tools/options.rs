//! The held tool's options, shown beside the picker.

use adit_sim::Sim;
use adit_sim::command::Mode;
use adit_world::CellBox;
use egui::{ComboBox, DragValue, Grid, Ui};

use super::brush::{BLAST_SIZES, BRUSH_SIZES};
use super::selection::BoxEdit;
use super::{Tools, aim};
use crate::game::hotbar::{Hotbar, Item, Tool, block_label};
use crate::ui::widgets;

/// What was typed or chosen for the selection's buttons.
pub(super) struct Choices {
    old_block: String,
    ground_height: u32,
}

impl Default for Choices {
    fn default() -> Self {
        Self { old_block: "stone".to_owned(), ground_height: 1 }
    }
}

impl Tools {
    /// Returns whether the player set something going that they will want to see.
    pub(in crate::game) fn options(&mut self, ui: &mut Ui, hotbar: &Hotbar, sim: &mut Sim) -> bool {
        // The column is there for a block too, so that the picker does not move under the cursor.
        ui.add_space(8.0);
        let column = ui.vertical(|ui| {
            ui.set_width(230.0);
            ui.add(egui::Label::new(egui::RichText::new(hotbar.held().label()).heading()).truncate());
            let &Item::Tool(tool) = hotbar.held() else {
                ui.label(widgets::muted("In your hand. Brushes and the selection build with it too."));
                return false;
            };
            ui.label(widgets::muted(tool.about()));
            if tool.uses_material() {
                widgets::section(ui, "Builds with");
                ui.label(block_label(hotbar.material()));
                ui.label(widgets::muted("The block that you held or picked last.").small());
            }
            match tool {
                Tool::Brush(_) => {
                    widths(ui, &mut self.brush.width, BRUSH_SIZES);
                    widgets::section(ui, "Mode");
                    ui.radio_value(&mut self.brush.mode, Mode::Add, "Add: fill what is open");
                    ui.radio_value(&mut self.brush.mode, Mode::Paint, "Paint: change what is solid");
                }
                Tool::Blast => widths(ui, &mut self.blast_width, BLAST_SIZES),
                Tool::Draw(_) => {}
                Tool::Select => return self.selection_options(ui, hotbar.material(), sim),
            }
            false
        });
        column.inner
    }

    fn selection_options(&mut self, ui: &mut Ui, material: &str, sim: &mut Sim) -> bool {
        let Some(cells) = &mut self.selection.cells else {
            widgets::section(ui, "Nothing is marked");
            ui.label("Click two corners in the world.");
            return false;
        };
        widgets::section(ui, &format!("Box of {}", aim::dimensions(*cells)));
        corner_fields(ui, cells);
        let Choices { old_block, ground_height } = &mut self.choices;
        let mut box_edit = None;
        ui.horizontal(|ui| {
            for (label, choice) in
                [("Fill", BoxEdit::Fill(material)), ("Clear", BoxEdit::Clear), ("Copy", BoxEdit::Copy)]
            {
                box_edit = ui.button(label).clicked().then_some(choice).or(box_edit.take());
            }
        });
        let replace = ui.horizontal(|ui| {
            let clicked = ui.button("Replace").clicked();
            ComboBox::from_id_salt("old block")
                .truncate()
                .width(140.0)
                .selected_text(block_label(old_block))
                .show_ui(ui, |ui| {
                    for (_, block) in sim
                        .world()
                        .registry()
                        .iter()
                        .filter(|(id, block)| *id == 0 || Item::of_block(block).is_some())
                    {
                        ui.selectable_value(old_block, block.name().to_owned(), block_label(block.name()));
                    }
                });
            clicked
        });
        ui.horizontal(|ui| {
            if ui.button("Flatten").clicked() {
                box_edit = Some(BoxEdit::Flatten { ground_height: *ground_height });
            }
            ui.add(DragValue::new(ground_height).range(0..=cells.size().y).speed(0.1));
            ui.label("layers of ground");
        });
        let Some(box_edit) =
            box_edit.or(replace.inner.then_some(BoxEdit::Replace { old: old_block, new: material }))
        else {
            return false;
        };
        self.awaited.extend(self.selection.run(box_edit, sim));
        true
    }
}

fn widths(ui: &mut Ui, width: &mut u8, choices: &[u8]) {
    widgets::section(ui, "Width in blocks");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &choice in choices {
            ui.selectable_value(width, choice, choice.to_string());
        }
    });
}

fn corner_fields(ui: &mut Ui, cells: &mut CellBox) {
    let (mut min, mut max) = (cells.min(), cells.max());
    Grid::new("corners").show(ui, |ui| {
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let (least, most) = (CellBox::WORLD.min()[axis], CellBox::WORLD.max()[axis]);
            ui.label(name);
            ui.add(DragValue::new(&mut min[axis]).range(least..=most).speed(0.1).update_while_editing(false));
            ui.label(widgets::muted("to"));
            ui.add(DragValue::new(&mut max[axis]).range(least..=most).speed(0.1).update_while_editing(false));
            ui.end_row();
        }
    });
    *cells = CellBox::new(min, max);
}
