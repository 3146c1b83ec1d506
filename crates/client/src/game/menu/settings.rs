//! The pages of general and graphics settings.

use egui::{Grid, Slider, Ui};

use crate::game::profile::{Graphics, Settings};
use crate::render::Quality;
use crate::ui::widgets;

pub(super) fn general(ui: &mut Ui, settings: &mut Settings) {
    Grid::new("general").num_columns(2).spacing([16.0, 10.0]).show(ui, |ui| {
        ui.label("Field of view");
        ui.add(
            Slider::new(&mut settings.field_of_view, Settings::FIELDS_OF_VIEW).fixed_decimals(0).suffix("°"),
        );
        ui.end_row();
        ui.label("Mouse speed");
        ui.add(
            Slider::new(&mut settings.mouse_speed, Settings::MOUSE_SPEEDS)
                .logarithmic(true)
                .fixed_decimals(2),
        );
        ui.end_row();
        ui.label("");
        ui.checkbox(&mut settings.invert_mouse, "Invert up and down");
        ui.end_row();
        // Buttons, because a slider would move under the mouse that drags it.
        ui.label("Interface size");
        ui.horizontal(|ui| {
            for scale in [0.8, 1.0, 1.25, 1.5, 2.0] {
                ui.selectable_value(&mut settings.interface_scale, scale, format!("{}%", scale * 100.0));
            }
        });
        ui.end_row();
        ui.label("Volume");
        ui.add(Slider::new(&mut settings.volume, Settings::VOLUMES).step_by(0.05).fixed_decimals(2));
        ui.end_row();
        ui.label("Blasts");
        ui.horizontal(|ui| {
            ui.checkbox(&mut settings.blast_shake, "Shake the view");
            ui.checkbox(&mut settings.blast_flash, "Flash");
        });
        ui.end_row();
        ui.label("Hand");
        ui.checkbox(&mut settings.show_hand, "Show it, and what it holds");
        ui.end_row();
    });
}

/// `automatic` is what suits the graphics driver, whose name is `driver`.
pub(super) fn graphics(ui: &mut Ui, settings: &mut Settings, automatic: Quality, driver: &str) {
    ui.horizontal(|ui| {
        for (preset, name) in [
            (Graphics::default(), "Automatic"),
            (Quality::LOW.into(), "Fast"),
            (Quality::HIGH.into(), "Fine"),
        ] {
            ui.selectable_value(&mut settings.graphics, preset, name);
        }
    });
    ui.add_space(4.0);
    let before = settings.graphics.over(automatic);
    let mut quality = before;
    Grid::new("distances").num_columns(2).spacing([16.0, 10.0]).show(ui, |ui| {
        ui.label("View distance");
        ui.add(
            Slider::new(&mut quality.view_distance, Quality::VIEW_DISTANCES).logarithmic(true).suffix(" m"),
        );
        ui.end_row();
        ui.label("Full detail within");
        ui.add(Slider::new(&mut quality.detail_distance, Quality::DETAIL_DISTANCES).suffix(" m"));
        ui.end_row();
    });
    widgets::section(ui, "Effects");
    let effects = [
        (&mut quality.shadows, "Shadows"),
        (&mut quality.anti_aliasing, "Smooth edges"),
        (&mut quality.clouds, "Clouds"),
        (&mut quality.lush_plants, "Lush plants"),
        (&mut quality.rippling_water, "Rippling water"),
        (&mut quality.bloom, "Glow round lights"),
        (&mut quality.particles, "Chips and dust"),
    ];
    ui.columns(2, |columns| {
        for (index, (is_on, name)) in effects.into_iter().enumerate() {
            columns[index % 2].checkbox(is_on, name);
        }
    });
    if quality != before {
        settings.graphics = quality.into();
    }
    widgets::section(ui, "Display");
    ui.checkbox(&mut settings.vsync, "Vsync (takes effect at the next start)");
    ui.label(widgets::muted(driver).small());
}
