//! The statistics, and what is wrong with saving.

use adit_sim::{SaveStatus, Sim};
use egui::{Align2, Context, Grid, Label, RichText, vec2};
use indicatif::HumanBytes;

use crate::game::clock::time_of_day;
use crate::render::{Camera, Renderer};
use crate::ui::theme;
use crate::ui::widgets::{self, MARGIN, grouped};

/// Returns the card's width.
pub(in crate::game) fn statistics(
    ctx: &Context,
    sim: &Sim,
    renderer: &Renderer,
    camera: &Camera,
    hour: f64,
    frame_seconds: f64,
) -> f32 {
    const COMPASS: [&str; 4] = ["north (-z)", "west (-x)", "south (+z)", "east (+x)"];
    let (drawn, at) = (renderer.figures(), sim.player().position());
    let quarter = (camera.yaw / std::f64::consts::FRAC_PI_2).round().rem_euclid(4.0) as usize;
    let count = |count: usize| grouped(count as u64);
    let rows = [
        ("Frame", format!("{:.1} ms, {:.0} a second", frame_seconds * 1e3, 1.0 / frame_seconds)),
        ("Remesh", format!("p50 {:.0} µs, p99 {:.0} µs", drawn.remesh_p50_us, drawn.remesh_p99_us)),
        ("Update", format!("p99 {:.2} ms", drawn.update_p99_ms)),
        ("Drawn", format!("{} quads, {} calls", count(drawn.quads), count(drawn.draw_calls))),
        ("Meshes", format!("{}, {}", count(drawn.chunks), HumanBytes(drawn.mesh_bytes as u64))),
        (
            "Chunks",
            format!(
                "{} loaded, {} to mesh",
                count(sim.world().loaded_chunks().len()),
                count(drawn.pending_chunks)
            ),
        ),
        ("Moving", grouped(sim.active())),
        ("Feet", format!("{:.1}, {:.1}, {:.1}", at.x, at.y, at.z)),
        ("Facing", COMPASS[quarter].to_owned()),
        ("Time", time_of_day(hour)),
        ("Seed", sim.world().terrain().seed().to_string()),
    ];
    let card = widgets::floating(ctx, "statistics", Align2::LEFT_TOP, vec2(MARGIN, MARGIN), |ui| {
        ui.set_min_width(290.0);
        Grid::new("statistics").spacing(vec2(10.0, 2.0)).show(ui, |ui| {
            for (name, value) in rows {
                ui.label(widgets::muted(name).small());
                ui.monospace(value);
                ui.end_row();
            }
        });
        ui.label(widgets::muted(renderer.gl_name()).small());
    });
    card.width()
}

/// Stays up for as long as edits are not reaching the disk.
pub(in crate::game) fn save_failure(ctx: &Context, sim: &Sim) {
    let SaveStatus::Failed(error) = sim.save_status() else { return };
    widgets::floating(ctx, "save failure", Align2::RIGHT_CENTER, vec2(-MARGIN, 0.0), |ui| {
        ui.set_width(220.0);
        ui.label(RichText::new("Not saved").size(17.0).color(theme::DANGER));
        ui.add(Label::new(error.to_string()).wrap());
        ui.add(
            Label::new(widgets::muted(
                "Your edits are kept, and Adit keeps trying. Press Esc to save a copy.",
            ))
            .wrap(),
        );
    });
}

/// Says what the game is working on.
pub(in crate::game) fn working(ctx: &Context, text: &str) {
    widgets::floating(ctx, "working", Align2::CENTER_CENTER, vec2(0.0, 60.0), |ui| {
        ui.horizontal(|ui| {
            ui.add(egui::Spinner::new().size(16.0).color(theme::ACCENT));
            ui.label(text);
        });
    });
}
