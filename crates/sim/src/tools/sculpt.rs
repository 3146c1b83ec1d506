//! Raising, lowering and smoothing the ground, and giving it a natural surface.

use adit_world::blocks::{
    AIR, BLUE_FLOWER, DIRT, GRASS, RED_FLOWER, SAND, SEA, SNOW, STONE, TALL_GRASS, YELLOW_FLOWER,
};
use adit_world::{BlockId, Patch, World};
use glam::{IVec2, IVec3, Vec3Swizzles, ivec2};

use super::canvas::{Canvas, Matter};
use super::ground::{Column, Disc, Ground, dice_at};
use super::trees::Uprooted;
use crate::Result;

/// The most cells of soil that move with the surface, and how many a natural one gets.
const SOIL_DEPTH: i32 = 4;
/// Ground that drops by this many cells to the next column is bare rock.
const CLIFF: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sculpting {
    /// By this many metres in the middle; down if it is negative.
    Lift(i32),
    Smooth,
    Surface,
}

pub(crate) fn sculpt(world: &mut World, disc: Disc, sculpting: Sculpting) -> Result<Patch> {
    let mut canvas = Canvas::of(world);
    let ground = Ground::under(disc, &mut canvas)?;
    let is_brushed = |column: &Column| column.is_free && disc.outwardness(column.top.xz()) < 1.0;
    let mut shifts = Vec::new();
    for column in ground.columns().filter(is_brushed) {
        let wanted = match sculpting {
            Sculpting::Lift(metres) => lift(disc, &ground, column, metres),
            Sculpting::Smooth => smoothing(disc, &ground, column),
            Sculpting::Surface => {
                resurface(&mut canvas, &ground, column)?;
                continue;
            }
        };
        let rise = possible_rise(&mut canvas, column, wanted)?;
        if rise != 0 {
            shifts.push((column, rise));
        }
    }
    let trees = Uprooted::take(&mut canvas, &ground, &shifts)?;
    for &(column, rise) in &shifts {
        shift(&mut canvas, column, rise)?;
    }
    trees.replant(&mut canvas)?;
    canvas.commit(world)
}

/// Falls smoothly from 1 in the middle to 0 at the rim.
fn strength(disc: Disc, column: Column) -> f64 {
    let outwardness = disc.outwardness(column.top.xz());
    let dome = 1.0 - outwardness * outwardness;
    dome * dome
}

fn lift(disc: Disc, ground: &Ground, column: Column, metres: i32) -> i32 {
    // Were heights always rounded alike, small lifts at one place would pile up into a tower. The
    // golden ratio spreads the rounding evenly over the heights that the middle passes through.
    let middle = ground.at(disc.middle().xz()).map_or(0, |column| column.top.y + 1);
    let rounding = 0.05 + 0.9 * (0.5 + 0.618_034 * f64::from(middle)).rem_euclid(1.0);
    metres.signum() * (f64::from(metres.abs()) * strength(disc, column) + rounding) as i32
}

/// How far a column goes towards the mean height round it.
fn smoothing(disc: Disc, ground: &Ground, column: Column) -> i32 {
    let reach = (disc.radius as i32 / 4).clamp(1, 4);
    let (mut sum, mut weights) = (0, 0);
    for x in -reach..=reach {
        for z in -reach..=reach {
            if let Some(other) = ground.at(column.top.xz() + ivec2(x, z)) {
                let weight = (reach + 1 - x.abs()) * (reach + 1 - z.abs());
                sum += weight * (other.top.y - column.top.y);
                weights += weight;
            }
        }
    }
    (f64::from(sum) / f64::from(weights) * (4.0 * strength(disc, column)).min(1.0)).round() as i32
}

/// Ground stops under a roof of rock, and where it lays bare what is built beneath it.
fn possible_rise(canvas: &mut Canvas, column: Column, wanted: i32) -> Result<i32> {
    for depth in 1..=-wanted {
        if canvas.matter(column.top - IVec3::Y * depth)? == Matter::Built {
            return Ok(1 - depth);
        }
    }
    Ok(wanted.min(column.headroom))
}

/// Moves a column's soil and its plant. The rock under them grows or wears away.
fn shift(canvas: &mut Canvas, column: Column, rise: i32) -> Result<()> {
    let (mut soil, rock) = strata(canvas, column)?;
    if soil.first() == Some(&GRASS) {
        // Turf straight on rock would show grey at every step of a slope.
        soil.resize(SOIL_DEPTH as usize, DIRT);
    }
    let above = canvas.get(column.foot())?;
    let has_plant = canvas.matter_of(above) == Matter::Plant;
    if has_plant {
        canvas.set(column.foot(), AIR)?;
    }
    let top = column.top + IVec3::Y * rise;
    if rise > 0 {
        for depth in 0..soil.len() as i32 {
            replace_ground(canvas, column.top - IVec3::Y * depth, rock)?;
        }
        for y in column.foot().y..=top.y {
            canvas.set(top.with_y(y), rock)?;
        }
    }
    for y in top.y + 1..=column.top.y {
        replace_ground(canvas, top.with_y(y), if above == SEA { SEA } else { AIR })?;
    }
    for (depth, &block) in (0..).zip(&soil) {
        replace_ground(canvas, top - IVec3::Y * depth, block)?;
    }
    if has_plant && canvas.matter(top)?.is_ground() && canvas.get(top + IVec3::Y)? == AIR {
        canvas.set(top + IVec3::Y, above)?;
    }
    Ok(())
}

/// A column's soil from the top down, and what lies under that.
fn strata(canvas: &mut Canvas, column: Column) -> Result<(Vec<BlockId>, BlockId)> {
    let (mut soil, mut cell) = (Vec::new(), column.top);
    while column.top.y - cell.y < SOIL_DEPTH && canvas.matter(cell)? == Matter::Soil {
        soil.push(canvas.get(cell)?);
        cell.y -= 1;
    }
    let rock = if canvas.matter(cell)? == Matter::Rock { canvas.get(cell)? } else { STONE };
    Ok((soil, rock))
}

fn replace_ground(canvas: &mut Canvas, cell: IVec3, block: BlockId) -> Result<()> {
    if canvas.matter(cell)?.is_ground() {
        canvas.set(cell, block)?;
    }
    Ok(())
}

fn resurface(canvas: &mut Canvas, ground: &Ground, column: Column) -> Result<()> {
    if canvas.get(column.top)? == SNOW {
        return Ok(());
    }
    let (mut drop, mut is_wet) = (0, canvas.matter(column.foot())? == Matter::Water);
    for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        drop = drop.max(ground.at(column.top.xz() + step).map_or(0, |next| column.top.y - next.top.y));
        is_wet |= canvas.matter(column.top + step.extend(0).xzy())? == Matter::Water;
    }
    let (_, rock) = strata(canvas, column)?;
    let is_turf = !is_wet && drop < CLIFF;
    for depth in 0..SOIL_DEPTH {
        let cell = column.top - IVec3::Y * depth;
        let (matter, below) = (canvas.matter(cell)?, cell - IVec3::Y);
        let is_on_ground = canvas.matter(below)?.is_ground() && !canvas.is_carved(below);
        let block = match depth {
            _ if !matter.is_ground() => break,
            0 if is_turf => GRASS,
            _ if is_turf => DIRT,
            // Sand over a hollow would fall in.
            _ if drop < CLIFF && is_on_ground => SAND,
            _ if matter == Matter::Soil => rock,
            _ => continue,
        };
        canvas.set(cell, block)?;
    }
    match canvas.matter(column.foot())? {
        Matter::Air if is_turf && !canvas.is_carved(column.top) => {
            canvas.set(column.foot(), wild_plant(column.top.xz()))
        }
        Matter::Plant if !is_turf => canvas.set(column.foot(), AIR),
        _ => Ok(()),
    }
}

/// Air in most places. Flowers of one colour grow together.
fn wild_plant(place: IVec2) -> BlockId {
    match dice_at(place).u32(..100) {
        0..3 => [RED_FLOWER, YELLOW_FLOWER, BLUE_FLOWER][dice_at(place >> 3).u32(..3) as usize],
        3..18 => TALL_GRASS,
        _ => AIR,
    }
}
