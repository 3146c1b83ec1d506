//! What the mouse buttons do with the thing in hand.

mod aim;
mod brush;
mod hand;
mod machines;
mod options;
mod placing;
mod selection;
mod stroke;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use adit_sim::command::{Flatten, Mode};
use adit_sim::{Reply, Sim, Ticket};
use adit_world::CellBox;
use glam::ivec3;

pub(super) use self::aim::dimensions;
use self::brush::Brush;
pub(super) use self::hand::Deed;
use self::options::Choices;
use self::placing::Placing;
use self::selection::{Selection, Use};
use self::stroke::Stroke;
use super::hotbar::{Hotbar, Item, Tool, block_label};
use crate::editor::DrawTool;
use crate::exchange::Import;
use crate::input::{Action, Bindings, Input};
use crate::render::{Camera, Overlay};
use crate::ui::{Notices, widgets};

/// What a tool works with in one frame.
pub(super) struct Scene<'a> {
    pub(super) sim: &'a mut Sim,
    pub(super) input: &'a Input,
    pub(super) gui: &'a egui::Context,
    pub(super) notices: &'a mut Notices,
    pub(super) camera: &'a Camera,
    pub(super) overlay: &'a mut Overlay,
    pub(super) seconds: f64,
}

impl Scene<'_> {
    /// By how many steps the player asks for more: by key, or by the wheel with Ctrl.
    fn size_steps(&self) -> i32 {
        let keys =
            i32::from(self.input.repeated(Action::Grow)) - i32::from(self.input.repeated(Action::Shrink));
        keys + if self.input.modifiers().ctrl { self.input.wheel_steps() } else { 0 }
    }

    fn is_clicked(&self) -> bool {
        self.input.pressed(Action::Break) || self.input.pressed(Action::Place)
    }

    /// A colour that the world does not know yet is solid too.
    fn is_solid(&self, block: &str) -> bool {
        let registry = self.sim.world().registry();
        registry.describe(block).ok().is_none_or(|block| block.is_solid())
    }
}

/// The line above the hotbar, and the keys that work now.
#[derive(Clone)]
pub(super) struct Caption {
    pub(super) title: String,
    pub(super) keys: Vec<(String, &'static str)>,
}

/// What to tell the player of a command whose work may be out of sight.
#[derive(Clone, Copy)]
enum Report {
    BlocksChanged,
    Copied(CellBox),
}

pub(super) struct Tools {
    stroke: Stroke,
    brush: Brush,
    blast_width: u8,
    selection: Selection,
    choices: Choices,
    /// While there is something to put down, it takes the place of what is in hand.
    placing: Option<Placing>,
    /// The commands that the player is to be told about when they have run.
    awaited: Vec<(Ticket, Report)>,
    /// The hand points at a door.
    is_at_door: bool,
    /// What the hand can do to the machine that it points at.
    machine: Option<Caption>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            stroke: Stroke::default(),
            brush: Brush::default(),
            blast_width: 5,
            selection: Selection::default(),
            choices: Choices::default(),
            placing: None,
            awaited: Vec::new(),
            is_at_door: false,
            machine: None,
        }
    }
}

impl Tools {
    pub(super) fn update(&mut self, scene: &mut Scene<'_>, hotbar: &mut Hotbar) -> Option<Deed> {
        let held = hotbar.held().clone();
        hotbar.follow(scene.input);
        if *hotbar.held() != held {
            self.interrupt(scene.sim);
            self.cancel();
        }
        self.shortcuts(scene, hotbar);
        if let Some(placing) = &mut self.placing {
            if let Some(ticket) = placing.update(scene) {
                self.placing = None;
                self.awaited.push((ticket, Report::BlocksChanged));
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
                    return None;
                }
                if let Some(switch) = beat.filter(|beat| beat.is_first).and_then(|_| hand::fan_switch(scene))
                {
                    hand::switch_fan(scene, switch);
                    self.stroke.end(scene.sim);
                    return Some(Deed::Switched);
                }
                let structure = hand::structure(scene);
                self.is_at_door = structure.as_ref().is_some_and(|hit| hit.door.is_some());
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
            Item::Tool(Tool::Select) => self.awaited.extend(self.selection.update(scene, hotbar.material())),
            Item::Tool(Tool::Blast) => return brush::use_blast(scene, &mut self.blast_width),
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
        } else if input.pressed(Action::Copy) && !(selects && self.selection.cells.is_some()) {
            hotbar.hold(Item::Tool(Tool::Select));
            if self.selection.cells.is_none() {
                scene
                    .notices
                    .info(format!("Click two corners, then {} copies the box", keys.name(Action::Copy)));
            }
        } else if input.pressed(Action::Paste) && self.is_copying() && scene.sim.is_busy() {
            scene.notices.info("Still copying");
        } else if input.pressed(Action::Paste) {
            self.interrupt(scene.sim);
            self.placing =
                scene.sim.clipboard().and_then(|model| Placing::of_model("Paste", Arc::clone(model), true));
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
        if self.selection.anchor.take().is_some() {
            self.selection.cells = None;
            return true;
        }
        self.placing.take().is_some()
    }

    /// The tool for which the mouse buttons are left to the editor.
    pub(super) fn draw_tool(&self, hotbar: &Hotbar) -> Option<DrawTool> {
        match hotbar.held() {
            &Item::Tool(Tool::Draw(tool)) if self.placing.is_none() => Some(tool),
            _ => None,
        }
    }

    pub(super) fn selected_cells(&self) -> Option<CellBox> {
        self.selection.cells
    }

    /// Tells the player what a command did, if a tool has been waiting to.
    pub(super) fn report(&mut self, ticket: Ticket, reply: &adit_sim::Result<Reply>, notices: &mut Notices) {
        for (_, report) in self.awaited.extract_if(.., |(awaited, _)| *awaited == ticket) {
            match (report, reply) {
                (Report::BlocksChanged, Ok(Reply::Edited { changed, .. })) => {
                    notices.info(format!("Blocks changed: {}", widgets::grouped(*changed)))
                }
                (Report::Copied(cells), Ok(_)) => notices.info(format!("Copied {}", dimensions(cells))),
                _ => {}
            }
        }
    }

    fn is_copying(&self) -> bool {
        self.awaited.iter().any(|(_, report)| matches!(report, Report::Copied(_)))
    }

    pub(super) fn caption(&self, hotbar: &Hotbar, keys: &Bindings) -> Caption {
        if let (Some(caption), None, Item::Block(_)) = (&self.machine, &self.placing, hotbar.held()) {
            return caption.clone();
        }
        let key = |action, effect| (keys.name(action), effect);
        let sizing = |effect| (format!("{}  {}", keys.name(Action::Shrink), keys.name(Action::Grow)), effect);
        let cancel = ("Esc".to_owned(), "cancel");
        let (name, material) = (hotbar.held().label(), block_label(hotbar.material()));
        let (title, keys) = match (&self.placing, hotbar.held(), self.selection.cells) {
            (Some(placing), ..) => {
                let mut keys = vec![key(Action::Break, "put down")];
                keys.extend(placing.can_turn().then(|| key(Action::Turn, "turn")));
                keys.extend([sizing("lower, raise"), cancel]);
                (placing.title.clone(), keys)
            }
            (_, Item::Block(_), _) if self.is_at_door => {
                (name, vec![key(Action::Break, "open or close the door")])
            }
            (_, Item::Block(_) | Item::Tool(Tool::Draw(_)), _) => (name, Vec::new()),
            (_, Item::Tool(Tool::Brush(_)), _) => {
                let [now, other] = if self.brush.mode == Mode::Add {
                    ["add", "paint instead"]
                } else {
                    ["paint", "add instead"]
                };
                (
                    format!("{name} · {} m · {material}", self.brush.width),
                    vec![
                        key(Action::Break, "carve"),
                        key(Action::Place, now),
                        key(Action::Turn, other),
                        sizing("size"),
                    ],
                )
            }
            (_, Item::Tool(Tool::Blast), _) => (
                format!("{name} · {} m", self.blast_width),
                vec![key(Action::Break, "blast"), sizing("size")],
            ),
            (_, Item::Tool(Tool::Select), None) => (name, vec![key(Action::Break, "first corner")]),
            (_, Item::Tool(Tool::Select), Some(cells)) if self.selection.anchor.is_some() => {
                (dimensions(cells), vec![key(Action::Break, "second corner"), cancel])
            }
            (_, Item::Tool(Tool::Select), Some(cells)) => {
                let [now, next] = match self.selection.on_place {
                    Use::Fill => ["fill", "replace instead"],
                    Use::Replace => ["replace the aimed kind", "flatten instead"],
                    Use::Flatten => ["flatten to the aimed height", "fill instead"],
                };
                let verbs = [
                    (Action::Place, now),
                    (Action::Turn, next),
                    (Action::Copy, "copy"),
                    (Action::Remove, "clear"),
                ];
                (
                    format!(
                        "{} = {} blocks · {material}",
                        dimensions(cells),
                        widgets::grouped(cells.volume())
                    ),
                    verbs
                        .map(|(action, effect)| key(action, effect))
                        .into_iter()
                        .chain([sizing("move the white side")])
                        .collect(),
                )
            }
        };
        Caption { title, keys }
    }
}
