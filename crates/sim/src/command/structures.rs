//! Commands on structures. Each one that changes them is one undo step, and all or nothing.

use adit_mesher::structure::{Kind, Shape, Structure, StructureFields, StructureId};
use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::json::{self, OneOrAll};

/// Adds structures. The reply is [`Reply::Added`](crate::Reply::Added).
#[derive(Clone, Debug, Serialize)]
pub struct Add {
    pub(crate) structures: Vec<Structure>,
}

impl Add {
    /// One structure with this shape and a [new id](Self::new_id).
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self::all([Structure::new(Self::new_id(), shape)])
    }

    /// Structures with ids of their own, which must all be new. What is attached may come before its laneways.
    pub fn all(structures: impl IntoIterator<Item = Structure>) -> Self {
        Self { structures: structures.into_iter().collect() }
    }

    /// A random UUID.
    pub fn new_id() -> StructureId {
        uuid::Uuid::new_v4().to_string().into()
    }
}

impl<'de> Deserialize<'de> for Add {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let all: Vec<StructureFields> = match json::one_or_all(deserializer, "structures")? {
            OneOrAll::One(fields) => vec![fields],
            OneOrAll::All(all) => all,
        };
        let structures = all.into_iter().map(|fields| fields.into_structure(Self::new_id));
        Ok(Self { structures: structures.collect::<Result<_, _>>().map_err(de::Error::custom)? })
    }
}

/// Changes structures. What is attached follows its laneways, and the change is refused if it cannot.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Update(pub(crate) Change);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Change {
    Whole {
        structures: Vec<Structure>,
    },
    /// They hold the id.
    Fields(Box<StructureFields>),
}

impl Update {
    /// Replaces the structure that has the same id and kind.
    pub fn new(structure: Structure) -> Self {
        Self::all([structure])
    }

    /// Replaces several at once, as when a junction moves with both its laneways.
    pub fn all(structures: impl IntoIterator<Item = Structure>) -> Self {
        Self(Change::Whole { structures: structures.into_iter().collect() })
    }

    /// Changes some fields of a structure, and keeps the others.
    pub fn fields(id: impl Into<StructureId>, fields: StructureFields) -> Self {
        Self(Change::Fields(Box::new(fields.with_id(id.into()))))
    }

    /// Whether it leaves nothing of what `earlier` does.
    pub(crate) fn replaces(&self, earlier: &Self) -> bool {
        let (Change::Whole { structures: own }, Change::Whole { structures: other }) = (&self.0, &earlier.0)
        else {
            return false;
        };
        own.iter().map(|structure| &structure.id).eq(other.iter().map(|structure| &structure.id))
    }
}

impl<'de> Deserialize<'de> for Update {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match json::one_or_all::<_, StructureFields, Structure>(deserializer, "structures")? {
            OneOrAll::One(fields) if fields.id().is_none() => Err(de::Error::missing_field("id")),
            OneOrAll::One(fields) => Ok(Self(Change::Fields(Box::new(fields)))),
            OneOrAll::All(structures) => Ok(Self::all(structures)),
        }
    }
}

/// Removes structures. A laneway goes only with, or after, what is attached to it.
#[derive(Clone, Debug, Serialize)]
pub struct Remove {
    pub(crate) ids: Vec<StructureId>,
}

impl Remove {
    /// The structure with this id.
    pub fn new(id: impl Into<StructureId>) -> Self {
        Self::all([id.into()])
    }

    /// Several at once.
    pub fn all(ids: impl IntoIterator<Item = StructureId>) -> Self {
        Self { ids: ids.into_iter().collect() }
    }
}

impl<'de> Deserialize<'de> for Remove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct One {
            id: StructureId,
        }

        Ok(match json::one_or_all(deserializer, "ids")? {
            OneOrAll::One(One { id }) => Self::new(id),
            OneOrAll::All(ids) => Self { ids },
        })
    }
}

/// Opens a closed door leaf, or closes an open one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToggleDoor {
    pub(crate) id: StructureId,
    pub(crate) opening: usize,
}

impl ToggleDoor {
    /// The leaf in a wall's opening of this index, as [`Hit::door`](crate::Hit::door) gives it.
    pub fn new(wall: impl Into<StructureId>, opening: usize) -> Self {
        Self { id: wall.into(), opening }
    }
}

/// Lists structures in the order of their ids. The reply is [`Reply::Listed`](crate::Reply::Listed).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    pub(crate) kind: Option<Kind>,
}

impl List {
    /// All of them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only those of one kind.
    #[must_use]
    pub fn only(self, kind: Kind) -> Self {
        Self { kind: Some(kind) }
    }
}

/// Gives a structure's fields and measures, as [`Reply::Described`](crate::Reply::Described).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Describe {
    pub(crate) id: StructureId,
}

impl Describe {
    /// The structure with this id.
    pub fn new(id: impl Into<StructureId>) -> Self {
        Self { id: id.into() }
    }
}

/// Projects a point on a structure's path. The reply is [`Reply::Projected`](crate::Reply::Projected).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub(crate) id: StructureId,
    #[serde(deserialize_with = "json::point")]
    pub(crate) point: DVec3,
}

impl Project {
    /// `point`, in metres, on the structure with this id.
    pub fn new(id: impl Into<StructureId>, point: DVec3) -> Self {
        Self { id: id.into(), point }
    }
}
