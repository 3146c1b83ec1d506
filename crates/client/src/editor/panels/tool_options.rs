//! The settings of the drawing tool in hand, shown in place of the inspector.

use std::cell::RefCell;

use adit_mesher::structure::Profile;
use egui::{ScrollArea, Ui};

use super::fields::{LININGS, PROFILES};
use super::form::{Form, METRES, PERCENT, THIN_METRES};
use crate::editor::draw::{DrawTool, Drawing, Options};
use crate::editor::frame::Frame;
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
        sizes(form, frame, tool, options);
        if tool.takes_points() && form.flag("Keep level", &mut options.keeps_level(tool)) {
            options.toggle_level(tool);
        }
        if tool == DrawTool::Laneway {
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

fn sizes(form: &mut Form, frame: &Frame, tool: DrawTool, options: &mut Options) {
    match tool {
        DrawTool::Laneway => {
            form.choice("Profile", &mut options.profile, PROFILES);
            if options.profile == Profile::Round {
                form.number("Diameter", &mut options.section.x, METRES);
            } else {
                form.number("Width", &mut options.section.x, METRES);
                form.number("Wall height", &mut options.section.y, METRES);
            }
            form.choice("Lining", &mut options.lining, LININGS);
        }
        DrawTool::HungDuct | DrawTool::Duct => {
            form.number("Radius", &mut options.duct_radius, THIN_METRES);
            if tool == DrawTool::Duct {
                form.number("Clearance", &mut options.clearance, METRES);
            }
        }
        DrawTool::Wall => {
            form.number("Height", &mut options.wall_height, METRES);
            form.number("Thickness", &mut options.wall_thickness, THIN_METRES);
            form.material(&mut options.material, frame.sim.world().registry());
            form.flag("Fit laneways", &mut options.closes_laneways);
        }
        DrawTool::Door | DrawTool::Window => {
            let size = if tool == DrawTool::Door { &mut options.door } else { &mut options.window };
            form.number("Width", &mut size.x, METRES);
            form.number("Height", &mut size.y, METRES);
        }
        DrawTool::Cylinder => _ = form.number("Radius", &mut options.cylinder_radius, THIN_METRES),
        DrawTool::Cable => _ = form.number("Slack", &mut options.slack, PERCENT),
        DrawTool::Tape => {}
    }
}
