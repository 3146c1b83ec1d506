//! The player's hand and what is in it.

use adit_assets::Side;
use adit_world::Block;
use glam::{Quat, Vec3, vec3};

use super::camera::{Camera, Projection};
use super::cubes::{Cube, Cubes};
use super::frame::Frame;
use super::looks::Look;
use super::textures::PLAIN_LAYER;
use super::view::View;

/// The hand is drawn this much smaller and nearer. It looks the same, but lies within the player's
/// body, where no wall can cut into it.
const SHRINK: f32 = 0.22;
/// Metres from the eye to the grip.
const DEPTH: f32 = 0.7;

/// Boxes that are drawn at the lower right of the picture.
#[derive(Clone, Debug)]
pub struct Held {
    pub boxes: Vec<HeldBox>,
    /// Metres from where the grip rests: to the right, up, and towards the eye.
    pub shift: Vec3,
    /// Its turn about the grip.
    pub turn: Quat,
}

/// In metres from the grip.
#[derive(Clone, Debug)]
pub struct HeldBox {
    pub centre: Vec3,
    pub size: Vec3,
    pub turn: Quat,
    pub skin: Skin,
}

/// What covers a box. A block need not be in any registry.
#[derive(Clone, Debug)]
pub enum Skin {
    Color([u8; 3]),
    Block(Block),
}

impl Held {
    pub(super) fn draw(&self, frame: &Frame, cubes: &Cubes) {
        // A wide view would stretch it, and a narrow one lose it.
        let fov_y = Camera::DEFAULT_FOV_DEGREES.to_radians();
        let camera = Camera { projection: Projection::Perspective { fov_y }, ..*frame.view.camera };
        let half = (camera.viewport.as_dvec2() * camera.pixel_size(f64::from(DEPTH) / 2.0)).as_vec2();
        let grip = vec3(half.x * 0.62, half.y * -0.72, -DEPTH) + self.shift;
        let mut drawn = Vec::new();
        for part in &self.boxes {
            let turn = camera.rotation() * self.turn * part.turn;
            let centre = camera.rotation() * (grip + self.turn * part.centre);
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
}
