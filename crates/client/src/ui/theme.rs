//! The look of every panel: slate, with the amber of a miner's lamp.

use egui::style::{HandleShape, Selection, WidgetVisuals};
use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, Theme, vec2};

pub(crate) const TEXT: Color32 = Color32::from_rgb(238, 240, 243);
pub(crate) const MUTED: Color32 = Color32::from_rgb(166, 174, 186);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(255, 184, 64);
pub(crate) const GOOD: Color32 = Color32::from_rgb(126, 214, 132);
pub(crate) const DANGER: Color32 = Color32::from_rgb(255, 112, 100);
pub(crate) const PANEL: Color32 = Color32::from_rgb(26, 30, 37);
/// The ground of text fields and lists.
pub(crate) const WELL: Color32 = Color32::from_rgb(16, 19, 24);
/// The face of buttons.
pub(crate) const RAISED: Color32 = Color32::from_rgb(46, 52, 63);
pub(crate) const LINE: Color32 = Color32::from_rgb(66, 74, 88);
/// A panel through which the world shows.
const GLASS: Color32 = Color32::from_rgba_premultiplied(15, 18, 23, 205);

pub(crate) const CORNER: CornerRadius = CornerRadius::same(5);
const PANEL_CORNER: CornerRadius = CornerRadius::same(9);

/// The frame of what floats over the world while playing.
pub(crate) fn card() -> Frame {
    Frame::new().fill(GLASS).corner_radius(PANEL_CORNER).inner_margin(Margin::symmetric(12, 8))
}

pub(super) fn apply(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
    ctx.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Heading, FontId::proportional(21.0)),
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Small, FontId::proportional(12.5)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.2;
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.window_margin = Margin::same(14);
        style.spacing.slider_width = 170.0;
        style.spacing.icon_width = 17.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.window_stroke = Stroke::new(1.0_f32, LINE);
        visuals.window_corner_radius = PANEL_CORNER;
        visuals.window_shadow =
            Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(90) };
        visuals.window_highlight_topmost = false;
        visuals.extreme_bg_color = WELL;
        visuals.faint_bg_color = Color32::from_rgb(32, 37, 45);
        visuals.hyperlink_color = ACCENT;
        visuals.warn_fg_color = ACCENT;
        visuals.error_fg_color = DANGER;
        visuals.selection =
            Selection { bg_fill: Color32::from_rgb(122, 84, 24), stroke: Stroke::new(1.0_f32, TEXT) };
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = HandleShape::Circle;

        let widget = |fill, edge| WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke: Stroke::new(1.0_f32, edge),
            corner_radius: CORNER,
            fg_stroke: Stroke::new(1.5_f32, TEXT),
            expansion: 0.0,
        };
        visuals.widgets.noninteractive = widget(PANEL, LINE);
        visuals.widgets.inactive = widget(RAISED, Color32::TRANSPARENT);
        visuals.widgets.hovered = widget(LINE, MUTED);
        visuals.widgets.active = widget(LINE, ACCENT);
        visuals.widgets.open = widget(RAISED, ACCENT);
    });
}
