use serde::{Deserialize, Serialize};

/// The state of a door leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(clippy::exhaustive_enums, reason = "bodies pass or they do not")]
pub enum Door {
    /// Swung aside; bodies pass.
    Open,
    /// Filling its opening; bodies stop.
    Closed,
}

impl Door {
    /// The other state.
    #[must_use]
    pub fn toggled(self) -> Self {
        match self {
            Door::Open => Door::Closed,
            Door::Closed => Door::Open,
        }
    }
}
