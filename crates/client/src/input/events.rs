//! What the window reports, in the same units on every platform.

use glam::Vec2;

use super::binding::Trigger;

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
    /// It comes before the press that types it, so the key that opens a text field is not typed there.
    Text(char),
    /// When the keys that follow were struck, in milliseconds that wrap round.
    Clock(u32),
    FocusLost,
}
