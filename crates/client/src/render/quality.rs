//! The settings that trade looks for speed.

use std::ops::RangeInclusive;

/// How far the view reaches, and which costly effects are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quality {
    /// Metres, within [`Self::VIEW_DISTANCES`].
    pub view_distance: u32,
    /// Metres within which every block is drawn, within [`Self::DETAIL_DISTANCES`]. Beyond, the ground is coarser.
    pub detail_distance: u32,
    /// Shadows cast by the sun and the moon.
    pub shadows: bool,
    /// Four samples a pixel.
    pub anti_aliasing: bool,
    pub clouds: bool,
    /// Grass tufts and flowers are drawn far away too, and sway.
    pub lush_plants: bool,
    /// Water ripples, glitters and mirrors the sky.
    pub rippling_water: bool,
    /// Lamps and the sun glow.
    pub bloom: bool,
    /// Chips of broken blocks, and dust in laneways.
    pub particles: bool,
}

impl Quality {
    pub const VIEW_DISTANCES: RangeInclusive<u32> = 16..=4096;
    pub const DETAIL_DISTANCES: RangeInclusive<u32> = 48..=384;

    /// For a GPU.
    pub const HIGH: Self = Self {
        view_distance: 1024,
        detail_distance: 192,
        shadows: true,
        anti_aliasing: true,
        clouds: true,
        lush_plants: true,
        rippling_water: true,
        bloom: true,
        particles: true,
    };

    /// For a software renderer.
    pub const LOW: Self = Self {
        view_distance: 384,
        detail_distance: 96,
        shadows: false,
        anti_aliasing: false,
        clouds: true,
        lush_plants: false,
        rippling_water: false,
        bloom: false,
        particles: true,
    };

    /// Each setting as it is, or as in [`Self::LOW`] if that asks less.
    pub(super) fn lowered(self) -> Self {
        Self {
            view_distance: self.view_distance.min(Self::LOW.view_distance),
            detail_distance: self.detail_distance.min(Self::LOW.detail_distance),
            clouds: self.clouds,
            particles: self.particles,
            ..Self::LOW
        }
    }
}

impl Default for Quality {
    fn default() -> Self {
        Self::HIGH
    }
}
