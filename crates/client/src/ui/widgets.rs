//! Small widgets that keep the panels alike.

use std::collections::BTreeMap;

use egui::{
    Align2, Area, Button, Context, Id, Rect, Response, RichText, Sense, Stroke, StrokeKind, TextStyle, Ui,
    Vec2, vec2,
};

use super::theme;

/// The gap between the edge of the screen and what floats over the world, in points.
pub(crate) const MARGIN: f32 = 12.0;

/// A card over the world that clicks pass through, `offset` from a point on the edge of the free screen.
pub(crate) fn floating(
    ctx: &Context,
    id: &str,
    anchor: Align2,
    offset: Vec2,
    add: impl FnOnce(&mut Ui),
) -> Rect {
    let area = Area::new(Id::new(id)).anchor(anchor, offset).constrain_to(ctx.available_rect());
    let shown = area.interactable(false).show(ctx, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().interact_size.y = 0.0;
        theme::card().show(ui, add);
    });
    shown.response.rect
}

/// A few words on the world, under the panels, with their `anchor` at a point of the screen.
pub(crate) fn tag(ctx: &Context, anchor: Align2, point: egui::Pos2, text: &str) {
    let painter = ctx.layer_painter(egui::LayerId::background());
    let text = painter.layout_no_wrap(text.to_owned(), TextStyle::Body.resolve(&ctx.style()), theme::TEXT);
    let rect = anchor.anchor_size(point, text.size() + vec2(16.0, 6.0));
    painter.rect_filled(rect, theme::CORNER, theme::card().fill);
    painter.galley(rect.center() - text.size() / 2.0, text, theme::TEXT);
}

/// A key's name, drawn as a key.
pub(crate) fn keycap(ui: &mut Ui, name: &str) {
    let text =
        ui.painter().layout_no_wrap(name.to_owned(), TextStyle::Small.resolve(ui.style()), theme::TEXT);
    let (rect, _) = ui.allocate_exact_size(vec2((text.size().x + 10.0).max(20.0), 20.0), Sense::hover());
    ui.painter().rect(rect, 4, theme::RAISED, Stroke::new(1.0_f32, theme::LINE), StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, theme::TEXT);
}

/// One line of keys, each followed by what it does.
pub(crate) fn key_line<K: AsRef<str>, T: AsRef<str>>(ui: &mut Ui, keys: impl IntoIterator<Item = (K, T)>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for (index, (key, effect)) in keys.into_iter().enumerate() {
            ui.add_space(if index == 0 { 0.0 } else { 7.0 });
            keycap(ui, key.as_ref());
            ui.label(muted(effect.as_ref()).small());
        }
    });
}

pub(crate) fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::MUTED)
}

/// The title of a group of rows.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(theme::ACCENT).extra_letter_spacing(1.0));
}

/// The button that a panel is mostly there for.
pub(crate) fn primary_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).color(theme::WELL)).fill(theme::ACCENT))
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// Cubic metres by the name of their block, as `5 m³ gravel, 2 m³ gold ore`.
pub(crate) fn amounts(blocks: &BTreeMap<String, u64>) -> String {
    let amount =
        |(name, &count): (&String, &u64)| format!("{} m³ {}", grouped(count), name.replace('_', " "));
    if blocks.is_empty() {
        "nothing".to_owned()
    } else {
        blocks.iter().map(amount).collect::<Vec<_>>().join(", ")
    }
}
