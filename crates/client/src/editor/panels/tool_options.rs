//! The settings of the drawing tool in hand, shown in place of the inspector.

use std::cell::RefCell;

use egui::{ScrollArea, Ui};

use crate::editor::draw::{Drawing, Options};
use crate::editor::form::Form;
use crate::editor::frame::Frame;
use crate::editor::kinds::{DrawTool, Footing};
use crate::ui::widgets;

/// Says whether the user asked to finish the drawing.
pub(in crate::editor) fn tool_options(
    ui: &mut Ui,
    frame: &mut Frame,
    drawing: &mut Drawing,
    options: &mut Options,
) -> bool {
    let (complaint, tool) = (RefCell::new(None), drawing.tool);
    let shown = ScrollArea::vertical().id_salt(tool).auto_shrink(false).show(ui, |ui| {
        let form = &mut Form { ui, complaint: &complaint };
        form.section(tool.name());
        form.ui.label(widgets::muted(tool.about()));
        tool.behaviour().fields(form, frame, &mut options.settings);
        if tool.takes_points() && form.flag("Keep level", &mut options.keeps_level(tool)) {
            options.toggle_level(tool);
        }
        if matches!(tool, DrawTool::Duct | DrawTool::Pipe | DrawTool::Pump | DrawTool::Rail | DrawTool::Cable)
        {
            form.flag("Fit laneways", &mut options.attaches);
        }
        if tool.footing() == Footing::FloorLine {
            form.section("Next leg");
            form.leg(&mut options.drive);
            if drawing.is_begun() && form.buttons(&[((), "Add this leg")]).is_some() {
                drawing.drive(options.drive);
            }
        }
        ui.add_space(4.0);
        drawing.can_finish() && widgets::primary_button(ui, "Finish").clicked()
    });
    complaint.into_inner().into_iter().for_each(|reason| frame.notices.error(reason));
    shown.inner
}
