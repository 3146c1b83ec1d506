//! Drag handles: where they are, how large, which one the cursor is on, and how one follows it.
//!
//! All of it is plain geometry on a [`Camera`](crate::render::Camera), with no window.

mod grip;
mod layout;
mod paint;
mod screen;
mod slide;

pub(super) use grip::{Edge, Grip, Guide, Handle, Rail, Role, SHORTEST, growth};
pub(super) use layout::{EDGE_ON, Layout};
pub(super) use paint::{paint, paint_guide};
pub(super) use screen::{facing, pick};
pub(super) use slide::Slide;
