//! Opening and closing the doors, trapdoors and gates that are blocks.

use adit_world::{Block, CellBox, Patch, Shape, World};
use glam::IVec3;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, json};

/// The most cells above or below the given one that swing with it.
const DOOR_REACH: i32 = 7;

/// Opens or closes the door, trapdoor or gate in a cell. A door swings with all of its cells.
///
/// For a door in a wall structure, see [`ToggleDoor`](super::ToggleDoor).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toggle {
    #[serde(deserialize_with = "json::cell")]
    at: IVec3,
    open: Option<bool>,
}

impl Toggle {
    /// Opens the block in the cell `at` if it is closed, and closes it if it is open.
    pub fn new(at: IVec3) -> Self {
        Self { at, open: None }
    }

    /// Leaves it open, or closed, however it was.
    #[must_use]
    pub fn open(self, is_open: bool) -> Self {
        Self { open: Some(is_open), ..self }
    }

    /// The cells that swing: the one that was given, and those of the same door above and below it.
    ///
    /// # Errors
    /// If the cell cannot be read.
    pub fn cells(self, world: &World) -> Result<CellBox> {
        let own = world.registry().block(world.get(self.at)?);
        let is_same_door = |block: &Block| {
            [own, block].iter().all(|it| it.shape() == Shape::Door)
                && block.pose().facing == own.pose().facing
        };
        let [bottom, top] = [IVec3::NEG_Y, IVec3::Y].map(|step| {
            let cells = (1..=DOOR_REACH).map(|count| self.at + step * count);
            let door = cells
                .take_while(|&cell| world.get(cell).is_ok_and(|id| is_same_door(world.registry().block(id))));
            door.last().unwrap_or(self.at)
        });
        Ok(CellBox::new(bottom, top))
    }

    pub(crate) fn checked(self) -> Result<Self> {
        CellBox::from(self.at).check_editable()?;
        Ok(self)
    }

    pub(super) fn reach(self) -> CellBox {
        CellBox::new(self.at - IVec3::Y * DOOR_REACH, self.at + IVec3::Y * DOOR_REACH)
    }

    pub(super) fn apply(self, world: &mut World) -> Result<Patch> {
        let own = world.registry().block(world.get(self.at)?);
        if !own.shape().opens() {
            let (at, name) = (self.at.to_array(), own.name());
            return Err(Error::BadCommand(format!(
                "{at:?} holds {name}, which is no door, trapdoor or gate"
            )));
        }
        let is_open = self.open.unwrap_or(!own.pose().is_open);
        let cells = self.cells(world)?;
        let mut swung = Vec::new();
        for cell in cells.cells() {
            let block = world.registry().block(world.get(cell)?);
            if block.pose().is_open != is_open {
                swung.push((cell, world.register(block.with_property("open", &is_open.to_string()))?));
            }
        }
        Ok(world.repaint(&cells.chunks().collect::<Vec<_>>(), |pos, chunk| {
            let mut chunk = chunk.clone();
            for &(cell, id) in swung.iter().filter(|(cell, _)| pos.cells().contains(*cell)) {
                chunk.set(cell, id);
            }
            Some(chunk)
        })?)
    }
}
