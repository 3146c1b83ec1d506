//! What a command answers.

use std::collections::BTreeMap;

use adit_mesher::structure::{Bounds, Kind, Measures, Projection, Structure, StructureId};
use glam::{DVec3, IVec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::json::{self, Fields};

/// The answer to a [`Command`](crate::Command). It serialises to the fields of a script's reply, and back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[non_exhaustive]
pub enum Reply {
    /// There is nothing to tell.
    #[non_exhaustive]
    Done {},
    /// From an edit of blocks.
    #[non_exhaustive]
    Edited {
        /// How many cells now hold another block.
        changed: u64,
    },
    /// From `move`, `stack` and `mirror`, and from a `copy` or a `paste` with structures.
    #[non_exhaustive]
    Carried {
        /// How many times a cell was given another block.
        changed: u64,
        /// The structures that were copied, moved or made.
        ids: Vec<StructureId>,
        /// Those that pass through the box and were not taken: they reach out of it, or are attached to a
        /// laneway that does.
        left_behind: Vec<StructureId>,
        /// The carts and seeps that were copied, moved or made.
        machines: Vec<crate::EntityId>,
    },
    /// From `blast`.
    #[non_exhaustive]
    Blasted {
        /// How many cells were set flying.
        debris: u64,
    },
    /// From `get`.
    #[non_exhaustive]
    Block {
        /// Its name.
        block: String,
    },
    /// From `count`.
    #[non_exhaustive]
    Counted {
        /// The cells that are not air.
        filled: u64,
        /// The cells of each block but air, by name.
        blocks: BTreeMap<String, u64>,
        /// Poured water and sea, in cubic metres.
        water: f64,
    },
    /// From `raycast`.
    #[non_exhaustive]
    Ray {
        /// What the ray met first.
        hit: Option<Hit>,
    },
    /// From `light`.
    #[non_exhaustive]
    Light {
        /// Sky light, 0 to 15.
        sky: u8,
        /// Lamp light, 0 to 15.
        lamp: u8,
    },
    /// From `hash`.
    #[non_exhaustive]
    Hash {
        /// In JSON, 16 hexadecimal digits.
        #[serde(serialize_with = "hexadecimal", deserialize_with = "from_hexadecimal")]
        hash: u64,
    },
    /// From `tick` and `walk`.
    #[non_exhaustive]
    Ticked {
        /// The cells and bodies that are still moving.
        active: u64,
    },
    /// From `player`.
    #[non_exhaustive]
    Player {
        /// The feet, in metres.
        at: DVec3,
        /// Whether they rest on something.
        on_ground: bool,
    },
    /// From `add`.
    #[non_exhaustive]
    Added {
        /// The id of the structure, or of the first of several.
        id: StructureId,
    },
    /// From `works`.
    Works(Box<crate::WorksReport>),
    /// From `list`.
    #[non_exhaustive]
    Listed {
        /// In the order of their ids.
        structures: Vec<Listing>,
    },
    /// From `describe`.
    Described(Box<Description>),
    /// From `project`.
    #[non_exhaustive]
    Projected {
        /// The nearest foot of a perpendicular on a segment of the path, if there is one.
        foot: Option<Projection>,
        /// The nearest point of the path.
        nearest: Projection,
    },
    /// From `airflow`.
    Airflow(crate::Airflow),
    /// From `gas`.
    #[non_exhaustive]
    Gas {
        /// The reading, in parts in a million.
        ppm: f64,
        /// The m³ that have not yet reached the open air.
        total: f64,
    },
    /// From `reentry`.
    #[non_exhaustive]
    Reentry {
        /// Until the gas has cleared; `None` for never.
        seconds: Option<f64>,
    },
    /// From `progress`.
    #[non_exhaustive]
    Progress {
        /// `None` in free play.
        challenge: Option<crate::Progress>,
    },
    /// From `batch`.
    #[non_exhaustive]
    Batch {
        /// The reply to each of its commands.
        replies: Vec<Reply>,
    },
}

impl Reply {
    pub(crate) fn added(structures: &[Structure]) -> Self {
        structures.first().map_or(Self::Done {}, |first| Self::Added { id: first.id.clone() })
    }

    /// How many cells the command gave another block.
    pub fn changed(&self) -> u64 {
        match self {
            Self::Edited { changed } | Self::Carried { changed, .. } | Self::Blasted { debris: changed } => {
                *changed
            }
            Self::Batch { replies } => replies.iter().map(Self::changed).sum(),
            _ => 0,
        }
    }
}

/// One line of a list of structures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The structure's id.
    pub id: StructureId,
    /// Its kind.
    pub kind: Kind,
    /// Its name, which may be empty.
    pub name: String,
}

/// A structure's fields and measures. In JSON they are all fields of one object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// The fields, with a duct's default vertical offset filled in.
    #[serde(flatten)]
    pub structure: Structure,
    /// See [`Built::path`](adit_mesher::structure::Built::path).
    pub path: Vec<DVec3>,
    /// The box around it; `None` for a wall that is all opening.
    pub bounds: Option<Bounds>,
    /// Its lengths, areas and volume.
    #[serde(flatten)]
    pub measures: Measures,
}

impl<'de> Deserialize<'de> for Description {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Serialize, Deserialize)]
        struct Built {
            path: Vec<DVec3>,
            bounds: Option<Bounds>,
            #[serde(flatten)]
            measures: Measures,
        }

        let mut fields = Fields::deserialize(deserializer)?;
        let mut built: Built = json::read(fields.clone()).map_err(de::Error::custom)?;
        let taken = serde_json::to_value(&built).map_err(de::Error::custom)?;
        fields.retain(|name, _| name == "length" || taken.get(name).is_none());
        // Some kinds have a `length` of their own. In the others it is a measure.
        let structure = match json::read(fields.clone()) {
            Ok(structure) => {
                built.measures.length = None;
                structure
            }
            Err(_) => {
                fields.remove("length");
                json::read(fields).map_err(de::Error::custom)?
            }
        };
        Ok(Self { structure, path: built.path, bounds: built.bounds, measures: built.measures })
    }
}

/// What a ray met: a block, a structure, or both where a structure lies right on a block's face.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// Metres from the ray's origin.
    pub distance: f64,
    /// The unit normal of the surface; `None` if the ray began inside a block.
    pub normal: Option<DVec3>,
    /// The block's cell, if it met a block.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<IVec3>,
    /// The structure, if it met one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<StructureId>,
    /// The index of the wall's opening, if it met a door leaf.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub door: Option<usize>,
}

fn from_hexadecimal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(de::Error::custom)
}

fn hexadecimal<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}
