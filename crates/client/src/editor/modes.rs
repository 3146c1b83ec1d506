//! The editor as the game drives it: edit mode with its panels and keys, and drawing on foot.

use adit_mesher::structure::Bounds;
use adit_sim::Sim;

use super::actions::{self, Clipboard};
use super::draw::{Drawing, Options};
use super::frame::Frame;
use super::kinds::DrawTool;
use super::panels::{self, Inspector, List};
use super::pointer::Pointer;
use super::selection::Selection;
use super::snap::Snap;
use super::viewpoint::Viewpoint;
use super::{help, marks};
use crate::input::{Action, KeyCode, MouseButton};

/// A larger selection is tinted, but not outlined.
const MOST_OUTLINES: usize = 200;

/// Draws and reshapes structures. There is one for each open world.
#[derive(Default)]
pub(crate) struct Editor {
    /// The view of edit mode, while that is on.
    view: Option<Viewpoint>,
    /// The tool in the player's hand, which draws outside edit mode.
    held_tool: Option<DrawTool>,
    drawing: Option<Drawing>,
    options: Options,
    snap: Snap,
    selection: Selection,
    pointer: Pointer,
    inspector: Inspector,
    list: List,
    clipboard: Clipboard,
}

impl Editor {
    /// Acts on a frame's input, in either mode.
    pub(crate) fn update(&mut self, frame: &mut Frame) {
        self.selection.prune(frame.sim);
        let scenery = &mut *frame.scenery;
        (scenery.focus, scenery.cutaway, scenery.hovered) = (None, None, None);
        scenery.wireframe &= self.view.is_some();
        scenery.selected.clear();
        if frame.input.pressed(Action::EditMode) {
            self.interrupt(frame.sim);
            self.view = self.view.is_none().then(|| Viewpoint::new(frame));
            self.drawing = self.drawing.take().filter(Drawing::is_begun);
        }
        if frame.input.key_pressed(KeyCode::Escape) {
            self.step_back(frame);
        }
        match self.view.take() {
            Some(mut view) => {
                self.edit(frame, &mut view);
                self.view = Some(view);
            }
            None => self.draw_on_foot(frame),
        }
    }

    pub(crate) fn is_editing(&self) -> bool {
        self.view.is_some()
    }

    /// Whether Esc has something to cancel or drop here.
    pub(crate) fn is_busy(&self) -> bool {
        let has_something = self.pointer.is_down() || self.drawing.is_some() || !self.selection.is_empty();
        self.is_dragging() || self.is_editing() && has_something
    }

    /// Whether a change is half made, so that undo must wait.
    pub(crate) fn is_dragging(&self) -> bool {
        self.pointer.is_dragging()
            || self.inspector.is_scrubbing()
            || self.drawing.as_ref().is_some_and(Drawing::is_begun)
    }

    /// Ends any drag where it is.
    pub(crate) fn interrupt(&mut self, sim: &mut Sim) {
        self.pointer.let_go(sim);
        self.inspector.let_go(sim);
    }

    /// Goes back to walking.
    pub(crate) fn leave(&mut self, sim: &mut Sim) {
        self.interrupt(sim);
        self.view = None;
    }

    /// Sets the tool in the player's hand.
    pub(crate) fn set_tool(&mut self, tool: Option<DrawTool>) {
        self.held_tool = tool;
    }

    /// The size of what the tool in the player's hand builds, if it has one.
    pub(crate) fn held_size(&mut self) -> Option<String> {
        self.options.size_label(self.held_tool?)
    }

    /// How many drags of a handle have changed something.
    pub(crate) fn handles_dragged(&self) -> u32 {
        self.pointer.finished_drags
    }

    /// Drops the innermost thing that is under way.
    fn step_back(&mut self, frame: &mut Frame) {
        match &mut self.drawing {
            _ if self.pointer.is_down() => self.pointer.cancel(frame),
            _ if self.inspector.is_scrubbing() => self.inspector.cancel(frame),
            _ if frame.gui.memory(egui::Memory::any_popup_open) => {}
            Some(drawing) if drawing.is_begun() => drawing.clear(),
            Some(_) => self.drawing = None,
            None if self.selection.has_picked() => self.selection.unpick(),
            None => self.selection = Selection::default(),
        }
    }

    fn choose(&mut self, tool: Option<DrawTool>, frame: &Frame) {
        if self.drawing.as_ref().map(|drawing| drawing.tool) != tool {
            self.drawing = tool.map(|tool| Drawing::new(tool, frame, &self.selection));
        }
    }

    fn snap(&self, frame: &Frame) -> Snap {
        self.snap.unless(frame.input.modifiers().ctrl)
    }

    /// Outside edit mode the tool aims at the middle of the view, and either button clicks.
    fn draw_on_foot(&mut self, frame: &mut Frame) {
        self.selection = Selection::default();
        // The right click that puts down a paste also brings the tool back, and is not meant for it.
        let was_in_hand = self.drawing.is_some();
        let is_clicked = frame.input.button_pressed(MouseButton::Left)
            || (was_in_hand && frame.input.pressed(Action::Place));
        self.choose(self.held_tool, frame);
        if let Some(drawing) = &mut self.drawing {
            drawing.update(frame, Some(frame.centre()), is_clicked, &mut self.options, self.snap);
            help::drawing(frame, drawing, false);
        }
    }

    fn edit(&mut self, frame: &mut Frame, view: &mut Viewpoint) {
        view.show(frame);
        self.show_panels(frame, view);
        if self.pointer.is_down() {
            if frame.input.button_pressed(MouseButton::Right) {
                self.pointer.cancel(frame);
            }
        } else {
            view.steer(frame, &self.selection);
            if !self.inspector.is_scrubbing() {
                self.follow_keys(frame);
            }
        }
        view.show(frame);

        let snap = self.snap(frame);
        if let Some(drawing) = &mut self.drawing {
            let pixel = (!frame.input.is_over_panel() && !view.has_mouse()).then(|| frame.pointer());
            help::drawing(frame, drawing, true);
            let is_clicked = frame.input.button_pressed(MouseButton::Left);
            let made = drawing.update(frame, pixel, is_clicked, &mut self.options, snap);
            self.select_made(made);
        } else {
            self.pointer.update(frame, &mut self.selection, self.list.kinds, snap, view.has_mouse());
            help::selecting(frame, self.pointer.is_dragging());
            self.highlight(frame);
        }
        let reach = view.orbit.distance().max(50.0) * 3.0;
        frame.marks().buried_lines(Bounds::around([view.orbit.pivot()]).grown(reach));
    }

    /// What was just drawn is ready to be reshaped. The tools that are used again and again stay.
    fn select_made(&mut self, made: Option<Selection>) {
        if let Some(made) = made {
            self.selection = made;
            self.drawing.take_if(|drawing| {
                !matches!(drawing.tool, DrawTool::Door | DrawTool::Window | DrawTool::Fan)
            });
        }
    }

    fn highlight(&self, frame: &mut Frame) {
        frame.scenery.selected.extend(self.selection.ids().cloned());
        frame.scenery.hovered.clone_from(&self.pointer.hovered);
        let mut marks = frame.marks();
        let hovered = self.pointer.hovered.as_ref().filter(|id| !self.selection.contains(id));
        hovered
            .and_then(|id| marks.scene.get(id))
            .into_iter()
            .for_each(|built| marks.trace(built, marks::HOVERED));
        for built in self
            .selection
            .structures(marks.scene)
            .take(MOST_OUTLINES)
            .filter(|built| !built.structure().hidden)
        {
            marks.trace(built, marks::SELECTED);
        }
    }

    fn show_panels(&mut self, frame: &mut Frame, view: &mut Viewpoint) {
        let chosen = panels::tools(frame, self.drawing.as_ref().map(|drawing| drawing.tool));
        let (mut wants_framing, mut made) = (false, None);
        panels::side(frame.gui, |ui| {
            let before = self.selection.clone();
            wants_framing = panels::upper(ui, |ui| self.list.show(ui, frame, &mut self.selection));
            self.drawing.take_if(|drawing| self.selection != before && !drawing.is_begun());
            match &mut self.drawing {
                Some(drawing) => {
                    if panels::tool_options(ui, frame, drawing, &mut self.options) {
                        made = drawing.finish(frame, &self.options);
                    }
                }
                None => self.inspector.show(ui, frame, &mut self.selection),
            }
        });
        panels::views(frame, view, &mut self.snap, &self.selection);
        self.inspector.settle(frame);
        self.selection.prune(frame.sim);
        self.select_made(made);
        chosen.into_iter().for_each(|tool| self.choose(tool, frame));
        if wants_framing {
            view.frame(frame, &self.selection);
        }
    }

    fn follow_keys(&mut self, frame: &mut Frame) {
        let input = frame.input;
        if let Some((_, &tool)) =
            Action::SLOTS.into_iter().zip(DrawTool::ALL).find(|&(slot, _)| input.pressed(slot))
        {
            self.choose(Some(tool), frame);
        }
        if self.drawing.is_some() {
            return;
        }
        let (snap, selection) = (self.snap, &mut self.selection);
        // Walking uses Ctrl with these letters to sprint, so they cannot be actions.
        if frame.is_typed_with_ctrl(KeyCode::A) {
            let structures = frame.scene().iter().map(|built| built.structure());
            let shown = structures
                .filter(|structure| !structure.hidden && self.list.kinds.contains(structure.kind()));
            *selection = shown.map(|structure| structure.id.clone()).collect();
        }
        if frame.is_typed_with_ctrl(KeyCode::D) {
            Clipboard::copy(frame, selection).put_aside(frame, selection);
        }
        if input.pressed(Action::Remove) {
            actions::delete(frame, selection);
        } else if input.pressed(Action::InsertNode) {
            actions::insert_node(frame, selection);
        } else if input.pressed(Action::Copy) && !selection.is_empty() {
            self.clipboard = Clipboard::copy(frame, selection);
            frame
                .notices
                .info(format!("Copied; {} pastes at the cursor", input.bindings().name(Action::Paste)));
        } else if input.pressed(Action::Paste) {
            self.clipboard.paste(frame, selection, snap);
        }
    }
}
