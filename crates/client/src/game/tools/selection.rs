//! A marked box, and what can be done to it.

use adit_sim::command::{CopyBox, Fill, Flatten};
use adit_sim::{Command, Sim, Ticket};
use adit_world::{CellBox, blocks};
use glam::{DVec3, IVec3};

use super::{Report, Scene, aim};
use crate::input::Action;
use crate::render::{Depth, Pen};
use crate::ui::{theme, widgets};

/// How far ahead a corner hangs when no ground is aimed at, in metres.
const MID_AIR: f64 = 10.0;

/// What the place button does to the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Use {
    #[default]
    Fill,
    Replace,
    Flatten,
}

/// Something to do to the box.
pub(super) enum BoxEdit<'a> {
    Fill(&'a str),
    Replace { old: &'a str, new: &'a str },
    Flatten { ground_height: u32 },
    Clear,
    Copy,
}

#[derive(Default)]
pub(super) struct Selection {
    pub(super) cells: Option<CellBox>,
    /// The first corner, while the second follows the crosshair.
    pub(super) anchor: Option<IVec3>,
    pub(super) on_place: Use,
}

impl Selection {
    /// Returns the command that it submitted, if any.
    pub(super) fn update(&mut self, scene: &mut Scene<'_>, material: &str) -> Option<(Ticket, Report)> {
        let input = scene.input;
        let aimed = aim::ground_or_air(scene.sim.world(), scene.camera, MID_AIR);
        match self.anchor {
            None if input.pressed(Action::Break) => self.anchor = Some(aimed),
            Some(anchor) if input.pressed(Action::Break) => {
                (self.cells, self.anchor) = (Some(CellBox::new(anchor, aimed)), None)
            }
            _ => {}
        }
        if let Some(anchor) = self.anchor {
            self.cells = Some(CellBox::new(anchor, aimed));
        }
        let (min, max) = aim::corners(aimed.into());
        scene.overlay.wire_box(min, max, Pen::new(theme::TEXT.to_array()));
        let cells = self.cells.as_mut()?;

        let side = aim::main_axis(scene.camera.forward());
        *cells = pushed(*cells, side, scene.size_steps());
        let cells = *cells;
        draw(scene, cells, self.anchor.is_none().then_some(side));
        if input.pressed(Action::Turn) {
            self.on_place = match self.on_place {
                Use::Fill => Use::Replace,
                Use::Replace => Use::Flatten,
                Use::Flatten => Use::Fill,
            };
        }
        let world = scene.sim.world();
        let old = world.get(aimed).map(|id| world.registry().block(id).name().to_owned()).unwrap_or_default();
        let box_edit = match self.on_place {
            _ if input.pressed(Action::Copy) => BoxEdit::Copy,
            _ if input.pressed(Action::Remove) => BoxEdit::Clear,
            _ if !input.pressed(Action::Place) => return None,
            Use::Fill => BoxEdit::Fill(material),
            Use::Replace => BoxEdit::Replace { old: &old, new: material },
            Use::Flatten => {
                let top = aimed.y.clamp(cells.min().y, cells.max().y);
                BoxEdit::Flatten { ground_height: top.abs_diff(cells.min().y) + 1 }
            }
        };
        self.run(box_edit, scene.sim)
    }

    pub(super) fn run(&mut self, box_edit: BoxEdit<'_>, sim: &mut Sim) -> Option<(Ticket, Report)> {
        let cells = self.cells?;
        self.anchor = None;
        let (from, to) = (cells.min(), cells.max());
        let edit: Command = match box_edit {
            BoxEdit::Fill(block) => Fill::new(from, to, block).into(),
            BoxEdit::Replace { old, new } => Fill::new(from, to, new).replace(old).into(),
            BoxEdit::Flatten { ground_height } => Flatten::new(from, to, ground_height).into(),
            BoxEdit::Clear => Fill::new(from, to, blocks::AIR).into(),
            BoxEdit::Copy => return Some((sim.submit(CopyBox::new(from, to)), Report::Copied(cells))),
        };
        Some((sim.submit(edit), Report::BlocksChanged))
    }
}

/// The box with its face on `side` moved outwards by `steps`. It stays at least one cell thick.
fn pushed(cells: CellBox, side: IVec3, steps: i32) -> CellBox {
    let (min, max) = (cells.min(), cells.max());
    match side.element_sum() > 0 {
        true => CellBox::new(min, (max + side * steps).max(min)),
        false => CellBox::new((min + side * steps).min(max), max),
    }
}

/// The box with its dimensions, and the face on `side` marked as the one that would move.
fn draw(scene: &mut Scene<'_>, cells: CellBox, side: Option<IVec3>) {
    let [r, g, b, _] = theme::ACCENT.to_array();
    let (min, max) = aim::corners(cells);
    scene.overlay.solid_box(min, max, Pen::new([r, g, b, 40]));
    scene.overlay.wire_box(min, max, Pen::new([r, g, b, 255]).depth(Depth::Faded));
    if let Some(side) = side {
        let [low, high] =
            [side.cmpgt(IVec3::ZERO), side.cmpge(IVec3::ZERO)].map(|at_max| DVec3::select(at_max, max, min));
        scene.overlay.wire_box(low, high, Pen::new(theme::TEXT.to_array()).width(3.0).depth(Depth::Faded));
    }
    let middle = min.midpoint(max);
    let near_corner = DVec3::select(scene.camera.eye.cmpgt(middle), max, min);
    for axis in (0..3).filter(|&axis| cells.size()[axis] > 1) {
        let mut point = near_corner;
        point[axis] = middle[axis];
        if let Some(pixel) = scene.camera.project(point) {
            let point = egui::pos2(pixel.x as f32, pixel.y as f32) / scene.gui.pixels_per_point();
            widgets::tag(scene.gui, egui::Align2::CENTER_CENTER, point, &format!("{} m", cells.size()[axis]));
        }
    }
}
