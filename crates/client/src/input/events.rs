//! The window's events, in order and in the same units on every platform.

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton};

use super::binding::Trigger;

/// What the window reports for one notch of the wheel.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// X11 reports a grabbed mouse's motion for the device, for its master and for the grab.
const MOTION_COPIES: f32 = if cfg!(target_os = "linux") { 3.0 } else { 1.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// The cursor is now at this pixel.
    Pointer(Vec2),
    /// The grabbed mouse moved by this many counts.
    Look(Vec2),
    /// Notches, positive away from the user.
    Wheel(Vec2),
    /// A press, or a held key repeating.
    Down(Trigger),
    Up(Trigger),
    Text(char),
    FocusLost,
}

/// The source of events, which also decides whether the mouse is a cursor or turns the view.
pub(crate) struct WindowEvents {
    subscriber: usize,
    grabbed: bool,
    /// While the mouse is grabbed, macroquad reports the running sum of its motion as a position.
    motion_sum: Vec2,
    events: Vec<Event>,
}

impl WindowEvents {
    pub(crate) fn new() -> Self {
        Self {
            subscriber: register_input_subscriber(),
            grabbed: false,
            motion_sum: Vec2::ZERO,
            events: Vec::new(),
        }
    }

    /// Everything that happened since the last call.
    pub(crate) fn drain(&mut self) -> Vec<Event> {
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.events)
    }

    pub(crate) fn set_grabbed(&mut self, grabbed: bool) {
        if grabbed != self.grabbed {
            self.grabbed = grabbed;
            self.motion_sum = Vec2::from(macroquad::input::mouse_position()) * miniquad::window::dpi_scale();
            macroquad::input::set_cursor_grab(grabbed);
        }
    }
}

impl EventHandler for WindowEvents {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let at = Vec2::new(x, y);
        self.events.push(if self.grabbed {
            Event::Look((at - std::mem::replace(&mut self.motion_sum, at)) / MOTION_COPIES)
        } else {
            Event::Pointer(at)
        });
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::Wheel(Vec2::new(x, y) / WHEEL_NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.extend([Event::Pointer(Vec2::new(x, y)), Event::Down(Trigger::Mouse(button))]);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.push(Event::Pointer(Vec2::new(x, y)));
        // macroquad says "unknown" when the cursor comes back with no button held: any was released outside.
        let released = match button {
            MouseButton::Unknown => &[MouseButton::Left, MouseButton::Right, MouseButton::Middle][..],
            _ => &[button],
        };
        self.events.extend(released.iter().map(|&button| Event::Up(Trigger::Mouse(button))));
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.events.push(Event::Text(character));
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        self.events.push(Event::Down(Trigger::key(code)));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.events.push(Event::Up(Trigger::key(code)));
    }

    /// miniquad sends this when the window loses the focus.
    fn window_minimized_event(&mut self) {
        self.events.push(Event::FocusLost);
    }

    /// X11 takes the focus from the window under the cursor just before it gives it to that same window.
    fn window_restored_event(&mut self) {
        self.events.pop_if(|event| *event == Event::FocusLost);
    }
}
