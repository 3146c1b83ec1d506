//! The shapes of trees, bushes and boulders.

use glam::{IVec3, Vec3};

use super::random::{Dice, Purpose, Seed};
use crate::BlockId;
use crate::blocks::{BIRCH_LEAVES, BIRCH_LOG, LEAVES, LOG, MAPLE_LEAVES, PINE_LEAVES, PINE_LOG, STONE};

/// What stands on natural terrain: a kind of tree, a bush or a boulder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Species {
    /// A round crown on a trunk of 5 to 7 m.
    Oak,
    /// Taller, with four boughs.
    OldOak,
    /// An oak's shape, in autumn colours.
    Maple,
    /// Slender, with a white trunk.
    Birch,
    /// A cone of 9 to 15 m.
    Pine,
    /// A mound of leaves.
    Bush,
    /// A mound of stone.
    Boulder,
}

impl Species {
    /// No cell of one lies further from its foot along x or z.
    pub const REACH: i32 = Tree::REACH;

    /// The cells of one whose `foot` is the first cell above the ground. Its shape follows from that place.
    /// Some cells come more than once, and a mound reaches into the ground.
    pub fn cells(self, foot: IVec3) -> Vec<(IVec3, BlockId)> {
        let (dice, mut cells) = (Seed::new(0, Purpose::Trees).dice_at(foot), Vec::new());
        Tree { species: self, foot, dice }.for_each_cell(|cell, block| cells.push((cell, block)));
        cells
    }

    /// What a wood of these looks like from afar; `None` for what is too small to see.
    pub(super) fn canopy(self) -> Option<BlockId> {
        match self {
            Self::Oak | Self::OldOak => Some(LEAVES),
            Self::Maple => Some(MAPLE_LEAVES),
            Self::Birch => Some(BIRCH_LEAVES),
            Self::Pine => Some(PINE_LEAVES),
            Self::Bush | Self::Boulder => None,
        }
    }
}

pub(super) fn is_foliage(block: BlockId) -> bool {
    matches!(block, LEAVES | MAPLE_LEAVES | BIRCH_LEAVES | PINE_LEAVES)
}

/// Something that stands on the ground.
#[derive(Clone, Copy)]
pub(super) struct Tree {
    pub species: Species,
    /// The first cell above the ground.
    pub foot: IVec3,
    pub dice: Dice,
}

impl Tree {
    /// No cell lies further from the foot along x or z.
    pub const REACH: i32 = 6;
    /// No cell lies further below the foot.
    pub const ROOT_DEPTH: i32 = 2;

    /// Calls `put` with each of its cells, some more than once. Whatever is not foliage is opaque.
    pub fn for_each_cell(&self, mut put: impl FnMut(IVec3, BlockId)) {
        let mut shape = Shape { dice: self.dice, put: |offset, block| put(self.foot + offset, block) };
        match self.species {
            Species::Oak => shape.round_tree(LEAVES),
            Species::Maple => shape.round_tree(MAPLE_LEAVES),
            Species::OldOak => shape.old_oak(),
            Species::Birch => shape.birch(),
            Species::Pine => shape.pine(),
            Species::Bush => shape.mound(LEAVES, 1.3, 2.1),
            Species::Boulder => shape.mound(STONE, 1.3, 2.6),
        }
    }
}

/// Draws relative to the foot.
struct Shape<F> {
    dice: Dice,
    put: F,
}

impl<F: FnMut(IVec3, BlockId)> Shape<F> {
    fn round_tree(&mut self, leaves: BlockId) {
        let height = self.dice.whole(5, 7);
        let radius = self.dice.between(2.8, 3.7);
        self.trunk(height, LOG);
        self.blob(IVec3::Y * height, radius, 0.75 * radius, leaves);
    }

    fn old_oak(&mut self) {
        let height = self.dice.whole(8, 10);
        self.trunk(height, LOG);
        self.blob(IVec3::Y * height, 3.8, 2.6, LEAVES);
        for outward in [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z] {
            let fork = IVec3::Y * (height - self.dice.whole(3, 5));
            let tip = fork + 3 * outward + IVec3::Y;
            for cell in [fork + outward, fork + 2 * outward, tip - outward, tip] {
                (self.put)(cell, LOG);
            }
            let radius = self.dice.between(2.3, 3.0);
            self.blob(tip + IVec3::Y, radius, 1.8, LEAVES);
        }
    }

    fn birch(&mut self) {
        let height = self.dice.whole(7, 10);
        let radius = self.dice.between(2.1, 2.7);
        self.trunk(height, BIRCH_LOG);
        self.blob(IVec3::Y * (height - 1), radius, 3.6, BIRCH_LEAVES);
    }

    /// Tiers of boughs that widen downwards.
    fn pine(&mut self) {
        let height = self.dice.whole(9, 15);
        let spread = self.dice.between(0.2, 0.25);
        self.trunk(height - 2, PINE_LOG);
        for down in 0..height - 2 {
            let widest = 0.7 + spread * down as f32;
            let radius = if down % 2 == 0 { widest } else { widest - 0.9 };
            self.disc(IVec3::Y * (height - down), Vec3::ZERO, radius * radius, PINE_LEAVES);
        }
    }

    fn mound(&mut self, block: BlockId, least: f32, most: f32) {
        let radius = self.dice.between(least, most);
        self.blob(IVec3::ZERO, radius, 0.85 * radius, block);
    }

    fn trunk(&mut self, height: i32, log: BlockId) {
        (0..height).for_each(|y| (self.put)(IVec3::Y * y, log));
    }

    /// An ellipsoid, a little off centre so that no two are alike.
    fn blob(&mut self, centre: IVec3, radius: f32, half_height: f32, block: BlockId) {
        let shift = Vec3::from_array([(); 3].map(|()| self.dice.between(-0.4, 0.4)));
        for y in -(half_height as i32)..=half_height as i32 + 1 {
            let up = (y as f32 - shift.y) / half_height;
            self.disc(centre + IVec3::Y * y, shift, radius * radius * (1.0 - up * up), block);
        }
    }

    fn disc(&mut self, centre: IVec3, shift: Vec3, radius_squared: f32, block: BlockId) {
        let reach = (radius_squared.max(0.0).sqrt() + 0.5) as i32;
        for z in -reach..=reach {
            for x in -reach..=reach {
                let (east, south) = (x as f32 - shift.x, z as f32 - shift.z);
                if east * east + south * south < radius_squared {
                    (self.put)(centre + IVec3::new(x, 0, z), block);
                }
            }
        }
    }
}
