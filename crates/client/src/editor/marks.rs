//! Lines, dots and labels that the editor draws in the world.

use adit_mesher::structure::{Bounds, Kind, Scene};
use egui::{Color32, FontId, Painter, Rect, Stroke, StrokeKind, pos2, vec2};
use glam::{DVec2, DVec3};

use super::sight::is_stopping;
use crate::render::{Camera, Depth, Overlay, Pen};
use crate::ui::theme;

pub(super) const SELECTED: Pen = Pen::new([255, 184, 64, 255]).depth(Depth::Faded);
pub(super) const HOVERED: Pen = Pen::new([255, 255, 255, 220]).depth(Depth::Faded);
pub(super) const PLANNED: Pen = Pen::new([110, 226, 255, 255]).depth(Depth::Faded);
pub(super) const REFUSED: Pen = Pen::new([255, 56, 48, 255]).depth(Depth::OnTop).width(3.0);

pub(super) struct Marks<'a> {
    pub overlay: &'a mut Overlay,
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub painter: Painter,
}

impl Marks<'_> {
    /// The floor lines of laneways and the outlines of stoppings in `bounds`, which would otherwise be lost in the rock.
    pub fn buried_lines(&mut self, bounds: Bounds) {
        let pen = Pen::new([255, 250, 235, 255]).depth(Depth::Faded).width(4.0);
        for built in self.scene.in_box(bounds, Kind::Laneway) {
            self.overlay.path(built.path(), pen);
        }
        for built in self.scene.in_box(bounds, Kind::Wall) {
            if is_stopping(built) {
                self.overlay.path(built.path(), pen.width(3.0));
            }
        }
    }

    /// A dot of constant size on the screen.
    pub fn dot(&self, at: DVec3, color: Color32) {
        if let Some(pixel) = self.camera.project(at) {
            self.painter.circle(self.to_points(pixel), 4.5, color, Stroke::new(1.5_f32, theme::WELL));
        }
    }

    /// Shows that the cursor has snapped to a node.
    pub fn ring(&self, at: DVec3) {
        if let Some(pixel) = self.camera.project(at) {
            self.painter.circle_stroke(self.to_points(pixel), 14.0, Stroke::new(2.5_f32, theme::GOOD));
        }
    }

    pub fn label(&self, at: DVec3, text: &str) {
        if let Some(pixel) = self.camera.project(at) {
            self.text(pixel, text, theme::TEXT);
        }
    }

    /// A rectangle between two pixels.
    pub fn marquee(&self, a: DVec2, b: DVec2) {
        let rect = Rect::from_two_pos(self.to_points(a), self.to_points(b));
        let edge = Stroke::new(1.0_f32, theme::ACCENT);
        self.painter.rect(rect, 0, theme::ACCENT.gamma_multiply(0.15), edge, StrokeKind::Middle);
    }

    /// A card beside `pixel`, kept on the screen.
    pub fn text(&self, pixel: DVec2, text: &str, color: Color32) {
        let galley = self.painter.layout(text.to_owned(), FontId::proportional(14.0), color, 300.0);
        let (padding, room) = (vec2(6.0, 3.0), self.painter.clip_rect().shrink(4.0));
        let size = galley.size() + padding * 2.0;
        let corner = (self.to_points(pixel) + vec2(16.0, 10.0)).min(room.max - size).max(room.min);
        self.painter.rect_filled(Rect::from_min_size(corner, size), theme::CORNER, theme::card().fill);
        self.painter.galley(corner + padding, galley, color);
    }

    fn to_points(&self, pixel: DVec2) -> egui::Pos2 {
        pos2(pixel.x as f32, pixel.y as f32) / self.painter.pixels_per_point()
    }
}
