//! What follows the crosshair until it is put down: a paste, a move or an import.

use std::sync::Arc;

use adit_sim::command::{Move, Paste, Place};
use adit_sim::structure::Structure;
use adit_sim::{Blueprint, Command, Task, Ticket};
use adit_world::{CellBox, Mirror, Model, Placement, Terrain, World};
use glam::{DAffine3, DVec3, IVec3, Vec3Swizzles, dvec3};

use super::aim;
use super::message::Report;
use super::scene::Scene;
use crate::exchange::Import;
use crate::input::Action;
use crate::render::{Depth, Overlay, Pen};
use crate::ui::theme;

/// How far ahead it hangs when no ground is aimed at, in metres.
const MID_AIR: f64 = 16.0;
/// The most points in the sketch of its structures.
const MOST_POINTS: usize = 20_000;
const PEN: Pen = Pen::new(theme::ACCENT.to_array()).depth(Depth::Faded);

pub(super) struct Placing {
    pub(super) title: String,
    cargo: Cargo,
    /// Lines that stand for its structures.
    sketch: Vec<Vec<DVec3>>,
    turns: i32,
    /// East and west change places before it is turned.
    is_mirrored: bool,
    /// Its blocks as they then are, to be shown.
    mirrored: Option<Arc<Model>>,
    mirroring: Task<Option<Model>>,
    /// Blocks above the aimed ground.
    lift: i32,
}

enum Cargo {
    /// An imported model, whose air clears nothing.
    Blocks {
        model: Arc<Model>,
        frame: CellBox,
    },
    Copy(Arc<Blueprint>),
    /// It shows what the box that will be moved held when it was lifted.
    Move(Arc<Blueprint>),
    /// They are held by the first point of the sketch.
    Structures(Import),
}

impl Placing {
    pub(super) fn pasting(name: &str, blueprint: Arc<Blueprint>) -> Self {
        let title = format!("{name} · {}", aim::dimensions(blueprint.cells()));
        Self::new(title, sketch(blueprint.structures()), Cargo::Copy(blueprint))
    }

    pub(super) fn moving(blueprint: Arc<Blueprint>) -> Self {
        Self { cargo: Cargo::Move(Arc::clone(&blueprint)), ..Self::pasting("Move", blueprint) }
    }

    /// `None` if it is an empty model.
    pub(super) fn of_import(name: &str, import: Import) -> Option<Self> {
        if let Some(blueprint) = import.blueprint() {
            return Some(Self::pasting(name, Arc::clone(blueprint)));
        }
        let Some(model) = import.model() else {
            let (title, sketch) = (format!("{name} · {import}"), sketch(import.structures()));
            return Some(Self::new(title, sketch, Cargo::Structures(import)));
        };
        let frame = model.frame()?;
        let title = format!("{name} · {}", aim::dimensions(frame));
        Some(Self::new(title, Vec::new(), Cargo::Blocks { model: Arc::clone(model), frame }))
    }

    fn new(title: String, sketch: Vec<Vec<DVec3>>, cargo: Cargo) -> Self {
        let mirroring = Task::default();
        Self { title, cargo, sketch, turns: 0, is_mirrored: false, mirrored: None, mirroring, lift: 0 }
    }

    pub(super) fn can_turn(&self) -> bool {
        !matches!(self.cargo, Cargo::Structures(_))
    }

    /// Returns the command that puts it down, once there is one.
    pub(super) fn update(&mut self, scene: &mut Scene<'_>) -> Option<(Ticket, Report)> {
        self.lift += scene.size_steps();
        let ground =
            aim::ground(scene.sim.world(), scene.camera).map(|hit| hit.cell + hit.normal.unwrap_or(IVec3::Y));
        let foot = ground.unwrap_or_else(|| aim::air(scene.camera, MID_AIR)) + IVec3::Y * self.lift;
        let (model, frame) = match &self.cargo {
            Cargo::Blocks { model, frame } => (Arc::clone(model), *frame),
            Cargo::Copy(blueprint) | Cargo::Move(blueprint) => {
                (Arc::clone(blueprint.model()), blueprint.cells())
            }
            Cargo::Structures(import) => {
                let held = self.sketch.first().map_or(IVec3::ZERO, |path| path[0].floor().as_ivec3());
                let offset = foot.saturating_sub(held);
                self.draw_sketch(scene.overlay, DAffine3::from_translation(offset.as_dvec3()));
                let command = scene.is_clicked().then(|| import.command(offset, 0))?;
                return Some((scene.sim.submit(command), Report::BlocksChanged));
            }
        };
        self.follow_keys(scene, &model, frame);
        let size = frame.size().as_ivec3();
        let size = if self.turns % 2 == 0 { size } else { size.zyx() };
        let corner = lowest_corner(foot, size, scene.camera.forward());
        let target = CellBox::new(corner, corner + size - 1);
        let mirror = self.is_mirrored.then_some(Mirror::X);
        let placement = Placement::at(corner).mirrored(mirror).turned(self.turns);

        let (min, max) = aim::corners(target);
        scene.overlay.wire_box(min, max, PEN);
        if let Some(shown) = if self.is_mirrored { self.mirrored.as_ref() } else { Some(&model) } {
            scene.overlay.model(shown, corner, self.turns);
        }
        if let Cargo::Copy(blueprint) | Cargo::Move(blueprint) = &self.cargo
            && let Ok(transform) = blueprint.transform(placement)
        {
            self.draw_sketch(scene.overlay, transform);
        }
        if !scene.is_clicked() {
            return None;
        }
        let (command, report): (Command, _) = match &self.cargo {
            Cargo::Copy(blueprint) => {
                let paste = Paste::new(corner).blueprint(Arc::clone(blueprint));
                (paste.mirror(mirror).turns(self.turns).into(), Report::BlocksChanged)
            }
            Cargo::Move(_) => {
                let shift = Move::new(frame.min(), frame.max(), corner.saturating_sub(frame.min()));
                (shift.mirror(mirror).turns(self.turns).into(), Report::Carried(target))
            }
            _ => (Place::new(model, placement).into(), Report::BlocksChanged),
        };
        Some((scene.sim.submit(command), report))
    }

    fn follow_keys(&mut self, scene: &Scene<'_>, model: &Arc<Model>, frame: CellBox) {
        self.turns += i32::from(scene.input.pressed(Action::Turn));
        if scene.input.pressed(Action::Mirror) {
            // It is mirrored as it stands now, so the turns that follow the mirror go the other way.
            self.is_mirrored = !self.is_mirrored;
            self.turns = if aim::left_to_right(scene.camera) == Mirror::X { 0 } else { 2 } - self.turns;
            if self.mirrored.is_none() && !self.mirroring.is_running() {
                let model = Arc::clone(model);
                self.mirroring = Task::queue(move || mirrored(&model, frame));
            }
        }
        self.turns = self.turns.rem_euclid(4);
        if let Some(model) = self.mirroring.poll() {
            self.mirrored = model.map(Arc::new);
        }
    }

    fn draw_sketch(&self, overlay: &mut Overlay, transform: DAffine3) {
        for ends in self.sketch.iter().flat_map(|path| path.array_windows()) {
            let [from, to] = ends.map(|point| transform.transform_point3(point));
            overlay.line(from, to, PEN.width(3.0));
        }
    }
}

/// `None` if its frame is too large to copy. It is then shown as a box.
fn mirrored(model: &Model, frame: CellBox) -> Option<Model> {
    let mut world = World::new(Terrain::empty());
    world.paste(model, Placement::at(frame.min()).mirrored(Some(Mirror::X))).ok()?;
    world.copy(frame).ok()
}

fn sketch(structures: &[Structure]) -> Vec<Vec<DVec3>> {
    let mut room = MOST_POINTS;
    let paths = structures.iter().map(outline).filter(|path| !path.is_empty());
    let within_room = paths.map_while(|mut path| {
        path.truncate(room);
        room -= path.len();
        (!path.is_empty()).then_some(path)
    });
    within_room.collect()
}

/// A line through a structure's points, or round a wall.
fn outline(structure: &Structure) -> Vec<DVec3> {
    match structure.shape.as_wall().filter(|wall| wall.across.is_none()) {
        Some(wall) => {
            let outline = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
            outline.map(|(along, up)| wall.to_world(dvec3(along * wall.length, up * wall.height, 0.0))).into()
        }
        None => structure.shape.clone().points_mut().into_iter().map(|point| *point).collect(),
    }
}

/// A box stands on `foot` and reaches away from the player, so that even a ship does not land on them.
fn lowest_corner(foot: IVec3, size: IVec3, forward: DVec3) -> IVec3 {
    let away = aim::main_axis(forward.with_y(0.0));
    let behind = IVec3::select(away.cmpeq(IVec3::ZERO), size / 2, (size - 1) * (-away).max(IVec3::ZERO));
    foot - behind.with_y(0)
}
