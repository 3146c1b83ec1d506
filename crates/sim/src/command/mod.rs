//! Everything that can be done to a [`Sim`](crate::Sim), or asked of it, as plain values.
//!
//! Each type here converts into a [`Command`], and is also an `op` of the script language: that
//! is how it serialises. Make one with its `new`; optional fields have a method each. Values are checked when the
//! command is applied, and one that covers cells keeps to the limits of
//! [`CellBox::check_editable`](adit_world::CellBox::check_editable).
//!
//! | command | [`Reply`](crate::Reply) |
//! |---|---|
//! | [`Set`], [`Fill`], [`Sphere`], [`Cylinder`], [`Flatten`], [`Paste`], [`Place`], [`Toggle`] | `Edited` |
//! | [`Raise`], [`Lower`], [`Smooth`], [`Naturalize`], [`Flood`], [`Plant`], [`Hollow`], [`Walls`] | `Edited` |
//! | [`Move`], [`Stack`], [`MirrorBox`]; [`CopyBox`] and [`Paste`] with structures | `Carried` |
//! | [`Blast`] | `Blasted` |
//! | [`Get`], [`Count`], [`Raycast`], [`GetLight`], [`Hash`](struct@Hash) | `Block`, `Counted`, `Ray`, `Light`, `Hash` |
//! | [`Tick`], [`Walk`] | `Ticked` |
//! | [`GetPlayer`], [`SolveAirflow`], [`Batch`] | `Player`, `Airflow`, `Batch` |
//! | [`Add`], [`List`], [`Describe`], [`Project`] | `Added`, `Listed`, `Described`, `Projected` |
//! | [`GetWorks`] | `Works` |
//! | [`GetGas`], [`Reentry`], [`GetProgress`] | `Gas`, `Reentry`, `Progress` |
//! | the others | `Done` |

mod block_ref;
mod blocks;
mod boxes;
mod carry;
mod challenge;
mod entities;
mod gas;
mod land;
mod player;
mod query;
pub(crate) mod reply;
mod structures;
mod toggle;
mod voxel_edit;
mod voxels;
mod works;

use serde::{Deserialize, Serialize};

pub use crate::systems::challenge::{Challenge, Goal, Means, Score};
use crate::{Result, json};
pub use block_ref::BlockRef;
pub use blocks::DefineBlock;
pub use boxes::{CopyBox, Hollow, MirrorBox, Move, Paste, Stack, Walls};
pub(crate) use carry::{Carry, Source};
pub use challenge::{EndChallenge, GetProgress};
pub use entities::{Despawn, Insert};
pub use gas::{GetGas, Reentry, Release};
pub use land::{Flood, Lower, Naturalize, Plant, Raise, Smooth};
pub use player::{GetPlayer, Teleport, Tick, Walk};
pub use query::{Count, Get, GetLight, Hash, Raycast, SolveAirflow};
pub(crate) use structures::Change;
pub use structures::{Add, Describe, List, Project, Remove, ToggleDoor, Update};
pub use toggle::Toggle;
pub use voxel_edit::Mode;
pub(crate) use voxel_edit::VoxelEdit;
pub use voxels::{Blast, Cylinder, Fill, Flatten, Place, Set, Sphere};
pub use works::{GetWorks, Ride, SetCart, SetSeep};

/// Lists each command once, for the enum, the conversions into it and the names that scripts use.
macro_rules! commands {
    ($($name:ident $op:literal,)*) => {
        /// One thing to do or ask. Every change to a [`Sim`](crate::Sim) is one, so undo and saving miss none.
        #[derive(Clone, Debug, Serialize)]
        #[serde(tag = "op")]
        #[non_exhaustive]
        pub enum Command {
            $(#[doc = concat!("See [`", stringify!($name), "`](struct@", stringify!($name), ").")] #[serde(rename = $op)] $name($name),)*
        }

        $(impl From<$name> for Command {
            fn from(command: $name) -> Self {
                Self::$name(command)
            }
        })*

        const OPS: &[json::Op<Command>] = &[$(($op, |fields| json::read::<$name>(fields).map(Command::from)),)*];
    };
}

commands! {
    Set "set",
    Get "get",
    Fill "fill",
    Sphere "sphere",
    Cylinder "cylinder",
    Flatten "flatten",
    Raise "raise",
    Lower "lower",
    Smooth "smooth",
    Naturalize "naturalize",
    Flood "flood",
    Plant "plant",
    Hollow "hollow",
    Walls "walls",
    CopyBox "copy",
    Paste "paste",
    Move "move",
    Stack "stack",
    MirrorBox "mirror",
    Place "place",
    Toggle "toggle",
    Blast "blast",
    DefineBlock "define_block",
    Count "count",
    Raycast "raycast",
    GetLight "light",
    Hash "hash",
    Undo "undo",
    Redo "redo",
    Batch "batch",
    Tick "tick",
    Teleport "teleport",
    Walk "walk",
    GetPlayer "player",
    Add "add",
    Update "update",
    Remove "remove",
    ToggleDoor "toggle_door",
    Insert "insert",
    Despawn "despawn",
    SetSeep "seep",
    SetCart "cart",
    Ride "ride",
    GetWorks "works",
    List "list",
    Describe "describe",
    Project "project",
    SolveAirflow "airflow",
    Release "release",
    GetGas "gas",
    Reentry "reentry",
    Challenge "challenge",
    GetProgress "progress",
    EndChallenge "end_challenge",
}

impl Command {
    /// The longest line of a script, in bytes.
    pub const MAX_JSON_BYTES: usize = 16 << 20;

    /// Reads one line of a script, such as `{"op":"set","at":[0,0,0],"block":"stone"}`.
    ///
    /// # Errors
    /// Names the field that is missing, unknown or malformed.
    pub fn from_json(line: &str) -> Result<Self> {
        adit_world::Error::check_limit("bytes in a line", line.len() as u64, Self::MAX_JSON_BYTES as u64)?;
        json::parse(line, OPS)
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::one(deserializer, OPS)
    }
}

/// Takes back the last step: a command, a [`Batch`], or all between
/// [`begin_step`](crate::Sim::begin_step) and [`end_step`](crate::Sim::end_step). The oldest steps
/// are forgotten when history passes 256 MiB.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Undo {}

/// Does again the step that was last undone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Redo {}

impl Undo {
    /// One step back.
    pub fn new() -> Self {
        Self {}
    }
}

impl Redo {
    /// One step forward.
    pub fn new() -> Self {
        Self {}
    }
}

/// Several commands as one: one undo step, one commit, and all or nothing.
/// It may not hold [`Undo`] or [`Redo`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    #[serde(deserialize_with = "commands")]
    pub(crate) commands: Vec<Command>,
}

impl Batch {
    /// These commands, in order.
    pub fn new(commands: impl IntoIterator<Item = impl Into<Command>>) -> Self {
        Self { commands: commands.into_iter().map(Into::into).collect() }
    }
}

fn commands<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Command>, D::Error> {
    json::list(deserializer, OPS)
}
