//! Turning and mirroring, of directions and of the states that name them.

use glam::{IVec3, ivec3};

use super::Facing;
use super::state::State;

/// The axis along which something is reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Mirror {
    /// East and west change places.
    X,
    /// North and south change places.
    Z,
}

/// One of the eight ways to lay something down upright: east and west may change places, and then it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    is_mirrored: bool,
    turns: u8,
}

impl Orientation {
    /// Mirrors, and then makes quarter turns, anticlockwise as seen from above: one takes +x to -z.
    pub fn new(mirror: Option<Mirror>, quarter_turns: i32) -> Self {
        let half_turn = if mirror == Some(Mirror::Z) { 2 } else { 0 };
        Self { is_mirrored: mirror.is_some(), turns: (quarter_turns.rem_euclid(4) as u8 + half_turn) % 4 }
    }

    /// Whether east and west change places before it turns.
    pub fn is_mirrored(self) -> bool {
        self.is_mirrored
    }

    /// Its quarter turns, 0 to 3.
    pub fn turns(self) -> u8 {
        self.turns
    }

    /// Where it takes a direction or an offset.
    #[inline]
    pub fn apply(self, offset: IVec3) -> IVec3 {
        let IVec3 { x, y, z } = if self.is_mirrored { offset.with_x(-offset.x) } else { offset };
        match self.turns {
            0 => ivec3(x, y, z),
            1 => ivec3(z, y, -x),
            2 => ivec3(-x, y, -z),
            _ => ivec3(-z, y, x),
        }
    }

    /// The one that undoes it.
    #[must_use]
    pub fn inverse(self) -> Self {
        if self.is_mirrored { self } else { Self { turns: (4 - self.turns) % 4, ..self } }
    }

    /// Rewrites all that names a direction or a hand. Minecraft's keys are covered, also those that no shape reads.
    pub(crate) fn rewrite(self, state: &State) -> State {
        let mut rewritten = State::new();
        for (key, value) in state {
            let value = match (key.as_str(), value.as_str()) {
                ("axis", "x") if self.turns % 2 == 1 => "z".to_owned(),
                ("axis", "z") if self.turns % 2 == 1 => "x".to_owned(),
                ("rotation", _) => value.parse().map_or(value.clone(), |old| self.rotation(old).to_string()),
                ("facing" | "hinge" | "type" | "shape" | "orientation", _) => self.phrase(value),
                _ => value.clone(),
            };
            rewritten.insert(self.word(key).to_owned(), value);
        }
        rewritten
    }

    /// In sixteenths of a turn, clockwise from south.
    fn rotation(self, sixteenths: u8) -> i32 {
        let sixteenths = if self.is_mirrored { -i32::from(sixteenths) } else { sixteenths.into() };
        (sixteenths - 4 * i32::from(self.turns)).rem_euclid(16)
    }

    /// Such as `outer_left`, or a rail's `north_east`.
    fn phrase(self, phrase: &str) -> String {
        let mut words: Vec<_> = phrase.split('_').map(|word| self.word(word)).collect();
        if words.iter().all(|word| Facing::from_name(word).is_some()) {
            words.sort_by_key(|word| ["north", "south", "east", "west"].iter().position(|it| it == word));
        }
        words.join("_")
    }

    fn word(self, word: &str) -> &str {
        let turned = Facing::from_name(word).and_then(|facing| Facing::from_step(self.apply(facing.step())));
        match (word, turned) {
            (_, Some(facing)) => facing.name(),
            ("left", _) if self.is_mirrored => "right",
            ("right", _) if self.is_mirrored => "left",
            _ => word,
        }
    }
}
