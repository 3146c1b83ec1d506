//! The shapes of blocks.
//!
//! A block has a [`Shape`], and a [`Pose`] that is read from the state in its name. With what its neighbours
//! add, they make a [`Form`]: a few boxes on a grid of sixteenths.

mod boxes;
mod corner;
mod drawings;
mod facing;
mod form;
mod orientation;
mod pose;
pub(crate) mod state;
#[cfg(test)]
mod tests;

pub use boxes::{Part, ShapeBox};
pub use corner::Corner;
pub use facing::Facing;
pub use form::Form;
pub use orientation::{Mirror, Orientation};
pub use pose::{Mount, Pose};

/// What a block is in its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Nothing: air.
    Empty,
    /// Fills the cell and stops bodies.
    Cube,
    /// Fills the cell from the bottom up to its level.
    Liquid,
    /// Two crossed sheets, as for a flower.
    Cross,
    /// The lower or the upper half of the cell.
    Slab,
    /// Two steps, which turn a corner where they meet others.
    Stairs,
    /// A post with rails to its neighbours, too high to jump.
    Fence,
    /// A piece of fence that opens.
    Gate,
    /// A low wall that joins its neighbours, too high to jump.
    Wall,
    /// A thin sheet that joins its neighbours.
    Pane,
    /// Rungs against a wall, which are climbed.
    Ladder,
    /// One cell of a door.
    Door,
    /// A hatch at the bottom or the top of the cell.
    Trapdoor,
    /// Gives light 14, standing or on a wall.
    Torch,
    /// Gives light 15, standing or hanging.
    Lantern,
    /// A thin layer on the floor.
    Carpet,
    /// A beam along an axis, 6 sixteenths thick.
    Post,
    /// A bar along an axis, 2 sixteenths thick.
    Rod,
    /// A board on a wall or on a stake.
    Sign,
    /// A knob on a wall, the floor or the ceiling.
    Button,
    /// A box a little smaller than the cell.
    Chest,
    /// A small box on the floor.
    Pot,
}

impl Shape {
    /// The shapes that are made of boxes, the most useful first.
    pub const FORMED: &[Self] = {
        use Shape::*;
        &[
            Slab, Stairs, Fence, Gate, Wall, Pane, Ladder, Door, Trapdoor, Torch, Lantern, Carpet, Post, Rod,
            Sign, Button, Chest, Pot,
        ]
    };

    /// Its word in the name of a block: the `stairs` of `brick_stairs`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Cube => "cube",
            Self::Liquid => "liquid",
            Self::Cross => "plant",
            Self::Slab => "slab",
            Self::Stairs => "stairs",
            Self::Fence => "fence",
            Self::Gate => "gate",
            Self::Wall => "wall",
            Self::Pane => "pane",
            Self::Ladder => "ladder",
            Self::Door => "door",
            Self::Trapdoor => "trapdoor",
            Self::Torch => "torch",
            Self::Lantern => "lantern",
            Self::Carpet => "carpet",
            Self::Post => "post",
            Self::Rod => "rod",
            Self::Sign => "sign",
            Self::Button => "button",
            Self::Chest => "chest",
            Self::Pot => "pot",
        }
    }

    /// The shape with this [`name`](Self::name). `cross` is a plant too.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = if name == "cross" { "plant" } else { name };
        let mut all = [Self::Empty, Self::Cube, Self::Liquid, Self::Cross].iter().chain(Self::FORMED);
        all.find(|shape| shape.name() == name).copied()
    }

    /// Whether it is one of [`Self::FORMED`].
    #[inline]
    pub fn is_formed(self) -> bool {
        !matches!(self, Self::Empty | Self::Cube | Self::Liquid | Self::Cross)
    }

    /// Whether it has the state `open`.
    pub fn opens(self) -> bool {
        matches!(self, Self::Door | Self::Trapdoor | Self::Gate)
    }

    /// The lamp light that it gives, whatever it is made of.
    pub(crate) fn emission(self) -> u8 {
        match self {
            Self::Torch => 14,
            Self::Lantern => 15,
            _ => 0,
        }
    }
}
