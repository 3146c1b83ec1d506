use glam::DVec3;

use super::id::StructureId;

pub(super) type Result<T> = std::result::Result<T, StructureError>;

/// Why a structure cannot be read or built. Nodes, segments and openings count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StructureError {
    /// A field is missing, belongs to another kind, or has a value of the wrong form.
    #[error("`{field}` {reason}")]
    #[non_exhaustive]
    Malformed {
        /// The field's name in JSON.
        field: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The geometry is impossible.
    #[error("`{field}` {reason}")]
    #[non_exhaustive]
    InvalidShape {
        /// The field's path in JSON, such as `openings[2]`.
        field: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A duct or a pipe would fold over itself in a bend.
    #[error("the bend between segments {} and {} is too tight: {reason}", segments[0], segments[1])]
    #[non_exhaustive]
    TightBend {
        /// The segments on either side of the bend. Segment i runs from node i to node i + 1.
        segments: [usize; 2],
        /// How much room is missing.
        reason: String,
    },
    /// A stated limit is passed.
    #[error("too many {what}: {size}, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        what: String,
        /// The count, which may be an estimate.
        size: u64,
        /// The greatest count allowed.
        limit: u64,
    },
    /// A point lies outside the world.
    #[error("`{field}` reaches {point}, outside the world (x and z within 2^30, y within 8192)")]
    #[non_exhaustive]
    OutOfRange {
        /// The field's path in JSON.
        field: String,
        /// The point.
        point: DVec3,
    },
    /// A route or a stopping names something that is not a laneway.
    #[error("there is no laneway with the id {:?}", .0.as_str())]
    UnknownLaneway(StructureId),
    /// No structure has the id.
    #[error("there is no structure with the id {:?}", .0.as_str())]
    UnknownId(StructureId),
    /// A laneway cannot be removed while something is attached to it.
    #[error("{:?} is attached to it", attached.as_str())]
    #[non_exhaustive]
    InUse {
        /// A structure that is routed through the laneway, or stands across it.
        attached: StructureId,
    },
}

impl StructureError {
    pub(super) fn malformed(field: impl ToString, reason: impl Into<String>) -> Self {
        Self::Malformed { field: field.to_string(), reason: reason.into() }
    }

    pub(super) fn invalid(field: impl ToString, reason: impl Into<String>) -> Self {
        Self::InvalidShape { field: field.to_string(), reason: reason.into() }
    }
}
