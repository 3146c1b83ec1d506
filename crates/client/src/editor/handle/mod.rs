//! Drag handles: where they are, how large, which one the cursor is on, and what dragging one does.
//!
//! All of it is plain geometry on a [`Camera`](crate::render::Camera), with no window.

mod grip;
mod layout;
mod paint;
mod reshape;
mod screen;
mod slide;

pub(super) use grip::{Edge, Grip, Guide, Handle, Rail, Role};
pub(super) use layout::{Layout, handles};
pub(super) use paint::{paint, paint_guide};
pub(super) use reshape::{Reshape, SHORTEST, growth};
pub(super) use screen::pick;
pub(super) use slide::Slide;
