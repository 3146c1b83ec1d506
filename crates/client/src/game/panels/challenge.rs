//! The card of the challenge, and the marks at its goals.

use adit_sim::command::{Goal, Score};
use adit_sim::{Attempt, GoalProgress, Outcome, Progress};
use egui::{Align2, Context, Label, LayerId, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use glam::DVec3;

use crate::game::clock::minutes_and_seconds;
use crate::input::{Action, Bindings};
use crate::render::Camera;
use crate::ui::theme;
use crate::ui::widgets::{self, MARGIN, grouped};

/// A score, with its unit.
pub(in crate::game) fn score_text(kind: Score, score: f64) -> String {
    if kind == Score::Time { minutes_and_seconds(score) } else { format!("{score:.3} kWh") }
}

/// `next` says what [`Action::Challenge`] would start.
pub(in crate::game) fn card(
    ctx: &Context,
    attempt: &Attempt,
    best: Option<f64>,
    next: Option<&str>,
    keys: &Bindings,
) {
    let (challenge, progress) = (attempt.challenge(), attempt.progress());
    let Progress { outcome, seconds, held, kwh, score, .. } = progress;
    widgets::floating(ctx, "challenge", Align2::RIGHT_TOP, vec2(-MARGIN, MARGIN), |ui| {
        ui.set_width(230.0);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add(Label::new(RichText::new(&challenge.title).size(17.0).color(theme::ACCENT)).wrap());
        if outcome == Outcome::Running && !challenge.brief.is_empty() {
            ui.add(Label::new(widgets::muted(&challenge.brief).small()).wrap());
        }
        for (goal, standing) in challenge.goals.iter().zip(&progress.goals) {
            goal_line(ui, goal, standing);
        }
        let of = |limit: Option<String>| limit.map_or(String::new(), |limit| format!(" of {limit}"));
        ui.small(format!(
            "{}{} · {kwh:.3}{} kWh",
            minutes_and_seconds(seconds),
            of(challenge.time_limit.map(minutes_and_seconds)),
            of(challenge.energy_limit.map(|limit| limit.to_string())),
        ));
        let verdict = match (outcome, score) {
            (_, Some(score)) => {
                RichText::new(format!("Won: {}", score_text(challenge.score, score))).color(theme::GOOD)
            }
            (Outcome::OutOfTime, _) => RichText::new("Out of time").color(theme::DANGER),
            (Outcome::OutOfEnergy, _) => RichText::new("Out of energy").color(theme::DANGER),
            _ if held > 0.0 => {
                RichText::new(format!("Keep it so for {:.0} s", (challenge.hold - held).ceil()))
            }
            _ => return,
        };
        ui.label(verdict.size(19.0));
        if outcome != Outcome::Running {
            if let Some(best) = best {
                ui.label(widgets::muted(format!("Your best: {}", score_text(challenge.score, best))).small());
            }
            let next = next.map(|next| (keys.name(Action::Challenge), next));
            widgets::key_line(ui, next.into_iter().chain([(keys.name(Action::SkipHint), "play on")]));
        }
    });
}

fn goal_line(ui: &mut Ui, goal: &Goal, &GoalProgress { reading, met, .. }: &GoalProgress) {
    let whole = |limit| grouped(rounded(reading, limit, 1.0) as u64);
    let text = match *goal {
        Goal::Clear { below } => format!("Gas under {below} ppm: {}", whole(below)),
        Goal::Air { flow, .. } => format!("{flow} m³/s of fresh air: {:.1}", rounded(reading, flow, 10.0)),
        Goal::Reach { within, .. } => format!("Get to the mark: {} m", whole(within)),
        Goal::Drain { below, .. } => format!("Water under {below} m³: {}", whole(below)),
        Goal::Haul { volume, .. } => format!("{volume} m³ tipped: {}", whole(volume)),
        _ => grouped(reading.round() as u64),
    };
    ui.horizontal(|ui| {
        let (dot, _) = ui.allocate_exact_size(vec2(12.0, 16.0), Sense::hover());
        let (fill, rim) = if met { (theme::GOOD, theme::GOOD) } else { (theme::WELL, theme::MUTED) };
        ui.painter().circle(dot.center(), 5.0, fill, Stroke::new(1.5_f32, rim));
        ui.add(Label::new(RichText::new(text).size(14.0)).wrap());
    });
}

/// Rounds a reading to one of so many `parts` of its unit, but never to the other side of its goal's `limit`.
fn rounded(reading: f64, limit: f64, parts: f64) -> f64 {
    let nearest = (reading * parts).round() / parts;
    match (reading < limit, nearest < limit) {
        (true, false) => nearest - 1.0 / parts,
        (false, true) => nearest + 1.0 / parts,
        _ => nearest,
    }
}

/// Marks the places of the goals, also through rock, each with its distance from the `player`'s eye.
pub(in crate::game) fn marks(ctx: &Context, attempt: &Attempt, camera: &Camera, player: DVec3) {
    let painter = ctx.layer_painter(LayerId::background());
    for place in attempt.challenge().goals.iter().filter_map(place_of) {
        let Some(pixel) = camera.project(place) else { continue };
        let point = pos2(pixel.x as f32, pixel.y as f32) / ctx.pixels_per_point();
        let corners =
            [vec2(0.0, -9.0), vec2(7.0, 0.0), vec2(0.0, 9.0), vec2(-7.0, 0.0)].map(|corner| point + corner);
        painter.add(Shape::convex_polygon(corners.into(), theme::GOOD, Stroke::new(1.5_f32, theme::WELL)));
        let distance = format!("{:.0} m", place.distance(player));
        widgets::tag(ctx, Align2::CENTER_TOP, point + vec2(0.0, 12.0), &distance);
    }
}

fn place_of(goal: &Goal) -> Option<DVec3> {
    match *goal {
        Goal::Air { at, .. } | Goal::Reach { at, .. } => Some(at),
        Goal::Drain { from, to, .. } => Some(from.as_dvec3().midpoint(to.as_dvec3()) + 0.5),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_is_never_rounded_across_its_limit() {
        assert_eq!([12.6, 29.7, 30.0, 30.2].map(|ppm| rounded(ppm, 30.0, 1.0)), [13.0, 29.0, 30.0, 30.0]);
        assert_eq!(rounded(2.4, 2.3, 1.0), 3.0);
        let flows = [24.97, 25.0].map(|flow| format!("{:.1}", rounded(flow, 25.0, 10.0)));
        assert_eq!(flows, ["24.9", "25.0"]);
    }
}
