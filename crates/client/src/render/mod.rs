//! Everything that is drawn in 3D.

mod camera;
mod gl;
mod overlay;
mod quality;
mod scenery;

pub use camera::{Camera, Projection};
pub use gl::with_backend;
pub use overlay::{Depth, Overlay, Pen};
pub use quality::Quality;
pub use scenery::Scenery;
