//! The hecs world, and which of its entities has which id.

use rustc_hash::FxHashMap;

use crate::EntityId;

/// Marks an entity that is never saved or rolled back on its own, whatever components it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::exhaustive_structs, reason = "a marker holds nothing")]
pub struct Transient;

#[derive(Default)]
pub(crate) struct Mirror {
    pub entities: hecs::World,
    /// An entry may outlive its entity, if a system has despawned that.
    by_id: FxHashMap<EntityId, hecs::Entity>,
    /// The last number that was given as an id, or found in the world file as one.
    last_number: u64,
}

impl Mirror {
    /// The entity that was last known to have this id, if it still has.
    pub fn get(&self, id: &str) -> Option<hecs::Entity> {
        let entity = *self.by_id.get(id)?;
        self.entities.get::<&EntityId>(entity).is_ok_and(|own| own.as_str() == id).then_some(entity)
    }

    /// Like [`get`](Self::get), but also looks through the entities that were spawned with an id since.
    pub fn find(&self, id: &str) -> Option<hecs::Entity> {
        self.get(id).or_else(|| {
            let mut named = self.entities.query::<(hecs::Entity, &EntityId)>();
            named.iter().find(|(_, own)| own.as_str() == id).map(|(entity, _)| entity)
        })
    }

    pub(super) fn get_or_spawn(&mut self, id: &EntityId) -> hecs::Entity {
        self.get(id.as_str()).unwrap_or_else(|| {
            let entity = self.entities.spawn((id.clone(),));
            self.by_id.insert(id.clone(), entity);
            entity
        })
    }

    pub(super) fn despawn(&mut self, id: &str) {
        if let Some(entity) = self.get(id) {
            self.entities.despawn(entity).expect("it was just found");
        }
        self.by_id.remove(id);
    }

    pub(super) fn forget_if_gone(&mut self, id: &str) {
        if self.get(id).is_none() {
            self.by_id.remove(id);
        }
    }

    /// Makes sure that `entity` has an id of its own.
    pub(super) fn identify(&mut self, entity: hecs::Entity) {
        let chosen = self.entities.get::<&EntityId>(entity).ok().map(|id| EntityId::clone(&id));
        let id = chosen.filter(|id| self.get(id.as_str()).is_none_or(|owner| owner == entity));
        let id = id.unwrap_or_else(|| self.new_id());
        self.reserve(id.as_str());
        self.by_id.insert(id.clone(), entity);
        self.entities.insert_one(entity, id).expect("a query has found it");
    }

    /// Whether `id` is known to be that of `entity`.
    pub(super) fn is_identified(&self, entity: hecs::Entity, id: Option<&EntityId>) -> bool {
        id.is_some_and(|id| self.by_id.get(id) == Some(&entity))
    }

    /// Keeps an id from being given to a new entity.
    pub(super) fn reserve(&mut self, id: &str) {
        let number = id.strip_prefix('#').and_then(|digits| digits.parse::<u32>().ok());
        self.last_number = self.last_number.max(number.unwrap_or(0).into());
    }

    fn new_id(&mut self) -> EntityId {
        loop {
            self.last_number += 1;
            let id = EntityId::from(format!("#{}", self.last_number));
            if !self.by_id.contains_key(&id) {
                return id;
            }
        }
    }
}
