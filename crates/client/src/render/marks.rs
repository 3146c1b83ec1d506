//! Draws the lines and triangles of an [`Overlay`].

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec4, Vec4Swizzles};

use super::camera::Camera;
use super::frame::Frame;
use super::gl::{Attribute, DepthTest, Geometry, Indices, State};
use super::overlay::{Depth, Overlay, Pen};
use super::programs::Paint;

/// The opacity of a faded mark where something is in front of it.
const FADED: f32 = 0.3;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    clip: [f32; 4],
    color: [u8; 4],
}

pub(super) struct Marks {
    geometry: Geometry,
    quads: Indices,
}

impl Marks {
    pub fn new(quads: &Indices) -> Self {
        let geometry = Geometry::new::<Vertex>(&[Attribute::Floats(4), Attribute::Color], &[], quads);
        Self { geometry, quads: quads.clone() }
    }

    pub fn draw(&self, frame: &Frame, overlay: &Overlay) {
        let passes: [(Depth, &[(DepthTest, f32)]); 3] = [
            (Depth::Tested, &[(DepthTest::Visible, 1.0)]),
            (Depth::Faded, &[(DepthTest::Hidden, FADED), (DepthTest::Visible, 1.0)]),
            (Depth::OnTop, &[(DepthTest::Off, 1.0)]),
        ];
        for (depth, tests) in passes {
            let triangles = overlay.triangles.iter().filter(|(_, pen)| pen.depth == depth);
            let triangles = triangles.map(|&(corners, pen)| triangle(frame, corners, pen));
            let lines = overlay.lines.iter().filter(|(_, pen)| pen.depth == depth);
            let lines = lines.filter_map(|&(ends, pen)| line(frame, ends, pen));
            // Handles go over the lines that lead to them, and edges over the faces that they bound.
            let quads: Vec<_> = if depth == Depth::OnTop {
                lines.chain(triangles).collect()
            } else {
                triangles.chain(lines).collect()
            };
            if quads.is_empty() {
                continue;
            }
            self.quads.cover_quads(quads.len());
            self.geometry.stream(&quads);
            for &(test, opacity) in tests {
                if let Some(program) = frame.begin(Paint::Marks, State::BLENDED.depth_test(test)) {
                    program.set(c"u_opacity", opacity);
                    frame.draw(&self.geometry, 0..quads.len() as u32 * 6);
                }
            }
        }
    }
}

/// A quad whose second triangle is empty.
fn triangle(frame: &Frame, [a, b, c]: [DVec3; 3], pen: Pen) -> [Vertex; 4] {
    let facing = (b - a).cross(c - a).normalize_or_zero().dot(frame.view.camera.forward()).abs();
    let [red, green, blue, opacity] = pen.color;
    let [red, green, blue] =
        [red, green, blue].map(|channel| (f64::from(channel) * (0.6 + 0.4 * facing)) as u8);
    [a, b, c, c]
        .map(|corner| Vertex { clip: clip(frame, corner, 1.0).into(), color: [red, green, blue, opacity] })
}

/// A quad of the pen's width on the screen. `None` if the line is behind the camera.
fn line(frame: &Frame, [from, to]: [DVec3; 2], pen: Pen) -> Option<[Vertex; 4]> {
    let camera = frame.view.camera;
    let [near, far] = [from, to].map(|end| (end - camera.eye).dot(camera.forward()) - Camera::NEAR * 1.25);
    let cut = from.lerp(to, near / (near - far));
    let ends = match (near < 0.0, far < 0.0) {
        (true, true) => return None,
        (true, false) => [cut, to],
        (false, true) => [from, cut],
        (false, false) => [from, to],
    };
    let width = pen.width * frame.view.scenery.line_scale;
    let [from, to] = ends.map(|end| clip(frame, end, width.into()));
    let viewport = camera.viewport.as_vec2();
    let along = ((to.xy() / to.w - from.xy() / from.w) * viewport).normalize_or(Vec2::X) * width;
    let corner = |end: Vec4, pixels: Vec2| {
        let clip = end + (pixels / viewport * end.w).extend(0.0).extend(0.0);
        Vertex { clip: clip.into(), color: pen.color }
    };
    let aside = along.perp();
    Some([
        corner(from, -along - aside),
        corner(to, along - aside),
        corner(to, along + aside),
        corner(from, aside - along),
    ])
}

/// `point` in clip space, moved along its ray by about `pixels`' worth so that it shows on a surface.
fn clip(frame: &Frame, point: DVec3, pixels: f64) -> Vec4 {
    let camera = frame.view.camera;
    let position = frame.relative(point);
    let ray = frame.lens.parallel.unwrap_or(position.normalize_or_zero());
    let lift = camera.pixel_size(position.length().into()) * pixels * 2.0;
    frame.lens.matrix * (position - ray * lift as f32).extend(1.0)
}
