//! What the commands that change nothing answer.

use adit_mesher::structure::{self, Kind, KindMask, Scene, StructureId, Surface};
use adit_world::{Block, CellBox, Shape, World};
use glam::{DVec3, IVec3};

use crate::census::census;
use crate::command::{Project, Raycast};
use crate::systems::State;
use crate::systems::player::{self, unit};
use crate::systems::structures::{self, find};
use crate::{Description, Hit, Listing, Reply, Result};

pub(super) fn block(world: &World, cell: IVec3) -> Result<Reply> {
    Ok(Reply::Block { block: world.registry().block(world.get(cell)?).name().to_owned() })
}

pub(super) fn light(world: &World, cell: IVec3) -> Result<Reply> {
    let light = world.light(cell)?;
    Ok(Reply::Light { sky: light.sky(), lamp: light.lamp() })
}

pub(super) fn count(world: &World, cells: CellBox) -> Result<Reply> {
    let (blocks, water) = census(world, cells)?;
    Ok(Reply::Counted { filled: blocks.values().sum(), blocks, water })
}

pub(super) fn player(state: &mut State) -> Reply {
    let is_live = state.is_live();
    let on_ground = player::is_supported(&state.ledger, &mut state.world, &state.scene, is_live);
    Reply::Player { at: player::get(&state.ledger).position(), on_ground }
}

pub(crate) fn hash(state: &State) -> Result<u64> {
    Ok(state.world.content_hash()?.wrapping_add(structures::hash(&state.scene)))
}

pub(super) fn list(scene: &Scene, kind: Option<Kind>) -> Reply {
    let all = scene.iter().map(|built| built.structure());
    let wanted = all.filter(|structure| kind.is_none_or(|kind| kind == structure.kind()));
    let structures =
        wanted.map(|each| Listing { id: each.id.clone(), kind: each.kind(), name: each.name.clone() });
    Reply::Listed { structures: structures.collect() }
}

pub(super) fn describe(scene: &Scene, id: &StructureId) -> Result<Reply> {
    let built = find(scene, id)?;
    let mut structure = built.structure().clone();
    if let structure::Shape::Duct(duct) = &mut structure.shape {
        duct.vertical_offset = Some(duct.offset());
    }
    let (path, measures) = (built.path().to_vec(), built.measures().clone());
    let bounds = Some(built.bounds()).filter(|bounds| !bounds.is_empty());
    Ok(Reply::Described(Box::new(Description { structure, path, bounds, measures })))
}

pub(super) fn project(scene: &Scene, Project { id, point }: Project) -> Result<Reply> {
    let built = find(scene, &id)?;
    // Any height will do, as for the origin of a ray.
    if !point.abs().cmple(DVec3::splat(-f64::from(CellBox::WORLD.min().x))).all() {
        return Err(adit_world::Error::OutOfRange(point).into());
    }
    Ok(Reply::Projected { foot: built.foot(point), nearest: built.nearest(point) })
}

pub(super) fn ray(state: &State, ray: &Raycast) -> Result<Reply> {
    let stops = |block: &Block| block.shape() != Shape::Empty;
    Ok(Reply::Ray { hit: raycast(state, ray.origin, ray.direction, ray.max, stops)? })
}

/// A structure that lies right on a block's face, as a lining often does, is met together with it.
pub(crate) fn raycast(
    state: &State,
    origin: DVec3,
    direction: DVec3,
    max: f64,
    stops: impl Fn(&Block) -> bool,
) -> Result<Option<Hit>> {
    const TOGETHER: f64 = 1e-5;
    let block = state.world.raycast(origin, direction, max, stops)?.map(|hit| Hit {
        distance: hit.distance,
        normal: hit.normal.map(|normal| normal.as_dvec3()),
        cell: Some(hit.cell),
        id: None,
        door: None,
    });
    let reach = block.as_ref().map_or(max, |block| block.distance + TOGETHER);
    let Some(hit) = state.scene.raycast(origin, unit(direction, "direction")?, reach, KindMask::ALL) else {
        return Ok(block);
    };
    let door = if let Surface::DoorLeaf { opening, .. } = hit.surface { Some(opening) } else { None };
    let alone = Hit { distance: hit.distance, normal: Some(hit.normal), cell: None, id: None, door };
    let first = block.filter(|block| block.distance < hit.distance + TOGETHER).unwrap_or(alone);
    Ok(Some(Hit { id: Some(hit.id), door, ..first }))
}
