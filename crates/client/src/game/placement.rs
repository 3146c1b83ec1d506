//! The window's size, and whether it fills the screen, from one run to the next.

use anyhow::Result;
use glam::{UVec2, Vec2};
use macroquad::miniquad::window::{dpi_scale, screen_size};

use super::profile::Progress;
use crate::window::Desktop;

/// At a scale of 1.
const FIRST_SIZE: UVec2 = UVec2::new(1280, 720);
/// A window that is smaller than this was minimised.
const LEAST_SIZE: UVec2 = UVec2::splat(64);
const MOST_SIZE: UVec2 = UVec2::splat(8192);

/// The best guess before the desktop is known.
pub(super) fn opening_size(progress: &Progress) -> UVec2 {
    progress.window_size.map_or(FIRST_SIZE, |size| UVec2::from(size).clamp(LEAST_SIZE, MOST_SIZE))
}

/// Suits a window that has just opened to the desktop's scale and size, and to how it was left.
pub(super) fn restore(desktop: &mut Desktop, progress: &Progress) -> Result<()> {
    let opened = opening_size(progress);
    let scale = if progress.window_size.is_none() { dpi_scale() / Desktop::pixels_a_unit() } else { 1.0 };
    let size = (opened.as_vec2() * scale).as_uvec2().min(desktop.largest_window()).max(LEAST_SIZE);
    if size != opened {
        desktop.resize(size)?;
    }
    if progress.fullscreen {
        desktop.set_fullscreen(true)?;
    }
    Ok(())
}

pub(super) fn switch_fullscreen(desktop: &mut Desktop, progress: &mut Progress) -> Result<()> {
    remember(desktop, progress);
    desktop.set_fullscreen(!desktop.is_fullscreen())
}

pub(super) fn remember(desktop: &Desktop, progress: &mut Progress) {
    progress.fullscreen = desktop.is_fullscreen();
    let size = (Vec2::from(screen_size()) / Desktop::pixels_a_unit()).as_uvec2();
    if !progress.fullscreen && size.cmpge(LEAST_SIZE).all() {
        progress.window_size = Some(size.into());
    }
}
