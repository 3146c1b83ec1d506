//! What the player can do, and the keys that do it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use macroquad::miniquad::KeyCode;
use serde::{Deserialize, Serialize};

use super::binding::{Binding, Trigger};
use super::layout::Layout;

const LETTERS: RangeInclusive<u16> = KeyCode::A as u16..=KeyCode::Z as u16;

macro_rules! actions {
    ($($(#[$attribute:meta])* $name:ident $label:literal [$($key:literal),*])*) => {
        /// Something the player does with a key or button that can be rebound.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Action { $($(#[$attribute])* $name),* }

        impl Action {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            fn default_keys(self) -> &'static [&'static str] {
                match self { $(Self::$name => &[$($key),*]),* }
            }
        }
    };
}

actions! {
    Forward "Forward" ["W", "Up"]
    Back "Back" ["S", "Down"]
    Left "Left" ["A", "Left"]
    Right "Right" ["D", "Right"]
    Jump "Jump or rise" ["Space"]
    Sink "Sneak or sink" ["Shift"]
    Sprint "Sprint" ["Ctrl"]
    Fly "Fly or walk" ["F"]
    Break "Break" ["Left click"]
    Place "Place" ["Right click"]
    Pick "Pick the block" ["Middle click"]
    Flatten "Flatten the ground" ["Shift+Middle click"]
    Picker "All blocks and tools" ["E"]
    Grow "Larger tool" ["=", "]"]
    Shrink "Smaller tool" ["-", "["]
    Turn "Turn, or change mode" ["R"]
    Mirror "Mirror" ["M"]
    EditMode "Edit mode" ["Tab"]
    NextView "Edit mode: top, front, side or 3D" ["V"]
    Orthographic "Edit mode: orthographic view" ["O", "Pad 5"]
    Cutaway "Edit mode: cutaway" ["C"]
    RaiseCut "Edit mode: raise the cutaway" ["PageUp"]
    LowerCut "Edit mode: lower the cutaway" ["PageDown"]
    InsertNode "Edit mode: insert a node" ["I", "Insert"]
    Undo "Undo" ["Ctrl+Z"]
    Redo "Redo" ["Ctrl+Y", "Ctrl+Shift+Z"]
    Copy "Copy" ["Ctrl+C"]
    Move "Move the selection" ["Ctrl+X"]
    Paste "Paste" ["Ctrl+V"]
    Remove "Remove" ["Delete"]
    Headlamp "Headlamp" ["L"]
    Xray "X-ray" ["X"]
    Airflow "Show the airflow" ["G"]
    SkipHint "Skip the hint" ["H"]
    Challenge "Start the challenge on offer" ["N"]
    Help "Help" ["F1"]
    Screenshot "Screenshot" ["F2"]
    // Settings files from 0.1 have the other name.
    #[serde(alias = "figures")]
    Statistics "Statistics" ["F3"]
    Fullscreen "Full screen" ["F11"]
    Slot1 "Hotbar 1" ["1"]
    Slot2 "Hotbar 2" ["2"]
    Slot3 "Hotbar 3" ["3"]
    Slot4 "Hotbar 4" ["4"]
    Slot5 "Hotbar 5" ["5"]
    Slot6 "Hotbar 6" ["6"]
    Slot7 "Hotbar 7" ["7"]
    Slot8 "Hotbar 8" ["8"]
    Slot9 "Hotbar 9" ["9"]
}

impl Action {
    pub(crate) const SLOTS: [Self; 9] = {
        use Action::*;
        [Slot1, Slot2, Slot3, Slot4, Slot5, Slot6, Slot7, Slot8, Slot9]
    };

    pub(super) const MOVES: [Self; 5] = [Self::Forward, Self::Back, Self::Left, Self::Right, Self::Jump];

    fn default_bindings(self) -> impl Iterator<Item = Binding> {
        self.default_keys().iter().map(|key| key.parse().expect("default keys are well spelt"))
    }
}

/// The keys of every action. No binding belongs to two actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Action, Vec<Binding>>")]
pub(crate) struct Bindings(BTreeMap<Action, Vec<Binding>>);

impl Bindings {
    pub(crate) fn of(&self, action: Action) -> &[Binding] {
        &self.0[&action]
    }

    /// The action's first key, as the player should read it.
    pub(crate) fn name(&self, action: Action) -> String {
        self.of(action).first().map_or_else(|| "no key".to_owned(), Binding::to_string)
    }

    /// Replaces the action's key number `index`, or clears it. Returns the action that lost the key.
    pub(crate) fn rebind(
        &mut self,
        action: Action,
        index: usize,
        binding: Option<Binding>,
    ) -> Option<Action> {
        let mut keys = self.of(action).to_vec();
        keys.splice(index.min(keys.len())..(index + 1).min(keys.len()), binding);
        keys.dedup();
        let mut loser = None;
        for (&other, theirs) in self.0.iter_mut().filter(|(other, _)| **other != action) {
            if let Some(taken) = theirs.iter().position(|key| Some(*key) == binding) {
                theirs.remove(taken);
                loser = Some(other);
            }
        }
        self.0.insert(action, keys);
        loser
    }

    /// These bindings on a keyboard. An action that has its default keys finds its plain letters where a
    /// US keyboard has them, so WASD is ZQSD on AZERTY. Chords and chosen keys go by their labels.
    pub(crate) fn on(&self, layout: &Layout) -> Self {
        let is_default = |action: Action| self.of(action).iter().copied().eq(action.default_bindings());
        let placed = |key: Binding| match key.trigger {
            Trigger::Key(code) if !key.ctrl && LETTERS.contains(&(code as u16)) => {
                Binding { trigger: Trigger::Key(layout.name(code)), ..key }
            }
            _ => key,
        };
        let mut bindings = self.clone();
        bindings.0.retain(|&action, _| !is_default(action));
        for &action in Action::ALL.iter().filter(|&&action| is_default(action)) {
            let is_free = |key: &Binding| bindings.0.values().all(|keys| !keys.contains(key));
            let keys = action.default_bindings().map(placed).filter(is_free).collect();
            bindings.0.insert(action, keys);
        }
        bindings
    }

    /// What a press means. Spare modifiers are ignored, so that one can dig while sprinting, and the
    /// binding that needs the most of them wins.
    pub(super) fn action_for(&self, press: Binding) -> Option<Action> {
        let keys = self.0.iter().flat_map(|(&action, keys)| keys.iter().map(move |key| (key, action)));
        keys.filter_map(|(key, action)| Some((key.fit(press)?, action))).max().map(|(_, action)| action)
    }

    /// Whether `press` is a command with Ctrl on a key that also moves, as Ctrl+Z is on AZERTY.
    pub(super) fn is_command_on_move(&self, press: Binding) -> bool {
        press.ctrl
            && self.is_move(press.trigger)
            && self.action_for(press).is_some_and(|action| !Action::MOVES.contains(&action))
    }

    pub(super) fn is_move(&self, trigger: Trigger) -> bool {
        Action::MOVES.iter().any(|&action| self.of(action).contains(&Binding::plain(trigger)))
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self(Action::ALL.iter().map(|&action| (action, action.default_bindings().collect())).collect())
    }
}

impl TryFrom<BTreeMap<Action, Vec<Binding>>> for Bindings {
    type Error = String;

    /// Actions that are left out get those of their default keys that are still free.
    fn try_from(mut chosen: BTreeMap<Action, Vec<Binding>>) -> Result<Self, String> {
        let mut taken: Vec<(Binding, Action)> = Vec::new();
        for (&action, keys) in &chosen {
            for &key in keys {
                if let Some((_, other)) = taken.iter().find(|(other, _)| *other == key) {
                    return Err(format!(
                        "{key} is bound to both {:?} and {:?}",
                        other.label(),
                        action.label()
                    ));
                }
                taken.push((key, action));
            }
        }
        for &action in Action::ALL {
            let free = action.default_bindings().filter(|key| taken.iter().all(|(other, _)| other != key));
            chosen.entry(action).or_insert_with(|| free.collect());
        }
        Ok(Self(chosen))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(text: &str) -> Binding {
        text.parse().unwrap()
    }

    #[test]
    fn no_default_key_is_bound_twice() {
        assert_eq!(Bindings::try_from(Bindings::default().0), Ok(Bindings::default()));
    }

    #[test]
    fn the_binding_with_most_modifiers_wins_and_spare_ones_are_ignored() {
        let bindings = Bindings::default();
        assert_eq!(bindings.action_for(key("Middle click")), Some(Action::Pick));
        assert_eq!(bindings.action_for(key("Shift+Middle click")), Some(Action::Flatten));
        assert_eq!(bindings.action_for(key("Ctrl+Shift+Z")), Some(Action::Redo));
        assert_eq!(bindings.action_for(key("Ctrl+Left click")), Some(Action::Break));
        assert_eq!(bindings.action_for(key("Z")), None);
    }

    #[test]
    fn rebinding_takes_the_key_from_its_old_action() {
        let mut bindings = Bindings::default();
        assert_eq!(bindings.rebind(Action::Forward, 0, Some(key("E"))), Some(Action::Picker));
        assert_eq!(bindings.of(Action::Forward), [key("E"), key("Up")]);
        assert_eq!(bindings.of(Action::Picker), []);
        assert_eq!(bindings.rebind(Action::Picker, 1, Some(key("F12"))), None);
        assert_eq!(bindings.rebind(Action::Forward, 0, None), None);
        assert_eq!(
            (bindings.name(Action::Picker), bindings.name(Action::Forward)),
            ("F12".into(), "Up".into())
        );
    }

    #[test]
    fn default_letters_keep_their_places_and_chosen_ones_their_labels() {
        use Action::*;
        let names = |bindings: &Bindings, layout| {
            let bindings = bindings.on(layout);
            assert!(Bindings::try_from(bindings.0.clone()).is_ok(), "no key is bound twice");
            [Forward, Left, Back, Right, Picker, Undo, Shrink].map(|action| bindings.name(action)).join(" ")
        };
        let azerty = Layout::azerty();
        let dvorak = Layout::of_rows(["1234567890[]", "',.pyfgcrl/=", "aoeuidhtns-`", "\\;qjkxbmwvz"]);
        let mut bindings = Bindings::default();
        assert_eq!(bindings.on(&Layout::default()), bindings);
        assert_eq!(names(&bindings, &azerty), "Z Q S D E Ctrl+Z -");
        assert_eq!(names(&bindings, &dvorak), ", A O E . Ctrl+Z -");
        bindings.rebind(Picker, 0, Some(key("Q")));
        assert_eq!(names(&bindings, &azerty), "Z Left S D Q Ctrl+Z -");
    }

    #[test]
    fn a_chosen_key_displaces_a_default_but_not_another_choice() {
        let mut chosen = BTreeMap::from([(Action::Fly, vec![key("W")])]);
        assert_eq!(Bindings::try_from(chosen.clone()).unwrap().of(Action::Forward), [key("Up")]);
        chosen.insert(Action::Jump, vec![key("W")]);
        assert!(Bindings::try_from(chosen).unwrap_err().starts_with("W is bound to both"));
    }
}
