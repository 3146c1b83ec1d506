//! The system that moves cables, and what they lie on.

use std::sync::Arc;

use adit_mesher::structure::{
    Bounds, Built, Cable, CableChain, Contact, Kind, Scene, Structure, StructureError, StructureId,
};
use adit_world::{CellBox, ChunkPos, World};
use glam::DVec3;
use rayon::prelude::*;

use super::entities::Awake;
use super::ground::Chunks;
use super::ledger::Entry;
use crate::sweep::{cells_inside, sweep_cell};

/// The longest move that is tested against blocks in one piece, in metres.
const STRIDE: f64 = 2.0;
/// Fewer moving cables than this stay on the caller's thread.
const SHARED_CABLES: usize = 16;

/// Moves each cable that is awake by one tick, and gives their chains. Those that come to rest sleep.
pub(super) fn swing(
    ecs: &mut hecs::World,
    world: &mut World,
    scene: &Scene,
    may_load: bool,
) -> Vec<(StructureId, CableChain)> {
    let mut is_ready = |pos: ChunkPos| {
        if may_load {
            // A damaged chunk stays unloaded, and is as stone to the cable.
            let _ = world.load(pos);
        }
        may_load || !pos.is_in_world() || world.loaded(pos).is_some()
    };
    let awake = ecs.query_mut::<(hecs::Entity, &StructureId, &mut CableChain)>().with::<&Awake>();
    let mut cables: Vec<_> =
        awake.into_iter().filter(|(_, _, chain)| chunks_around(chain).all(&mut is_ready)).collect();

    let world = &*world;
    cables
        .par_iter_mut()
        .with_min_len(SHARED_CABLES)
        .for_each(|(_, _, chain)| chain.tick(obstacles(world, scene)));
    let asleep: Vec<_> =
        cables.iter().filter(|(_, _, chain)| chain.is_asleep()).map(|&(entity, ..)| entity).collect();
    let moved = cables.into_iter().map(|(_, id, chain)| (id.clone(), chain.clone())).collect();
    for entity in asleep {
        ecs.remove_one::<Awake>(entity).expect("the query found it");
    }
    moved
}

pub(super) fn awake(ecs: &hecs::World) -> u64 {
    ecs.query::<&Awake>().iter().len() as u64
}

/// The cables that a change of blocks could set moving.
pub(super) fn near(scene: &Scene, cells: CellBox) -> impl Iterator<Item = &StructureId> {
    scene.in_box(cells.grown(1).into(), Kind::Cable).into_iter().map(Built::id)
}

/// The chain of a structure that replaces `old`; `None` unless it is a cable.
pub(super) fn chain_for(
    structure: &Structure,
    old: Option<&Entry>,
    world: &World,
    scene: &Scene,
) -> Result<Option<Arc<CableChain>>, StructureError> {
    let Some(cable) = structure.shape.as_cable() else { return Ok(None) };
    let Some((old, chain)) = old.and_then(|old| Some((&old.structure, old.chain.as_ref()?))) else {
        return Ok(Some(Arc::new(CableChain::new(cable, obstacles(world, scene))?)));
    };
    let mut chain = chain.clone();
    // Nothing wakes a hidden cable, so it wakes when it is shown.
    let physics = |cable: &Cable| (cable.start, cable.end, cable.length, cable.radius, cable.links);
    if old.shape.as_cable().map(physics) != Some(physics(cable)) || old.hidden && !structure.hidden {
        Arc::make_mut(&mut chain).follow(cable, obstacles(world, scene))?;
    }
    Ok(Some(chain))
}

fn chunks_around(chain: &CableChain) -> impl Iterator<Item = ChunkPos> + use<> {
    chain.points().into_iter().flat_map(|point| CellBox::from(point.floor().as_ivec3()).grown(1).chunks())
}

/// Cables lie on blocks and on the linings of laneways.
fn obstacles<'a>(world: &'a World, scene: &'a Scene) -> impl Fn(Bounds, DVec3) -> Option<Contact> + 'a {
    let chunks = Chunks::new(world, World::chunk);
    move |bounds, motion| {
        let contacts = sweep_blocks(&chunks, bounds, motion).into_iter().chain(scene.sweep(
            bounds,
            motion,
            Kind::Laneway,
        ));
        contacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}

fn sweep_blocks(chunks: &Chunks, bounds: Bounds, motion: DVec3) -> Option<Contact> {
    let is_solid = |cell: &_| chunks.block(*cell).is_solid();
    if cells_inside(bounds).cells().any(|cell| is_solid(&cell)) {
        return Some(Contact::new(0.0, DVec3::ZERO));
    }
    let strides = (motion.length() / STRIDE).ceil();
    (0..strides as u32).map(f64::from).find_map(|stride| {
        let [from, to] =
            [stride, stride + 1.0].map(|stride| cells_inside(bounds.moved(motion * stride / strides)));
        let contacts =
            from.union(to).cells().filter(is_solid).filter_map(|cell| sweep_cell(bounds, motion, cell));
        contacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    })
}
