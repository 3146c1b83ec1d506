//! The place of a run along and across its laneways.

use serde::Serialize;

use crate::structure::check;
use crate::structure::error::{Result, StructureError};
use crate::structure::laneway::Profile;

/// Where a routed duct, pipe, rail or cable runs in its laneways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hanging {
    /// From -1 at the left wall, through 0 under the crown, to 1 at the right wall, as the route is walked.
    pub side: f64,
    /// Metres that it runs on beyond the start and the end of its route. It stops short if they are negative.
    pub extend: [f64; 2],
}

impl Hanging {
    /// From end to end, at this [`side`](Self::side).
    pub fn at_side(side: f64) -> Self {
        Self { side, extend: [0.0; 2] }
    }

    /// The same place, with the route walked the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { side: 0.0 - self.side, extend: [self.extend[1], self.extend[0]] }
    }

    /// Metres from the middle of a section of this width to a tube of this radius whose `side` is 1.
    pub fn reach(profile: Profile, width: f64, radius: f64) -> f64 {
        // A circle has no height at its full width.
        let share = if profile == Profile::Round { 0.7 } else { 1.0 };
        share * (width / 2.0 - 1.5 * radius).max(0.0)
    }

    pub(in crate::structure) fn check(&self) -> Result<()> {
        if !(-1.0..=1.0).contains(&self.side) {
            return Err(StructureError::malformed(
                "side",
                format!("must be from -1 to 1, not {}", self.side),
            ));
        }
        self.extend.iter().try_for_each(|&metres| check::finite("extend", metres))
    }
}
