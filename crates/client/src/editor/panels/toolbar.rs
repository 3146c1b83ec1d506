//! The bar of tools, and the bar of views and snapping.

use std::cell::RefCell;

use egui::{
    Align2, Button, DragValue, FontId, Painter, Rect, Response, Sense, Shape, SidePanel, Stroke,
    TopBottomPanel, Ui, Vec2, vec2,
};

use super::{compact, panel_frame};
use crate::editor::form::{Form, THIN_METRES};
use crate::editor::frame::Frame;
use crate::editor::kinds::DrawTool;
use crate::editor::orbit::Side;
use crate::editor::selection::Selection;
use crate::editor::snap::Snap;
use crate::editor::viewpoint::Viewpoint;
use crate::input::Action;
use crate::ui::theme;

const TOOL_SIZE: Vec2 = vec2(64.0, 46.0);
/// In a low window a tool has only its icon.
const LEAST_NAMED_HEIGHT: f32 = 32.0;

/// Gives the tool that was clicked; `Some(None)` is the selection arrow.
pub(in crate::editor) fn tools(frame: &Frame, current: Option<DrawTool>) -> Option<Option<DrawTool>> {
    let mut chosen = None;
    let panel =
        SidePanel::left("tools").resizable(false).exact_width(TOOL_SIZE.x + 8.0).frame(panel_frame(4));
    panel.show(frame.gui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().button_padding.y = 0.0;
        let height = (ui.available_height() / (DrawTool::ALL.len() + 1) as f32 - 2.0).min(TOOL_SIZE.y);
        let keys = Action::SLOTS.map(|slot| frame.input.bindings().name(slot));
        let keys = keys.iter().map(String::as_str).chain(std::iter::repeat(""));
        let tools = DrawTool::ALL.iter().copied().map(Some).zip(keys);
        for (tool, key) in [(None, "")].into_iter().chain(tools) {
            let button = ui.add_sized([TOOL_SIZE.x, height], Button::new("").selected(tool == current));
            let (rect, painter, font) = (button.rect, ui.painter(), FontId::proportional(12.0));
            let has_name = height >= LEAST_NAMED_HEIGHT;
            let icon = match has_name {
                true => Rect::from_min_max(rect.min + vec2(0.0, 4.0), rect.max - vec2(0.0, 16.0)),
                false => rect.shrink(2.0),
            };
            tool.map_or_else(|| paint_arrow(painter, icon), |tool| tool.paint_icon(painter, icon));
            let name = tool.map_or("Select", DrawTool::name);
            if has_name {
                let foot = rect.center_bottom() - vec2(0.0, 1.0);
                painter.text(foot, Align2::CENTER_BOTTOM, name, font.clone(), theme::TEXT);
            }
            painter.text(rect.min + vec2(4.0, 2.0), Align2::LEFT_TOP, key, font, theme::MUTED);
            let about = tool.map_or("Selects structures and drags their handles", DrawTool::about);
            if button.on_hover_text(format!("{name}: {about}")).clicked() {
                chosen = Some(tool);
            }
        }
    });
    chosen
}

pub(in crate::editor) fn views(
    frame: &mut Frame,
    view: &mut Viewpoint,
    snap: &mut Snap,
    selection: &Selection,
) {
    let complaint = RefCell::new(None);
    TopBottomPanel::top("views").frame(panel_frame(4)).show(frame.gui, |ui| {
        compact(ui);
        ui.horizontal_wrapped(|ui| {
            let bindings = frame.input.bindings();
            let switch = |ui: &mut Ui, is_on, name: &str, about: &str, action: Option<Action>| {
                let key = action.map(|action| format!(" ({})", bindings.name(action))).unwrap_or_default();
                ui.add(Button::new(name).selected(is_on)).on_hover_text(format!("{about}{key}")).clicked()
            };
            let sides = [
                (None, "3D"),
                (Some(Side::Top), "Top"),
                (Some(Side::Front), "Front"),
                (Some(Side::Right), "Side"),
            ];
            for (side, name) in sides {
                if switch(
                    ui,
                    view.orbit.side == side,
                    name,
                    "The direction of the view",
                    Some(Action::NextView),
                ) {
                    view.look_from(side, frame, selection);
                }
            }
            if switch(ui, view.orbit.is_flat(), "Ortho", "An orthographic view", Some(Action::Orthographic)) {
                view.toggle_projection(frame, selection);
            }
            if switch(ui, false, "Frame", "Fill the view with the selection", Some(Action::Fly)) {
                view.frame(frame, selection);
            }
            ui.separator();
            frame.scenery.x_ray ^=
                switch(ui, frame.scenery.x_ray, "X-ray", "See structures through rock", Some(Action::Xray));
            if switch(
                ui,
                view.cutaway.is_some(),
                "Cutaway",
                "Hide the ground above a height",
                Some(Action::Cutaway),
            ) {
                view.toggle_cutaway(frame, selection);
            }
            if let Some(height) = &mut view.cutaway {
                ui.add(DragValue::new(height).speed(0.1).prefix("y ").update_while_editing(false));
            }

            ui.separator();
            snap.to_nodes ^=
                switch(ui, snap.to_nodes, "Nodes", "Snap to other nodes, unless Ctrl is held", None);
            snap.to_grid ^= switch(ui, snap.to_grid, "Grid", "Snap to the grid, unless Ctrl is held", None);
            ui.allocate_ui(vec2(48.0, 22.0), |ui| {
                Form { ui, complaint: &complaint }.field(&mut snap.step, THIN_METRES, 1)
            });
            snap.step = snap.step.clamp(0.001, 1000.0);
        });
    });
    complaint.into_inner().into_iter().for_each(|reason| frame.notices.error(reason));
}

/// A square switch with a picture on it, dim when off.
pub(super) fn icon_button(
    ui: &mut Ui,
    size: f32,
    is_on: bool,
    paint: impl FnOnce(&Painter, Rect),
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::click());
    let mut painter = ui.painter().clone();
    painter.rect_filled(rect, theme::CORNER, if response.hovered() { theme::LINE } else { theme::RAISED });
    painter.set_opacity(if is_on { 1.0 } else { 0.2 });
    paint(&painter, rect.shrink(3.0));
    response
}

fn paint_arrow(painter: &Painter, rect: Rect) {
    let at = |x: f32, y: f32| rect.center() + vec2(x, y) * rect.height();
    painter.add(Shape::convex_polygon(
        vec![at(-0.2, -0.4), at(0.32, 0.1), at(-0.2, 0.32)],
        theme::TEXT,
        Stroke::NONE,
    ));
    painter.line_segment([at(0.0, 0.1), at(0.14, 0.42)], Stroke::new(rect.height() * 0.12, theme::TEXT));
}
