//! Everything that is drawn in 3D.

mod camera;
mod canvas;
mod chips;
mod cubes;
mod daylight;
mod far;
mod figures;
mod frame;
mod gl;
mod icons;
mod light_atlas;
mod looks;
mod marks;
mod overlay;
mod preview;
mod programs;
mod quality;
mod renderer;
mod scenery;
mod shadows;
mod structures;
mod studio;
mod view;
mod voxels;

pub use camera::{Camera, Projection};
pub use figures::Figures;
pub use gl::with_backend;
pub use icons::{ICON_SIZE, block_icon};
pub use looks::Looks;
pub use overlay::{Depth, Overlay, Pen};
pub use quality::Quality;
pub use renderer::Renderer;
pub use scenery::Scenery;
pub use studio::{Flight, Studio, peak_memory_mib};
pub use view::View;
pub use voxels::ChunkVertices;
