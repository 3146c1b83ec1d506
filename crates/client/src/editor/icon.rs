//! Painting a tool's icon.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

/// A square of the screen, with a grid of 16 by 16 on it. Widths are in units of the grid.
pub(crate) struct Icon<'a> {
    painter: &'a Painter,
    centre: Pos2,
    unit: f32,
}

impl<'a> Icon<'a> {
    pub fn new(painter: &'a Painter, rect: Rect) -> Self {
        Self { painter, centre: rect.center(), unit: rect.size().min_elem() / 16.0 }
    }

    pub fn line(&self, points: &[[i8; 2]], width: f32, color: Color32) {
        self.painter.add(Shape::line(self.all(points), Stroke::new(width * self.unit, color)));
    }

    /// It must be convex.
    pub fn polygon(&self, points: &[[i8; 2]], fill: Color32, edge: Color32) {
        self.painter.add(Shape::convex_polygon(self.all(points), fill, Stroke::new(1.3 * self.unit, edge)));
    }

    pub fn block(&self, from: [i8; 2], to: [i8; 2], color: Color32) {
        self.painter.rect_filled(Rect::from_two_pos(self.at(from), self.at(to)), 1, color);
    }

    pub fn dot(&self, centre: [i8; 2], radius: f32, color: Color32) {
        self.painter.circle_filled(self.at(centre), radius * self.unit, color);
    }

    fn all(&self, points: &[[i8; 2]]) -> Vec<Pos2> {
        points.iter().map(|&point| self.at(point)).collect()
    }

    fn at(&self, [x, y]: [i8; 2]) -> Pos2 {
        self.centre + vec2((x - 8).into(), (y - 8).into()) * self.unit
    }
}
