//! Where a player who has not moved yet is put, so that the first picture shows what they came for.

use std::f64::consts::TAU;

use adit_mesher::structure::Bounds;
use adit_sim::command::Teleport;
use adit_sim::{Player, Sim};
use adit_world::{CellBox, ChunkPos, Terrain};
use glam::{DVec3, dvec3};

/// At the start, looking a little down to where the ground nearby is lowest.
pub(crate) fn towards_open_ground(terrain: &Terrain) -> Teleport {
    let feet = terrain.spawn();
    let heights = |way: DVec3| -> i64 {
        [2.0, 5.0, 12.0, 30.0]
            .into_iter()
            .filter_map(|far| ground(terrain, feet + way * far))
            .map(i64::from)
            .sum()
    };
    let ways = (0..12).map(|hour| DVec3::NEG_Z.rotate_y(f64::from(hour) / 12.0 * TAU));
    let way = ways.min_by_key(|&way| heights(way)).unwrap_or(DVec3::NEG_Z);
    Teleport::new(feet).facing(way.with_y(-0.25))
}

/// On the ground south of `bounds`, looking at them. `None` once the player has left the start.
pub(crate) fn before(sim: &Sim, bounds: Bounds) -> Option<Teleport> {
    let terrain = sim.world().terrain();
    let size = bounds.max() - bounds.min();
    let gap = (0.7 * size.x.max(size.y)).clamp(6.0, 70.0);
    let place = bounds.centre().with_z(bounds.max().z + gap);
    let is_possible = sim.player().position() == terrain.spawn() && CellBox::WORLD.contains_point(place);
    let height = is_possible.then(|| ground(terrain, place))?.map_or(place.y, |ground| f64::from(ground + 1));
    let feet = dvec3(place.x.floor() + 0.5, height, place.z.floor() + 0.5);
    let facing = bounds.centre() - feet - DVec3::Y * Player::EYE_HEIGHT;
    CellBox::WORLD.contains_point(feet).then(|| Teleport::new(feet).facing(facing))
}

/// The height of the terrain's highest opaque cell over or under `place`.
fn ground(terrain: &Terrain, place: DVec3) -> Option<i32> {
    let cell = place.floor().as_ivec3();
    let chunk = ChunkPos::containing(cell);
    let height = terrain.highest_opaque(chunk.x, chunk.z)[((cell.x & 31) + 32 * (cell.z & 31)) as usize];
    (height != i32::MIN).then_some(height)
}
