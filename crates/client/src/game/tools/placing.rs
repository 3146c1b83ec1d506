//! What follows the crosshair until it is put down: a paste or an import.

use std::sync::Arc;

use adit_sim::command::Place;
use adit_sim::structure::Structure;
use adit_sim::{Command, Ticket};
use adit_world::{CellBox, Model, Placement};
use glam::{DVec3, IVec3, dvec3};

use super::{Scene, aim};
use crate::exchange::Import;
use crate::input::Action;
use crate::render::{Depth, Pen};
use crate::ui::theme;

/// How far ahead it hangs when no ground is aimed at, in metres.
const MID_AIR: f64 = 16.0;
/// The most points in the sketch of imported structures.
const MOST_POINTS: usize = 20_000;
const PEN: Pen = Pen::new(theme::ACCENT.to_array()).depth(Depth::Faded);

pub(super) struct Placing {
    pub(super) title: String,
    cargo: Cargo,
    turns: i32,
    /// Blocks above the aimed ground.
    lift: i32,
}

enum Cargo {
    /// With `with_air`, its air clears what is there.
    Blocks { model: Arc<Model>, frame: CellBox, with_air: bool },
    /// They are held by the first point of their `sketch`.
    Structures { import: Import, sketch: Vec<Vec<DVec3>> },
}

impl Placing {
    /// `None` if the model is empty.
    pub(super) fn of_model(name: &str, model: Arc<Model>, with_air: bool) -> Option<Self> {
        let frame = model.frame()?;
        Some(Self::new(
            format!("{name} · {}", aim::dimensions(frame)),
            Cargo::Blocks { model, frame, with_air },
        ))
    }

    pub(super) fn of_import(name: &str, import: Import) -> Option<Self> {
        if let Some(model) = import.model() {
            return Self::of_model(name, Arc::clone(model), false);
        }
        let mut room = MOST_POINTS;
        let paths = import.structures().iter().map(sketch).filter(|path| !path.is_empty());
        let sketch = paths
            .map_while(|mut path| {
                path.truncate(room);
                room -= path.len();
                (!path.is_empty()).then_some(path)
            })
            .collect();
        Some(Self::new(format!("{name} · {import}"), Cargo::Structures { import, sketch }))
    }

    fn new(title: String, cargo: Cargo) -> Self {
        Self { title, cargo, turns: 0, lift: 0 }
    }

    pub(super) fn can_turn(&self) -> bool {
        matches!(self.cargo, Cargo::Blocks { .. })
    }

    /// Returns the command that puts it down, once there is one.
    pub(super) fn update(&mut self, scene: &mut Scene<'_>) -> Option<Ticket> {
        self.turns = (self.turns + i32::from(scene.input.pressed(Action::Turn))) % 4;
        self.lift += scene.size_steps();
        let ground =
            aim::ground(scene.sim.world(), scene.camera).map(|hit| hit.cell + hit.normal.unwrap_or(IVec3::Y));
        let foot = ground.unwrap_or_else(|| aim::air(scene.camera, MID_AIR)) + IVec3::Y * self.lift;
        let command: Command = match &self.cargo {
            Cargo::Blocks { model, frame, with_air } => {
                let size = frame.size().as_ivec3();
                let size = if self.turns % 2 == 0 { size } else { IVec3::new(size.z, size.y, size.x) };
                let corner = lowest_corner(foot, size, scene.camera.forward());
                let (min, max) = aim::corners(CellBox::new(corner, corner + size - 1));
                scene.overlay.wire_box(min, max, PEN);
                scene.overlay.model(model, corner, self.turns);
                let placement = Placement::at(corner).turned(self.turns).with_air(*with_air);
                if !scene.is_clicked() {
                    return None;
                }
                Place::new(Arc::clone(model), placement).into()
            }
            Cargo::Structures { import, sketch } => {
                let held = sketch.first().map_or(IVec3::ZERO, |path| path[0].floor().as_ivec3());
                let offset = foot.saturating_sub(held);
                for ends in sketch.iter().flat_map(|path| path.windows(2)) {
                    scene.overlay.line(
                        ends[0] + offset.as_dvec3(),
                        ends[1] + offset.as_dvec3(),
                        PEN.width(3.0),
                    );
                }
                if !scene.is_clicked() {
                    return None;
                }
                import.command(offset, 0)
            }
        };
        Some(scene.sim.submit(command))
    }
}

/// A line through a structure's points, or round a wall.
fn sketch(structure: &Structure) -> Vec<DVec3> {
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
