//! The events since the last frame, in order, with each key named as the layout labels it.

use glam::Vec2;

use crate::input::{Event, KeyCode, Layout, MouseButton, Trigger};

#[derive(Default)]
pub(super) struct EventQueue {
    pub(super) layout: Layout,
    /// Whether the mouse turns the view. If not, it is a cursor.
    pub(super) is_grabbed: bool,
    events: Vec<Event>,
    /// The places that are down, each with its name at the time: the layout may change before it is let go.
    down: Vec<(KeyCode, KeyCode)>,
}

impl EventQueue {
    pub(super) fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(super) fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// `clock` is in milliseconds.
    pub(super) fn key_down(&mut self, place: KeyCode, clock: u32) {
        let name = self.lift(place);
        self.down.push((place, name));
        self.events.extend([Event::Clock(clock), Event::Down(Trigger::key(name))]);
    }

    pub(super) fn key_up(&mut self, place: KeyCode, clock: u32) {
        let name = self.lift(place);
        self.events.extend([Event::Clock(clock), Event::Up(Trigger::key(name))]);
    }

    /// The name under which a key is down, or else would go down.
    fn lift(&mut self, place: KeyCode) -> KeyCode {
        match self.down.iter().position(|&(other, _)| other == place) {
            Some(index) => self.down.swap_remove(index).1,
            None => self.layout.name(place),
        }
    }

    pub(super) fn button(&mut self, button: MouseButton, is_down: bool, at: Vec2) {
        let event = if is_down { Event::Down } else { Event::Up };
        self.events.extend([Event::Pointer(at), event(Trigger::Mouse(button))]);
    }

    pub(super) fn look(&mut self, counts: Vec2) {
        if self.is_grabbed {
            self.events.push(Event::Look(counts));
        }
    }

    /// X11 takes the focus from the window under the cursor just before it gives it to that same window.
    pub(super) fn focus_gained(&mut self) {
        self.events.pop_if(|event| *event == Event::FocusLost);
    }
}
