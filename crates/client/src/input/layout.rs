//! What the keyboard's layout calls each of the keys that type.
//!
//! A key's *place* is the name that it has on a US keyboard.

use macroquad::miniquad::KeyCode;

/// The scan code of each row's first key, and the row's US labels and places.
#[rustfmt::skip]
const ROWS: [(u8, &str, &[KeyCode]); 5] = {
    use KeyCode::*;
    [
        (0x02, "1234567890-=", &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
        (0x10, "qwertyuiop[]", &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
        (0x1e, "asdfghjkl;'`", &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
        (0x2b, "\\zxcvbnm,./", &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
        (0x56, "<", &[World1]),
    ]
};

/// Each key's scan code, US label and place.
fn us_keys() -> impl Iterator<Item = (u8, char, KeyCode)> {
    ROWS.into_iter().flat_map(|(first, labels, places)| {
        (first..).zip(labels.chars()).zip(places).map(|((code, label), &place)| (code, label, place))
    })
}

/// The places that have another name, each with that name. The default is the US layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout(Vec<(KeyCode, KeyCode)>);

impl Layout {
    /// `label` gives what the key with a PC scan code types without Shift.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    pub(crate) fn new(label: impl Fn(u8) -> Option<char>) -> Self {
        let mut layout = Self::default();
        for (code, _, place) in us_keys() {
            if let Some(label) = label(code) {
                layout.set_label(place, label);
            }
        }
        layout
    }

    /// The place of the key with a PC scan code, if it is one that types.
    #[cfg(target_os = "linux")]
    pub(crate) fn place(scan_code: u8) -> Option<KeyCode> {
        us_keys().find(|&(code, ..)| code == scan_code).map(|(.., place)| place)
    }

    /// A key is named by its label if a US keyboard has that too, and otherwise by its place. The
    /// digits always go by place, since AZERTY has them under Shift.
    pub(crate) fn set_label(&mut self, place: KeyCode, label: char) {
        let mut named = us_keys().filter(|(_, us_label, _)| !us_label.is_ascii_digit());
        if named.any(|(.., other)| other == place) {
            let name = us_keys().find(|&(_, us_label, _)| us_label == label.to_ascii_lowercase());
            self.0.retain(|&(other, _)| other != place);
            self.0.extend(name.map(|(.., name)| (place, name)).filter(|&(place, name)| place != name));
        }
    }

    pub(crate) fn name(&self, place: KeyCode) -> KeyCode {
        self.0.iter().find(|&&(other, _)| other == place).map_or(place, |&(_, name)| name)
    }

    /// A layout from the labels of its four rows.
    #[cfg(test)]
    pub(super) fn of_rows(rows: [&str; 4]) -> Self {
        let labels: Vec<_> =
            us_keys().zip(rows.concat().chars()).map(|(key, label)| (key.0, label)).collect();
        Self::new(|code| labels.iter().find(|(other, _)| *other == code).map(|&(_, label)| label))
    }

    #[cfg(test)]
    pub(super) fn azerty() -> Self {
        Self::of_rows(["&é\"'(-è_çà)=", "azertyuiop^$", "qsdfghjklmù²", "*wxcvbn,;:!"])
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    #[test]
    fn letters_go_by_label_and_digits_by_place() {
        let azerty = Layout::azerty();
        assert_eq!([W, A, Z, Semicolon, M].map(|place| azerty.name(place)), [Z, Q, W, M, Comma]);
        assert_eq!([Key1, Key4, Key6, F2].map(|place| azerty.name(place)), [Key1, Key4, Key6, F2]);
    }

    #[test]
    fn a_layout_without_latin_letters_goes_by_place() {
        let russian = Layout::of_rows(["1234567890-=", "йцукенгшщзхъ", "фывапролджэё", "\\ячсмитьбю."]);
        assert_eq!([W, Z, E].map(|place| russian.name(place)), [W, Z, E]);
    }
}
