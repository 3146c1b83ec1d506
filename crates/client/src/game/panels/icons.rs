//! The pictures of blocks and tools.

use std::f32::consts::TAU;

use adit_world::{Block, Registry};
use egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, TextureOptions, Vec2,
    pos2, vec2,
};
use rustc_hash::FxHashMap;

use crate::game::hotbar::{BrushShape, Item, Tool};
use crate::render::{ICON_SIZE, block_icon};
use crate::ui::theme;

/// More than fit on a screen. An import can bring thousands of blocks, and the colour picker any number.
const MOST_KEPT: usize = 1024;

/// The block icons of one world, made when they are first shown.
#[derive(Default)]
pub(in crate::game) struct Icons(FxHashMap<String, (Block, TextureHandle)>);

impl Icons {
    pub(super) fn paint(&mut self, painter: &Painter, rect: Rect, item: &Item, registry: &Registry) {
        match item {
            Item::Block(name) => {
                if let Some(texture) = self.block(painter.ctx(), name, registry) {
                    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                    painter.image(texture.id(), rect, whole, Color32::WHITE);
                }
            }
            Item::Tool(tool) => paint_tool(painter, rect, *tool),
        }
    }

    fn block(&mut self, ctx: &Context, name: &str, registry: &Registry) -> Option<&TextureHandle> {
        // A pack may have changed what the name means.
        let block = registry.describe(name).ok()?;
        if self.0.get(name).is_none_or(|(shown, _)| *shown != block) {
            if self.0.len() >= MOST_KEPT {
                self.0.clear();
            }
            // A colour joins the world's registry only when it is first placed.
            let mut registry = registry.clone();
            let id = registry.resolve(name).ok()?;
            let image = ColorImage::from_rgba_unmultiplied([ICON_SIZE; 2], &block_icon(&registry, id));
            self.0.insert(name.to_owned(), (block, ctx.load_texture(name, image, TextureOptions::LINEAR)));
        }
        self.0.get(name).map(|(_, icon)| icon)
    }
}

fn paint_tool(painter: &Painter, rect: Rect, tool: Tool) {
    // Shapes are given from -1 to 1 across the icon.
    let at = |x: f32, y: f32| rect.center() + vec2(x, y) * rect.width() / 2.0;
    let pen = Stroke::new(rect.width() / 20.0, theme::TEXT);
    let wash = theme::ACCENT.gamma_multiply(0.45);
    let arc = |y: f32, radii: Vec2, from: f32, to: f32| -> Vec<Pos2> {
        let angles = (0..=24).map(|step| TAU * (from + (to - from) * step as f32 / 24.0));
        angles.map(|angle| at(radii.x * angle.cos(), y + radii.y * angle.sin())).collect()
    };
    let cube = [(0.0, -0.85), (0.74, -0.43), (0.74, 0.43), (0.0, 0.85), (-0.74, 0.43), (-0.74, -0.43)]
        .map(|(x, y)| at(x, y));
    let spokes = [1, 3, 5].map(|corner| [rect.center(), cube[corner]]);
    match tool {
        Tool::Brush(BrushShape::Sphere) => {
            painter.circle(rect.center(), rect.width() * 0.39, wash, pen);
            painter.line(arc(0.0, vec2(0.8, 0.3), 0.0, 0.5), pen);
        }
        Tool::Brush(BrushShape::Box) => {
            painter.add(Shape::convex_polygon(cube.to_vec(), wash, pen));
            painter.extend(spokes.map(|ends| Shape::line_segment(ends, pen)));
        }
        Tool::Brush(BrushShape::Cylinder) => {
            let radii = vec2(0.66, 0.28);
            let outline = [arc(0.52, radii, 0.0, 0.5), arc(-0.52, radii, 0.5, 1.0)].concat();
            painter.add(Shape::convex_polygon(outline, wash, pen));
            painter.line(arc(-0.52, radii, 0.0, 0.5), pen);
        }
        Tool::Land(tool) => tool.paint_icon(painter, rect),
        Tool::Draw(tool) => tool.paint_icon(painter, rect),
        Tool::Select => {
            let dash = rect.width() / 12.0;
            for ends in (0..6).map(|corner| [cube[corner], cube[(corner + 1) % 6]]).chain(spokes) {
                painter.extend(Shape::dashed_line(&ends, pen, dash, dash));
            }
            painter
                .extend([1, 4].map(|corner| Shape::circle_filled(cube[corner], dash * 1.3, theme::ACCENT)));
        }
        Tool::Smoke => {
            painter
                .line_segment([at(-0.85, 0.85), at(-0.3, 0.3)], Stroke::new(pen.width * 2.5, theme::ACCENT));
            for (x, y, size) in [(-0.1, 0.1, 0.1), (0.15, -0.25, 0.17), (0.5, -0.48, 0.22)] {
                painter.circle_filled(at(x, y), rect.width() * size, theme::TEXT.gamma_multiply(0.7));
            }
        }
        Tool::Blast => {
            for (size, color) in [(0.95, theme::DANGER), (0.58, theme::ACCENT)] {
                let point = |turn: f32, reach: f32| {
                    rect.center() + Vec2::angled(TAU * turn / 9.0) * reach * size * rect.width() / 2.0
                };
                for ray in (0..9).map(|ray| ray as f32) {
                    let kite =
                        vec![rect.center(), point(ray - 0.6, 0.5), point(ray, 1.0), point(ray + 0.6, 0.5)];
                    painter.add(Shape::convex_polygon(kite, color, Stroke::NONE));
                }
            }
        }
    }
}
