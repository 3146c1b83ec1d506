//! What is always on screen while playing: the crosshair, the hotbar and the held tool's keys.

use adit_world::Registry;
use egui::{
    Align2, Color32, Context, FontId, LayerId, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::icons::Icons;
use crate::game::hotbar::{Hotbar, Item};
use crate::game::tools::Caption;
use crate::ui::{theme, widgets};

const SLOT_SIZE: f32 = 46.0;

pub(in crate::game) fn crosshair(ctx: &Context) {
    let painter = ctx.layer_painter(LayerId::background());
    let centre = ctx.screen_rect().center();
    for (margin, color) in [(1.0, Color32::from_black_alpha(120)), (0.0, Color32::from_white_alpha(235))] {
        for size in [vec2(16.0, 2.0), vec2(2.0, 16.0)] {
            painter.rect_filled(Rect::from_center_size(centre, size).expand(margin), 0, color);
        }
    }
}

pub(in crate::game) fn hotbar(ctx: &Context, hotbar: &Hotbar, caption: &Caption, slots: &mut Slots<'_>) {
    let bar = widgets::floating(ctx, "hotbar", Align2::CENTER_BOTTOM, vec2(0.0, -widgets::MARGIN), |ui| {
        slots.hotbar(ui, hotbar);
    });
    let mut bottom = bar.top() - ctx.available_rect().bottom() - 4.0;
    if !caption.keys.is_empty() {
        let keys = widgets::floating(ctx, "tool keys", Align2::CENTER_BOTTOM, vec2(0.0, bottom), |ui| {
            widgets::key_line(ui, caption.keys.iter().map(|(key, effect)| (key, effect)));
        });
        bottom -= keys.height() + 4.0;
    }
    widgets::tag(
        ctx,
        Align2::CENTER_BOTTOM,
        ctx.available_rect().center_bottom() + vec2(0.0, bottom),
        &caption.title,
    );
}

/// Draws items in their squares.
pub(in crate::game) struct Slots<'a> {
    pub(in crate::game) icons: &'a mut Icons,
    pub(in crate::game) registry: &'a Registry,
}

impl Slots<'_> {
    pub(super) fn item(&mut self, ui: &mut Ui, item: &Item, is_chosen: bool) -> Response {
        let response = ui.allocate_response(Vec2::splat(SLOT_SIZE), Sense::click_and_drag());
        self.paint(ui, &response, item, is_chosen);
        response
    }

    /// Draws an item in the square of `response`.
    pub(super) fn paint(&mut self, ui: &Ui, response: &Response, item: &Item, is_chosen: bool) {
        let rect = response.rect;
        let fill = if response.contains_pointer() { theme::LINE } else { theme::RAISED.gamma_multiply(0.8) };
        let edge = if is_chosen { Stroke::new(2.0_f32, theme::ACCENT) } else { Stroke::NONE };
        if ui.is_rect_visible(rect) {
            ui.painter().rect(rect, theme::CORNER, fill, edge, StrokeKind::Inside);
            self.icons.paint(ui.painter(), rect.shrink(rect.width() / 9.0), item, self.registry);
        }
    }

    pub(super) fn hotbar(&mut self, ui: &mut Ui, hotbar: &Hotbar) -> Vec<Response> {
        let material = Item::Block(hotbar.material().to_owned());
        let mut slot = |ui: &mut Ui, (index, item): (usize, &Item)| {
            let response = self.item(ui, item, index == hotbar.selected());
            let (painter, rect) = (ui.painter(), response.rect);
            painter.text(
                rect.min + vec2(4.0, 2.0),
                Align2::LEFT_TOP,
                index + 1,
                FontId::proportional(11.0),
                theme::TEXT,
            );
            if matches!(item, Item::Tool(tool) if tool.uses_material()) {
                let corner = Rect::from_min_max(rect.max - Vec2::splat(21.0), rect.max - Vec2::splat(3.0));
                self.icons.paint(painter, corner, &material, self.registry);
            }
            response
        };
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            hotbar.slots().iter().enumerate().map(|entry| slot(ui, entry)).collect()
        });
        row.inner
    }

    pub(super) const PITCH: f32 = SLOT_SIZE + 4.0;
}
