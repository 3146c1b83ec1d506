//! A model that follows the crosshair until it is put down: a paste or an import.

use std::sync::Arc;

use adit_sim::command::Place;
use adit_world::{CellBox, Model, Placement};
use glam::{DVec3, IVec3};

use super::{Scene, aim};
use crate::input::Action;
use crate::render::{Depth, Pen};
use crate::ui::theme;

/// How far ahead it hangs when no ground is aimed at, in metres.
const MID_AIR: f64 = 16.0;

pub(super) struct Placing {
    pub(super) title: String,
    model: Arc<Model>,
    frame: CellBox,
    /// Whether its air clears what is there.
    with_air: bool,
    turns: i32,
    /// Blocks above the aimed ground.
    lift: i32,
}

impl Placing {
    /// `None` if the model is empty.
    pub(super) fn new(name: &str, model: Arc<Model>, with_air: bool) -> Option<Self> {
        let frame = model.frame()?;
        Some(Self {
            title: format!("{name} · {}", aim::dimensions(frame)),
            model,
            frame,
            with_air,
            turns: 0,
            lift: 0,
        })
    }

    /// Returns whether it was put down.
    pub(super) fn update(&mut self, scene: &mut Scene<'_>) -> bool {
        self.turns = (self.turns + i32::from(scene.input.pressed(Action::Turn))) % 4;
        self.lift += scene.size_steps();
        let foot = match aim::ground(scene.sim.world(), scene.camera) {
            Some(hit) => hit.cell + hit.normal.unwrap_or(IVec3::Y),
            None => aim::air(scene.camera, MID_AIR),
        };
        let size = self.frame.size().as_ivec3();
        let size = if self.turns % 2 == 0 { size } else { IVec3::new(size.z, size.y, size.x) };
        let corner = lowest_corner(foot + IVec3::Y * self.lift, size, scene.camera.forward());
        let placement = Placement::at(corner).turned(self.turns).with_air(self.with_air);
        let target = placement.target(self.frame);
        if let Ok(cells) = target {
            let (min, max) = aim::corners(cells);
            scene.overlay.wire_box(min, max, Pen::new(theme::ACCENT.to_array()).depth(Depth::Faded));
            scene.overlay.model(&self.model, corner, self.turns);
        }
        match target {
            _ if !scene.is_clicked() => return false,
            Ok(_) => scene.sim.submit(Place::new(Arc::clone(&self.model), placement)),
            Err(ref error) => scene.notices.error(error),
        }
        target.is_ok()
    }
}

/// A box stands on `foot` and reaches away from the player, so that even a ship does not land on them.
fn lowest_corner(foot: IVec3, size: IVec3, forward: DVec3) -> IVec3 {
    let away = aim::main_axis(forward.with_y(0.0));
    let behind = IVec3::select(away.cmpeq(IVec3::ZERO), size / 2, (size - 1) * (-away).max(IVec3::ZERO));
    foot - behind.with_y(0)
}
