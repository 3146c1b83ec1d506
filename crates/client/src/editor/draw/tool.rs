//! The drawing tools: their names and icons.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use serde::{Deserialize, Serialize};

use crate::ui::theme;

/// A tool that makes a structure, adds to one, or measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DrawTool {
    Laneway,
    HungDuct,
    Duct,
    Wall,
    Door,
    Window,
    Cylinder,
    Cable,
    Tape,
}

impl DrawTool {
    pub(crate) const ALL: &[Self] = {
        use DrawTool::*;
        &[Laneway, HungDuct, Duct, Wall, Door, Window, Cylinder, Cable, Tape]
    };

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Laneway => "Laneway",
            Self::HungDuct => "Hung duct",
            Self::Duct => "Duct",
            Self::Wall => "Wall",
            Self::Door => "Door",
            Self::Window => "Window",
            Self::Cylinder => "Pipe",
            Self::Cable => "Cable",
            Self::Tape => "Tape",
        }
    }

    pub(crate) fn about(self) -> &'static str {
        match self {
            Self::Laneway => "Drives a tunnel through the rock",
            Self::HungDuct => "Hangs a duct under the roof of laneways",
            Self::Duct => "Lays a ventilation duct from point to point",
            Self::Wall => "Builds walls, or closes a laneway with one",
            Self::Door => "Puts a door in a wall",
            Self::Window => "Cuts a window in a wall",
            Self::Cylinder => "A cylinder between two points: pipe, post or beam",
            Self::Cable => "Hangs a cable between two points",
            Self::Tape => "Measures distances and gradients",
        }
    }

    /// Whether it works from point to point, and not on a structure that is there.
    pub(in crate::editor) fn takes_points(self) -> bool {
        !matches!(self, Self::HungDuct | Self::Door | Self::Window)
    }

    pub(crate) fn paint_icon(self, painter: &Painter, rect: Rect) {
        const LIME: Color32 = Color32::from_rgb(191, 235, 60);
        const BRICK: Color32 = Color32::from_rgb(190, 104, 80);
        const SKY: Color32 = Color32::from_rgb(150, 205, 245);
        const ARCH: &[[i8; 2]] = &[[2, 14], [2, 6], [4, 3], [8, 2], [12, 3], [14, 6], [14, 14]];
        // Icons are laid out on a grid of 16 by 16.
        let unit = rect.size().min_elem() / 16.0;
        let at = |&[x, y]: &[i8; 2]| -> Pos2 { rect.center() + vec2((x - 8).into(), (y - 8).into()) * unit };
        let line = |points: &[[i8; 2]], width: f32, color| {
            painter.add(Shape::line(points.iter().map(at).collect(), Stroke::new(width * unit, color)));
        };
        let block = |a, b, color| painter.rect_filled(Rect::from_two_pos(at(&a), at(&b)), 1, color);
        let dot = |centre, radius: f32, color| painter.circle_filled(at(&centre), radius * unit, color);
        match self {
            Self::Laneway | Self::HungDuct => {
                let edge = Stroke::new(1.3 * unit, theme::MUTED);
                painter.add(Shape::convex_polygon(ARCH.iter().map(at).collect(), theme::WELL, edge));
                if self == Self::Laneway {
                    line(&[[5, 14], [8, 8], [11, 14]], 0.9, theme::ACCENT);
                } else {
                    dot([8, 6], 2.6, LIME);
                }
            }
            Self::Duct => line(&[[3, 15], [3, 9], [4, 6], [6, 4], [9, 3], [15, 3]], 3.6, LIME),
            Self::Wall | Self::Door | Self::Window => {
                block([1, 2], [15, 14], BRICK);
                match self {
                    Self::Door => {
                        block([5, 5], [11, 14], theme::WELL);
                        dot([9, 10], 0.8, theme::ACCENT);
                    }
                    Self::Window => {
                        block([4, 5], [12, 11], SKY);
                        line(&[[8, 5], [8, 11]], 0.8, BRICK);
                    }
                    _ => {
                        let mortar =
                            [[1, 6, 15, 6], [1, 10, 15, 10], [5, 2, 5, 6], [10, 6, 10, 10], [5, 10, 5, 14]];
                        for [x0, y0, x1, y1] in mortar {
                            line(&[[x0, y0], [x1, y1]], 0.7, theme::PANEL);
                        }
                    }
                }
            }
            Self::Cylinder => {
                line(&[[4, 12], [13, 3]], 5.0, theme::MUTED);
                dot([4, 12], 2.5, theme::TEXT);
            }
            Self::Cable => {
                line(&[[2, 2], [2, 15]], 1.4, theme::MUTED);
                line(&[[14, 2], [14, 15]], 1.4, theme::MUTED);
                line(&[[2, 3], [4, 7], [6, 9], [8, 10], [10, 9], [12, 7], [14, 3]], 1.0, theme::ACCENT);
            }
            Self::Tape => {
                block([1, 5], [15, 11], theme::ACCENT);
                for (x, y) in [(3, 8), (5, 7), (8, 9), (11, 7), (13, 8)] {
                    line(&[[x, 5], [x, y]], 0.8, theme::WELL);
                }
            }
        }
    }
}
