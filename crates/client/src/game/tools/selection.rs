//! A marked box, and what can be done to it.

use adit_sim::command::{CopyBox, Fill, Flatten, Hollow, MirrorBox, Move, Stack, Walls};
use adit_sim::{Command, Sim, Ticket};
use adit_world::{CellBox, Facing, Mirror, Shape, blocks};
use glam::{DVec3, IVec3};

use super::aim;
use super::message::{Caption, Report, sizing_keys};
use super::scene::Scene;
use crate::input::{Action, Bindings};
use crate::render::{Depth, Pen};
use crate::ui::{theme, widgets};

/// How far ahead a corner hangs when no ground is aimed at, in metres.
const MID_AIR: f64 = 10.0;

/// What the place button does to the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Use {
    #[default]
    Fill,
    Replace,
    Flatten,
    Walls,
    Hollow,
    Stack,
}

impl Use {
    /// What it does, the use that comes next, and what the key that goes on to that is said to do.
    fn entry(self) -> (&'static str, Self, &'static str) {
        match self {
            Self::Fill => ("fill", Self::Replace, "replace instead"),
            Self::Replace => ("replace the aimed kind", Self::Flatten, "flatten instead"),
            Self::Flatten => ("flatten to the aimed height", Self::Walls, "walls instead"),
            Self::Walls => ("build walls", Self::Hollow, "hollow instead"),
            Self::Hollow => ("hollow", Self::Stack, "stack instead"),
            Self::Stack => ("stack on the white side", Self::Fill, "fill instead"),
        }
    }
}

/// Something to do to the box.
#[derive(Clone, Copy)]
pub(super) enum BoxEdit<'a> {
    Fill(&'a str),
    Replace {
        old: &'a str,
        new: &'a str,
    },
    Flatten {
        ground_height: u32,
    },
    Walls(&'a str),
    Hollow,
    Clear,
    Copy,
    /// Has it follow the crosshair, to be moved.
    Lift,
    /// By [`Selection::step`].
    Shift,
    /// Likewise.
    Stack {
        count: u32,
    },
    Mirror(Mirror),
}

#[derive(Default)]
pub(super) struct Selection {
    /// As they were clicked or typed, in either order.
    pub(super) corners: Option<[IVec3; 2]>,
    /// How far a shift goes, and how far apart stacked copies are. Unless it is typed in, it is the box's
    /// own size towards the side that the player looks.
    pub(super) step: IVec3,
    /// The size that the box had when the step was typed in. The step is kept for as long as that.
    size_at_typing: Option<IVec3>,
    /// The second corner follows the crosshair.
    is_marking: bool,
    on_place: Use,
    /// The way that the player looks.
    ahead: Option<Facing>,
}

impl Selection {
    pub(super) fn cells(&self) -> Option<CellBox> {
        self.corners.map(|[first, second]| CellBox::new(first, second))
    }

    pub(super) fn mark(&mut self, cells: CellBox) {
        self.corners = Some([cells.min(), cells.max()]);
        self.is_marking = false;
    }

    /// Keeps `step` until the box changes its size, or another is marked.
    pub(super) fn type_step(&mut self, step: IVec3) {
        self.step = step;
        self.size_at_typing = self.cells().map(|cells| cells.size().as_ivec3());
    }

    /// Drops a box that has only its first corner. Returns whether there was one.
    pub(super) fn cancel(&mut self) -> bool {
        self.corners.take_if(|_| std::mem::take(&mut self.is_marking)).is_some()
    }

    /// Returns the command that it submitted, if any.
    pub(super) fn update(&mut self, scene: &mut Scene<'_>, material: &str) -> Option<(Ticket, Report)> {
        let input = scene.input;
        let aimed = aim::ground_or_air(scene.sim.world(), scene.camera, MID_AIR);
        if let Some([_, second]) = self.corners.as_mut().filter(|_| self.is_marking) {
            *second = aimed;
        } else if input.pressed(Action::Break) {
            self.corners = Some([aimed; 2]);
            self.size_at_typing = None;
        }
        self.is_marking ^= input.pressed(Action::Break);
        let (min, max) = aim::corners(aimed.into());
        scene.overlay.wire_box(min, max, Pen::new(theme::TEXT.to_array()));

        let side = aim::main_axis(scene.camera.forward());
        if !self.is_marking {
            self.mark(pushed(self.cells()?, side, scene.size_steps()));
        }
        let cells = self.cells()?;
        self.ahead = Facing::from_step(aim::main_axis(scene.camera.forward().with_y(0.0)));
        let size = cells.size().as_ivec3();
        if self.size_at_typing != Some(size) {
            self.size_at_typing = None;
            self.step = side * size;
        }
        draw(scene, cells, (!self.is_marking).then_some(side));
        if input.pressed(Action::Turn) {
            (_, self.on_place, _) = self.on_place.entry();
        }
        if self.on_place == Use::Stack {
            let (min, max) = aim::corners(cells.moved(self.step));
            scene.overlay.wire_box(min, max, Pen::new(theme::MUTED.to_array()).depth(Depth::Faded));
        }

        let world = scene.sim.world();
        let old = world.get(aimed).map(|id| world.registry().block(id).name().to_owned()).unwrap_or_default();
        let box_edit = match self.on_place {
            _ if input.pressed(Action::Copy) => BoxEdit::Copy,
            _ if input.pressed(Action::Move) => BoxEdit::Lift,
            _ if input.pressed(Action::Mirror) => BoxEdit::Mirror(aim::left_to_right(scene.camera)),
            _ if input.pressed(Action::Remove) => BoxEdit::Clear,
            _ if !input.pressed(Action::Place) => return None,
            Use::Fill => BoxEdit::Fill(material),
            Use::Replace => BoxEdit::Replace { old: &old, new: material },
            Use::Flatten => {
                let top = aimed.y.clamp(cells.min().y, cells.max().y);
                BoxEdit::Flatten { ground_height: top.abs_diff(cells.min().y) + 1 }
            }
            Use::Walls => BoxEdit::Walls(material),
            Use::Hollow => BoxEdit::Hollow,
            Use::Stack => BoxEdit::Stack { count: 1 },
        };
        self.run(box_edit, scene.sim)
    }

    pub(super) fn run(&mut self, box_edit: BoxEdit<'_>, sim: &mut Sim) -> Option<(Ticket, Report)> {
        let cells = self.cells()?;
        self.is_marking = false;
        let (from, to) = (cells.min(), cells.max());
        let command: Command = match box_edit {
            BoxEdit::Fill(block) => Fill::new(from, to, self.laid(block, sim)).into(),
            BoxEdit::Replace { old, new } => Fill::new(from, to, self.laid(new, sim)).replace(old).into(),
            BoxEdit::Flatten { ground_height } => Flatten::new(from, to, ground_height).into(),
            BoxEdit::Walls(block) => Walls::new(from, to, block).into(),
            BoxEdit::Hollow => Hollow::new(from, to).into(),
            BoxEdit::Clear => Fill::new(from, to, blocks::AIR).into(),
            BoxEdit::Copy | BoxEdit::Lift => CopyBox::new(from, to).structures(true).into(),
            BoxEdit::Shift => Move::new(from, to, self.step).into(),
            BoxEdit::Stack { count } => Stack::new(from, to, self.step, count).into(),
            BoxEdit::Mirror(axis) => MirrorBox::new(from, to, axis).into(),
        };
        let report = match box_edit {
            BoxEdit::Copy => Report::Copied(cells),
            BoxEdit::Lift => Report::Lifted,
            // One copy at a time, the next goes on from the last.
            BoxEdit::Shift | BoxEdit::Stack { count: 1 } => Report::Carried(cells.moved(self.step)),
            _ => Report::BlocksChanged,
        };
        Some((sim.submit(command), report))
    }

    /// Stairs rise away from the player, as when they are placed by hand, unless they were picked as they stood.
    fn laid(&self, material: &str, sim: &Sim) -> String {
        match (sim.world().registry().describe(material), self.ahead) {
            (Ok(block), Some(ahead)) if block.shape() == Shape::Stairs && !material.contains('[') => {
                block.with_property("facing", ahead.name()).name().to_owned()
            }
            _ => material.to_owned(),
        }
    }

    pub(super) fn caption(&self, material: &str, keys: &Bindings) -> Caption {
        let key = |action, effect| (keys.name(action), effect);
        let Some(cells) = self.cells() else {
            let keys = vec![key(Action::Break, "first corner"), key(Action::Picker, "blueprints")];
            return Caption { title: "Selection".to_owned(), keys };
        };
        if self.is_marking {
            let keys = vec![key(Action::Break, "second corner"), ("Esc".to_owned(), "cancel")];
            return Caption { title: aim::dimensions(cells), keys };
        }
        let (mut now, _, next) = self.on_place.entry();
        if self.on_place == Use::Stack && self.size_at_typing.is_some() {
            now = "stack by the typed step";
        }
        Caption {
            title: format!(
                "{} = {} blocks · {material}",
                aim::dimensions(cells),
                widgets::grouped(cells.volume())
            ),
            keys: vec![
                key(Action::Place, now),
                key(Action::Turn, next),
                key(Action::Copy, "copy"),
                key(Action::Move, "move"),
                (sizing_keys(keys), "move the white side"),
                key(Action::Picker, "more"),
            ],
        }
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
