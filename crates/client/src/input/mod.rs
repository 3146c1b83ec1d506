//! The keyboard and the mouse, as one frame sees them.
//!
//! Events wait in a queue, and a frame takes them up to the first click or command key. However slow
//! the frames, no tap is lost, a click lands where it was made, and keys act in the order typed.

mod action;
mod binding;
mod events;
mod layout;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Instant;

use glam::Vec2;
pub(crate) use macroquad::miniquad::{KeyCode, MouseButton};

pub(crate) use action::{Action, Bindings};
pub(crate) use binding::{Binding, Trigger};
pub(crate) use events::Event;
pub(crate) use layout::Layout;

/// These work while typing too.
const FUNCTION_KEYS: RangeInclusive<u16> = KeyCode::F1 as u16..=KeyCode::F12 as u16;
/// The most milliseconds that a tap lasts, and that lie between the two presses of a double tap.
const TAP_MS: u32 = 300;

/// What the panels claim of the input, as of the last frame.
pub(crate) trait Panels {
    /// A text field has the keyboard.
    fn is_typing(&self) -> bool;
    fn covers(&self, pixel: Vec2) -> bool;
}

/// The state of the keys and the mouse. What goes to a panel (typing, and clicks and scrolling over
/// it) is left out, and a drag belongs to where it began.
#[derive(Default)]
pub(crate) struct Input {
    bindings: Bindings,
    waiting: VecDeque<Event>,
    /// Everything that is physically down.
    down: Vec<Trigger>,
    /// Those of them that were pressed outside the panels.
    held: Vec<Trigger>,
    pointer: Vec2,
    wheel_remainder: f32,
    /// The last [`Event::Clock`].
    clock: u32,
    /// A press that a second one would make a double tap, and its time.
    first_tap: Option<(Trigger, u32)>,
    undecided: Option<Undecided>,
    /// Ctrl is down, and the player has moved with it.
    is_sprinting: bool,
    frame: Frame,
}

/// A chord on a movement key. It is the command if it is tapped, and a sprint if it is held.
#[derive(Clone, Copy)]
struct Undecided {
    press: Binding,
    clock: u32,
    seen: Instant,
}

#[derive(Default)]
struct Frame {
    events: Vec<(Event, Modifiers)>,
    presses: Vec<Binding>,
    repeats: Vec<Binding>,
    any_press: Option<Binding>,
    double_tap: Option<Binding>,
    pointer_motion: Vec2,
    look: Vec2,
    wheel: f32,
    wheel_steps: i32,
    over_panel: bool,
    focus_lost: bool,
}

/// Command counts as Ctrl on macOS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub(crate) ctrl: bool,
    pub(crate) shift: bool,
    pub(crate) alt: bool,
}

impl Input {
    pub(crate) fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub(crate) fn set_bindings(&mut self, bindings: Bindings) {
        self.bindings = bindings;
    }

    /// Starts a frame, with the events that arrived since the last.
    pub(crate) fn advance(&mut self, events: impl IntoIterator<Item = Event>, panels: &impl Panels) {
        self.waiting.extend(events);
        self.frame = Frame::default();
        while let Some(event) = self.waiting.pop_front() {
            // The last move of a drag is seen with the button still held.
            if matches!(event, Event::Up(button @ Trigger::Mouse(_)) if self.down.contains(&button))
                && self.frame.pointer_motion != Vec2::ZERO
            {
                self.waiting.push_front(event);
                break;
            }
            // Panels move the keyboard before they read text, which would then land in the next field.
            if matches!(event, Event::Down(Trigger::Key(KeyCode::Tab) | Trigger::Mouse(_)))
                && self.frame.events.iter().any(|(earlier, _)| matches!(earlier, Event::Text(_)))
                && panels.is_typing()
            {
                self.waiting.push_front(event);
                break;
            }
            if self.take(event, panels) {
                break;
            }
        }
        let is_long = |chord: Undecided| chord.seen.elapsed().as_millis() > TAP_MS.into();
        if self.waiting.is_empty() && self.undecided.is_some_and(is_long) {
            self.start_sprint();
        }
        self.frame.over_panel = panels.covers(self.pointer);
        self.wheel_remainder += self.frame.wheel;
        self.frame.wheel_steps = self.wheel_remainder as i32;
        self.wheel_remainder = self.wheel_remainder.fract();
    }

    /// Applies one event, and says whether the frame must act before it sees another.
    fn take(&mut self, event: Event, panels: &impl Panels) -> bool {
        let ends_frame = match event {
            Event::Pointer(pixel) => {
                self.frame.pointer_motion += pixel - std::mem::replace(&mut self.pointer, pixel);
                false
            }
            Event::Look(counts) => {
                self.frame.look += counts;
                false
            }
            Event::Wheel(notches) => {
                self.frame.wheel += if panels.covers(self.pointer) { 0.0 } else { notches.y };
                false
            }
            Event::Text(_) => false,
            Event::Clock(now) => {
                self.clock = now;
                if self.undecided.is_some_and(|chord| now.wrapping_sub(chord.clock) > TAP_MS) {
                    self.start_sprint();
                }
                return false;
            }
            Event::Down(trigger) => self.press(trigger, panels),
            Event::Up(trigger) if !self.down.contains(&trigger) => return false,
            Event::Up(trigger) => {
                self.down.retain(|&other| other != trigger);
                self.held.retain(|&other| other != trigger);
                let tapped = self.undecided.take_if(|chord| chord.press.trigger == trigger);
                self.frame.presses.extend(tapped.map(|chord| chord.press));
                tapped.is_some() || matches!(trigger, Trigger::Mouse(_))
            }
            Event::FocusLost => {
                // The window will not hear of these being let go.
                for &trigger in &self.down {
                    self.waiting.push_front(Event::Up(trigger));
                }
                self.undecided = None;
                self.frame.focus_lost = true;
                false
            }
        };
        let is_moving = || self.held.iter().any(|&trigger| self.bindings.is_move(trigger));
        self.is_sprinting = self.modifiers().ctrl && (self.is_sprinting || is_moving());
        self.frame.events.push((event, self.modifiers()));
        ends_frame
    }

    fn start_sprint(&mut self) {
        self.held.extend(self.undecided.take().map(|chord| chord.press.trigger));
        self.is_sprinting = self.modifiers().ctrl;
    }

    fn press(&mut self, trigger: Trigger, panels: &impl Panels) -> bool {
        let Modifiers { ctrl, shift, .. } = self.modifiers();
        let mut press = Binding { trigger, ctrl, shift };
        if self.is_sprinting && self.bindings.is_command_on_move(press) {
            press.ctrl = false;
        }
        if self.down.contains(&trigger) {
            self.frame.repeats.extend(self.held.contains(&trigger).then_some(press));
            return false;
        }
        self.down.push(trigger);
        self.frame.any_press = Some(press);
        let for_panel = match trigger {
            Trigger::Key(key) if FUNCTION_KEYS.contains(&(key as u16)) => false,
            Trigger::Key(_) => panels.is_typing(),
            Trigger::Mouse(_) => panels.covers(self.pointer),
        };
        if !for_panel && self.bindings.is_command_on_move(press) {
            self.undecided = Some(Undecided { press, clock: self.clock, seen: Instant::now() });
        } else if !for_panel {
            self.held.push(trigger);
            self.frame.presses.push(press);
            match self.first_tap.take() {
                Some((first, at)) if first == trigger && self.clock.wrapping_sub(at) <= TAP_MS => {
                    self.frame.double_tap = Some(press);
                    return true;
                }
                _ => self.first_tap = Some((trigger, self.clock)),
            }
        }
        match trigger {
            Trigger::Mouse(_) | Trigger::Key(KeyCode::Enter | KeyCode::Tab | KeyCode::Escape) => true,
            Trigger::Key(_) if for_panel || trigger.is_modifier() => false,
            // With Ctrl a movement key may be a command, as Ctrl+A is.
            Trigger::Key(_) => ctrl || !self.bindings.is_move(trigger),
        }
    }

    /// A mouse button that was pressed over a panel is still down.
    pub(crate) fn is_dragging_panel(&self) -> bool {
        self.down.iter().any(|trigger| matches!(trigger, Trigger::Mouse(_)) && !self.held.contains(trigger))
    }

    /// This frame's events, the panels' included.
    pub(crate) fn events(&self) -> &[(Event, Modifiers)] {
        &self.frame.events
    }

    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.frame.presses.iter().any(|&press| self.bindings.action_for(press) == Some(action))
    }

    /// Pressed for the second time in quick succession.
    pub(crate) fn double_tapped(&self, action: Action) -> bool {
        self.frame.double_tap.is_some_and(|press| self.bindings.action_for(press) == Some(action))
    }

    /// Pressed, or held long enough for the keyboard to repeat it.
    pub(crate) fn repeated(&self, action: Action) -> bool {
        self.pressed(action)
            || self.frame.repeats.iter().any(|&press| self.bindings.action_for(press) == Some(action))
    }

    /// Down now, or tapped within this frame.
    pub(crate) fn held(&self, action: Action) -> bool {
        let Modifiers { ctrl, shift, .. } = self.modifiers();
        let is_held = |key: &Binding| {
            self.held.iter().any(|&trigger| key.fit(Binding { trigger, ctrl, shift }).is_some())
        };
        self.pressed(action) || self.bindings.of(action).iter().any(is_held)
    }

    /// A fixed key, whatever the modifiers. The keypad's Enter counts as Enter.
    pub(crate) fn key_pressed(&self, key: KeyCode) -> bool {
        self.frame.presses.iter().any(|press| press.trigger == Trigger::Key(key))
    }

    pub(crate) fn button_pressed(&self, button: MouseButton) -> bool {
        self.frame.presses.iter().any(|press| press.trigger == Trigger::Mouse(button))
    }

    /// A button is never pressed and released in the same frame.
    pub(crate) fn button_held(&self, button: MouseButton) -> bool {
        self.held.contains(&Trigger::Mouse(button))
    }

    /// The last press of this frame, even if a panel took it.
    pub(crate) fn any_press(&self) -> Option<Binding> {
        self.frame.any_press
    }

    pub(crate) fn modifiers(&self) -> Modifiers {
        let [ctrl, shift, alt] =
            [Trigger::CTRL, Trigger::SHIFT, Trigger::ALT].map(|key| self.down.contains(&key));
        Modifiers { ctrl, shift, alt }
    }

    /// The cursor, in physical pixels from the window's top left corner.
    pub(crate) fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// How far the free cursor moved, in pixels.
    pub(crate) fn pointer_motion(&self) -> Vec2 {
        self.frame.pointer_motion
    }

    pub(crate) fn is_over_panel(&self) -> bool {
        self.frame.over_panel
    }

    /// How far the grabbed mouse moved, in its own counts: x right, y down.
    pub(crate) fn look(&self) -> Vec2 {
        self.frame.look
    }

    /// Notches, positive away from the user. A touchpad gives fractions.
    pub(crate) fn wheel(&self) -> f32 {
        self.frame.wheel
    }

    /// The wheel in whole notches; fractions add up over frames.
    pub(crate) fn wheel_steps(&self) -> i32 {
        self.frame.wheel_steps
    }

    pub(crate) fn focus_lost(&self) -> bool {
        self.frame.focus_lost
    }
}
