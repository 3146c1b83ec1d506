//! A heightmap, on its way to being the ground of a new world.

use std::path::Path;

use adit_formats::Answer;
use anyhow::Result;
use egui::{Color32, ColorImage, DragValue, Grid, Painter, Rect, ScrollArea, TextureHandle, Ui, pos2};
use glam::DVec2;

use super::fields::{self, AS_THE_FILE_SAYS};
use super::reading::Reading;
use super::{preview, question};
use crate::creation::Recipe;
use crate::exchange::HeightmapChoices;
use crate::ui::widgets;

const DEFAULT_HEIGHTS: [f64; 2] = [0.0, 255.0];

#[derive(Default)]
pub(in crate::game::menu) struct Ground {
    choices: HeightmapChoices,
    reading: Reading<HeightmapChoices, Result<(Summary, ColorImage)>>,
    read: Option<Result<(Summary, TextureHandle)>>,
}

/// The samples themselves are not kept, since the new world reads them again.
struct Summary {
    extent: DVec2,
    cell_size: f64,
    heights: [f64; 2],
    warnings: Vec<String>,
}

impl Ground {
    /// Returns the recipe when the player asks for the world.
    pub(super) fn show(&mut self, ui: &mut Ui, path: &Path) -> Option<Recipe> {
        let file = path.to_owned();
        if let Some(read) = self.reading.poll(&self.choices, move |choices| summarize(&file, &choices)) {
            let load = |image| ui.ctx().load_texture("relief", image, Default::default());
            self.read = Some(read.map(|(summary, image)| (summary, load(image))));
        }
        let good = self.read.as_ref().and_then(|read| read.as_ref().ok());
        let paint = |painter: &Painter| {
            let Some((_, relief)) = good else { return };
            let frame = Rect::from_center_size(painter.clip_rect().center(), relief.size_vec2());
            painter.image(
                relief.id(),
                frame,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        };
        let answer = preview::beside(ui, paint, |ui| {
            match self.read.as_ref()? {
                Err(error) => return question::show(ui, error),
                Ok((Summary { extent, heights: [low, high], warnings, .. }, _)) => {
                    ui.label(format!(
                        "{:.0} by {:.0} m, about {low:.0} to {high:.0} m high",
                        extent.x, extent.y
                    ));
                    question::warnings(ui, warnings);
                }
            }
            None
        });
        let (cell_size, heights) = good.map_or((1.0, DEFAULT_HEIGHTS), |(it, _)| (it.cell_size, it.heights));
        let is_current = self.reading.is_current(&self.choices);
        let row = ui.horizontal(|ui| {
            let button = ui.add_enabled_ui(is_current && good.is_some(), |ui| {
                widgets::primary_button(ui, "Create and play")
            });
            ui.label(widgets::muted(if is_current {
                "It becomes the ground of a new world."
            } else {
                "Reading…"
            }));
            button.inner.clicked()
        });
        self.accept(answer);
        ScrollArea::vertical().id_salt("options").auto_shrink(false).show(ui, |ui| {
            Grid::new("ground options")
                .show(ui, |ui| options(ui, &mut self.choices, cell_size, heights.map(f64::round)));
        });
        let heightmap = HeightmapChoices { file: Some(path.into()), ..self.choices.clone() };
        row.inner.then(|| Recipe { heightmap, ..Recipe::default() })
    }

    fn accept(&mut self, answer: Option<Answer>) {
        let choices = &mut self.choices;
        match answer {
            Some(Answer::GridUnits(units)) => choices.grid_units = Some(units),
            Some(Answer::HeightUnits(units)) => choices.height_units = Some(units),
            Some(Answer::HeightScale(scale)) => choices.height_scale = Some(scale),
            Some(Answer::HeightRange) => choices.height_range = Some(DEFAULT_HEIGHTS),
            Some(Answer::Colors(colors)) => choices.colors = Some(colors),
            Some(Answer::Outliers(choice)) => choices.outliers = Some(choice),
            Some(Answer::Band(band)) => choices.band = Some(band),
            _ => {}
        }
    }
}

fn summarize(path: &Path, choices: &HeightmapChoices) -> Result<(Summary, ColorImage)> {
    let elevations = choices.read_from(path)?;
    let map = &elevations.heightmap;
    let (image, heights) = preview::relief(map);
    let extent = map.size().as_dvec2() * map.cell_size();
    Ok((Summary { extent, cell_size: map.cell_size().y, heights, warnings: elevations.warnings }, image))
}

fn options(ui: &mut Ui, choices: &mut HeightmapChoices, cell_size: f64, heights: [f64; 2]) {
    fields::metres(ui, "Cell size", &mut choices.cell_size, cell_size, 10_000.0);
    fields::optional(ui, "Height range", &mut choices.height_range, heights, |ui, range| {
        for height in range {
            ui.add(DragValue::new(height).suffix(" m"));
        }
    });
    // A range replaces these two.
    if choices.height_range.is_some() {
        choices.height_units = None;
        choices.height_scale = None;
    } else {
        fields::listed(ui, "Heights are in", &mut choices.height_units, AS_THE_FILE_SAYS);
        fields::optional(
            ui,
            "Scale the samples",
            &mut choices.height_scale,
            [1.0, 0.0],
            |ui, [factor, offset]| {
                ui.add(DragValue::new(factor).speed(0.01).prefix("times "));
                ui.add(DragValue::new(offset).prefix("plus "));
            },
        );
    }
    fields::listed(ui, "The grid is in", &mut choices.grid_units, AS_THE_FILE_SAYS);
    fields::listed(ui, "Colours are", &mut choices.colors, "The code that gives real ground");
    fields::listed(ui, "Heights past the world's", &mut choices.outliers, "Ask");
    fields::optional(ui, "Band", &mut choices.band, 1, |ui, band| {
        ui.add(DragValue::new(band).range(1..=u16::MAX).speed(0.05));
    });
}
