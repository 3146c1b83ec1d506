//! Commands that change blocks.

use std::sync::Arc;

use adit_world::{CellBox, Model, Placement, Region};
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use super::block_ref::BlockRef;
use super::voxel_edit::{Mode, VoxelEdit};
use crate::{Error, Result, json};

/// Sets one block.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    #[serde(deserialize_with = "json::cell")]
    at: IVec3,
    block: BlockRef,
}

impl Set {
    /// Puts `block` in the cell `at`.
    pub fn new(at: IVec3, block: impl Into<BlockRef>) -> Self {
        Self { at, block: block.into() }
    }
}

/// Declares a command that puts a block into a shape, with the options that all of them share.
macro_rules! brush {
    ($(#[$doc:meta])* $name:ident { $($(#[$read:meta])* $field:ident: $type:ty),* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$read])* $field: $type,)*
            block: BlockRef,
            replace: Option<BlockRef>,
            #[serde(default)]
            mode: Mode,
        }

        impl $name {
            /// Puts `block` in every cell of the shape.
            pub fn new($($field: $type,)* block: impl Into<BlockRef>) -> Self {
                Self { $($field,)* block: block.into(), replace: None, mode: Mode::All }
            }

            /// Changes only the cells that hold this block: water at any level, and a name without
            /// brackets in any state.
            #[must_use]
            pub fn replace(self, block: impl Into<BlockRef>) -> Self {
                Self { replace: Some(block.into()), ..self }
            }

            /// Changes only the solid cells, or only the others.
            #[must_use]
            pub fn mode(self, mode: Mode) -> Self {
                Self { mode, ..self }
            }

            fn stroke(self, region: Region) -> VoxelEdit {
                VoxelEdit::Brush { region, block: self.block, replace: self.replace, mode: self.mode }
            }
        }
    };
}

brush! {
    /// Fills a box, which includes both of its corners.
    Fill {
        #[serde(deserialize_with = "json::cell")] from: IVec3,
        #[serde(deserialize_with = "json::cell")] to: IVec3
    }
}

brush! {
    /// Fills the cells whose centres lie within `radius` metres of the point `centre`.
    Sphere { #[serde(deserialize_with = "json::point")] centre: DVec3, radius: f64 }
}

brush! {
    /// Fills the cells whose centres lie in an upright cylinder with its middle at the point `centre`.
    Cylinder { #[serde(deserialize_with = "json::point")] centre: DVec3, radius: f64, height: f64 }
}

/// Levels a box: ground at the bottom, topped with grass, and air above.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flatten {
    #[serde(deserialize_with = "json::cell")]
    from: IVec3,
    #[serde(deserialize_with = "json::cell")]
    to: IVec3,
    #[serde(deserialize_with = "json::count")]
    ground_height: u64,
}

impl Flatten {
    /// Leaves `ground_height` layers of ground in the box with these corners.
    pub fn new(from: IVec3, to: IVec3, ground_height: u32) -> Self {
        Self { from, to, ground_height: ground_height.into() }
    }
}

/// Puts a model into the world, as an import does.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    model: Arc<Model>,
    placement: Placement,
}

impl Place {
    /// Pastes `model` as `placement` says.
    pub fn new(model: impl Into<Arc<Model>>, placement: Placement) -> Self {
        Self { model: model.into(), placement }
    }
}

/// Turns the solid cells of a sphere into flying debris, which settles as gravel.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    #[serde(deserialize_with = "json::point")]
    pub(crate) centre: DVec3,
    pub(crate) radius: f64,
}

impl Blast {
    /// The cells whose centres lie within `radius` metres, at most 64, of the point `centre`.
    pub fn new(centre: DVec3, radius: f64) -> Self {
        Self { centre, radius }
    }

    pub(crate) fn region(&self) -> Result<Region> {
        Region::sphere(self.centre, self.radius).map_err(shape_error)
    }
}

impl Set {
    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        Fill::new(self.at, self.at, self.block).edit()
    }
}

impl Fill {
    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        let region = Region::cuboid(CellBox::new(self.from, self.to))?;
        Ok(self.stroke(region))
    }
}

impl Sphere {
    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        let region = Region::sphere(self.centre, self.radius).map_err(shape_error)?;
        Ok(self.stroke(region))
    }
}

impl Cylinder {
    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        let region = Region::cylinder(self.centre, self.radius, self.height).map_err(shape_error)?;
        Ok(self.stroke(region))
    }
}

impl Flatten {
    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        let cells = CellBox::new(self.from, self.to);
        cells.check_editable()?;
        Ok(VoxelEdit::Flatten { cells, ground_height: self.ground_height })
    }
}

impl Place {
    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        Ok(VoxelEdit::Paste { model: self.model, placement: self.placement })
    }
}

fn shape_error(error: adit_world::Error) -> Error {
    match error {
        adit_world::Error::Invalid(cause) => Error::InvalidShape(cause),
        error => error.into(),
    }
}
