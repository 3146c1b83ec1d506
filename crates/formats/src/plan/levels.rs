//! Finds the levels of a mine: the heights at which many metres of floor lie nearly flat.

use std::fmt;

use adit_mesher::structure::Scene;

/// The steepest floor of a level. Drains fall by 1 or 2%, and ramps by 10% and more.
const STEEPEST: f64 = 0.04;
/// Floors closer than this in height, in metres, are on one level.
const GAP: f64 = 3.0;
/// A level has at least this many metres of floor, and this share of the longest one's.
const LEAST_LENGTH: f64 = 15.0;
const LEAST_SHARE: f64 = 0.03;
/// How far a level's plan reaches under and over its floors, in metres. Ducts hang above them.
const UNDER: f64 = 2.0;
const OVER: f64 = 8.0;

/// One level of a mine. It displays as `Level -60 m`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    height: f64,
    /// The lowest and the highest of its floors.
    floors: [f64; 2],
    /// The heights that its plan shows.
    pub(super) shown: [f64; 2],
}

/// The levels of the laneways that are not hidden, from the top down.
pub fn levels(scene: &Scene) -> Vec<Level> {
    struct Floor {
        heights: [f64; 2],
        length: f64,
        /// The mean height, times the length.
        moment: f64,
    }
    let shown = scene.iter().filter(|built| !built.structure().hidden);
    let laneways = shown.filter_map(|built| built.structure().shape.as_laneway());
    let mut floors = Vec::new();
    for segment in laneways.flat_map(|laneway| laneway.segments()) {
        if segment.direction.y.abs() <= STEEPEST {
            let [a, b] = segment.ends.map(|end| end.y);
            let length = segment.length;
            floors.push(Floor { heights: [a.min(b), a.max(b)], length, moment: a.midpoint(b) * length });
        }
    }
    floors.sort_by(|a, b| a.heights[0].total_cmp(&b.heights[0]));
    floors.dedup_by(|upper, lower| {
        let is_same_level = upper.heights[0] - lower.heights[1] <= GAP;
        if is_same_level {
            lower.heights[1] = lower.heights[1].max(upper.heights[1]);
            lower.length += upper.length;
            lower.moment += upper.moment;
        }
        is_same_level
    });
    let longest = floors.iter().map(|floor| floor.length).fold(0.0, f64::max);
    floors.retain(|floor| floor.length >= LEAST_LENGTH.max(longest * LEAST_SHARE));

    let mut levels: Vec<Level> = Vec::new();
    for floor in floors.iter().rev() {
        let mut level = Level::new(floor.moment / floor.length, floor.heights);
        if let Some(above) = levels.last() {
            level.shown[1] = level.shown[1].min(above.shown[0]);
        }
        levels.push(level);
    }
    levels
}

impl Level {
    fn new(height: f64, floors: [f64; 2]) -> Self {
        // Adding zero turns -0 into 0.
        Self { height: height.round() + 0.0, floors, shown: [floors[0] - UNDER, floors[1] + OVER] }
    }

    /// The one of `levels` that shows `height`, or else a slice of the mine there.
    pub(super) fn at(height: f64, levels: &[Self]) -> Self {
        let found = levels.iter().find(|level| (level.shown[0]..=level.shown[1]).contains(&height));
        found.copied().unwrap_or_else(|| Self::new(height, [height; 2]))
    }

    /// The mean height of its floors, in whole metres.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// Whether a floor at this height is part of it.
    pub(super) fn holds(&self, height: f64) -> bool {
        (self.floors[0] - GAP / 2.0..=self.floors[1] + GAP / 2.0).contains(&height)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level {} m", self.height)
    }
}
