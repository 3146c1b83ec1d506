//! A key or mouse button with its modifiers, and how it is spelt in the settings and on screen.

use std::fmt;
use std::str::FromStr;

use macroquad::miniquad::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

/// Something that can be pressed. The left Shift, Ctrl and Alt keys stand for the right ones too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    Key(KeyCode),
    Mouse(MouseButton),
}

/// Every key that can be bound. Esc cannot: it always leads back to the menu.
#[rustfmt::skip]
const KEYS: &[KeyCode] = {
    use KeyCode::*;
    &[
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
        KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd,
        Space, Enter, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown, Up, Down, Left, Right,
        Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, Backslash, RightBracket,
        GraveAccent, World1, CapsLock, Pause, PrintScreen, Menu, LeftShift, LeftControl, LeftAlt,
    ]
};

impl Trigger {
    pub(crate) const SHIFT: Self = Self::Key(KeyCode::LeftShift);
    pub(crate) const CTRL: Self = Self::Key(KeyCode::LeftControl);
    pub(crate) const ALT: Self = Self::Key(KeyCode::LeftAlt);

    pub(crate) fn key(code: KeyCode) -> Self {
        match code {
            KeyCode::RightShift => Self::SHIFT,
            KeyCode::RightControl => Self::CTRL,
            KeyCode::LeftSuper | KeyCode::RightSuper if cfg!(target_os = "macos") => Self::CTRL,
            KeyCode::RightAlt => Self::ALT,
            KeyCode::World2 => Self::Key(KeyCode::World1),
            KeyCode::KpEnter => Self::Key(KeyCode::Enter),
            other => Self::Key(other),
        }
    }

    pub(crate) fn is_modifier(self) -> bool {
        [Self::SHIFT, Self::CTRL, Self::ALT].contains(&self)
    }

    pub(crate) fn is_bindable(self) -> bool {
        Self::bindable().any(|trigger| trigger == self)
    }

    fn bindable() -> impl Iterator<Item = Self> {
        let buttons = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
        KEYS.iter().copied().map(Self::Key).chain(buttons.map(Self::Mouse))
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = match self {
            Self::Mouse(button) => return write!(f, "{button:?} click"),
            Self::Key(code) => code,
        };
        f.write_str(match code {
            KeyCode::LeftShift => "Shift",
            KeyCode::LeftControl => "Ctrl",
            KeyCode::LeftAlt => "Alt",
            KeyCode::Apostrophe => "'",
            KeyCode::Comma => ",",
            KeyCode::Minus => "-",
            KeyCode::Period => ".",
            KeyCode::Slash => "/",
            KeyCode::Semicolon => ";",
            KeyCode::Equal => "=",
            KeyCode::LeftBracket => "[",
            KeyCode::Backslash => "\\",
            KeyCode::RightBracket => "]",
            KeyCode::GraveAccent => "`",
            KeyCode::World1 => "<",
            _ => return f.write_str(&format!("{code:?}").replace("Key", "").replace("Kp", "Pad ")),
        })
    }
}

/// A trigger and the modifiers that must be held with it, spelt like `Ctrl+Shift+Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Binding {
    pub(crate) trigger: Trigger,
    pub(crate) ctrl: bool,
    pub(crate) shift: bool,
}

impl Binding {
    pub(crate) const fn plain(trigger: Trigger) -> Self {
        Self { trigger, ctrl: false, shift: false }
    }

    /// How many modifiers this binding needs, if `press` has its trigger and at least those.
    pub(super) fn fit(self, press: Self) -> Option<u8> {
        (self.trigger == press.trigger && press.ctrl >= self.ctrl && press.shift >= self.shift)
            .then_some(u8::from(self.ctrl) + u8::from(self.shift))
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if self.ctrl { "Ctrl+" } else { "" };
        let shift = if self.shift { "Shift+" } else { "" };
        write!(f, "{ctrl}{shift}{}", self.trigger)
    }
}

impl FromStr for Binding {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let squeeze = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        let mut triggers = text.rsplit('+').map(|name| {
            Trigger::bindable().find(|trigger| squeeze(&trigger.to_string()) == squeeze(name)).ok_or_else(
                || format!("{text:?} is not a key; keys are spelt like \"W\", \"Ctrl+Z\" or \"Left click\""),
            )
        });
        let mut binding = Self::plain(triggers.next().expect("splitting yields at least one part")?);
        for modifier in triggers {
            match modifier? {
                Trigger::CTRL => binding.ctrl = true,
                Trigger::SHIFT => binding.shift = true,
                _ => return Err(format!("in {text:?}, only Ctrl and Shift can be held with a key")),
            }
        }
        Ok(binding)
    }
}

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> Self {
        binding.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_binding_reads_back_as_written() {
        for trigger in Trigger::bindable() {
            for (ctrl, shift) in [(false, false), (true, false), (false, true), (true, true)] {
                let binding = Binding { trigger, ctrl, shift };
                assert_eq!(binding.to_string().parse(), Ok(binding));
            }
        }
    }

    #[test]
    fn case_and_spaces_do_not_matter() {
        let expected = Binding { trigger: Trigger::Mouse(MouseButton::Middle), ctrl: false, shift: true };
        assert_eq!(" shift + MiddleClick".parse(), Ok(expected));
    }

    #[test]
    fn what_is_not_a_key_is_named() {
        for text in ["", "Ctrl+", "Escape", "Wheel", "A+B"] {
            assert!(text.parse::<Binding>().unwrap_err().contains(&format!("{text:?}")));
        }
    }
}
