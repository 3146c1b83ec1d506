//! Folded strata, and the ore veins in them.

use glam::{DVec2, IVec3, Vec3};

use super::random::{Dice, Field, Purpose, Seed};
use crate::blocks::{
    BASALT, COAL_ORE, COPPER_ORE, GOLD_ORE, GRANITE, IRON_ORE, LIMESTONE, SANDSTONE, SLATE, STONE,
};
use crate::{BlockId, CHUNK_SIZE, CHUNK_VOLUME, ChunkPos, cell_index};

/// The sequence of strata repeats after this many metres.
const PERIOD: usize = 512;
/// Below this height, before folding, all is [`BASEMENT`].
const BASEMENT_TOP: i32 = -416;
/// Folds sink the strata by fewer metres than this.
pub(super) const FOLDS: usize = 64;
pub(super) const BASEMENT: BlockId = BASALT;

struct Ore {
    block: BlockId,
    /// The least depth of a vein under the ground, in metres.
    depth: i32,
    /// The chance of each of a chunk's two tries.
    chance: f32,
    /// In steps of about a metre and a half.
    length: i32,
    /// Its greatest half-width and half-height.
    girth: (f32, f32),
}

const ORES: [Ore; 4] = [
    Ore { block: COAL_ORE, depth: 0, chance: 0.55, length: 12, girth: (3.6, 1.4) },
    Ore { block: IRON_ORE, depth: 0, chance: 0.45, length: 10, girth: (2.1, 2.1) },
    Ore { block: COPPER_ORE, depth: 16, chance: 0.4, length: 15, girth: (1.7, 1.9) },
    Ore { block: GOLD_ORE, depth: 64, chance: 0.25, length: 12, girth: (1.3, 1.3) },
];

pub(super) struct Rock {
    strata: [BlockId; PERIOD],
    folds: Field<2>,
    veins: Seed,
}

impl Rock {
    pub fn new(seed: u64) -> Self {
        let mut dice = Seed::new(seed, Purpose::Strata).dice_at(IVec3::ZERO);
        let mut strata = [STONE; PERIOD];
        let mut bottom = 0;
        while bottom < PERIOD {
            let band = dice.pick(&[LIMESTONE, LIMESTONE, SLATE, SLATE, GRANITE, GRANITE, SANDSTONE]);
            let top = (bottom + dice.whole(2, 9) as usize).min(PERIOD);
            strata[bottom..top].fill(band);
            bottom = top + dice.whole(6, 34) as usize;
        }
        Self {
            strata,
            folds: Field::new(seed, Purpose::Folds, 260.0),
            veins: Seed::new(seed, Purpose::Veins),
        }
    }

    /// How far the strata are sunk at a place, in metres.
    pub fn fold(&self, at: DVec2) -> f32 {
        (32.0 + 20.0 * self.folds.at(at)) as f32
    }

    /// The rock at height `y`, for each depth of fold.
    pub fn strata_at(&self, y: i32) -> [BlockId; FOLDS] {
        std::array::from_fn(|fold| match y + fold as i32 {
            ..BASEMENT_TOP => BASEMENT,
            unfolded => self.strata[unfolded.rem_euclid(PERIOD as i32) as usize],
        })
    }

    /// Whether everything under `y` is plain [`BASEMENT`], however it is folded.
    pub fn is_basement_below(y: i32) -> bool {
        y <= BASEMENT_TOP - FOLDS as i32
    }

    /// Lays veins into the rock of a chunk under ground that is about `ground` metres high.
    pub fn add_veins(&self, pos: ChunkPos, ground: i32, cells: &mut [BlockId; CHUNK_VOLUME]) {
        let mut dice = self.veins.dice_at(pos.into());
        for ore in ORES.iter().filter(|ore| ground - pos.origin().y >= ore.depth) {
            for _ in 0..2 {
                if dice.chance(ore.chance) {
                    add_vein(ore, &mut dice, cells);
                }
            }
        }
    }
}

/// Whether it is one of the strata above the basement.
pub(super) fn is_rock(block: BlockId) -> bool {
    matches!(block, STONE | LIMESTONE | SANDSTONE | SLATE | GRANITE)
}

/// A vein wanders through its chunk, thickest in the middle.
fn add_vein(ore: &Ore, dice: &mut Dice, cells: &mut [BlockId; CHUNK_VOLUME]) {
    let mut vector = |low, high| Vec3::from_array([(); 3].map(|()| dice.between(low, high)));
    let heading = vector(-1.6, 1.6) * Vec3::new(1.0, 0.4, 1.0);
    let mut centre = vector(3.0, 29.0) - heading * (ore.length / 2) as f32;
    for step in 1..ore.length {
        centre += heading + vector(-0.8, 0.8);
        let along = step as f32 / ore.length as f32;
        let radii = Vec3::new(ore.girth.0, ore.girth.1, ore.girth.0) * (0.5 + 2.0 * along * (1.0 - along));
        let inverse_radii = 1.0 / radii;
        let low = (centre - radii).as_ivec3().max(IVec3::ZERO);
        let high = (centre + radii).as_ivec3().min(IVec3::splat(CHUNK_SIZE - 1));
        for y in low.y..=high.y {
            for z in low.z..=high.z {
                for x in low.x..=high.x {
                    let offset = (IVec3::new(x, y, z).as_vec3() + 0.5 - centre) * inverse_radii;
                    let cell = &mut cells[cell_index(IVec3::new(x, y, z))];
                    if offset.length_squared() < 1.0 && is_rock(*cell) {
                        *cell = ore.block;
                    }
                }
            }
        }
    }
}
