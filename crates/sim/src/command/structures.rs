//! Commands on structures.

use serde::Deserialize;

/// Adds structures.
#[derive(Clone, Debug, Deserialize)]
pub struct Add {}

/// Changes a structure.
#[derive(Clone, Debug, Deserialize)]
pub struct Update {}

/// Removes structures.
#[derive(Clone, Debug, Deserialize)]
pub struct Remove {}

/// Lists structures.
#[derive(Clone, Debug, Deserialize)]
pub struct List {}

/// Describes a structure.
#[derive(Clone, Debug, Deserialize)]
pub struct Describe {}

/// Projects a point on a structure.
#[derive(Clone, Debug, Deserialize)]
pub struct Project {}
