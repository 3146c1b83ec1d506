//! The tools that put doors and windows in walls.

use adit_mesher::structure::{Door, Opening, Shape};
use egui::Color32;
use glam::{DVec2, dvec2};

use super::wall_tool::BRICK;
use super::{Clicks, Next, Size, Tool, doorway};
use crate::editor::form::{Form, METRES};
use crate::editor::frame::Frame;
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::{Snap, tidy};
use crate::ui::theme;

const SKY: Color32 = Color32::from_rgb(150, 205, 245);

#[derive(Clone, Debug)]
pub(super) struct Settings {
    /// The width and the height of a door, and those of a window.
    sizes: [DVec2; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self { sizes: [dvec2(1.0, 2.1), dvec2(1.2, 1.0)] }
    }
}

#[derive(Clone, Copy)]
pub(super) enum OpeningTool {
    Door,
    Window,
}

impl Tool for OpeningTool {
    fn name(&self) -> &'static str {
        match self {
            Self::Door => "Door",
            Self::Window => "Window",
        }
    }

    fn about(&self) -> &'static str {
        match self {
            Self::Door => "Puts a door in a wall, or in a doorway of blocks",
            Self::Window => "Cuts a window in a wall",
        }
    }

    fn advice(&self) -> [&'static str; 2] {
        match self {
            Self::Door => ["Click on a wall, or in a gap between blocks that is 2 or more high"; 2],
            Self::Window => ["Click on a wall"; 2],
        }
    }

    fn paint(&self, icon: &Icon) {
        icon.block([1, 2], [15, 14], BRICK);
        match self {
            Self::Door => {
                icon.block([5, 5], [11, 14], theme::WELL);
                icon.dot([9, 10], 0.8, theme::ACCENT);
            }
            Self::Window => {
                icon.block([4, 5], [12, 11], SKY);
                icon.line(&[[8, 5], [8, 11]], 0.8, BRICK);
            }
        }
    }

    fn clicks(&self) -> Clicks {
        Clicks::OneStructure
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        let size = &mut settings.opening.sizes[*self as usize];
        form.number("Width", &mut size.x, METRES);
        form.number("Height", &mut size.y, METRES);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        Some(Size {
            name: "Width",
            value: &mut settings.opening.sizes[*self as usize].x,
            step: 0.2,
            unit: "m",
        })
    }

    /// The opening is centred on the point that is clicked, but kept within the wall's edges.
    fn on_structure(
        &self,
        sight: &Sight,
        pixel: DVec2,
        settings: &super::Settings,
        snap: Snap,
    ) -> Option<Next> {
        let Some((built, point)) = sight.wall(pixel) else {
            let door = matches!(self, Self::Door).then(|| doorway::door_at(sight, pixel))??;
            return Some(Next::Whole(Box::new(door.into())));
        };
        let mut structure = built.standing();
        let Shape::Wall(wall) = &mut structure.shape else { return None };
        let (size, local) = (settings.opening.sizes[*self as usize], wall.to_local(point));
        let is_there =
            |it: &Opening| (it.left..it.right).contains(&local.x) && (it.bottom..it.top).contains(&local.y);
        if wall.openings.iter().any(is_there) {
            return None;
        }
        let start = |centre: f64, size: f64, room: f64| {
            tidy(snap.fine().value(centre - size / 2.0).min(room - size).max(0.0))
        };
        let left = start(local.x, size.x, wall.length);
        let above = |bottom| Opening::new(left, tidy(left + size.x), bottom, tidy(bottom + size.y));
        let opening = match self {
            Self::Door => above(0.0).with_door(Door::Closed),
            Self::Window => above(start(local.y, size.y, wall.height)),
        };
        let mut outlined = wall.clone();
        outlined.openings = vec![opening];
        wall.openings.push(opening);
        Some(Next::Extended { structure: Box::new(structure), outlined: Box::new(outlined.into()) })
    }
}
