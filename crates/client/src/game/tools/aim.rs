//! What the crosshair points at.

use adit_sim::structure::Kind;
use adit_sim::{Hit, Sim};
use adit_world::{Block, CellBox, Mirror, RayHit, Shape, World};
use glam::{DVec3, IVec3};

use crate::render::Camera;

/// How far tools reach, in metres.
const TOOL_REACH: f64 = 120.0;

/// The first block on the line of sight that `stops` it. A damaged chunk has nothing to aim at.
pub(super) fn block(world: &World, camera: &Camera, reach: f64, stops: fn(&Block) -> bool) -> Option<RayHit> {
    world.raycast(camera.eye, camera.forward(), reach, stops).ok()?
}

/// The first solid block within a tool's reach: tools see through water and plants.
pub(super) fn ground(world: &World, camera: &Camera) -> Option<RayHit> {
    block(world, camera, TOOL_REACH, Block::is_solid)
}

/// The structure that comes before any block that `stops` the line of sight. A laneway never does: tools go
/// through its lining to the rock.
pub(super) fn structure(sim: &Sim, camera: &Camera, reach: f64, stops: fn(&Block) -> bool) -> Option<Hit> {
    let hit = sim.raycast(camera.eye, camera.forward(), reach, stops).ok()??;
    (sim.structures().get(hit.id.as_ref()?)?.structure().kind() != Kind::Laneway).then_some(hit)
}

/// The cell before the first structure within a tool's reach, or else that of the ground.
pub(super) fn ground_or_structure(sim: &Sim, camera: &Camera) -> Option<IVec3> {
    match structure(sim, camera, TOOL_REACH, Block::is_solid) {
        Some(hit) => Some(air(camera, hit.distance - 0.01)),
        None => Some(ground(sim.world(), camera)?.cell),
    }
}

/// The cell of the ground, or else the one that hangs `distance` metres ahead.
pub(super) fn ground_or_air(world: &World, camera: &Camera, distance: f64) -> IVec3 {
    ground(world, camera).map_or_else(|| air(camera, distance), |hit| hit.cell)
}

pub(super) fn air(camera: &Camera, distance: f64) -> IVec3 {
    (camera.eye + camera.forward() * distance).floor().as_ivec3()
}

pub(super) fn is_tangible(block: &Block) -> bool {
    block.is_solid() || block.shape() == Shape::Cross
}

/// The unit vector along the axis that `direction` follows most.
pub(super) fn main_axis(direction: DVec3) -> IVec3 {
    let axis = direction.abs().max_position();
    IVec3::AXES[axis] * if direction[axis] < 0.0 { -1 } else { 1 }
}

/// The mirror that swaps left and right, as the player looks.
pub(super) fn left_to_right(camera: &Camera) -> Mirror {
    if main_axis(camera.right()).x == 0 { Mirror::Z } else { Mirror::X }
}

/// The corners of a box of cells, a hair outside it so that marks on it are not hidden by its faces.
pub(super) fn corners(cells: CellBox) -> (DVec3, DVec3) {
    (cells.min().as_dvec3() - 0.004, cells.max().as_dvec3() + 1.004)
}

/// As `12 × 4 × 8`: along x, up, and along z.
pub(in crate::game) fn dimensions(cells: CellBox) -> String {
    let size = cells.size();
    format!("{} × {} × {}", size.x, size.y, size.z)
}
