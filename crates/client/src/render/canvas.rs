//! The picture that a frame is drawn to, from the sky behind it to the glow on top.

use std::cell::OnceCell;

use glam::{UVec2, Vec2};

use super::camera::{Camera, Projection};
use super::frame::Frame;
use super::gl::{Filter, Format, Geometry, Indices, State, Target, Texture, Unit};
use super::programs::Paint;
use super::snapshot::Snapshot;

/// What a canvas is made for. When any of it changes, a new one is needed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CanvasOptions {
    pub size: UVec2,
    /// Samples a pixel; 0 without anti-aliasing.
    pub samples: u32,
    pub bloom: bool,
}

/// A target whose colours shaders can read.
struct Sheet {
    target: Target,
    color: Texture,
}

impl Sheet {
    fn new(unit: Unit, size: UVec2, depth: Option<&Texture>) -> Self {
        let color = Texture::flat(unit, Format::Rgba, size, Filter::Smooth);
        Self { target: Target::of_textures(&color, depth), color }
    }
}

struct Bloom {
    /// Small sheets, blurred from one to the other and back.
    glow: [Sheet; 2],
    result: Sheet,
}

pub(super) struct Canvas {
    pub options: CanvasOptions,
    /// False if the driver could not make a picture like this.
    pub is_usable: bool,
    scene: Target,
    copy: Sheet,
    depth_copy: Texture,
    /// Made when glass and water are first seen together.
    water_depths: OnceCell<(Target, Texture)>,
    bloom: Option<Bloom>,
    /// One triangle that covers the picture.
    cover: Geometry,
}

impl Canvas {
    pub fn new(options: CanvasOptions) -> Self {
        let size = options.size;
        let depth_copy = Texture::flat(Unit::SceneDepth, Format::Depth, size, Filter::Exact);
        let bloom = options.bloom.then(|| Bloom {
            glow: [(); 2].map(|()| Sheet::new(Unit::Glow, (size / 4).max(UVec2::ONE), None)),
            result: Sheet::new(Unit::Glow, size, None),
        });
        let scene = Target::with_samples(size, options.samples);
        let copy = Sheet::new(Unit::SceneColor, size, Some(&depth_copy));
        Self {
            options,
            is_usable: scene.is_usable() && copy.target.is_usable(),
            scene,
            copy,
            depth_copy,
            water_depths: OnceCell::new(),
            bloom,
            cover: Geometry::instanced(&[], &Indices::new(&[0, 1, 2])),
        }
    }

    /// Starts a frame. Colours stay, since the sky will fill whatever nothing else does.
    pub fn begin(&self) {
        self.scene.clear_depth();
    }

    /// Fills the pixels that are still empty.
    pub fn draw_sky(&self, frame: &Frame) {
        let Some(program) = frame.begin(Paint::Sky, State { writes_depth: false, ..State::OPAQUE }) else {
            return;
        };
        let camera = match frame.view.camera.projection {
            Projection::Perspective { .. } => *frame.view.camera,
            // Parallel rays see a single point of the sky.
            Projection::Orthographic { .. } => {
                Camera { projection: Projection::Perspective { fov_y: 0.0 }, ..*frame.view.camera }
            }
        };
        let half = camera.viewport.as_dvec2() * camera.pixel_size(0.5);
        program.set(c"u_right", (camera.right() * half.x).as_vec3());
        program.set(c"u_up", (camera.up() * half.y).as_vec3());
        program.set(c"u_heavens", frame.daylight.heavens);
        program.set(c"u_night", frame.daylight.night);
        program.set(c"u_buried", f32::from(frame.surroundings.burial.is_some()));
        frame.draw(&self.cover, 0..3);
    }

    /// Lets shaders read the colours and depths drawn so far.
    pub fn share(&self) {
        self.scene.copy_to(&self.copy.target, true);
        self.copy.color.bind();
        self.depth_copy.bind();
        self.scene.bind();
    }

    /// Lets shaders read the depths that `draw` gives the water. The picture stays as it is.
    pub fn find_water(&self, draw: impl FnOnce()) {
        let (target, depths) = self.water_depths.get_or_init(|| {
            let size = self.options.size.extend(1);
            let depths = Texture::array(Unit::WaterDepth, Format::Depth, size, Filter::Exact);
            (Target::of_depth_layer(&depths, 0), depths)
        });
        target.clear_depth();
        draw();
        depths.bind();
        self.scene.bind();
    }

    /// Ends a frame.
    pub fn finish(&self, frame: &Frame) {
        if self.options.samples > 0 || self.bloom.is_some() {
            self.scene.copy_to(&self.copy.target, false);
        }
        let Some(Bloom { glow, result }) = &self.bloom else { return };
        self.copy.color.bind();
        let step = |paint, from: &Sheet, to: &Sheet, stride: Vec2| {
            to.target.bind();
            from.color.bind_to(Unit::Glow);
            if let Some(program) = frame.begin(paint, State::FILTER) {
                program.set(c"u_stride", stride);
                frame.draw(&self.cover, 0..3);
            }
        };
        let size = self.options.size.as_vec2();
        step(Paint::GatherGlow, &self.copy, &glow[0], 2.0 / size);
        for spread in [0.003, 0.011] {
            step(Paint::BlurGlow, &glow[0], &glow[1], Vec2::X * spread * size.y / size.x);
            step(Paint::BlurGlow, &glow[1], &glow[0], Vec2::Y * spread);
        }
        step(Paint::AddGlow, &glow[0], result, Vec2::ZERO);
    }

    /// The last finished frame.
    pub fn finished(&self) -> &Target {
        match &self.bloom {
            Some(bloom) => &bloom.result.target,
            None if self.options.samples > 0 => &self.copy.target,
            None => &self.scene,
        }
    }

    /// Waits for the last frame, and copies it from the GPU.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::new(self.options.size, self.finished().read())
    }
}
