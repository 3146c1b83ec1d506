//! The ledger itself: it keeps rows, entities and records in step.

use std::any::{Any, TypeId};

use adit_world::{Record, RecordChanges};

use super::kind::{Component, ComponentKind, RecordKind, from_json};
use super::mirror::Mirror;
use super::rows::{Row, Rows};
use crate::{EntityId, Error, Result};

pub(crate) struct Ledger {
    pub mirror: Mirror,
    rows: Rows,
    kinds: Vec<Registered>,
    /// The records of the world file whose kinds nobody has registered. They stay there as they are.
    unclaimed: Vec<Record>,
}

struct Registered {
    type_id: TypeId,
    kind: Box<dyn RecordKind>,
    /// Its components may have changed in hecs since they were last collected.
    is_touched: bool,
}

impl Ledger {
    pub fn new(records: Vec<Record>) -> Self {
        let mut mirror = Mirror::default();
        for record in &records {
            mirror.reserve(&record.id);
        }
        Self { mirror, rows: Rows::default(), kinds: Vec::new(), unclaimed: records }
    }

    /// Takes the saved records of one kind, for the caller to read.
    pub fn claim(&mut self, kind: &str) -> Vec<Record> {
        self.unclaimed.extract_if(.., |record| record.kind == kind).collect()
    }

    /// Adds a kind whose values are of type `T`, with those that were read from the world file.
    pub fn register<T: Any + Send + Sync>(
        &mut self,
        kind: impl RecordKind + 'static,
        saved: impl IntoIterator<Item = (EntityId, T)>,
    ) {
        let rows: Vec<_> = saved.into_iter().map(|(id, value)| Row::new(id, Some(value))).collect();
        kind.mirror(&rows, &mut self.mirror);
        for row in rows {
            self.rows.set_as_saved(row);
        }
        // Entities may have such a component already.
        let is_touched = kind.parser().is_some();
        self.kinds.push(Registered { type_id: TypeId::of::<T>(), kind: Box::new(kind), is_touched });
    }

    /// Adds a component that is saved as JSON. Records that cannot be read go to `faults`, and stay in the file.
    pub fn register_json<T: Component>(&mut self, name: &str, version: u32, faults: &mut Vec<Error>) {
        let mut saved = Vec::new();
        for record in self.claim(name) {
            match from_json::<T>(&record.bytes).ok().filter(|_| record.version == version) {
                Some(value) => saved.push((record.id.into(), value)),
                None => faults.push(Error::unreadable(&record)),
            }
        }
        self.register(ComponentKind::<T>::json(name, version), saved);
    }

    /// Why a user's component cannot be registered, if it cannot.
    pub fn check_new_kind<T: Any>(&self, name: &str, version: u32) -> Result<()> {
        let clashes = |known: &&Registered| known.type_id == TypeId::of::<T>() || known.kind.name() == name;
        if let Some(known) = self.kinds.iter().find(clashes) {
            let (own, taken) = (std::any::type_name::<T>(), known.kind.name());
            return Err(Error::InUse(format!(
                "{own} cannot be registered as {name:?}: {taken:?} is already"
            )));
        }
        match self.unclaimed.iter().find(|record| record.kind == name && record.version != version) {
            Some(Record { version: saved, .. }) => Err(Error::Storage(format!(
                "the world holds {name:?} in version {saved}, not {version}: upgrade it before registering it"
            ))),
            None => Ok(()),
        }
    }

    /// Turns the unclaimed records of one kind and version into those of the next version.
    pub fn upgrade<Old: Component, New: Component>(
        &mut self,
        name: &str,
        version: u32,
        upgrade: impl Fn(Old) -> New,
    ) -> Result<()> {
        for record in
            self.unclaimed.iter_mut().filter(|record| record.kind == name && record.version == version)
        {
            let old = from_json(&record.bytes).map_err(|_| Error::unreadable(record))?;
            record.bytes = serde_json::to_vec(&upgrade(old)).map_err(|_| Error::unreadable(record))?;
            record.version = version.saturating_add(1);
        }
        Ok(())
    }

    /// The rows as of the last [`collect`](Self::collect).
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// Notes that a system has changed components of this type.
    pub fn touch<T: Any>(&mut self) {
        for known in &mut self.kinds {
            known.is_touched |= known.type_id == TypeId::of::<T>();
        }
    }

    /// The entities, for a user's code, which may change every component that is open to it.
    pub fn lend_entities(&mut self) -> &mut hecs::World {
        for known in &mut self.kinds {
            known.is_touched |= known.kind.parser().is_some();
        }
        &mut self.mirror.entities
    }

    /// Brings the rows up to date with what systems have changed. It costs nothing if they have not.
    pub fn collect(&mut self) -> &Rows {
        for known in &mut self.kinds {
            if std::mem::take(&mut known.is_touched) {
                known.kind.collect(&mut self.mirror, &mut self.rows);
            }
        }
        &self.rows
    }

    /// Sets rows, and mirrors them.
    pub fn apply(&mut self, rows: &[Row]) {
        for row in rows {
            self.mirror.reserve(row.id.as_str());
            self.rows.set(row.clone());
        }
        self.mirror_rows(rows);
    }

    /// Mirrors a row again, for an entity that must not go missing.
    pub fn remirror<T: Any>(&mut self, id: &str) -> hecs::Entity {
        let kind = TypeId::of::<T>();
        self.mirror_rows(&[Row { kind, id: id.into(), value: self.rows.value(kind, id).cloned() }]);
        self.mirror.get_or_spawn(&id.into())
    }

    /// Goes back to an earlier clone of the rows, and says which that changes.
    pub fn restore(&mut self, earlier: Rows) -> Vec<Row> {
        let changes = self.collect().changes_back_to(&earlier);
        self.rows = earlier;
        self.mirror_rows(&changes);
        changes
    }

    /// Adds the records that have changed since the last call.
    ///
    /// # Errors
    /// If a user's component cannot be written. All others are added, and it is tried again next time.
    pub fn save(&mut self, records: &mut RecordChanges) -> Result<()> {
        let mut outcome = Ok(());
        for row in self.collect().unsaved() {
            let kind = self.kind(row.kind);
            match row.value.as_ref().map(|value| kind.record(&row.id, value)) {
                Some(Ok(record)) => records.put(record),
                None => records.delete(kind.name(), row.id.as_str()),
                Some(Err(error)) => {
                    outcome = Err(error);
                    continue;
                }
            }
            self.rows.mark_saved(row);
        }
        outcome
    }

    /// The row that gives an entity the component of this kind, or with `None` takes it away.
    pub fn parse_row(&self, id: &EntityId, name: &str, json: Option<&str>) -> Result<Row> {
        let open = || self.kinds.iter().filter_map(|known| Some((known, known.kind.parser()?)));
        let Some((known, parse)) = open().find(|(known, _)| known.kind.name() == name) else {
            let names: Vec<_> = open().map(|(known, _)| known.kind.name()).collect();
            return Err(Error::BadCommand(format!(
                "no component is registered as {name:?}; the kinds are: {}",
                names.join(", ")
            )));
        };
        let value = json.map(|json| parse(json.as_bytes())).transpose();
        let value = value.map_err(|cause| Error::BadCommand(format!("{name}: {cause}")))?;
        Ok(Row { kind: known.type_id, id: id.clone(), value })
    }

    /// The rows that take away every component of an entity.
    pub fn removals(&self, id: &EntityId) -> Vec<Row> {
        self.components_of(id.as_str()).map(|kind| Row { kind, id: id.clone(), value: None }).collect()
    }

    fn components_of(&self, id: &str) -> impl Iterator<Item = TypeId> {
        let kinds = self.kinds.iter().filter(|known| known.kind.is_component()).map(|known| known.type_id);
        kinds.filter(move |&kind| self.rows.value(kind, id).is_some())
    }

    /// An entity lasts as long as it has a registered component, and with it the others that it has.
    fn mirror_rows(&mut self, rows: &[Row]) {
        for known in &self.kinds {
            let own: Vec<_> = rows.iter().filter(|row| row.kind == known.type_id).cloned().collect();
            if !own.is_empty() {
                known.kind.mirror(&own, &mut self.mirror);
            }
        }
        for row in rows.iter().filter(|row| row.value.is_none()) {
            if self.kind(row.kind).is_component() && self.components_of(row.id.as_str()).next().is_none() {
                self.mirror.despawn(row.id.as_str());
            }
        }
    }

    fn kind(&self, type_id: TypeId) -> &dyn RecordKind {
        let known = self.kinds.iter().find(|known| known.type_id == type_id);
        &*known.expect("rows are only of registered kinds").kind
    }
}
