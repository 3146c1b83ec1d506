//! A structure: an identity and a shape.

use serde::Serialize;

use super::check;
use super::error::{Result, StructureError};
use super::id::StructureId;
use super::kind::{Kind, Shape};
use super::limits::MAX_TEXT;

/// A structure with its identity. In JSON it is one flat object, and unknown fields are errors.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Structure {
    /// What other structures and commands call it.
    pub id: StructureId,
    /// What people call it; may be empty.
    pub name: String,
    /// A hidden structure is not drawn, and misses in all queries.
    pub hidden: bool,
    /// Whether it is drawn with a highlight.
    pub highlight: bool,
    /// Its kind and that kind's fields.
    #[serde(flatten)]
    pub shape: Shape,
}

impl Structure {
    /// A visible structure with no name.
    pub fn new(id: impl Into<StructureId>, shape: impl Into<Shape>) -> Self {
        Self { id: id.into(), name: String::new(), hidden: false, highlight: false, shape: shape.into() }
    }

    /// The same structure under a name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// What sort of structure it is.
    pub fn kind(&self) -> Kind {
        self.shape.kind()
    }

    /// Says whether the structure can be built, without meshing it. A route is not followed.
    ///
    /// # Errors
    /// Names the field or segment that is at fault.
    pub fn validate(&self) -> Result<()> {
        self.check_fields()?;
        self.shape.buildable().check_geometry()
    }

    /// The checks that need no geometry.
    pub(super) fn check_fields(&self) -> Result<()> {
        if self.id.as_str().is_empty() {
            return Err(StructureError::malformed("id", "cannot be empty"));
        }
        check::at_most("bytes in `id`", self.id.as_str().len(), MAX_TEXT)?;
        check::at_most("bytes in `name`", self.name.len(), MAX_TEXT)?;
        self.shape.buildable().check_fields()
    }
}
