//! How the values of one kind get into records and into hecs, and back.

use adit_world::Record;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::mirror::{Mirror, Transient};
use super::rows::{Row, Rows, Value};
use crate::{EntityId, Error, Result};

/// What a component needs in order to be [registered](crate::Sim::register). Every such type is one.
pub trait Component: hecs::Component + Clone + PartialEq + Serialize + DeserializeOwned {}

impl<T: hecs::Component + Clone + PartialEq + Serialize + DeserializeOwned> Component for T {}

/// One kind of record. The defaults are for a kind that has no entities.
pub(crate) trait RecordKind: Send + Sync {
    /// The `kind` of its records.
    fn name(&self) -> &str;

    fn record(&self, id: &EntityId, value: &Value) -> Result<Record>;

    /// Whether its rows are components of the entities with their ids.
    fn is_component(&self) -> bool {
        false
    }

    /// Makes the entities agree with these rows, which are of this kind.
    fn mirror(&self, _rows: &[Row], _mirror: &mut Mirror) {}

    /// Sets the rows in which the entities have come to differ.
    fn collect(&self, _mirror: &mut Mirror, _rows: &mut Rows) {}

    /// Reads a value from JSON. `None` if only Adit itself makes them.
    fn parser(&self) -> Option<Parser> {
        None
    }
}

pub(crate) type Parser = fn(&[u8]) -> Result<Value, String>;

/// Gives a record's version and bytes.
type Encoder<T> = Box<dyn Fn(&T) -> Result<(u32, Vec<u8>), String> + Send + Sync>;

/// A component with one record for each entity.
pub(crate) struct ComponentKind<T> {
    pub name: String,
    pub encode: Encoder<T>,
    /// Whether the two would be saved alike.
    pub is_same: fn(&T, &T) -> bool,
    pub parser: Option<Parser>,
}

impl<T: Component> ComponentKind<T> {
    /// Saved as JSON, and open to users' systems and commands.
    pub fn json(name: &str, version: u32) -> Self {
        let encode = move |value: &T| {
            let bytes = serde_json::to_vec(value).map_err(|error| error.to_string())?;
            // JSON has no NaN: it would be written as null, and the value lost on opening.
            from_json::<T>(&bytes).map_err(|cause| format!("it could not be read back: {cause}"))?;
            Ok((version, bytes))
        };
        Self {
            name: name.to_owned(),
            encode: Box::new(encode),
            is_same: T::eq,
            parser: Some(|bytes| from_json::<T>(bytes).map(Value::new)),
        }
    }
}

/// The error names the field at fault.
pub(super) fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let mut json = serde_json::Deserializer::from_slice(bytes);
    serde_path_to_error::deserialize(&mut json).map_err(|error| error.to_string())
}

impl<T: hecs::Component + Clone> RecordKind for ComponentKind<T> {
    fn name(&self) -> &str {
        &self.name
    }

    fn record(&self, id: &EntityId, value: &Value) -> Result<Record> {
        let (version, bytes) =
            (self.encode)(value.get().expect("a row has its kind's type")).map_err(|cause| {
                Error::Storage(format!("the {} of {:?} cannot be saved: {cause}", self.name, id.as_str()))
            })?;
        Ok(Record::new(&*self.name, id.as_str(), version, bytes))
    }

    fn is_component(&self) -> bool {
        true
    }

    fn mirror(&self, rows: &[Row], mirror: &mut Mirror) {
        for row in rows {
            if let Some(value) = row.get::<T>() {
                let entity = mirror.get_or_spawn(&row.id);
                mirror.entities.insert_one(entity, value.clone()).expect("it is alive");
            } else if let Some(entity) = mirror.get(row.id.as_str()) {
                // It fails only if there is nothing to remove.
                let _ = mirror.entities.remove_one::<T>(entity);
            }
        }
    }

    fn collect(&self, mirror: &mut Mirror, rows: &mut Rows) {
        let mut owners =
            mirror.entities.query::<(hecs::Entity, Option<&EntityId>)>().with::<&T>().without::<&Transient>();
        let mut strangers: Vec<_> = owners
            .iter()
            .filter(|&(entity, id)| !mirror.is_identified(entity, id))
            .map(|(entity, _)| entity)
            .collect();
        drop(owners);
        // The order of a query is not specified, and ids must be the same on every run.
        strangers.sort_unstable();
        for entity in strangers {
            mirror.identify(entity);
        }

        let mut present = 0;
        for (id, value) in mirror.entities.query_mut::<(&EntityId, &T)>().without::<&Transient>() {
            present += 1;
            if !rows.get::<T>(id.as_str()).is_some_and(|known| (self.is_same)(known, value)) {
                rows.set(Row::new(id.clone(), Some(value.clone())));
            }
        }
        if rows.count::<T>() > present {
            let is_present = |id: &EntityId| {
                let entity = mirror.get(id.as_str());
                entity
                    .is_some_and(|entity| mirror.entities.satisfies::<hecs::Without<&T, &Transient>>(entity))
            };
            let gone: Vec<_> =
                rows.iter::<T>().map(|(id, _)| id).filter(|id| !is_present(id)).cloned().collect();
            for id in gone {
                mirror.forget_if_gone(id.as_str());
                rows.set(Row::new::<T>(id, None));
            }
        }
    }

    fn parser(&self) -> Option<Parser> {
        self.parser
    }
}
