//! Why a command failed.

use adit_mesher::structure::{SceneError, StructureError, StructureId};
use serde::{Deserialize, Serialize};

use crate::EntityId;

/// The result of a command.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command failed. A failed command changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A block, a place, a limit or the world file is at fault.
    #[error(transparent)]
    World(#[from] adit_world::Error),
    /// A structure cannot be built.
    #[error(transparent)]
    Structure(#[from] StructureError),
    /// One of several structures cannot be built, or a duct cannot follow its laneway.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// The command is malformed. Holds the explanation.
    #[error("{0}")]
    BadCommand(String),
    /// The geometry of an edit is impossible. Holds the explanation.
    #[error("{0}")]
    InvalidShape(String),
    /// No structure has this id.
    #[error("there is no structure with the id {:?}", .0.as_str())]
    UnknownId(StructureId),
    /// No entity with a registered component has this id.
    #[error("there is no entity with the id {:?}", .0.as_str())]
    UnknownEntity(EntityId),
    /// No cart or cage has this id.
    #[error("there is no cart with the id {:?}", .0.as_str())]
    UnknownCart(EntityId),
    /// An id is taken. Holds the explanation.
    #[error("{0}")]
    InUse(String),
    /// The network has no steady airflow. Holds the explanation.
    #[error("the airflow has no solution: {0}")]
    NoAirflow(String),
    /// The challenge that is running does not allow it. Holds the explanation.
    #[error("{0}")]
    Forbidden(String),
    /// The history is empty.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// Nothing was undone since the last edit.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// Something cannot be saved, or a saved record cannot be read. Holds the explanation.
    #[error("{0}")]
    Storage(String),
    /// One command of a [`Batch`](crate::command::Batch) failed, and with it the whole.
    #[error("batch: commands: item {index}: {cause}")]
    #[non_exhaustive]
    InBatch {
        /// Which command, counting from 0.
        index: usize,
        /// Why it failed. Its [`code`](Self::code) is also the batch's.
        cause: Box<Error>,
    },
}

/// The kind of an [`Error`]. It serialises to the `error` of a script's reply, such as `bad_command`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// A malformed command or value.
    BadCommand,
    /// No block has that name.
    UnknownBlock,
    /// No structure or entity has that id.
    UnknownId,
    /// A place outside the world.
    OutOfRange,
    /// Past a stated limit.
    TooLarge,
    /// Impossible geometry.
    InvalidShape,
    /// A duct would fold over itself.
    TightBend,
    /// An id is taken, or a structure is needed by another.
    InUse,
    /// Against the rules of a challenge.
    Forbidden,
    /// Nothing to undo, or to redo.
    NothingToUndo,
    /// The world file cannot be read or written.
    Storage,
}

impl Error {
    pub(crate) fn unreadable(record: &adit_world::Record) -> Self {
        let adit_world::Record { kind, id, version, .. } = record;
        Self::Storage(format!("the saved {kind} record {id:?}, of version {version}, cannot be read"))
    }

    /// Its kind.
    pub fn code(&self) -> ErrorCode {
        use adit_world::Error as World;
        match self {
            Self::World(World::UnknownBlock { .. }) => ErrorCode::UnknownBlock,
            Self::World(World::OutOfRange(_)) => ErrorCode::OutOfRange,
            Self::World(World::TooLarge { .. }) => ErrorCode::TooLarge,
            Self::World(World::Invalid(_)) | Self::BadCommand(_) => ErrorCode::BadCommand,
            Self::World(_) | Self::Storage(_) => ErrorCode::Storage,
            Self::Structure(cause) | Self::Scene(SceneError { cause, .. }) => match cause {
                StructureError::Malformed { .. } => ErrorCode::BadCommand,
                StructureError::TightBend { .. } => ErrorCode::TightBend,
                StructureError::TooLarge { .. } => ErrorCode::TooLarge,
                StructureError::OutOfRange { .. } => ErrorCode::OutOfRange,
                StructureError::UnknownLaneway(_) | StructureError::UnknownId(_) => ErrorCode::UnknownId,
                StructureError::InUse { .. } => ErrorCode::InUse,
                _ => ErrorCode::InvalidShape,
            },
            Self::UnknownId(_) | Self::UnknownEntity(_) | Self::UnknownCart(_) => ErrorCode::UnknownId,
            Self::InvalidShape(_) | Self::NoAirflow(_) => ErrorCode::InvalidShape,
            Self::InUse(_) => ErrorCode::InUse,
            Self::Forbidden(_) => ErrorCode::Forbidden,
            Self::NothingToUndo | Self::NothingToRedo => ErrorCode::NothingToUndo,
            Self::InBatch { cause, .. } => cause.code(),
        }
    }
}
