//! The left mouse button in edit mode: selecting, and grabbing handles.

use adit_mesher::structure::{KindMask, StructureId};
use adit_sim::Sim;
use egui::CursorIcon;
use glam::DVec2;

use super::drag::Drag;
use super::frame::Frame;
use super::gizmo;
use super::handle::{self, Grip, Handle, Role};
use super::selection::Selection;
use super::snap::Snap;
use crate::input::MouseButton;

/// Pixels that the cursor must travel to turn a click into a drag.
const CLICK_SLOP: f64 = 3.0;

#[derive(Default)]
pub(super) struct Pointer {
    state: State,
    /// The structure that a click would select.
    pub hovered: Option<StructureId>,
    pub finished_drags: u32,
}

#[derive(Default)]
enum State {
    #[default]
    Up,
    /// Down at a pixel, perhaps on a handle, and still a click.
    Down(DVec2, Option<Handle>),
    Marquee(DVec2),
    Dragging(Box<Drag>),
}

impl Pointer {
    pub fn is_down(&self) -> bool {
        !matches!(self.state, State::Up)
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.state, State::Dragging(_))
    }

    /// Ends what the button is doing, as if it had not been pressed.
    pub fn cancel(&mut self, frame: &mut Frame) {
        if let State::Dragging(drag) = std::mem::take(&mut self.state) {
            drag.cancel(frame);
        }
    }

    /// Ends a drag where it is.
    pub fn let_go(&mut self, sim: &mut Sim) {
        if let State::Dragging(drag) = std::mem::take(&mut self.state) {
            self.finished_drags += u32::from(drag.finish(sim));
        }
    }

    /// Acts on the mouse unless `is_taken`, and draws the handles. Only `kinds` can be selected.
    pub fn update(
        &mut self,
        frame: &mut Frame,
        selection: &mut Selection,
        kinds: KindMask,
        snap: Snap,
        is_taken: bool,
    ) {
        let (input, pixel, zoom) = (frame.input, frame.pointer(), frame.zoom());
        let handles =
            |frame: &Frame, selection: &_| gizmo::handles(frame.scene(), selection, frame.camera, zoom);
        let is_free = !is_taken && !input.is_over_panel() && !self.is_down();
        let under = is_free
            .then(|| handle::pick(&handles(frame, selection), frame.camera, zoom, pixel).cloned())
            .flatten();
        self.hovered = (is_free && under.is_none()).then(|| frame.sight().structure(pixel, kinds)).flatten();

        self.state = match std::mem::take(&mut self.state) {
            State::Up if is_free && input.button_pressed(MouseButton::Left) => {
                State::Down(pixel, under.clone())
            }
            State::Down(start, grabbed) if start.distance(pixel) > CLICK_SLOP * zoom => match grabbed {
                Some(handle) => {
                    if let Grip::On(id, role) = &handle.grip {
                        match role.part() {
                            Some(part) if selection.is_picked(id, part) => {}
                            Some(part) => selection.pick(id, part),
                            None => selection.unpick(),
                        }
                    }
                    State::Dragging(Box::new(Drag::begin(handle, start, selection, frame)))
                }
                None => State::Marquee(start),
            },
            state => state,
        };
        if let State::Dragging(drag) = &mut self.state {
            drag.follow(frame, snap);
        }
        if !input.button_held(MouseButton::Left) {
            self.release(frame, selection, kinds);
        }

        let mut grabbed = None;
        match &self.state {
            State::Up => {
                if let Some(Handle { grip: Grip::On(_, role), at, .. }) = &under {
                    role.advice().into_iter().for_each(|advice| frame.marks().label(*at, advice));
                }
            }
            State::Down(_, handle) => grabbed = handle.as_ref().map(|handle| handle.grip.clone()),
            State::Marquee(start) => frame.marks().marquee(*start, pixel),
            State::Dragging(drag) => {
                drag.show(frame);
                grabbed = Some(match &drag.handle.grip {
                    Grip::On(id, Role::Insert(node)) => Grip::On(id.clone(), Role::Part(*node)),
                    grip => grip.clone(),
                });
            }
        }
        if grabbed.is_some() || under.is_some() {
            frame.gui.set_cursor_icon(CursorIcon::Move);
        }
        let is_picked = |grip: &Grip| match grip {
            _ if grabbed.is_some() => grabbed.as_ref() == Some(grip),
            Grip::On(id, Role::Part(part) | Role::End(part)) => selection.is_picked(id, *part),
            _ => false,
        };
        let (shown, hovered) = (handles(frame, selection), under.as_ref().map(|handle| &handle.grip));
        handle::paint(frame.overlay, (frame.camera, zoom), &shown, hovered, is_picked);
    }

    fn release(&mut self, frame: &mut Frame, selection: &mut Selection, kinds: KindMask) {
        let modifiers = frame.input.modifiers();
        let adds = modifiers.shift || modifiers.ctrl;
        match &self.state {
            State::Up => {}
            State::Down(_, Some(Handle { grip: Grip::On(id, role), .. })) => match role.part() {
                Some(part) if adds => selection.toggle_part(id, part),
                Some(part) => selection.pick(id, part),
                None => selection.unpick(),
            },
            State::Down(_, Some(_)) => {}
            State::Down(pixel, None) => match frame.sight().structure(*pixel, kinds) {
                Some(id) if adds => selection.toggle(&id),
                None if adds => {}
                clicked => *selection = clicked.into_iter().collect(),
            },
            State::Marquee(start) => {
                if !adds {
                    *selection = Selection::default();
                }
                let inside = frame.sight().within(*start, frame.pointer(), kinds);
                selection.extend(inside.into_iter().map(|built| built.id().clone()));
            }
            State::Dragging(drag) => {
                drag.refusal().into_iter().for_each(|reason| frame.notices.error(reason));
                if let Grip::On(id, Role::Insert(node)) = &drag.handle.grip {
                    selection.pick(id, *node);
                }
            }
        }
        self.let_go(frame.sim);
    }
}
