//! An eye inside rock. Faces have no backs, so it would look straight out at the sky.

use adit_assets::Side;
use adit_world::{BlockId, ChunkPos, World, blocks};
use glam::{Vec3, vec3};

use super::camera::Camera;
use super::cube::Cube;
use super::daylight::Hues;
use super::looks::Looks;
use super::view::View;

/// What stands in for the sky, in linear colour.
const BACKDROP: Vec3 = vec3(0.006, 0.006, 0.007);

/// The opaque block that the eye is in.
#[derive(Clone, Copy)]
pub(super) struct Burial(BlockId);

impl Burial {
    pub fn of(world: &World, view: &View) -> Option<Self> {
        let cell = view.camera.eye.floor().as_ivec3();
        let pos = ChunkPos::containing(cell);
        if view.scenery.cutaway.is_some_and(|cut| cell.y >= cut) || !pos.is_in_world() {
            return None;
        }
        let Some(chunk) = world.loaded(pos) else {
            // An orbiting eye may be far from all that is loaded.
            let (lowest_ground, _) = world.terrain().height_range(pos.x, pos.z)?;
            return (cell.y < lowest_ground).then_some(Self(blocks::STONE));
        };
        let block = chunk.get(cell);
        world.registry().block(block).is_opaque().then_some(Self(block))
    }

    /// Takes the sky out of the fog and the water too.
    pub fn darken(hues: &mut Hues) {
        hues.zenith = BACKDROP;
        hues.horizon = BACKDROP;
        hues.afterglow = Vec3::ZERO;
    }

    /// The block, as a sheet that fills the picture, through which x-ray shows structures. There is
    /// none in edit mode or a cutaway, which look through the rock into the hollows beyond.
    pub fn sheet(self, view: &View, looks: &Looks) -> Option<Cube> {
        if view.scenery.focus.is_some() || view.scenery.cutaway.is_some() {
            return None;
        }
        let camera = view.camera;
        let depth = Camera::NEAR * 1.05;
        let edge = (f64::from(camera.viewport.max_element()) * camera.pixel_size(depth) * 1.1) as f32;
        let centre = (camera.forward() * depth).as_vec3();
        let paint = looks.get(self.0).paint(Side::Side);
        Some(Cube::turned(centre, vec3(edge, edge, 0.001), camera.rotation(), paint))
    }
}
