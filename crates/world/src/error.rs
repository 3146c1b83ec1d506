//! What can go wrong in a world.

use std::path::PathBuf;

use glam::DVec3;

use crate::{BlockId, ChunkPos};

/// The result of a world operation.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a world operation failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No block has this name.
    #[error("there is no block called {name:?}{}", hint(.suggestion))]
    #[non_exhaustive]
    UnknownBlock {
        /// The name as given.
        name: String,
        /// A known name that looks like it.
        suggestion: Option<String>,
    },
    /// A place outside [`CellBox::WORLD`](crate::CellBox::WORLD).
    #[error("{:?} is outside the world: x and z are within ±2^30, and y is from -8192 to 8191", .0.to_array())]
    OutOfRange(DVec3),
    /// A stated limit was passed.
    #[error("too many {what}: {size}, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted, in the plural.
        what: &'static str,
        /// How many were asked for.
        size: u64,
        /// How many are allowed.
        limit: u64,
    },
    /// An argument that makes no sense, such as a zero direction. Holds the explanation.
    #[error("{0}")]
    Invalid(String),
    /// The saved record of a chunk cannot be read. It is left as it is.
    #[error("the saved chunk {chunk} (cells from {}) is damaged: {cause}", .chunk.origin())]
    #[non_exhaustive]
    DamagedChunk {
        /// Which chunk.
        chunk: ChunkPos,
        /// What is wrong with its record.
        cause: String,
    },
    /// Saved terrain cannot be read without the generator that made it.
    #[error(transparent)]
    NeedsGenerator(MissingGenerator),
    /// The world file cannot be opened, read or written.
    #[error("{}: {fault}", .path.display())]
    #[non_exhaustive]
    File {
        /// The world file.
        path: PathBuf,
        /// What is wrong with it.
        fault: FileFault,
    },
}

/// What is wrong with a world file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileFault {
    /// There is no such file.
    #[error("there is no such world")]
    Missing,
    /// A new world would have replaced a file.
    #[error("the file exists already, and a new world never replaces one")]
    Exists,
    /// Some other kind of file.
    #[error("this is not an Adit world")]
    NotAWorld,
    /// The end of the file is missing.
    #[error("the file is cut short; restore it from a complete copy")]
    CutShort,
    /// A later release wrote it, in this format version.
    #[error("the world has format version {0}, which needs a newer Adit")]
    NewerFormat(u32),
    /// It was made with a program's own generator.
    #[error(transparent)]
    NeedsGenerator(MissingGenerator),
    /// The generator that was given has the right name and version, but other blocks.
    #[error(
        "block {id} is {saved:?} in the world and {given:?} in its generator, whose version must change with its blocks"
    )]
    #[non_exhaustive]
    OtherBlocks {
        /// The first that differs.
        id: BlockId,
        /// Its name in the file.
        saved: String,
        /// Its name in the generator.
        given: String,
    },
    /// Another process has it open for writing.
    #[error("the world is open in another Adit process; close that one first")]
    InUse,
    /// It is no longer the file that was opened, so nothing more can be saved to it.
    #[error("the file was renamed, replaced or deleted while it was open")]
    Replaced,
    /// Something other than a chunk record cannot be read.
    #[error("the world is damaged: {0}")]
    Damaged(String),
    /// The system refused, as on a full disk or a read-only file.
    #[error("{0}")]
    Io(String),
}

/// The generator that made a world's terrain, which the program that opens it has not given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the terrain needs version {version} of the generator {name:?}, and this program {}", has(*.offered))]
#[non_exhaustive]
pub struct MissingGenerator {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: u32,
    /// The version that was given under that name, if any.
    pub offered: Option<u32>,
}

fn has(offered: Option<u32>) -> String {
    offered.map_or("lacks that generator".to_owned(), |version| format!("has version {version}"))
}

impl Error {
    /// Gives [`Error::TooLarge`] if `size` is over `limit`. `what` is a plural noun.
    pub fn check_limit(what: &'static str, size: u64, limit: u64) -> Result<()> {
        if size > limit { Err(Self::TooLarge { what, size, limit }) } else { Ok(()) }
    }
}

fn hint(suggestion: &Option<String>) -> String {
    suggestion.as_ref().map(|name| format!("; did you mean {name:?}?")).unwrap_or_default()
}
