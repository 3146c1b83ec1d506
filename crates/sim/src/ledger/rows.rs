//! The values of all registered kinds, by type and id.

use std::any::{Any, TypeId};
use std::sync::Arc;

use imbl::ordmap::DiffItem;
use imbl::{OrdMap, OrdSet};

use crate::EntityId;

/// The id of a row of which a world has one.
pub(crate) const ONLY: &str = "";

/// A value of some registered kind. Two are equal only if they are the same allocation.
#[derive(Clone, Debug)]
pub(crate) struct Value(Arc<dyn Any + Send + Sync>);

impl Value {
    pub fn new<T: Any + Send + Sync>(value: T) -> Self {
        Self(Arc::new(value))
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }

    /// Without what it points to.
    pub fn size(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What one kind's value under one id is to be, with `None` for absent.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub kind: TypeId,
    pub id: EntityId,
    pub value: Option<Value>,
}

impl Row {
    pub fn new<T: Any + Send + Sync>(id: impl Into<EntityId>, value: Option<T>) -> Self {
        Self { kind: TypeId::of::<T>(), id: id.into(), value: value.map(Value::new) }
    }

    pub fn is_of<T: Any>(&self) -> bool {
        self.kind == TypeId::of::<T>()
    }

    /// `None` if it is absent, or of another kind.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.value.as_ref()?.get()
    }
}

/// Cloning is O(1), so that any command can be made on a copy, or rolled back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    tables: OrdMap<TypeId, OrdMap<EntityId, Value>>,
    unsaved: OrdSet<(TypeId, EntityId)>,
}

impl Rows {
    pub fn get<T: Any>(&self, id: &str) -> Option<&T> {
        self.value(TypeId::of::<T>(), id)?.get()
    }

    /// In the order of their ids.
    pub fn iter<T: Any>(&self) -> impl Iterator<Item = (&EntityId, &T)> {
        let table = self.tables.get(&TypeId::of::<T>()).into_iter().flatten();
        table.filter_map(|(id, value)| Some((id, value.get()?)))
    }

    pub fn count<T: Any>(&self) -> usize {
        self.tables.get(&TypeId::of::<T>()).map_or(0, OrdMap::len)
    }

    /// Whether a row of any kind has this id.
    pub fn has_id(&self, id: &str) -> bool {
        self.tables.values().any(|table| table.contains_key(id))
    }

    /// The row of the same kind and id, as it is now.
    pub fn now(&self, row: &Row) -> Row {
        Row { kind: row.kind, id: row.id.clone(), value: self.value(row.kind, row.id.as_str()).cloned() }
    }

    /// Sets a row, to be saved, and gives the row that takes that back.
    pub fn set(&mut self, row: Row) -> Row {
        let inverse = self.set_as_saved(row.clone());
        if inverse.value != row.value {
            self.unsaved.insert((row.kind, row.id));
        }
        inverse
    }

    /// Sets a row that the world file has already, or does not need.
    pub(super) fn set_as_saved(&mut self, Row { kind, id, value }: Row) -> Row {
        let table = self.tables.entry(kind).or_default();
        let value = match value {
            Some(value) => table.insert(id.clone(), value),
            None => table.remove(&id),
        };
        Row { kind, id, value }
    }

    pub(super) fn value(&self, kind: TypeId, id: &str) -> Option<&Value> {
        self.tables.get(&kind)?.get(id)
    }

    /// The rows that were set since they were [saved](Self::mark_saved).
    pub(super) fn unsaved(&self) -> Vec<Row> {
        let row = |(kind, id): &(TypeId, EntityId)| Row {
            kind: *kind,
            id: id.clone(),
            value: self.value(*kind, id.as_str()).cloned(),
        };
        self.unsaved.iter().map(row).collect()
    }

    pub(super) fn mark_saved(&mut self, row: Row) {
        self.unsaved.remove(&(row.kind, row.id));
    }

    /// The rows that turn these into `earlier`. The cost follows their number.
    pub(super) fn changes_back_to(&self, earlier: &Self) -> Vec<Row> {
        let (mut changes, empty) = (Vec::new(), OrdMap::new());
        for (&kind, table) in &self.tables {
            for difference in table.diff(earlier.tables.get(&kind).unwrap_or(&empty)) {
                let (id, value) = match difference {
                    DiffItem::Add(id, value) | DiffItem::Update { new: (id, value), .. } => (id, Some(value)),
                    DiffItem::Remove(id, _) => (id, None),
                };
                changes.push(Row { kind, id: id.clone(), value: value.cloned() });
            }
        }
        changes
    }
}
