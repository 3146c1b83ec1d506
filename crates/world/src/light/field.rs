//! The light of a small box of cells, computed from a world.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use glam::IVec2;

use super::flood::{self, Grid, Obstacles, Planes, REACH};
use super::heights::{Heights, closed_to_light, column_of, read_chunk};
use super::level::Light;
use crate::{BlockId, CellBox, CellMask, ChunkPos, Traffic, World};

/// The light of a box of up to 36 cells a side, as rows of bits along x.
pub(super) enum Field {
    /// Every open cell has this light, as was plain before any cell was read.
    Even(Light),
    Varied {
        /// The bits of a row that are cells of the box.
        width: u64,
        opaque: Vec<u64>,
        /// Bit planes, each with its place in `sky << 4 | lamp`. Those left out are zero.
        planes: Vec<(u8, Vec<u64>)>,
    },
}

/// Where one kind of light starts, and the heights in which it may spread from there.
struct Sources {
    /// By their level.
    cells: BTreeMap<u8, Grid>,
    heights: Range<i32>,
}

impl Field {
    pub(super) fn compute<H: Borrow<Heights>>(
        world: &World,
        target: CellBox,
        heights: impl Fn(IVec2) -> H,
    ) -> Self {
        let (sky, lamps) = (open_sky(target, heights), lamps(world, target));
        match (&sky, &lamps) {
            (None, None) => return Self::Even(Light::DARK),
            (Some(sky), None) if sky.heights.end <= target.min().y => return Self::Even(Light::OPEN_SKY),
            _ => {}
        }
        let mut obstacles = Obstacles::around(target);
        for pos in target.grown(REACH).chunks() {
            let (bottom, top) = (pos.cells().min().y, pos.cells().max().y);
            let lit = |light: &Sources| bottom < light.heights.end && top >= light.heights.start;
            if target.touches_chunk(pos) || sky.iter().chain(&lamps).any(lit) {
                obstacles.add_chunk(pos, &closed_to_light(world, pos));
            }
        }
        let spread = |sources: Option<Sources>, first_bit: u8| {
            let planes: Option<Planes> =
                sources.map(|from| flood::spread(from.cells, &obstacles, from.heights));
            (first_bit..).zip(planes.into_iter().flatten())
        };
        Self::Varied {
            width: (1 << target.size().x) - 1,
            planes: spread(lamps, 0).chain(spread(sky, 4)).collect(),
            opaque: obstacles.opaque_rows(),
        }
    }

    /// The light in cell `x` of a row.
    pub(super) fn light(&self, row: usize, x: u32) -> Light {
        match self {
            Self::Even(light) => *light,
            Self::Varied { planes, .. } => {
                Light::from_byte(planes.iter().map(|(bit, rows)| ((rows[row] >> x & 1) as u8) << bit).sum())
            }
        }
    }

    /// Lowers lamp light of 15 to 14.
    pub(super) fn dim_brightest_lamps(&mut self) {
        if let Self::Varied { planes, .. } = self
            && let [(0, ones), (1, twos), (2, fours), (3, eights), ..] = &mut planes[..]
        {
            for (row, bits) in ones.iter_mut().enumerate() {
                *bits &= !(twos[row] & fours[row] & eights[row]);
            }
        }
    }

    /// The light of all open cells, if it is the same. With no open cell, that is darkness.
    pub(super) fn even(&self) -> Option<Light> {
        let (width, opaque, planes) = match self {
            Self::Even(light) => return Some(*light),
            Self::Varied { width, opaque, planes } => (width, opaque, planes),
        };
        let mut byte = 0;
        for (bit, rows) in planes {
            let all = |value: u64| {
                rows.iter().zip(opaque).all(|(row, opaque)| (row ^ value) & !opaque & width == 0)
            };
            if !all(0) {
                byte |= all(u64::MAX).then_some(1 << bit)?;
            }
        }
        Some(Light::from_byte(byte))
    }
}

/// The cells in reach of `target` that have nothing opaque over them, if there are any.
fn open_sky<H: Borrow<Heights>>(target: CellBox, heights: impl Fn(IVec2) -> H) -> Option<Sources> {
    let window = target.grown(REACH);
    let (bottom, top) = (window.min().y, window.max().y);
    let floor = CellBox::new(window.min(), window.max().with_y(bottom));
    let mut cells = Grid::around(target);
    let (mut lowest, mut highest) = (top + 1, bottom);
    for pos in floor.chunks() {
        let heights = heights(column_of(pos));
        for cell in floor.intersection(pos.cells())?.cells() {
            let first = (heights.borrow().at(cell) + 1).max(bottom);
            (lowest, highest) = (lowest.min(first), highest.max(first));
            if first <= top {
                cells.insert(cell.with_y(first));
            }
        }
    }
    (lowest <= top).then(|| {
        cells.extend_upward();
        Sources { cells: [(Light::MAX, cells)].into(), heights: lowest - i32::from(REACH)..highest }
    })
}

/// The lamps in reach of `target`, if there are any.
fn lamps(world: &World, target: CellBox) -> Option<Sources> {
    let window = target.grown(REACH);
    let emission = |id: BlockId| world.registry().block(id).emission();
    let chunks = window.chunks().filter(|&pos| world.is_touched(pos) || world.terrain().may_glow(pos));
    let mut cells = BTreeMap::new();
    let mut bounds: Option<CellBox> = None;
    let mut add = |level: u8, pos: ChunkPos, mask: &CellMask| {
        if let Some(found) = mask.bounds().and_then(|local| local.moved(pos.origin()).intersection(window)) {
            cells.entry(level).or_insert_with(|| Grid::around(target)).add_chunk(pos, mask);
            bounds = Some(bounds.map_or(found, |bounds| bounds.union(found)));
        }
    };
    for pos in chunks {
        let chunk = read_chunk(world, pos);
        let (palette, _) = chunk.index_planes();
        for level in BTreeSet::from_iter(palette.iter().map(|&id| emission(id)).filter(|&level| level > 0)) {
            add(level, pos, &chunk.mask(|id| emission(id) == level));
        }
    }
    for pos in window.chunks().filter(|_| world.has_barriers()) {
        if let Some(hung) = world.barrier_ways(pos, Traffic::Light).lamps() {
            let mut shining = read_chunk(world, pos).mask(|id| !world.registry().block(id).is_opaque());
            for (row, hung) in shining.rows_mut().iter_mut().zip(hung.rows()) {
                *row &= hung;
            }
            add(Light::MAX, pos, &shining);
        }
    }
    let reach = bounds?.grown(REACH);
    Some(Sources { cells, heights: reach.min().y..reach.max().y + 1 })
}
