//! What the player's keys and buttons do in a frame: switches, undo, the tools and the editor.

use adit_sim::Sim;
use adit_sim::command::{Redo, Undo};
use adit_world::CellBox;

use super::{Frame, Session};
use crate::editor;
use crate::game::profile::Lesson;
use crate::game::tools::{Deed, Scene};
use crate::input::Action;

impl Session {
    pub(super) fn switches(&mut self, frame: &mut Frame<'_>) {
        let (input, notices) = (frame.input, &mut *frame.notices);
        if (input.pressed(Action::Fly) || input.double_tapped(Action::Jump)) && !self.editor.is_editing() {
            let is_flying = !self.sim.player().is_flying();
            self.sim.set_flying(is_flying);
            let (rise, sink) = (input.bindings().name(Action::Jump), input.bindings().name(Action::Sink));
            notices.info(if is_flying {
                format!("Flying: {rise} rises, {sink} sinks")
            } else {
                "Walking".to_owned()
            });
        }
        for (action, is_on, name) in [
            (Action::Headlamp, &mut self.headlamp.is_on, "Headlamp"),
            (Action::Xray, &mut self.scenery.x_ray, "X-ray"),
            (Action::Airflow, &mut self.scenery.air_speeds, "Airflow colours"),
        ] {
            if input.pressed(action) {
                *is_on = !*is_on;
                notices.info(format!("{name} {}", if *is_on { "on" } else { "off" }));
            }
        }
    }

    pub(super) fn undo_or_redo(&mut self, frame: &mut Frame<'_>) {
        let undoes = frame.input.repeated(Action::Undo);
        if !(undoes || frame.input.repeated(Action::Redo)) || self.editor.is_dragging() {
            return;
        }
        self.tools.interrupt(&mut self.sim);
        // A large edit joins the history only when it is done.
        let is_busy = self.sim.is_busy();
        let outcome = match undoes {
            true if is_busy || self.sim.can_undo() => {
                let tipped = |sim: &Sim| sim.tipped(CellBox::WORLD).values().sum::<u64>();
                let before = tipped(&self.sim);
                self.sim.submit(Undo::new());
                frame.profile.progress.learnt.insert(Lesson::Undo);
                if tipped(&self.sim) < before {
                    "Undone, and the rock that was hauled since is back"
                } else {
                    "Undone"
                }
            }
            false if is_busy || self.sim.can_redo() => {
                self.sim.submit(Redo::new());
                "Redone"
            }
            true => "Nothing to undo",
            false => "Nothing to redo",
        };
        frame.notices.info(outcome);
    }

    pub(super) fn use_editor(&mut self, frame: &mut Frame<'_>) {
        let draw_tool = self.tools.draw_tool(&self.keepsakes.hotbar);
        if std::mem::replace(&mut self.draw_tool, draw_tool) != draw_tool {
            self.editor.set_tool(draw_tool);
        }
        let drags = self.editor.handles_dragged();
        self.editor.update(&mut editor::Frame {
            sim: &mut self.sim,
            input: frame.input,
            gui: frame.gui,
            notices: frame.notices,
            camera: &mut self.camera,
            scenery: &mut self.scenery,
            overlay: &mut self.overlay,
            seconds: frame.seconds as f32,
        });
        if self.editor.handles_dragged() > drags {
            frame.profile.progress.learnt.insert(Lesson::DragHandle);
        }
    }

    pub(super) fn use_tools(&mut self, frame: &mut Frame<'_>) {
        let mut scene = Scene {
            sim: &mut self.sim,
            input: frame.input,
            gui: frame.gui,
            notices: frame.notices,
            camera: &self.camera,
            overlay: &mut self.overlay,
            seconds: frame.seconds,
        };
        let Some(deed) = self.tools.update(&mut scene, &mut self.keepsakes.hotbar) else { return };
        self.feedback.expect(deed);
        let learnt = &mut frame.profile.progress.learnt;
        match deed {
            Deed::Broke(..) => _ = learnt.insert(Lesson::Break),
            Deed::Placed => _ = learnt.insert(Lesson::Place),
            _ => {}
        }
    }
}
