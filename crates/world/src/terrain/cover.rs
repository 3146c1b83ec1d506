//! What lies on the rock: turf, scree, snow, sand.

use crate::BlockId;
use crate::blocks::{CLAY, DIRT, GRASS, GRAVEL, SAND, SNOW};

/// The top few cells of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cover {
    pub surface: BlockId,
    pub beneath: BlockId,
    /// In metres, the surface included; 0 leaves the rock bare.
    pub depth: u8,
}

impl Cover {
    pub const MAX_DEPTH: u8 = 4;
    const BARE: Self = Self::all(GRAVEL, 0);

    pub const fn all(block: BlockId, depth: u8) -> Self {
        Self { surface: block, beneath: block, depth }
    }

    /// The cover of beaches and the sea bed. `patch` is noise in about -1..1.
    pub fn of_shore(height: f32, slope: f32, patch: f32) -> Self {
        if slope > 1.0 {
            Self::BARE
        } else if slope > 0.55 || height < -14.0 + 12.0 * patch {
            Self::all(GRAVEL, 2)
        } else if height < -3.0 && patch < -0.45 {
            Self::all(CLAY, 3)
        } else {
            Self::all(SAND, Self::MAX_DEPTH)
        }
    }

    pub fn is_turf(self) -> bool {
        self.surface == GRASS
    }

    /// Whether it would fall into a hollow beneath it.
    pub fn is_loose(self) -> bool {
        self.depth > 0 && matches!(self.surface, SAND | GRAVEL)
    }
}

/// The heights, in metres, at which the cover of dry land changes.
pub(super) struct Climate {
    /// Turf gives way to rock and scree about here.
    pub turf_line: f32,
    pub snow_line: f32,
    /// How far both lines wander up and down.
    pub wander: f32,
}

impl Climate {
    /// `slope` is rise over run, and `patch` is noise in about -1..1.
    #[inline]
    pub fn cover(&self, height: f32, slope: f32, patch: f32) -> Cover {
        let height = height + self.wander * patch;
        if height > self.snow_line {
            // Snow clings to steeper faces the higher they are.
            let steepest = 0.9 + (0.35 * (height - self.snow_line) / self.wander).min(1.1);
            return if slope < steepest { Cover::all(SNOW, 2) } else { Cover::BARE };
        }
        let exposure = ((height - self.turf_line) / (2.0 * self.wander) + 1.0).max(0.0);
        if slope < 1.15 + 0.15 * patch - 0.55 * exposure {
            Cover { surface: GRASS, beneath: DIRT, depth: if slope < 0.6 { Cover::MAX_DEPTH } else { 2 } }
        } else if slope < 0.7 && patch < 0.0 {
            Cover::all(GRAVEL, 2)
        } else {
            Cover::BARE
        }
    }
}
