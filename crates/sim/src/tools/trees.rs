//! Planting trees, and moving them whole with their ground.

use std::collections::VecDeque;

use adit_world::blocks::AIR;
use adit_world::{BlockId, CellBox, Patch, Species, World};
use glam::{IVec2, IVec3, Vec3Swizzles, ivec2, ivec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::canvas::{Canvas, Matter};
use super::ground::{Column, Disc, Ground, dice_at};
use crate::Result;

/// A wood has a tree in each square of this many metres.
const SPACING: i32 = 7;
/// A narrower brush plants one tree.
const LEAST_WOOD_RADIUS: f64 = 4.0;
/// Logs that are lower than this over a tree's foot, and not its trunk, are not part of it.
const LOWEST_BOUGH: i32 = 3;
const MIXED_WOOD: [Species; 8] = {
    use Species::*;
    [Oak, Oak, Oak, Birch, Birch, Pine, Maple, Bush]
};

pub(crate) fn plant(world: &mut World, disc: Disc, species: Option<Species>) -> Result<Patch> {
    let mut canvas = Canvas::of(world);
    let ground = Ground::under(disc, &mut canvas)?;
    let is_wood = disc.radius >= LEAST_WOOD_RADIUS;
    for column in ground.columns() {
        let place = column.top.xz();
        let is_site = if is_wood {
            disc.distance(place) <= disc.radius && place == site_near(place)
        } else {
            place == disc.middle().xz()
        };
        if is_site && can_bear(&mut canvas, column)? && !(is_wood && is_crowded(&mut canvas, column)?) {
            let mixed = MIXED_WOOD[dice_at(place).u32(..MIXED_WOOD.len() as u32) as usize];
            grow(&mut canvas, species.unwrap_or(mixed).cells(column.foot()))?;
        }
    }
    canvas.commit(world)
}

/// Where the tree of this place's square stands.
fn site_near(place: IVec2) -> IVec2 {
    let square = place.div_euclid(IVec2::splat(SPACING));
    let mut dice = dice_at(square);
    square * SPACING + ivec2(dice.i32(0..SPACING - 2), dice.i32(0..SPACING - 2))
}

fn can_bear(canvas: &mut Canvas, column: Column) -> Result<bool> {
    Ok(column.is_free
        && canvas.matter(column.top)? == Matter::Soil
        && canvas.matter(column.foot())?.is_open()
        && !canvas.is_carved(column.top)
        && !canvas.is_carved(column.foot()))
}

/// Whether a trunk or something built is within two cells.
fn is_crowded(canvas: &mut Canvas, column: Column) -> Result<bool> {
    for cell in CellBox::from(column.foot() + IVec3::Y).grown(2).cells() {
        if matches!(canvas.matter(cell)?, Matter::Log | Matter::Built) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Fills what is open. Wood also takes the place of leaves.
fn grow(canvas: &mut Canvas, cells: Vec<(IVec3, BlockId)>) -> Result<()> {
    for (cell, block) in cells {
        let there = canvas.matter(cell)?;
        let is_log = canvas.matter_of(block) == Matter::Log;
        if there.is_open() || (is_log && matches!(there, Matter::Leaves | Matter::Water)) {
            canvas.set(cell, block)?;
        }
    }
    Ok(())
}

/// The cells of trees and bushes whose ground is about to move, each where it will then be.
pub(super) struct Uprooted(Vec<(IVec3, BlockId)>);

impl Uprooted {
    /// Takes them out of the canvas. `shifts` says by how much columns will rise.
    pub fn take(canvas: &mut Canvas, ground: &Ground, shifts: &[(Column, i32)]) -> Result<Self> {
        // Each cell waits with the foot of its tree. All trees spread at once, so a leaf between two
        // goes with the nearer.
        let (mut pending, mut seen) = (VecDeque::new(), FxHashSet::default());
        for foot in ground.columns().filter(|column| column.is_free).map(Column::foot) {
            let mut cell = foot;
            while canvas.matter(cell)? == Matter::Log
                || (cell == foot && canvas.matter(cell)? == Matter::Leaves)
            {
                pending.push_back((cell, foot));
                seen.insert(cell);
                cell.y += 1;
            }
        }
        let rises: FxHashMap<_, _> = shifts.iter().map(|&(column, rise)| (column.foot(), rise)).collect();
        let mut cells = Vec::new();
        if !pending.iter().any(|(_, foot)| rises.contains_key(foot)) {
            return Ok(Self(cells));
        }
        while let Some((cell, foot)) = pending.pop_front() {
            if let Some(&rise) = rises.get(&foot) {
                cells.push((cell + ivec3(0, rise, 0), canvas.get(cell)?));
                canvas.set(cell, AIR)?;
            }
            for next in IVec3::AXES.into_iter().flat_map(|step| [cell + step, cell - step]) {
                let is_of_tree = match canvas.matter(next)? {
                    Matter::Leaves => true,
                    Matter::Log => next.y >= foot.y + LOWEST_BOUGH,
                    _ => false,
                };
                let is_near = (next - foot).xz().abs().max_element() <= Species::REACH;
                if is_of_tree && is_near && seen.insert(next) {
                    pending.push_back((next, foot));
                }
            }
        }
        Ok(Self(cells))
    }

    pub fn replant(self, canvas: &mut Canvas) -> Result<()> {
        grow(canvas, self.0)
    }
}
