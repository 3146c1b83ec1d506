//! Which texture each face of a block wears, and which way round.

use std::sync::LazyLock;

use adit_assets::Side;
use adit_mesher::Face;
use adit_world::{Block, Group, Part, Shape, materials};

use super::looks::Look;

static FLAME: LazyLock<Option<Look>> = LazyLock::new(|| Part::Flame.block().as_ref().map(Look::of));
static METAL: LazyLock<Option<Look>> = LazyLock::new(|| Part::Metal.block().as_ref().map(Look::of));

/// See [`Look::grain_runs_up`].
pub(super) fn grain_runs_up(block: &Block) -> Option<bool> {
    let is_joinery = matches!(block.shape(), Shape::Door | Shape::Trapdoor | Shape::Ladder);
    let material = materials::get(block.look()?)?;
    (is_joinery && block.group() == Some(Group::Wood)).then(|| material.has_grain())
}

impl Look {
    /// The texture of a face, and whether its rows and columns change places, as on a log that lies down.
    #[inline]
    pub fn side(self, face: Face) -> (Side, bool) {
        match (usize::from(self.axis), face.axis()) {
            (own, axis) if own == axis => (if face.is_positive() { Side::Top } else { Side::Bottom }, false),
            (0, _) | (2, 0) => (Side::Side, true),
            _ => (Side::Side, false),
        }
    }

    /// The look of one part of a shape that has this one.
    #[inline]
    pub fn of_part(self, part: Part) -> Self {
        match part {
            Part::Flame => FLAME.unwrap_or(self),
            Part::Metal => METAL.unwrap_or(self),
            _ => self,
        }
    }
}
