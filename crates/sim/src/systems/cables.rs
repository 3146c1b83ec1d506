//! The system that moves cables, and the component that holds their joints.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_mesher::structure::{Bounds, Cable, CableChain, Contact, Kind, Scene, Structure, StructureError};
use adit_world::{CellBox, ChunkPos, World};
use glam::DVec3;
use rayon::prelude::*;

use super::structures::record::{self, CHAIN};
use crate::changes::{ChangeStream, Changes};
use crate::ledger::{ComponentKind, Ledger, Row};
use crate::physics::{Chunks, sweep, top_of_overlap};

/// Fewer moving cables than this stay on the caller's thread.
const SHARED_CABLES: usize = 16;

/// The component of a cable's entity that says where its joints are.
pub(crate) type Joints = Arc<CableChain>;

/// Marks the cables that move, so that a tick never looks at the others.
struct Awake;

/// Reads the joints of the cables in `scene`, and poses them. One whose joints are lost is hung again.
pub(super) fn register(ledger: &mut Ledger, world: &World, scene: &mut Scene) {
    let records: BTreeMap<_, _> =
        ledger.claim(CHAIN).into_iter().map(|record| (record.id.clone(), record)).collect();
    let mut chains = Vec::new();
    for built in scene.iter() {
        let Some(cable) = swinging(built.structure()) else { continue };
        let saved = records.get(built.id().as_str()).and_then(|record| record::read_chain(record, cable));
        let chain = saved.or_else(|| CableChain::new(cable, obstacles(world, scene)).ok());
        chains.extend(chain.map(|chain| (built.id().clone(), Arc::new(chain))));
    }
    scene.pose_cables(chains.iter().map(|(id, chain)| (id, &**chain)));
    let kind = ComponentKind::<Joints> {
        name: CHAIN.to_owned(),
        encode: Box::new(|chain| Ok(record::write_chain(chain))),
        is_same: Arc::ptr_eq,
        parser: None,
    };
    ledger.register(kind, chains.iter().map(|(id, chain)| (id.into(), chain.clone())));
    for (id, _) in chains {
        mark_if_awake(ledger, &id);
    }
}

/// Moves each cable that is awake by one tick. In the game one waits until its chunks are loaded.
pub(super) fn swing(
    ledger: &mut Ledger,
    world: &mut World,
    scene: &mut Scene,
    changes: &mut ChangeStream,
    is_live: bool,
) {
    let mut is_ready = |pos: ChunkPos| {
        if !is_live {
            // A damaged chunk stays unloaded, and is as stone to the cable.
            let _ = world.load(pos);
        }
        !is_live || !pos.is_in_world() || world.loaded(pos).is_some()
    };
    let awake = ledger.mirror.entities.query_mut::<(&Arc<Structure>, &mut Joints)>().with::<&Awake>();
    let mut cables: Vec<_> =
        awake.into_iter().filter(|(_, chain)| chunks_around(chain).all(&mut is_ready)).collect();
    if cables.is_empty() {
        return;
    }
    let tick = |(_, chain): &mut (_, &mut Joints)| Arc::make_mut(chain).tick(obstacles(world, scene));
    cables.par_iter_mut().with_min_len(SHARED_CABLES).for_each(tick);
    scene.pose_cables(cables.iter().map(|(structure, chain)| (&structure.id, &***chain)));

    let structures: Vec<_> = cables.into_iter().map(|(structure, _)| structure.id.clone()).collect();
    for id in &structures {
        mark_if_awake(ledger, id);
    }
    ledger.touch::<Joints>();
    changes.publish(&Changes { structures, ..Changes::default() });
}

pub(super) fn awake(entities: &hecs::World) -> u64 {
    entities.query::<&Awake>().iter().len() as u64
}

/// For rows that an edit or a rollback has set.
pub(super) fn follow_rows(ledger: &mut Ledger, rows: &[Row]) {
    for row in rows.iter().filter(|row| row.is_of::<Joints>()) {
        mark_if_awake(ledger, row.id.as_str());
    }
}

/// Sets moving the cables that a change of these cells could disturb.
pub(super) fn wake_near(ledger: &mut Ledger, scene: &Scene, ground: &[CellBox]) {
    if ledger.rows().count::<Joints>() == 0 {
        return;
    }
    for built in ground.iter().flat_map(|cells| scene.in_box(cells.grown(1).into(), Kind::Cable)) {
        let Some(entity) = ledger.mirror.get(built.id()) else { continue };
        if let Ok(chain) = ledger.mirror.entities.query_one_mut::<&mut Joints>(entity) {
            Arc::make_mut(chain).wake();
            ledger.touch::<Joints>();
            mark_if_awake(ledger, built.id());
        }
    }
}

/// The joints of a cable that replaces `old`; `None` if the structure is no cable that swings.
pub(crate) fn joints_for(
    structure: &Structure,
    old: Option<(&Structure, &Joints)>,
    world: &World,
    scene: &Scene,
) -> Result<Option<Joints>, StructureError> {
    let Some(cable) = swinging(structure) else { return Ok(None) };
    let Some((old, chain)) = old else {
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

fn swinging(structure: &Structure) -> Option<&Cable> {
    structure.shape.as_cable().filter(|cable| cable.swings())
}

fn mark_if_awake(ledger: &mut Ledger, id: &str) {
    let Some(entity) = ledger.mirror.get(id) else { return };
    let entities = &mut ledger.mirror.entities;
    if entities.get::<&Joints>(entity).is_ok_and(|chain| !chain.is_asleep()) {
        entities.insert_one(entity, Awake).expect("it was just found");
    } else {
        // It fails only if there is nothing to remove.
        let _ = entities.remove_one::<Awake>(entity);
    }
}

fn chunks_around(chain: &CableChain) -> impl Iterator<Item = ChunkPos> + use<> {
    chain.points().into_iter().flat_map(|point| CellBox::from(point.floor().as_ivec3()).grown(1).chunks())
}

/// Cables lie on blocks and on the linings of laneways.
fn obstacles<'a>(world: &'a World, scene: &'a Scene) -> impl Fn(Bounds, DVec3) -> Option<Contact> + 'a {
    let chunks = Chunks::new(world, World::chunk);
    move |bounds, motion| {
        let block_at = |cell| chunks.block(cell);
        if top_of_overlap(bounds, block_at).is_some() {
            return Some(Contact::new(0.0, DVec3::ZERO));
        }
        sweep(bounds, motion, block_at, scene, Kind::Laneway)
    }
}
