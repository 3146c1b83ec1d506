use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The lasting identity of a structure: any text, often a UUID. Cloning is cheap.
///
/// It dereferences to `str`, so whatever looks a structure up takes either `&id` or `"its id"`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StructureId(Arc<str>);

impl StructureId {
    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for StructureId {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for StructureId {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<&String> for StructureId {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&StructureId> for StructureId {
    fn from(id: &StructureId) -> Self {
        id.clone()
    }
}

impl Deref for StructureId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for StructureId {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for StructureId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for StructureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Serialize for StructureId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for StructureId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
