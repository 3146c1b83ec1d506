//! Finding the ground under a round brush.

use std::collections::BTreeMap;

use adit_world::{CHUNK_SIZE, CellBox, Species};
use fastrand::Rng;
use glam::{DVec3, IVec2, IVec3, Vec3Swizzles, ivec2, ivec3};

use super::canvas::{Canvas, Matter};
use crate::{Error, Result};

const MAX_RADIUS: u64 = 128;
/// Columns beyond the rim that are looked at, for their heights and their trees.
const MARGIN: i32 = Species::REACH;

/// A circle on the map, and the heights between which its ground is looked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    centre: DVec3,
    pub(super) radius: f64,
    /// Metres above and below the centre.
    reach: i32,
}

/// The ground at one place of the map.
#[derive(Clone, Copy)]
pub(super) struct Column {
    /// Its highest cell.
    pub top: IVec3,
    /// How many cells it can rise before it meets other ground, or the end of the brush's reach.
    pub headroom: i32,
    /// Nothing is built on it or over it.
    pub is_free: bool,
}

/// The columns in and round a disc that have ground.
pub(super) struct Ground(BTreeMap<[i32; 2], Column>);

impl Disc {
    pub fn new(centre: DVec3, radius: f64) -> Result<Self> {
        if radius.is_nan() || radius < 0.0 {
            return Err(Error::InvalidShape(format!("the radius must be 0 or more, not {radius}")));
        }
        adit_world::Error::check_limit("metres of radius", radius.ceil() as u64, MAX_RADIUS)?;
        if !CellBox::WORLD.contains_point(centre) {
            return Err(adit_world::Error::OutOfRange(centre).into());
        }
        Ok(Self { centre, radius, reach: radius as i32 + 24 })
    }

    /// With room to move the ground by this many metres.
    pub fn deepened(self, metres: i32) -> Self {
        Self { reach: self.reach + metres, ..self }
    }

    /// The cells that are looked at.
    pub fn bounds(self) -> CellBox {
        let across = self.radius.ceil() as i32 + MARGIN;
        let half = ivec3(across, self.reach, across);
        CellBox::new(self.middle() - half, self.middle() + half)
    }

    pub(super) fn middle(self) -> IVec3 {
        self.centre.floor().as_ivec3()
    }

    /// Metres from the middle column.
    pub(super) fn distance(self, place: IVec2) -> f64 {
        (place - self.middle().xz()).as_dvec2().length()
    }

    /// From 0 in the middle to 1 at a rim that wanders inside the circle, as nothing natural is round.
    pub(super) fn outwardness(self, place: IVec2) -> f64 {
        let at = place.as_dvec2() * 2.2 / self.radius.max(1.0);
        let wander = libm::sin(at.x + 1.3 * libm::sin(at.y)) + libm::sin(1.3 * at.y + libm::sin(0.8 * at.x));
        (self.distance(place) / ((self.radius + 0.5) * (0.9 + 0.05 * wander))).min(1.0)
    }
}

impl Ground {
    /// The highest ground that is level with the open space at the disc's centre, or below it. In a cave
    /// that is the floor, and in a laneway there is none.
    pub fn under(disc: Disc, canvas: &mut Canvas) -> Result<Self> {
        let bounds = disc.bounds();
        let mut high = disc.middle();
        // Out of the ground first, and then up to the roof, if there is one.
        for is_climbing_out in [true, false] {
            while high.y < bounds.max().y
                && (canvas.matter(high)?.is_ground() && !canvas.is_carved(high)) == is_climbing_out
            {
                high.y += 1;
            }
        }
        let mut columns = BTreeMap::new();
        for x in bounds.min().x..=bounds.max().x {
            for z in bounds.min().z..=bounds.max().z {
                if disc.distance(ivec2(x, z)) <= disc.radius + f64::from(MARGIN)
                    && let Some(column) = Column::below(ivec3(x, high.y - 1, z), bounds.min().y, canvas)?
                {
                    columns.insert([x, z], column);
                }
            }
        }
        Ok(Self(columns))
    }

    pub fn at(&self, place: IVec2) -> Option<Column> {
        self.0.get(&place.to_array()).copied()
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.0.values().copied()
    }
}

impl Column {
    /// The first ground from `cell` down that has something else above it.
    fn below(mut cell: IVec3, lowest: i32, canvas: &mut Canvas) -> Result<Option<Self>> {
        while cell.y >= lowest && canvas.matter(cell)?.is_ground() {
            cell.y -= 1;
        }
        let (roof, mut is_free) = (cell.y, true);
        while cell.y >= lowest {
            if canvas.is_in_empty_chunk(cell)? {
                cell.y -= cell.y.rem_euclid(CHUNK_SIZE) + 1;
                continue;
            }
            let matter = canvas.matter(cell)?;
            if matter.is_ground() {
                // Logs on the ground that are no tree are a cabin's wall.
                is_free &=
                    canvas.matter(cell + IVec3::Y)? != Matter::Log || is_trunk(cell + IVec3::Y, canvas)?;
                return Ok(Some(Self { top: cell, headroom: roof - cell.y, is_free }));
            }
            is_free &= matter != Matter::Built;
            cell.y -= 1;
        }
        Ok(None)
    }

    /// The first cell above it.
    pub fn foot(self) -> IVec3 {
        self.top + IVec3::Y
    }
}

fn is_trunk(mut cell: IVec3, canvas: &mut Canvas) -> Result<bool> {
    while canvas.matter(cell)? == Matter::Log {
        cell.y += 1;
    }
    Ok(canvas.matter(cell)? == Matter::Leaves)
}

/// Random numbers that depend on a place alone, so that going over it again changes nothing.
pub(super) fn dice_at(place: IVec2) -> Rng {
    let seed = u64::from(place.x as u32) << 32 | u64::from(place.y as u32);
    Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)).fork()
}
