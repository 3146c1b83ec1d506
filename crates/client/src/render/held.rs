//! Draws the player's hand and what is in it.

use adit_assets::Side;
use glam::{Vec3, vec3};

use super::camera::{Camera, Projection};
use super::cube::Cube;
use super::cubes::Cubes;
use super::frame::Frame;
use super::look::Look;
use super::scenery::{Held, Skin};
use super::textures::PLAIN_LAYER;
use super::view::View;

/// The hand is drawn this much smaller and nearer. It looks the same, but lies within the player's
/// body, where no wall can cut into it.
const SHRINK: f32 = 0.22;
/// Metres from the eye to the grip.
const DEPTH: f32 = 0.7;

pub(super) fn draw(held: &Held, frame: &Frame, cubes: &Cubes) {
    // A wide view would stretch it, and a narrow one lose it.
    let fov_y = Camera::DEFAULT_FOV_DEGREES.to_radians();
    let camera = Camera { projection: Projection::Perspective { fov_y }, ..*frame.view.camera };
    let half = (camera.viewport.as_dvec2() * camera.pixel_size(f64::from(DEPTH) / 2.0)).as_vec2();
    let grip = vec3(half.x * 0.62, half.y * -0.72, -DEPTH) + held.shift;
    let mut drawn = Vec::new();
    for part in &held.boxes {
        let turn = camera.rotation() * held.turn * part.turn;
        let centre = camera.rotation() * (grip + held.turn * part.centre);
        let mut add = |centre: Vec3, size: Vec3, paint| {
            drawn.push(Cube::turned(centre * SHRINK, size * SHRINK, turn, paint));
        };
        match &part.skin {
            &Skin::Color([r, g, b]) => add(centre, part.size, [r, g, b, PLAIN_LAYER]),
            Skin::Block(block) => {
                let [side, top] = [Side::Side, Side::Top].map(|side| Look::of(block).paint(side));
                add(centre, part.size, side);
                if top != side {
                    add(centre + turn * Vec3::Y * part.size / 2.0, part.size.with_y(0.001), top);
                }
            }
        }
    }
    cubes.draw_held(frame, &View { camera: &camera, ..frame.view }.lens(), &drawn);
}
