//! The held tool's options, shown beside the picker.

use adit_sim::Sim;
use adit_sim::command::Mode;
use egui::Ui;

use super::Tools;
use super::brush::{BLAST_SIZES, BRUSH_SIZES};
use crate::game::hotbar::{Hotbar, Item, Tool, block_label};
use crate::game::profile::Profile;
use crate::ui::widgets;

impl Tools {
    /// Returns whether the player set something going that they will want to see.
    pub(in crate::game) fn options(
        &mut self,
        ui: &mut Ui,
        hotbar: &Hotbar,
        sim: &mut Sim,
        profile: &Profile,
    ) -> bool {
        // The column is there for a block too, so that the picker does not move under the cursor.
        ui.add_space(8.0);
        let column = ui.vertical(|ui| {
            ui.set_width(230.0);
            ui.add(egui::Label::new(egui::RichText::new(hotbar.held().label()).heading()).truncate());
            let &Item::Tool(tool) = hotbar.held() else {
                ui.label(widgets::muted("In your hand. Brushes and the selection build with it too."));
                return false;
            };
            if tool == Tool::Select {
                return self.selection_options(ui, hotbar.material(), sim, profile);
            }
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
                Tool::Land(tool) => self.land.options(ui, tool),
                Tool::Smoke | Tool::Draw(_) | Tool::Select => {}
            }
            false
        });
        column.inner
    }
}

pub(super) fn widths(ui: &mut Ui, width: &mut u8, choices: &[u8]) {
    widgets::section(ui, "Width in blocks");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &choice in choices {
            ui.selectable_value(width, choice, choice.to_string());
        }
    });
}
