//! The tool that builds walls, and closes laneways with them.

use adit_mesher::structure::{Built, Shape, Wall};
use egui::Color32;
use glam::{DVec2, DVec3};

use super::wall::stand;
use super::{Footing, Next, Size, Tool, metres_along};
use crate::editor::form::{Form, METRES, THIN_METRES};
use crate::editor::frame::Frame;
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;
use crate::ui::theme;

pub(super) const BRICK: Color32 = Color32::from_rgb(190, 104, 80);

#[derive(Clone, Debug)]
pub(super) struct Settings {
    height: f64,
    thickness: f64,
    material: String,
    /// A first click in a laneway closes it with a wall.
    closes_laneways: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { height: 3.0, thickness: 0.2, material: "brick".to_owned(), closes_laneways: true }
    }
}

pub(super) struct WallTool;

impl Tool for WallTool {
    fn name(&self) -> &'static str {
        "Wall"
    }

    fn about(&self) -> &'static str {
        "Builds walls, or closes a laneway with one"
    }

    fn advice(&self) -> [&'static str; 2] {
        ["Click where the wall starts, or in a laneway to close it", "Click more points, then press Enter"]
    }

    fn paint(&self, icon: &Icon) {
        icon.block([1, 2], [15, 14], BRICK);
        for [x0, y0, x1, y1] in
            [[1, 6, 15, 6], [1, 10, 15, 10], [5, 2, 5, 6], [10, 6, 10, 10], [5, 10, 5, 14]]
        {
            icon.line(&[[x0, y0], [x1, y1]], 0.7, theme::PANEL);
        }
    }

    fn footing(&self) -> Footing {
        Footing::Floor
    }

    fn fields(&self, form: &mut Form, frame: &Frame, settings: &mut super::Settings) {
        form.number("Height", &mut settings.wall.height, METRES);
        form.number("Thickness", &mut settings.wall.thickness, THIN_METRES);
        form.material(&mut settings.wall.material, frame.sim.world().registry());
        form.flag("Fit laneways", &mut settings.wall.closes_laneways);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(Size { name: "Height", value: &mut settings.wall.height, step: 0.5, unit: "m" })
    }

    fn on_structure(&self, sight: &Sight, pixel: DVec2, settings: &super::Settings, _: Snap) -> Option<Next> {
        let (laneway, point) = settings.wall.closes_laneways.then(|| sight.laneway(pixel))??;
        Some(Next::Whole(Box::new(stopping(laneway, point, &settings.wall).into())))
    }

    fn through(&self, points: &[DVec3], settings: &super::Settings) -> Vec<Shape> {
        points.array_windows().map(|&feet| wall(feet, &settings.wall).into()).collect()
    }
}

/// It stands on the lower of its feet, so that no gap opens under it.
fn wall([left, right]: [DVec3; 2], settings: &Settings) -> Wall {
    let mut wall = Wall::new(left);
    stand(&mut wall, [left.with_y(left.y.min(right.y)), right]);
    wall.height = settings.height;
    wall.thickness = settings.thickness;
    wall.material.clone_from(&settings.material);
    wall
}

/// A wall that seals the laneway where it passes `point`.
fn stopping(laneway: &Built, point: DVec3, settings: &Settings) -> Wall {
    let mut wall = Wall::stopping(laneway.id(), section_at(laneway, point));
    wall.thickness = settings.thickness;
    wall.material.clone_from(&settings.material);
    wall
}

/// Metres along a laneway to `point`, in whole tenths.
pub(in crate::editor) fn section_at(laneway: &Built, point: DVec3) -> f64 {
    (metres_along(laneway, point) * 10.0 + 1e-3).floor() / 10.0
}
