//! Passes on the events that macroquad reports, on the platforms where those will do.

use std::time::Instant;

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton};

use super::event_queue::EventQueue;
use crate::input::Event;

/// What the window reports for one notch of the wheel.
const WHEEL_NOTCH: f32 = if cfg!(windows) { 120.0 } else { 10.0 };

pub(super) struct Relay {
    pub(super) queue: EventQueue,
    subscriber: usize,
    started: Instant,
    /// While the mouse is grabbed, macroquad reports the running sum of its motion as a position.
    motion_sum: Vec2,
    /// The place and time of a key that has gone down. It waits for the character that it may type.
    struck: Option<(KeyCode, u32)>,
    /// The time of the events being passed on, in milliseconds.
    clock: u32,
}

impl Relay {
    pub(super) fn new() -> Self {
        Self {
            queue: EventQueue::default(),
            subscriber: register_input_subscriber(),
            started: Instant::now(),
            motion_sum: Vec2::ZERO,
            struck: None,
            clock: 0,
        }
    }

    /// Queues what macroquad has gathered, which happened at `clock` or else just now.
    pub(super) fn catch_up(&mut self, clock: Option<u32>) {
        self.clock = clock.unwrap_or_else(|| self.started.elapsed().as_millis() as u32);
        repeat_all_miniquad_input(self, self.subscriber);
    }

    /// The queue, with every key that has gone down.
    pub(super) fn settled(&mut self) -> &mut EventQueue {
        if let Some((place, clock)) = self.struck.take() {
            self.queue.key_down(place, clock);
        }
        &mut self.queue
    }

    pub(super) fn set_grabbed(&mut self, is_grabbed: bool) {
        if is_grabbed != self.queue.is_grabbed {
            self.queue.is_grabbed = is_grabbed;
            self.motion_sum = Vec2::from(macroquad::input::mouse_position()) * miniquad::window::dpi_scale();
            macroquad::input::set_cursor_grab(is_grabbed);
            // Otherwise an input method for Chinese or Japanese would take the keys that walk.
            miniquad::window::set_ime_enabled(!is_grabbed);
        }
    }
}

impl EventHandler for Relay {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let at = Vec2::new(x, y);
        if self.queue.is_grabbed {
            let counts = at - std::mem::replace(&mut self.motion_sum, at);
            self.settled().look(counts);
        } else {
            self.settled().push(Event::Pointer(at));
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.settled().push(Event::Wheel(Vec2::new(x, y) / WHEEL_NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.settled().button(button, true, Vec2::new(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.settled().button(button, false, Vec2::new(x, y));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _: bool) {
        // On macOS, a key's label is learnt from what it types.
        if cfg!(target_os = "macos")
            && let Some((place, _)) = self.struck
            && !(mods.alt || character.is_control())
            && (character.is_alphabetic() || !mods.shift)
        {
            self.queue.layout.set_label(place, character);
        }
        self.queue.push(Event::Text(character));
    }

    fn key_down_event(&mut self, place: KeyCode, _: KeyMods, _: bool) {
        self.settled();
        self.struck = Some((place, self.clock));
    }

    fn key_up_event(&mut self, place: KeyCode, _: KeyMods) {
        let clock = self.clock;
        self.settled().key_up(place, clock);
    }

    /// miniquad sends this when the window loses the focus.
    fn window_minimized_event(&mut self) {
        self.settled().push(Event::FocusLost);
    }

    fn window_restored_event(&mut self) {
        self.settled().focus_gained();
    }
}
