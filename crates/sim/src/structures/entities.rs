//! The hecs entity of each structure.

use adit_mesher::structure::{Shape, StructureId};
use rustc_hash::FxHashMap;

use super::ledger::Entry;

/// Marks the cables that move, so that a tick never looks at the others.
pub(super) struct Awake;

/// An entity lasts through every update, and with it the components that a user has added.
#[derive(Debug, Default)]
pub(super) struct Entities(FxHashMap<StructureId, hecs::Entity>);

impl Entities {
    pub fn get(&self, id: &str) -> Option<hecs::Entity> {
        self.0.get(id).copied()
    }

    /// Spawns, updates or despawns the entity. One that a user has despawned comes back.
    pub fn set(&mut self, id: &StructureId, entry: Option<&Entry>, ecs: &mut hecs::World) {
        let old = self.0.remove(id).filter(|&entity| ecs.contains(entity));
        let Some(entry) = entry else {
            old.map(|entity| ecs.despawn(entity));
            return;
        };
        let mut components = hecs::EntityBuilder::new();
        match entry.structure.shape.clone() {
            Shape::Duct(duct) => components.add(duct),
            Shape::Laneway(laneway) => components.add(laneway),
            Shape::Cylinder(cylinder) => components.add(cylinder),
            Shape::Cable(cable) => components.add(cable),
            Shape::Wall(wall) => components.add(wall),
            _ => &mut components,
        }
        .add(id.clone());
        if let Some(chain) = entry.chain.as_deref() {
            components.add(chain.clone());
        }
        let entity = old.unwrap_or_else(|| ecs.spawn(()));
        // Only `Awake` can be missing, and then there is nothing to remove.
        let _ = ecs.remove_one::<Awake>(entity);
        if entry.chain.as_ref().is_some_and(|chain| !chain.is_asleep()) {
            components.add(Awake);
        }
        ecs.insert(entity, components.build()).expect("the entity is alive");
        self.0.insert(id.clone(), entity);
    }
}
