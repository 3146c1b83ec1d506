//! Drag handles: where they are, how large, which one the cursor is on, and what dragging one does.
//!
//! All of it is plain geometry on a [`Camera`](crate::render::Camera), with no window.

mod grip;
mod layout;
mod paint;
mod reshape;
mod screen;
mod slide;

pub(super) use grip::{Grip, Handle, Role};
pub(super) use layout::handles;
pub(super) use paint::{paint, paint_guide};
pub(super) use reshape::Reshape;
pub(super) use screen::pick;
pub(super) use slide::Slide;
