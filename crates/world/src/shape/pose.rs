//! What the state in a block's name says about how it stands.

use glam::IVec3;

use super::{Shape, state};

/// A level direction. North is -z and east is +x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, missing_docs, reason = "the points of the compass")]
pub enum Facing {
    North,
    East,
    South,
    West,
}

impl Facing {
    /// Clockwise, as seen from above.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Its word in a block's state.
    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// The direction with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|facing| facing.name() == name)
    }

    /// The step to the neighbour in this direction.
    #[inline]
    pub fn step(self) -> IVec3 {
        [IVec3::NEG_Z, IVec3::X, IVec3::Z, IVec3::NEG_X][self as usize]
    }

    /// The direction of a level [`step`](Self::step).
    pub fn from_step(step: IVec3) -> Option<Self> {
        Self::ALL.into_iter().find(|facing| facing.step() == step)
    }

    /// The direction to the right of one who looks in this one.
    #[must_use]
    #[inline]
    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The direction behind.
    #[must_use]
    #[inline]
    pub fn opposite(self) -> Self {
        self.right().right()
    }

    /// The direction to the left.
    #[must_use]
    #[inline]
    pub fn left(self) -> Self {
        self.opposite().right()
    }

    #[inline]
    pub(super) fn is_across(self, other: Self) -> bool {
        self as u8 % 2 != other as u8 % 2
    }
}

/// How stairs turn. Left and right are as seen when going up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "there are no other ways to turn")]
pub enum Corner {
    /// The upper step is half of the cell.
    Straight,
    /// It is three quarters, and also runs along the left side.
    InnerLeft,
    /// It is three quarters, and also runs along the right side.
    InnerRight,
    /// It is the quarter on the left.
    OuterLeft,
    /// It is the quarter on the right.
    OuterRight,
}

impl Corner {
    pub(super) const ALL: [Self; 5] =
        [Self::Straight, Self::InnerLeft, Self::InnerRight, Self::OuterLeft, Self::OuterRight];
    pub(super) const NAMES: [&str; 5] =
        ["straight", "inner_left", "inner_right", "outer_left", "outer_right"];

    /// Its word in a block's state.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What a torch, a lantern, a sign or a button is fixed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "a cell has no other faces")]
pub enum Mount {
    /// The cell below.
    Floor,
    /// The cell behind.
    Wall,
    /// The cell above.
    Ceiling,
}

/// How a block stands in its cell. Each shape reads only the fields that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pose {
    /// Stairs rise towards it, and a closed door lies at the opposite side of its cell.
    /// What hangs on a wall looks away from the wall. `None` is drawn as north.
    pub facing: Option<Facing>,
    /// Whether it is in the upper half of the cell, or is the upper half of a door.
    pub is_top: bool,
    /// Whether a door, a trapdoor or a gate is open.
    pub is_open: bool,
    /// Whether a door's hinge is on the right.
    pub is_right_hinged: bool,
    /// The axis that a log or a post lies along: 0 for x, 1 for y and 2 for z.
    pub axis: u8,
    /// The corner of stairs. With `None` it follows from their neighbours.
    pub corner: Option<Corner>,
    /// The eighths of a cell that a carpet fills. With 0 it is a sixteenth.
    pub layers: u8,
    /// What it is fixed to.
    pub mount: Mount,
}

impl Pose {
    /// Words that it does not know are passed over, as imported names have many.
    pub(crate) fn of(name: &str, shape: Shape) -> Self {
        let get = |key| state::value(name, key);
        let on_wall = get("facing").and_then(Facing::from_name);
        // Sixteenths of a turn, clockwise from south.
        let rotation = get("rotation").and_then(|value| value.parse::<u8>().ok());
        let standing = rotation.map(|sixteenths| Facing::ALL[(usize::from(sixteenths) + 10) / 4 % 4]);
        let is_rod = matches!(shape, Shape::Post | Shape::Rod);
        Self {
            facing: on_wall.or(standing),
            is_top: matches!(get("half").or(get("type")), Some("top" | "upper")),
            is_open: get("open") == Some("true"),
            is_right_hinged: get("hinge") == Some("right"),
            axis: match (get("axis"), on_wall.filter(|_| is_rod)) {
                (Some("x"), _) | (None, Some(Facing::East | Facing::West)) => 0,
                (Some("z"), _) | (None, Some(_)) => 2,
                _ => 1,
            },
            corner: get("shape").and_then(|word| Corner::ALL.into_iter().find(|it| it.name() == word)),
            layers: get("layers").and_then(|value| value.parse().ok()).unwrap_or(0).min(8),
            mount: match (get("face"), get("hanging")) {
                (Some("ceiling"), _) | (_, Some("true")) => Mount::Ceiling,
                (Some("floor"), _) => Mount::Floor,
                _ if on_wall.is_some() => Mount::Wall,
                _ => Mount::Floor,
            },
        }
    }

    #[inline]
    pub(super) fn front(self) -> Facing {
        self.facing.unwrap_or(Facing::North)
    }
}
