//! Safe wrappers of the raw OpenGL that miniquad does not offer.
//!
//! Everything here is for the window's thread, while the window is open. miniquad remembers the state
//! that it set, so all other calls go between [`Borrow::new`] and the end of that guard.

#![allow(unsafe_code)]

mod driver;
mod geometry;
mod program;
mod state;
mod target;
mod texture;

pub use driver::{Driver, finish, take_gl_error, with_backend};
pub use geometry::{Attribute, Geometry, Indices};
pub use program::Program;
pub use state::{Borrow, DepthTest, State};
pub use target::Target;
pub use texture::{Filter, Format, Texture, Unit};
