//! A plain flood fill, to check light against.

use std::collections::VecDeque;

use glam::IVec3;

use super::screen::{Screen, Screens};
use crate::{Block, CellBox, ChunkLight, ChunkPos, Form, Opacity, Traffic, World};

/// The rules, a cell at a time, for a world with nothing opaque above `cells`.
pub(super) struct Naive {
    cells: CellBox,
    screens: Vec<Screen>,
    opaque: Vec<bool>,
    forms: Vec<Option<Form>>,
    sky_and_lamp: [Vec<u8>; 2],
}

impl Naive {
    pub fn new(world: &World, screens: &Screens, cells: CellBox) -> Self {
        let mut world = world.clone();
        cells.chunks().for_each(|pos| drop(world.load(pos)));
        let blocks: Vec<_> =
            cells.cells().map(|cell| world.registry().block(world.get(cell).unwrap())).collect();
        let screens: Vec<_> = screens.values().copied().collect();
        let is_filled =
            |cell| screens.iter().any(|screen| screen.axis.is_none() && screen.cells.contains(cell));
        let opaque = cells
            .cells()
            .zip(&blocks)
            .map(|(cell, block)| Traffic::Light.is_stopped_by(block) || is_filled(cell))
            .collect();
        let casts_shadow = |block: &Block| block.is_shaped() && block.opacity() == Opacity::Opaque;
        let forms = cells
            .cells()
            .zip(&blocks)
            .map(|(cell, block)| casts_shadow(block).then(|| world.form_of(block, cell)));
        let forms = forms.collect();
        let lamp = blocks.iter().map(|block| block.emission()).collect();
        let mut naive = Self { cells, screens, opaque, forms, sky_and_lamp: [vec![0; blocks.len()], lamp] };
        for top in CellBox::new(cells.min().with_y(cells.max().y), cells.max()).cells() {
            for cell in (cells.min().y..=top.y).rev().map(|y| top.with_y(y)) {
                let index = naive.index(cell);
                if naive.opaque[index] || naive.is_closed(cell, cell + IVec3::Y) {
                    break;
                }
                naive.sky_and_lamp[0][index] = 15;
            }
        }
        (0..2).for_each(|kind| naive.flood(kind));
        naive
    }

    fn is_closed(&self, a: IVec3, b: IVec3) -> bool {
        let closes = |screen: &Screen| screen.axis.is_some_and(|axis| a[axis] != b[axis]);
        let is_faced = |cell, other| {
            self.cells.contains(cell)
                && self.forms[self.index(cell)].is_some_and(|form| form.closes(other - cell))
        };
        is_faced(a, b)
            || is_faced(b, a)
            || self.screens.iter().any(|screen| closes(screen) && screen.cells.contains(a.min(b)))
    }

    fn index(&self, cell: IVec3) -> usize {
        let (at, size) = ((cell - self.cells.min()).as_i64vec3(), self.cells.size());
        (at.x + size.x * (at.z + size.z * at.y)) as usize
    }

    fn flood(&mut self, kind: usize) {
        let lit = self.cells.cells().zip(&self.sky_and_lamp[kind]).filter(|(_, level)| **level > 0);
        let mut queue: VecDeque<_> = lit.map(|(cell, level)| (cell, *level)).collect();
        while let Some((cell, level)) = queue.pop_front() {
            for next in IVec3::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]) {
                let Some(index) = self.cells.contains(next).then(|| self.index(next)) else { continue };
                if !self.opaque[index]
                    && self.sky_and_lamp[kind][index] < level - 1
                    && !self.is_closed(cell, next)
                {
                    self.sky_and_lamp[kind][index] = level - 1;
                    queue.push_back((next, level - 1));
                }
            }
        }
    }

    pub fn at(&self, cell: IVec3) -> (u8, u8) {
        (self.sky_and_lamp[0][self.index(cell)], self.sky_and_lamp[1][self.index(cell)])
    }

    pub fn assert_agrees(&self, pos: ChunkPos, light: &ChunkLight) {
        for cell in pos.cells().grown(1).cells() {
            let got = light.get(cell - pos.origin()).map(|light| (light.sky(), light.lamp()));
            if !self.opaque[self.index(cell)] {
                let (sky, lamp) = self.at(cell);
                assert_eq!(got, Some((sky, lamp.min(ChunkLight::BRIGHTEST_LAMP))), "at {cell}");
            } else if light.as_uniform().is_none() {
                assert_eq!(got, None, "at {cell}");
            }
        }
    }
}
