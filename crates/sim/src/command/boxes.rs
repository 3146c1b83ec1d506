//! Commands on all that a box holds. A box includes both of its corners, which may come in either order.

use std::sync::Arc;

use adit_world::{CellBox, Mirror, Placement};
use glam::IVec3;
use serde::{Deserialize, Serialize};

use super::block_ref::BlockRef;
use super::carry::Carry;
use super::voxel_edit::VoxelEdit;
use crate::{Blueprint, Error, Result, json};

/// Hollowing holds a byte for each cell.
const MAX_HOLLOW_CELLS: u64 = 1 << 24;
const MAX_COPIES: u64 = 256;

/// Declares a command on the box between the cells `from` and `to`.
macro_rules! box_command {
    ($(#[$doc:meta])* $name:ident { $($(#[$read:meta])* $visibility:vis $field:ident: $type:ty),* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[serde(deserialize_with = "json::cell")]
            from: IVec3,
            #[serde(deserialize_with = "json::cell")]
            to: IVec3,
            $($(#[$read])* $visibility $field: $type,)*
        }

        impl $name {
            pub(crate) fn cells(&self) -> CellBox {
                CellBox::new(self.from, self.to)
            }
        }
    };
}

box_command! {
    /// Clears the inside of what is solid in a box of at most 2^24 cells, and leaves a shell with no gaps.
    Hollow { #[serde(default = "one", deserialize_with = "json::count")] thickness: u64 }
}

box_command! {
    /// Builds the four upright sides of a box, one block thick.
    Walls { block: BlockRef }
}

box_command! {
    /// Copies a box to the [clipboard](crate::Sim::clipboard).
    CopyBox { #[serde(default)] pub(crate) structures: bool }
}

box_command! {
    /// Moves the blocks of a box, air too, and the structures [in it](Blueprint::of). It leaves air.
    Move {
        #[serde(deserialize_with = "json::cell")] by: IVec3,
        #[serde(default, deserialize_with = "json::turns")] turns: i32,
        mirror: Option<Mirror>,
        #[serde(default = "yes")] structures: bool
    }
}

box_command! {
    /// Repeats the blocks of a box, air too, and the structures [in it](Blueprint::of).
    Stack {
        #[serde(deserialize_with = "json::cell")] by: IVec3,
        #[serde(default = "one", deserialize_with = "json::count")] count: u64,
        #[serde(default = "yes")] structures: bool
    }
}

box_command! {
    /// Mirrors the blocks of a box, and the structures [in it](Blueprint::of), where they stand.
    MirrorBox { axis: Mirror, #[serde(default = "yes")] structures: bool }
}

/// Gives a command with the fields `turns` and `mirror` the methods that set them.
macro_rules! turning {
    () => {
        /// Turns it, by quarter turns anticlockwise as seen from above.
        #[must_use]
        pub fn turns(self, turns: i32) -> Self {
            Self { turns, ..self }
        }

        /// Mirrors it before it is turned.
        #[must_use]
        pub fn mirror(self, mirror: Option<Mirror>) -> Self {
            Self { mirror, ..self }
        }
    };
}

fn one() -> u64 {
    1
}

fn yes() -> bool {
    true
}

impl Hollow {
    /// With a shell one block thick.
    pub fn new(from: IVec3, to: IVec3) -> Self {
        Self { from, to, thickness: 1 }
    }

    /// With a shell of this many blocks.
    #[must_use]
    pub fn thickness(self, thickness: u32) -> Self {
        Self { thickness: thickness.into(), ..self }
    }

    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        let cells = self.cells();
        cells.check_editable()?;
        adit_world::Error::check_limit("cells to hollow", cells.volume(), MAX_HOLLOW_CELLS)?;
        if self.thickness == 0 {
            return Err(Error::BadCommand("`thickness` must be 1 or more".into()));
        }
        Ok(VoxelEdit::Hollow { cells, thickness: self.thickness.min(MAX_HOLLOW_CELLS) as usize })
    }
}

impl Walls {
    /// Of this block.
    pub fn new(from: IVec3, to: IVec3, block: impl Into<BlockRef>) -> Self {
        Self { from, to, block: block.into() }
    }

    pub(crate) fn edit(self) -> Result<VoxelEdit> {
        let cells = self.cells();
        cells.check_editable()?;
        Ok(VoxelEdit::Walls { cells, block: self.block })
    }
}

impl CopyBox {
    /// Its blocks.
    pub fn new(from: IVec3, to: IVec3) -> Self {
        Self { from, to, structures: false }
    }

    /// Whether it takes the structures [in the box](Blueprint::of) too.
    #[must_use]
    pub fn structures(self, structures: bool) -> Self {
        Self { structures, ..self }
    }
}

impl Move {
    /// Its lowest corner moves `by` this many cells.
    pub fn new(from: IVec3, to: IVec3, by: IVec3) -> Self {
        Self { from, to, by, turns: 0, mirror: None, structures: true }
    }

    turning!();

    /// Whether structures go with it.
    #[must_use]
    pub fn structures(self, structures: bool) -> Self {
        Self { structures, ..self }
    }

    pub(crate) fn carry(self) -> Result<Carry> {
        let cells = self.cells();
        let corner = cells.min().saturating_add(self.by);
        Carry::moving(cells, self.structures, placement(corner, self.turns, self.mirror))
    }
}

impl Stack {
    /// `count` copies, at most 256, each `by` this many cells from the one before.
    pub fn new(from: IVec3, to: IVec3, by: IVec3, count: u32) -> Self {
        Self { from, to, by, count: count.into(), structures: true }
    }

    /// Whether structures are repeated too.
    #[must_use]
    pub fn structures(self, structures: bool) -> Self {
        Self { structures, ..self }
    }

    pub(crate) fn carry(self) -> Result<Carry> {
        adit_world::Error::check_limit("copies", self.count, MAX_COPIES)?;
        if self.count == 0 || self.by == IVec3::ZERO {
            return Err(Error::BadCommand(
                "a stack needs a `count` of 1 or more, and a step (`by`) that is not 0".into(),
            ));
        }
        let cells = self.cells();
        let corner = |copy| cells.min().saturating_add(self.by.saturating_mul(IVec3::splat(copy)));
        let placements = (1..=self.count as i32).map(|copy| placement(corner(copy), 0, None));
        Carry::repeating(cells, self.structures, placements.collect())
    }
}

impl MirrorBox {
    /// [`Mirror::X`] swaps east and west.
    pub fn new(from: IVec3, to: IVec3, axis: Mirror) -> Self {
        Self { from, to, axis, structures: true }
    }

    /// Whether structures are mirrored too.
    #[must_use]
    pub fn structures(self, structures: bool) -> Self {
        Self { structures, ..self }
    }

    pub(crate) fn carry(self) -> Result<Carry> {
        let cells = self.cells();
        Carry::moving(cells, self.structures, placement(cells.min(), 0, Some(self.axis)))
    }
}

/// Pastes the clipboard or a [`Blueprint`], its air too. Structures get new ids.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paste {
    #[serde(deserialize_with = "json::cell")]
    at: IVec3,
    #[serde(default, deserialize_with = "json::turns")]
    turns: i32,
    mirror: Option<Mirror>,
    blueprint: Option<Arc<Blueprint>>,
}

impl Paste {
    /// With its lowest corner in the cell `at`.
    pub fn new(at: IVec3) -> Self {
        Self { at, turns: 0, mirror: None, blueprint: None }
    }

    turning!();

    /// Pastes this in place of the clipboard.
    #[must_use]
    pub fn blueprint(self, blueprint: impl Into<Arc<Blueprint>>) -> Self {
        Self { blueprint: Some(blueprint.into()), ..self }
    }

    pub(crate) fn carry(self, clipboard: Option<&Arc<Blueprint>>) -> Result<Carry> {
        let nothing = || Error::BadCommand("there is nothing to paste; copy first".into());
        let blueprint = self.blueprint.or_else(|| clipboard.cloned()).ok_or_else(nothing)?;
        Carry::pasting(blueprint, placement(self.at, self.turns, self.mirror))
    }
}

fn placement(corner: IVec3, turns: i32, mirror: Option<Mirror>) -> Placement {
    Placement::at(corner).mirrored(mirror).turned(turns).with_air(true)
}
