//! Everything that is drawn in 3D.

mod camera;
mod overlay;
mod quality;
mod scenery;

pub use camera::{Camera, Projection};
pub use overlay::{Depth, Overlay, Pen};
pub use quality::Quality;
pub use scenery::Scenery;
