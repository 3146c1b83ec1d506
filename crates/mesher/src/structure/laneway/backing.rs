//! Opens a lining wherever it has no rock behind it.

use glam::{DVec3, IVec3};

use super::polygon::{ON_PLANE, Plane, Polygon};

/// How many cells behind a lining are looked at.
pub(super) const REACH: u16 = 3;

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

/// The cells that decide for one square of lining: those that it passes through, and the cleared ones behind.
#[derive(Clone, Copy)]
pub(super) struct Row {
    first: IVec3,
    /// Along the axis that runs most nearly out of the tunnel.
    pub step: IVec3,
    length: i32,
}

impl Row {
    pub fn cells(self) -> impl Iterator<Item = IVec3> {
        (0..self.length).map(move |depth| self.first + self.step * depth)
    }

    /// The plane in which it ends.
    pub fn end(self) -> Plane {
        let (normal, beyond) = (self.step.as_dvec3(), self.first + self.step * self.length);
        Plane { normal, offset: normal.dot(beyond.as_dvec3() + 0.5) - 0.5 }
    }
}

/// The squares of a piece of lining, by what is behind them.
#[derive(Default)]
pub(super) struct Squares {
    pub backed: Vec<(Row, Polygon)>,
    pub open: Vec<Row>,
}

impl Squares {
    /// Adds those of `polygon`, and gives its parts that have rock behind them.
    ///
    /// Each row of cells that runs most nearly along `outward` decides for its own square of lining, so
    /// breaking one block opens one block's worth.
    pub fn add(
        &mut self,
        polygon: Polygon,
        outward: DVec3,
        ground: &mut impl FnMut(IVec3) -> Ground,
    ) -> Vec<Polygon> {
        // Rounding must not choose between the two axes of a diagonal wall.
        let axis = (outward.abs() + DVec3::new(2e-6, 1e-6, 0.0)).max_position();

        // Whole strips, and the whole polygon, are kept where nothing is missing from them.
        let (mut parts, open_before) = (Vec::new(), self.open.len());
        for strip in polygon.clone().strips((axis + 1) % 3) {
            let (backed, open) = (self.backed.len(), self.open.len());
            for square in strip.clone().strips((axis + 2) % 3) {
                match row_behind(&square, axis, outward[axis].signum(), ground) {
                    (row, Ground::Open) => self.open.push(row),
                    (row, _) => self.backed.push((row, square)),
                }
            }
            if self.open.len() == open {
                parts.push(strip);
            } else {
                parts.extend(self.backed[backed..].iter().map(|(_, square)| square.clone()));
            }
        }
        if self.open.len() == open_before { vec![polygon] } else { parts }
    }
}

/// The row of a square, and what ends it.
fn row_behind(
    square: &Polygon,
    axis: usize,
    sign: f64,
    ground: &mut impl FnMut(IVec3) -> Ground,
) -> (Row, Ground) {
    let normal = DVec3::AXES[axis] * sign;
    let (nearest, furthest) = square.heights(&Plane { normal, offset: 0.0 });
    let behind = (furthest - ON_PLANE).ceil();
    let inner = (nearest + ON_PLANE).floor().min(behind);
    let mut first = square.middle();
    first[axis] = (inner + 0.5) * sign;
    let mut row =
        Row { first: first.floor().as_ivec3(), step: normal.as_ivec3(), length: (behind - inner) as i32 };
    let first_behind = row.first + row.step * row.length;
    for _ in 0..REACH {
        match ground(row.first + row.step * row.length) {
            Ground::Cleared => row.length += 1,
            end => return (row, end),
        }
    }
    // At a junction the row runs along the other laneway's wall. It is open where the rock behind that is gone.
    let sides = [1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
    if sides
        .into_iter()
        .flat_map(|side| [side, -side])
        .any(|side| ground(first_behind + side) == Ground::Open)
    {
        row.length -= i32::from(REACH);
        return (row, Ground::Open);
    }
    (row, Ground::Cleared)
}
