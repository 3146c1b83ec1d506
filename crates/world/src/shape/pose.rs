//! What the state in a block's name says about how it stands.

use super::{Corner, Facing, Shape, state};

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
    pub(crate) fn front(self) -> Facing {
        self.facing.unwrap_or(Facing::North)
    }
}
