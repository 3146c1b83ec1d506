//! The legend of air speeds, and the airflow's warnings at their places.

use adit_sim::Sim;
use egui::{
    Align2, Color32, Context, Label, LayerId, Rect, RichText, Sense, Shape, Stroke, TextStyle, pos2, vec2,
};

use crate::editor::explain;
use crate::render::{Camera, SpeedScale};
use crate::ui::theme;
use crate::ui::widgets::{self, MARGIN};

/// Metres within which a warning shows while the airflow is not shown.
const NEAR: f64 = 25.0;
/// The most warnings that are spelled out at once. Those further away are only marked.
const MOST_TEXTS: usize = 4;

/// What the colours of laneways mean, or why they have none.
pub(in crate::game) fn legend(ctx: &Context, sim: &Sim, is_editing: bool) {
    // Edit mode has a line of keys along the bottom.
    let bottom = if is_editing { 4.5 * MARGIN } else { MARGIN };
    let scale = SpeedScale::of(sim);
    widgets::floating(ctx, "air legend", Align2::RIGHT_BOTTOM, vec2(-MARGIN, -bottom), |ui| {
        ui.label("Air speed");
        ui.spacing_mut().item_spacing.y = 0.0;
        for speed in scale.legend().into_iter().rev() {
            ui.horizontal(|ui| {
                let [r, g, b] = scale.color(speed);
                let (swatch, _) = ui.allocate_exact_size(vec2(22.0, 18.0), Sense::hover());
                ui.painter().rect_filled(swatch, 0, Color32::from_rgb(r, g, b));
                ui.small(if speed == 0.0 { "still".to_owned() } else { format!("{speed} m/s") });
            });
        }
        if let Err(error) = sim.airflow() {
            ui.set_max_width(160.0);
            ui.add(Label::new(RichText::new(error.to_string()).small().color(theme::DANGER)).wrap());
        }
    });
}

/// Marks the place that each warning is about, also through rock: all of them, or only those near the eye.
pub(in crate::game) fn warnings(ctx: &Context, sim: &Sim, camera: &Camera, shows_all: bool) {
    let Ok(airflow) = sim.airflow() else { return };
    let mut shown = Vec::new();
    for (place, text) in airflow.placed_warnings() {
        let distance = place.distance(camera.eye);
        let Some(pixel) = camera.project(place).filter(|_| shows_all || distance < NEAR) else { continue };
        let point = pos2(pixel.x as f32, pixel.y as f32) / ctx.pixels_per_point();
        if ctx.available_rect().contains(point) {
            shown.push((distance, point, text));
        }
    }
    shown.sort_by(|a, b| a.0.total_cmp(&b.0));

    let painter = ctx.layer_painter(LayerId::background());
    let font = TextStyle::Small.resolve(&ctx.style());
    let mut cards: Vec<Rect> = Vec::new();
    for (_, point, text) in shown {
        let corners = [vec2(0.0, -11.0), vec2(11.0, 8.0), vec2(-11.0, 8.0)].map(|corner| point + corner);
        painter.add(Shape::convex_polygon(corners.into(), theme::ACCENT, Stroke::new(1.0, theme::WELL)));
        painter.text(point + vec2(0.0, 1.0), Align2::CENTER_CENTER, "!", font.clone(), theme::WELL);
        if cards.len() < MOST_TEXTS {
            let text = painter.layout(explain(text, sim.structures()), font.clone(), theme::TEXT, 240.0);
            let mut card =
                Align2::CENTER_TOP.anchor_size(point + vec2(0.0, 12.0), text.size() + vec2(16.0, 8.0));
            while let Some(other) = cards.iter().find(|other| other.intersects(card)) {
                card = card.translate(vec2(0.0, other.bottom() - card.top() + 2.0));
            }
            painter.rect_filled(card, theme::CORNER, theme::card().fill);
            painter.galley(card.center() - text.size() / 2.0, text, theme::TEXT);
            cards.push(card);
        }
    }
}
