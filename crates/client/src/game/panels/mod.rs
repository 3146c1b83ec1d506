//! What is drawn over the world while it runs.

pub(super) mod air;
pub(super) mod challenge;
pub(super) mod gas;
pub(super) mod help;
pub(super) mod hud;
mod icons;
mod picker;
pub(super) mod status;
pub(super) mod undrawn;

pub(super) use icons::Icons;
pub(super) use picker::Picker;
