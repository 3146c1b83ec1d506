//! Opens a lining wherever it has no rock behind it.

use glam::{DVec3, IVec3};

use super::polygon::{ON_PLANE, Plane, Polygon};

/// How many cells behind a lining are looked at.
pub(in crate::structure) const REACH: u16 = 3;

/// What a cell behind a lining holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// Something solid: the lining is closed.
    Rock,
    /// Nothing solid, with or without laneways: the lining is open.
    Open,
    /// Rock that a laneway has cleared: the cells behind it decide.
    Cleared,
}

/// Says what lies behind linings. It is kept until they are built, which may be on any thread.
pub trait Backing: Send + Sync {
    /// A function that says what a cell holds. It is asked about cells close together, so it may well
    /// keep the last chunk.
    fn reader(&self) -> Box<dyn FnMut(IVec3) -> Ground + '_>;
}

impl<F: Fn(IVec3) -> Ground + Send + Sync> Backing for F {
    fn reader(&self) -> Box<dyn FnMut(IVec3) -> Ground + '_> {
        Box::new(self)
    }
}

/// The parts of `polygon` that have rock behind them. It is measured from the cell corner `base`.
///
/// Each row of cells that runs most nearly along `outward` decides for its own square of lining, so
/// breaking one block opens one block's worth.
pub(super) fn backed_parts(
    polygon: Polygon,
    outward: DVec3,
    base: IVec3,
    ground: &mut impl FnMut(IVec3) -> Ground,
) -> Vec<Polygon> {
    // Rounding must not choose between the two axes of a diagonal wall.
    let axis = (outward.abs() + DVec3::new(2e-6, 1e-6, 0.0)).max_position();
    let step = DVec3::AXES[axis] * outward[axis].signum();
    let mut is_backed = |square: &Polygon| {
        let (_, furthest) = square.heights(&Plane { normal: step, offset: 0.0 });
        let mut first = square.middle();
        first[axis] = ((furthest - ON_PLANE).ceil() + 0.5) * step[axis];
        let row =
            (0..i32::from(REACH)).map(|depth| base + first.floor().as_ivec3() + step.as_ivec3() * depth);
        row.map(&mut *ground).find(|&ground| ground != Ground::Cleared) != Some(Ground::Open)
    };

    // Whole strips, and the whole polygon, are kept where nothing is missing from them.
    let (mut parts, mut is_whole) = (Vec::new(), true);
    for strip in polygon.clone().strips((axis + 1) % 3) {
        let (backed, open): (Vec<_>, Vec<_>) = strip.clone().strips((axis + 2) % 3).partition(&mut is_backed);
        is_whole &= open.is_empty();
        parts.extend(if open.is_empty() { vec![strip] } else { backed });
    }
    if is_whole { vec![polygon] } else { parts }
}
