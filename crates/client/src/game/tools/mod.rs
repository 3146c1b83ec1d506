//! What the mouse buttons do with the thing in hand.

mod aim;
mod blueprints;
mod brush;
mod hand;
mod land;
mod machines;
mod message;
mod options;
mod placing;
mod scene;
mod selection;
mod selection_options;
mod smoke;
mod stance;
mod stroke;
mod telling;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use adit_sim::command::Flatten;
use adit_sim::{Sim, Ticket};
use adit_world::CellBox;
use glam::ivec3;

pub(super) use self::aim::dimensions;
use self::blueprints::Blueprints;
use self::brush::Brush;
pub(super) use self::hand::Deed;
use self::land::Land;
pub(super) use self::message::Caption;
use self::message::Report;
use self::placing::Placing;
pub(super) use self::scene::Scene;
use self::selection::Selection;
use self::selection_options::Choices;
use self::smoke::SmokeTube;
use self::stroke::Stroke;
use super::hotbar::{Hotbar, Item, Tool};
use crate::editor::DrawTool;
use crate::exchange::Import;
use crate::input::Action;

pub(super) struct Tools {
    stroke: Stroke,
    brush: Brush,
    land: Land,
    blast_width: u8,
    smoke: SmokeTube,
    selection: Selection,
    choices: Choices,
    blueprints: Blueprints,
    /// While there is something to put down, it takes the place of what is in hand.
    placing: Option<Placing>,
    /// It was put down in this frame, by a click that is not for the tool in hand.
    has_just_placed: bool,
    /// The commands that the player is to be told about when they have run.
    awaited: Vec<(Ticket, Report)>,
    /// The hand points at a door.
    is_at_door: bool,
    /// What the hand can do to the machine that it points at.
    machine: Option<Caption>,
    /// The door, trapdoor or gate of blocks that it points at.
    door_block: Option<adit_world::RayHit>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            stroke: Stroke::default(),
            brush: Brush::default(),
            land: Land::default(),
            blast_width: 5,
            smoke: SmokeTube::default(),
            selection: Selection::default(),
            choices: Choices::default(),
            blueprints: Blueprints::default(),
            placing: None,
            has_just_placed: false,
            awaited: Vec::new(),
            is_at_door: false,
            machine: None,
            door_block: None,
        }
    }
}

impl Tools {
    pub(super) fn update(&mut self, scene: &mut Scene<'_>, hotbar: &mut Hotbar) -> Option<Deed> {
        self.has_just_placed = false;
        let held = hotbar.held().clone();
        hotbar.follow(scene.input);
        if *hotbar.held() != held {
            self.interrupt(scene.sim);
            self.cancel();
        }
        self.shortcuts(scene, hotbar);
        if let Some(placing) = self.blueprints.poll(scene) {
            self.interrupt(scene.sim);
            self.placing = Some(placing);
        }
        if let Some(placing) = &mut self.placing {
            if let Some(awaited) = placing.update(scene) {
                self.placing = None;
                self.has_just_placed = true;
                self.awaited.push(awaited);
            }
            return None;
        }
        match hotbar.held() {
            Item::Block(block) => {
                let beat = self.stroke.follow(scene.sim, scene.input, scene.seconds);
                let clicked = beat.filter(|beat| beat.is_first).map(|beat| beat.button);
                self.machine = machines::use_in_view(scene, clicked);
                if self.machine.is_some() {
                    self.stroke.end(scene.sim);
                    return clicked.map(|_| Deed::Switched);
                }
                if let Some(switch) = beat.filter(|beat| beat.is_first).and_then(|_| hand::fan_switch(scene))
                {
                    hand::switch_fan(scene, switch);
                    self.stroke.end(scene.sim);
                    return Some(Deed::Switched);
                }
                let structure = hand::structure(scene);
                self.is_at_door = structure.as_ref().is_some_and(|hit| hit.door.is_some());
                self.door_block = hand::door_block(scene).filter(|_| structure.is_none());
                if let Some(door) = self.door_block
                    && beat.is_some_and(|beat| beat.is_first && beat.button == Action::Place)
                {
                    let deed = hand::swing(scene, door);
                    self.stroke.end(scene.sim);
                    return Some(deed);
                }
                let Some(hit) = structure else { return hand::use_on_blocks(scene, block, beat) };
                if let Some(beat) = beat.filter(|beat| beat.is_first) {
                    // Held on, the button would dig at what an opened door reveals.
                    let deed = hand::use_on_structure(scene, block, hit, beat.button);
                    self.stroke.end(scene.sim);
                    return deed;
                }
            }
            &Item::Tool(Tool::Brush(shape)) => {
                let beat = self.stroke.follow(scene.sim, scene.input, scene.seconds);
                self.brush.update(scene, shape, hotbar.material(), beat);
            }
            &Item::Tool(Tool::Land(tool)) => {
                let beat = self.stroke.follow(scene.sim, scene.input, scene.seconds);
                self.awaited.extend(self.land.update(scene, tool, beat));
            }
            Item::Tool(Tool::Select) => self.awaited.extend(self.selection.update(scene, hotbar.material())),
            Item::Tool(Tool::Blast) => return brush::use_blast(scene, &mut self.blast_width),
            Item::Tool(Tool::Smoke) => self.smoke.update(scene),
            Item::Tool(Tool::Draw(_)) => {}
        }
        None
    }

    /// What works whatever is in hand.
    fn shortcuts(&mut self, scene: &mut Scene<'_>, hotbar: &mut Hotbar) {
        let (input, keys) = (scene.input, scene.input.bindings());
        let selects = *hotbar.held() == Item::Tool(Tool::Select);
        if input.pressed(Action::Pick) {
            let world = scene.sim.world();
            let hit = hand::target(scene).or_else(|| aim::ground(world, scene.camera));
            hit.into_iter().for_each(|hit| hotbar.pick(world.registry().block(hit.block).name()));
        } else if input.pressed(Action::Flatten) {
            if let Some(hit) = aim::ground(scene.sim.world(), scene.camera) {
                // Ten cells each way, with the aimed one in the middle of the top layer of ground.
                scene.sim.submit(Flatten::new(hit.cell - ivec3(5, 4, 5), hit.cell + ivec3(4, 5, 4), 5));
            }
        } else if let Some(action) = [Action::Copy, Action::Move].into_iter().find(|&it| input.pressed(it))
            && !(selects && self.selection.cells().is_some())
        {
            hotbar.hold(Item::Tool(Tool::Select));
            if self.selection.cells().is_none() {
                scene.notices.info(format!("Click two corners, then press {}", keys.name(action)));
            }
        } else if input.pressed(Action::Paste) && self.is_copying() && scene.sim.is_busy() {
            scene.notices.info("Still copying");
        } else if input.pressed(Action::Paste) {
            self.interrupt(scene.sim);
            self.placing = scene.sim.clipboard().map(|copied| Placing::pasting("Paste", Arc::clone(copied)));
            if self.placing.is_none() {
                scene.notices.info(format!("Nothing to paste: copy with {} first", keys.name(Action::Copy)));
            }
        }
    }

    /// Lets the player put down a file that has been read.
    pub(super) fn offer(&mut self, name: &str, import: Import) {
        self.placing = Placing::of_import(name, import);
    }

    /// Ends a stroke, because the tools are about to lose the mouse.
    pub(super) fn interrupt(&mut self, sim: &mut Sim) {
        self.stroke.end(sim);
    }

    /// Drops what is half done. Returns whether there was anything.
    pub(super) fn cancel(&mut self) -> bool {
        self.selection.cancel() || self.placing.take().is_some()
    }

    /// The tool for which the mouse buttons are left to the editor.
    pub(super) fn draw_tool(&self, hotbar: &Hotbar) -> Option<DrawTool> {
        match hotbar.held() {
            &Item::Tool(Tool::Draw(tool)) if self.placing.is_none() && !self.has_just_placed => Some(tool),
            _ => None,
        }
    }

    pub(super) fn selected_cells(&self) -> Option<CellBox> {
        self.selection.cells()
    }

    fn is_copying(&self) -> bool {
        self.awaited.iter().any(|(_, report)| matches!(report, Report::Copied(_)))
    }
}
