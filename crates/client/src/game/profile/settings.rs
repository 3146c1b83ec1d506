//! The player's choices, which hold for every world.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::graphics::Graphics;
use crate::input::Bindings;
use crate::render::{Camera, Quality};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// Degrees from the bottom of the screen to the top.
    pub(crate) field_of_view: f64,
    pub(crate) mouse_speed: f64,
    pub(crate) invert_mouse: bool,
    pub(crate) interface_scale: f64,
    pub(crate) volume: f64,
    pub(crate) blast_shake: bool,
    pub(crate) blast_flash: bool,
    pub(crate) show_hand: bool,
    pub(crate) vsync: bool,
    #[serde(skip_serializing_if = "Graphics::is_automatic")]
    pub(crate) graphics: Graphics,
    pub(crate) keys: Bindings,
}

impl Settings {
    pub(crate) const FIELDS_OF_VIEW: RangeInclusive<f64> = 30.0..=120.0;
    pub(crate) const MOUSE_SPEEDS: RangeInclusive<f64> = 0.1..=10.0;
    pub(crate) const INTERFACE_SCALES: RangeInclusive<f64> = 0.5..=2.0;
    pub(crate) const VOLUMES: RangeInclusive<f64> = 0.0..=1.0;

    pub(super) fn check(&self) -> Result<()> {
        within("field_of_view", self.field_of_view, Self::FIELDS_OF_VIEW)?;
        within("mouse_speed", self.mouse_speed, Self::MOUSE_SPEEDS)?;
        within("interface_scale", self.interface_scale, Self::INTERFACE_SCALES)?;
        within("volume", self.volume, Self::VOLUMES)?;
        let graphics = self.graphics.over(Quality::default());
        within("view_distance", graphics.view_distance, Quality::VIEW_DISTANCES)?;
        within("detail_distance", graphics.detail_distance, Quality::DETAIL_DISTANCES)
    }
}

fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    ensure!(
        range.contains(&value),
        "{name} is {value}, but must be from {} to {}",
        range.start(),
        range.end()
    );
    Ok(())
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            field_of_view: Camera::DEFAULT_FOV_DEGREES,
            mouse_speed: 1.0,
            invert_mouse: false,
            interface_scale: 1.0,
            volume: 0.8,
            blast_shake: true,
            blast_flash: true,
            show_hand: true,
            vsync: true,
            graphics: Graphics::default(),
            keys: Bindings::default(),
        }
    }
}
