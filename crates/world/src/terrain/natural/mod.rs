//! Natural terrain: turns the landscape into the ground of a tile, and plants it.

mod home;
mod landscape;

use glam::{DVec2, IVec2, IVec3, Vec3Swizzles};

use self::landscape::{Land, Landscape};
use super::cover::{Climate, Cover};
use super::ground::{Column, Ground, SEA_LEVEL};
use super::random::{Dice, Purpose, Seed};
use super::rock::Rock;
use super::tile::{Lattice, Relief, Tile, slope};
use super::trees::{Species, Tree};
use crate::BlockId;
use crate::blocks::{AIR, BLUE_FLOWER, RED_FLOWER, TALL_GRASS, YELLOW_FLOWER};

const CLIMATE: Climate = Climate { turf_line: 150.0, snow_line: 182.0, wander: 20.0 };
const TREE_LINE: f32 = 135.0;
/// Each square of this many metres holds at most one tree.
const TREE_SPACING: i32 = 7;
/// No tree stands this near to where players start.
const CLEARING: i32 = 12;
/// Above this level a cell is wider than a tree, and woods become a layer of leaves.
const LAST_LEVEL_WITH_TREES: u32 = 2;
/// The rock left between a cave and the sea or the sky: enough to carry the deepest cover.
const CAVE_ROOF: i32 = Cover::MAX_DEPTH as i32 + 1;

pub(super) struct Natural {
    landscape: Landscape,
    /// The place in the landscape that lies at the world's origin.
    home: DVec2,
    trees: Seed,
    plants: Seed,
}

impl Natural {
    pub fn new(seed: u64) -> Self {
        let landscape = Landscape::new(seed);
        let home = home::find(&landscape, seed);
        Self {
            landscape,
            home,
            trees: Seed::new(seed, Purpose::Trees),
            plants: Seed::new(seed, Purpose::Plants),
        }
    }

    pub fn ground(&self, tile: Tile, rock: &Rock) -> Ground {
        let in_landscape = |cell: IVec2| cell.as_dvec2() + self.home;
        let regions = Lattice::new(tile, 16, |cell| self.landscape.region(in_landscape(cell)));
        let lattice =
            Lattice::new(tile, 4, |cell| self.landscape.detail(in_landscape(cell), regions.at(cell)));
        let folds = Lattice::new(tile, 16, |cell| [rock.fold(cell.as_dvec2())]);
        let land_at = |cell| Land::from_array(lattice.at(cell));
        let relief = Relief::new(tile, |cell| land_at(cell).height());
        let columns = Tile::columns().map(|local| {
            let cell = tile.sample_point(local);
            let (land, height) = (land_at(cell), relief.height(local));
            let mut column = Column::new(tile, height, cover(&land, relief.slope(local)), folds.at(cell)[0]);
            if tile.level == 0 {
                column.cave_roof = cave_roof(&column, &land, relief.lowest_around(local));
                if column.cover.is_turf() && column.cave_roof < column.top {
                    column.plant = plant(&land, self.plants.dice_at(IVec3::new(cell.x, 0, cell.y)));
                }
            } else if tile.level > LAST_LEVEL_WITH_TREES && column.cover.is_turf() {
                self.add_canopy(&mut column, tile, cell, &land);
            }
            column
        });
        let trees = if tile.level <= LAST_LEVEL_WITH_TREES { self.trees(tile, land_at) } else { Vec::new() };
        Ground::new(tile, columns.collect(), &relief).with_sea().with_trees(trees)
    }

    /// The trees that reach into a tile, in an order on which all tiles agree.
    fn trees(&self, tile: Tile, land_at: impl Fn(IVec2) -> Land) -> Vec<Tree> {
        let (low, high) = (tile.corner() - Tree::REACH, tile.corner() + tile.width() - 1 + Tree::REACH);
        let [first, last] = [low, high].map(|cell| cell.div_euclid(IVec2::splat(TREE_SPACING)));
        let squares = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec3::new(x, 0, z)));
        let tree_in = |square: IVec3| {
            let mut dice = self.trees.dice_at(square);
            let cell = square.xz() * TREE_SPACING
                + IVec2::from_array([(); 2].map(|()| dice.whole(0, TREE_SPACING - 3)));
            if cell.clamp(low, high) != cell || cell.abs().max_element() < CLEARING {
                return None;
            }
            let land = land_at(cell);
            let species = species(&land, &mut dice)?;
            let slope = slope(|step| land_at(cell + step).height());
            let foot = IVec3::new(cell.x, Column::top_at(land.height(), 1), cell.y);
            let has_footing = slope < 0.9 && cover(&land, slope).is_turf() && land.cave_mouth < -0.05;
            (has_footing && foot.y >= SEA_LEVEL + Tree::ROOT_DEPTH).then_some(Tree { species, foot, dice })
        };
        squares.filter_map(tree_in).collect()
    }

    fn add_canopy(&self, column: &mut Column, tile: Tile, cell: IVec2, land: &Land) {
        // The same dice for a few cells each way give woods that merge into large quads.
        let grove = cell >> (tile.level + 1);
        let mut dice = self.trees.dice_at(IVec3::new(grove.x, 1, grove.y));
        let Some(leaves) = species(land, &mut dice).and_then(Species::canopy) else { return };
        if land.forest < 0.3 {
            return;
        }
        if tile.level == LAST_LEVEL_WITH_TREES + 1 {
            column.plant = leaves;
        } else {
            column.cover = Cover::all(leaves, 1);
        }
    }
}

#[inline]
fn cover(land: &Land, slope: f32) -> Cover {
    let height = land.height();
    if height < 1.9 + 0.9 * land.patch {
        Cover::of_shore(height, slope, land.patch)
    } else {
        CLIMATE.cover(height, slope, land.patch)
    }
}

/// Keeps caves from opening beside or under the sea, or under cover that would fall in.
#[inline]
fn cave_roof(column: &Column, land: &Land, lowest_around: f32) -> i32 {
    let lowest_top = Column::top_at(lowest_around, 1);
    if lowest_top <= SEA_LEVEL + 1 {
        lowest_top - CAVE_ROOF
    } else if column.cover.is_loose() {
        column.top - CAVE_ROOF
    } else {
        column.top - ((-60.0 * land.cave_mouth) as i32).clamp(0, CAVE_ROOF)
    }
}

fn species(land: &Land, dice: &mut Dice) -> Option<Species> {
    let height = land.height() + CLIMATE.wander * land.patch;
    let thinning = ((TREE_LINE - height) / 35.0).clamp(0.0, 1.0);
    if !dice.chance(0.85 * land.forest * thinning) {
        let loners = [Species::Bush, Species::Bush, Species::Boulder, Species::Oak, Species::OldOak];
        let loner = if height < 60.0 { dice.pick(&loners) } else { Species::Boulder };
        return dice.chance(0.018 + 0.1 * land.forest).then_some(loner);
    }
    Some(match land.warmth - height / 130.0 + dice.between(-0.13, 0.13) {
        ..-0.48 => Species::Pine,
        ..-0.25 => Species::Birch,
        0.3.. => Species::Maple,
        _ if dice.chance(0.1) => Species::OldOak,
        _ => Species::Oak,
    })
}

/// Tufts everywhere, and flowers in drifts of mostly one colour.
#[inline]
fn plant(land: &Land, mut dice: Dice) -> BlockId {
    let roll = dice.fraction();
    let tufts = 0.055 + 0.05 * land.patch;
    let flowers = 0.002 + 0.16 * (land.patch.abs() - 0.45).max(0.0) * (1.0 - land.forest);
    if roll < tufts {
        TALL_GRASS
    } else if roll < tufts + flowers {
        match land.patch + land.warmth + dice.between(-0.4, 0.4) {
            ..-0.4 => BLUE_FLOWER,
            ..0.5 => YELLOW_FLOWER,
            _ => RED_FLOWER,
        }
    } else {
        AIR
    }
}
