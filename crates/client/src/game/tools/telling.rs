//! Telling the player what the thing in hand does, and what it has done.

use std::sync::Arc;

use adit_sim::command::Mode;
use adit_sim::{Reply, Sim, Ticket};

use super::Tools;
use super::aim::dimensions;
use super::message::{Caption, Report, sizing_keys, tell_left_behind};
use super::placing::Placing;
use crate::game::hotbar::{Hotbar, Item, Tool, block_label};
use crate::input::{Action, Bindings};
use crate::ui::{Notices, widgets};

impl Tools {
    pub(in crate::game) fn caption(&self, hotbar: &Hotbar, keys: &Bindings) -> Caption {
        if let (Some(caption), None, Item::Block(_)) = (&self.machine, &self.placing, hotbar.held()) {
            return caption.clone();
        }
        let key = |action, effect| (keys.name(action), effect);
        let sizing = |effect| (sizing_keys(keys), effect);
        let (name, material) = (hotbar.held().label(), block_label(hotbar.material()));
        let (title, keys) = match (&self.placing, hotbar.held()) {
            (Some(placing), _) => {
                let mut keys = vec![key(Action::Break, "put down")];
                if placing.can_turn() {
                    keys.extend([key(Action::Turn, "turn"), key(Action::Mirror, "mirror")]);
                }
                keys.extend([sizing("lower, raise"), ("Esc".to_owned(), "cancel")]);
                (placing.title.clone(), keys)
            }
            (_, Item::Block(_)) if self.is_at_door => {
                (name, vec![key(Action::Break, "open or close the door")])
            }
            (_, Item::Block(_)) if self.door_block.is_some() => {
                (name, vec![key(Action::Place, "open or close")])
            }
            (_, Item::Block(_) | Item::Tool(Tool::Draw(_))) => (name, Vec::new()),
            (_, Item::Tool(Tool::Brush(_))) => {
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
            (_, Item::Tool(Tool::Blast)) => (
                format!("{name} · {} m", self.blast_width),
                vec![key(Action::Break, "blast"), sizing("size")],
            ),
            (_, &Item::Tool(Tool::Land(tool))) => return self.land.caption(tool, keys),
            (_, Item::Tool(Tool::Select)) => return self.selection.caption(&material, keys),
            (_, Item::Tool(Tool::Smoke)) => (name, vec![key(Action::Break, "let out smoke")]),
        };
        Caption { title, keys }
    }

    /// Tells the player what a command did, if a tool has been waiting to.
    pub(in crate::game) fn report(
        &mut self,
        ticket: Ticket,
        reply: &adit_sim::Result<Reply>,
        sim: &Sim,
        notices: &mut Notices,
    ) {
        let awaited = self.awaited.extract_if(.., |(awaited, _)| *awaited == ticket).next();
        let (Some((_, report)), Ok(reply)) = (awaited, reply) else { return };
        let mut structures = String::new();
        if let Reply::Carried { ids, left_behind, .. } = reply {
            tell_left_behind(left_behind, sim.structures(), notices);
            if !ids.is_empty() {
                structures =
                    format!(", with {} structure{}", ids.len(), if ids.len() == 1 { "" } else { "s" });
            }
        }
        match report {
            Report::IfUnchanged(why) if reply.changed() == 0 => notices.info(why),
            Report::IfUnchanged(_) => {}
            Report::Copied(cells) => notices.info(format!("Copied {}{structures}", dimensions(cells))),
            Report::Lifted => {
                self.placing = sim.clipboard().map(|copied| Placing::moving(Arc::clone(copied)))
            }
            Report::BlocksChanged | Report::Carried(_) => {
                notices.info(format!("Blocks changed: {}{structures}", widgets::grouped(reply.changed())));
            }
        }
        if let Report::Carried(cells) = report {
            self.selection.mark(cells);
        }
    }
}
