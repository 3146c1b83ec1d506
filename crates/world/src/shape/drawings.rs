//! The boxes of each shape, for a block that faces north. A wall that it hangs on is then at z = 16.

use super::boxes::{ShapeBox, body, flame, metal};

/// What is drawn, and what rays and bodies meet.
#[derive(Clone, Copy)]
pub(super) struct Drawing {
    pub boxes: &'static [ShapeBox],
    pub outline: &'static [ShapeBox],
}

const fn plain(boxes: &'static [ShapeBox]) -> Drawing {
    Drawing { boxes, outline: boxes }
}

pub(super) const CUBE: Drawing = plain(&[ShapeBox::CELL]);

const LOWER_HALF: ShapeBox = body([0, 0, 0], [16, 8, 16]);
const UPPER_STEP: ShapeBox = body([0, 8, 0], [16, 16, 8]);
pub(super) const SLAB: Drawing = plain(&[LOWER_HALF]);
pub(super) const STAIRS: Drawing = plain(&[LOWER_HALF, UPPER_STEP]);
/// Corners turn left.
pub(super) const INNER_STAIRS: Drawing = plain(&[LOWER_HALF, UPPER_STEP, body([0, 8, 8], [8, 16, 16])]);
pub(super) const OUTER_STAIRS: Drawing = plain(&[LOWER_HALF, body([0, 8, 0], [8, 16, 8])]);

/// A shape that joins its neighbours.
pub(super) struct Joining {
    pub post: ShapeBox,
    /// From the post to the north side.
    pub arm: &'static [ShapeBox],
    /// From north to south, in place of a post and two arms.
    pub straight: Option<ShapeBox>,
}

pub(super) const FENCE: Joining = Joining {
    post: body([6, 0, 6], [10, 16, 10]),
    arm: &[body([7, 6, 0], [9, 9, 6]), body([7, 12, 0], [9, 15, 6])],
    straight: None,
};
/// What bodies meet of a fence.
pub(super) const FENCE_BULK: Joining = Joining {
    post: FENCE.post,
    arm: &[body([6, 0, 0], [10, 16, 6])],
    straight: Some(body([6, 0, 0], [10, 16, 16])),
};
pub(super) const WALL: Joining = Joining {
    post: body([4, 0, 4], [12, 16, 12]),
    arm: &[body([5, 0, 0], [11, 14, 4])],
    straight: Some(body([5, 0, 0], [11, 14, 16])),
};
pub(super) const PANE: Joining = Joining {
    post: body([7, 0, 7], [9, 16, 9]),
    arm: &[body([7, 0, 0], [9, 16, 7])],
    straight: Some(body([7, 0, 0], [9, 16, 16])),
};

const GATE_POSTS: [ShapeBox; 2] = [body([0, 5, 7], [2, 16, 9]), body([14, 5, 7], [16, 16, 9])];
pub(super) const GATE: Drawing = Drawing {
    boxes: &[
        GATE_POSTS[0],
        GATE_POSTS[1],
        body([2, 6, 7], [14, 9, 9]),
        body([2, 12, 7], [14, 15, 9]),
        body([6, 9, 7], [10, 12, 9]),
    ],
    outline: &[body([0, 0, 6], [16, 16, 10])],
};
pub(super) const OPEN_GATE: Drawing = Drawing {
    boxes: &[
        GATE_POSTS[0],
        GATE_POSTS[1],
        body([0, 6, 3], [2, 9, 7]),
        body([0, 12, 3], [2, 15, 7]),
        body([0, 6, 1], [2, 15, 3]),
        body([14, 6, 3], [16, 9, 7]),
        body([14, 12, 3], [16, 15, 7]),
        body([14, 6, 1], [16, 15, 3]),
    ],
    outline: &[body([0, 5, 1], [2, 16, 9]), body([14, 5, 1], [16, 16, 9])],
};

pub(super) const LADDER: Drawing = Drawing {
    boxes: &[
        body([2, 0, 14], [4, 16, 16]),
        body([12, 0, 14], [14, 16, 16]),
        body([4, 1, 14], [12, 3, 15]),
        body([4, 5, 14], [12, 7, 15]),
        body([4, 9, 14], [12, 11, 15]),
        body([4, 13, 14], [12, 15, 15]),
    ],
    // As deep as an open trapdoor, so that one who climbs is not caught under it.
    outline: LEAF,
};

const LEAF: &[ShapeBox] = &[body([0, 0, 13], [16, 16, 16])];
const STILES: [ShapeBox; 2] = [body([0, 0, 13], [3, 16, 16]), body([13, 0, 13], [16, 16, 16])];
/// Closed, with its hinge at x = 0.
pub(super) const LOWER_DOOR: Drawing = Drawing {
    boxes: &[
        STILES[0],
        STILES[1],
        body([3, 0, 13], [13, 3, 16]),
        body([3, 3, 14], [13, 13, 15]),
        body([3, 13, 13], [11, 16, 16]),
        metal([11, 13, 13], [13, 16, 16]),
    ],
    outline: LEAF,
};
pub(super) const UPPER_DOOR: Drawing = Drawing {
    boxes: &[
        STILES[0],
        STILES[1],
        body([3, 0, 14], [7, 13, 15]),
        body([7, 0, 13], [9, 13, 16]),
        body([9, 0, 14], [13, 13, 15]),
        body([3, 13, 13], [13, 16, 16]),
    ],
    outline: LEAF,
};
/// Open, and so upright.
pub(super) const TRAPDOOR: Drawing = Drawing {
    boxes: &[
        STILES[0],
        STILES[1],
        body([3, 0, 13], [13, 3, 16]),
        body([3, 3, 14], [13, 13, 15]),
        body([3, 13, 13], [13, 16, 16]),
    ],
    outline: LEAF,
};

pub(super) const TORCH: Drawing = Drawing {
    boxes: &[body([7, 0, 7], [9, 8, 9]), flame([7, 8, 7], [9, 11, 9])],
    outline: &[body([6, 0, 6], [10, 11, 10])],
};
pub(super) const WALL_TORCH: Drawing = Drawing {
    boxes: &[body([7, 3, 12], [9, 11, 14]), flame([7, 11, 12], [9, 14, 14]), metal([7, 6, 14], [9, 7, 16])],
    outline: &[body([6, 3, 11], [10, 14, 16])],
};

pub(super) const LANTERN: Drawing = Drawing {
    boxes: &[
        body([5, 0, 5], [11, 1, 11]),
        flame([5, 1, 5], [11, 7, 11]),
        body([4, 7, 4], [12, 8, 12]),
        body([6, 8, 6], [10, 10, 10]),
    ],
    outline: &[body([4, 0, 4], [12, 10, 12])],
};
/// How far a lantern is raised to hang from [`LANTERN_CHAIN`].
pub(super) const LANTERN_LIFT: u8 = 2;
pub(super) const LANTERN_CHAIN: Drawing = plain(&[body([7, 12, 7], [9, 16, 9])]);

pub(super) const CARPET: Drawing = plain(&[body([0, 0, 0], [16, 1, 16])]);
pub(super) const POST: Drawing = plain(&[body([5, 0, 5], [11, 16, 11])]);
pub(super) const ROD: Drawing = plain(&[body([7, 0, 7], [9, 16, 9])]);
pub(super) const SIGN: Drawing = plain(&[body([7, 0, 7], [9, 6, 9]), body([0, 6, 7], [16, 16, 9])]);
pub(super) const WALL_SIGN: Drawing = plain(&[body([0, 2, 15], [16, 14, 16])]);
pub(super) const BUTTON: Drawing = plain(&[body([5, 0, 6], [11, 2, 10])]);
pub(super) const WALL_BUTTON: Drawing = plain(&[body([5, 6, 14], [11, 10, 16])]);
pub(super) const CHEST: Drawing = plain(&[body([1, 0, 1], [15, 14, 15])]);
pub(super) const POT: Drawing = plain(&[body([5, 0, 5], [11, 6, 11])]);
