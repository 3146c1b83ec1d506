//! Follows an edit of a few cells by changing only the light that it changes.
//!
//! A lit cell that is no source has a neighbour one level brighter. Cells that have lost theirs go dark,
//! which may leave their own neighbours without. Light then spreads again from all that borders on the
//! dark, and from new sources, the brightest first.

use glam::IVec3;

use super::chunk_light::ChunkLight;
use super::kept::{KeptCells, STEPS};
use super::level::Light;

/// Beyond this many changes of level, flooding the chunks afresh is quicker.
const MAX_STEPS: usize = 20_000;

/// The change is too large to follow. The light in reach of it is left half done.
pub(super) struct TooLarge;

/// What an edit has done.
pub(super) struct Seeds<'a> {
    /// The cells that stop or give light differently now, and both cells of each face that does.
    pub changed: &'a [IVec3],
    /// Those, and the cells that may have gained or lost the open sky, each with whether it has it now.
    pub sky: &'a [(IVec3, bool)],
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sky,
    Lamp,
}

impl Kind {
    /// Its level in the texel of an open cell.
    fn level(self, texel: u8) -> u8 {
        match self {
            Self::Sky => texel >> 4,
            Self::Lamp => texel & 15,
        }
    }

    fn with_level(self, texel: u8, level: u8) -> u8 {
        match self {
            Self::Sky => texel & 15 | level << 4,
            Self::Lamp => texel & !15 | level.min(ChunkLight::BRIGHTEST_LAMP),
        }
    }
}

/// Lists of cells, which are kept between edits for their memory.
#[derive(Default)]
pub(super) struct Queues {
    /// Those that may have lost what lit them.
    suspects: Vec<IVec3>,
    /// Those that may be darker than their neighbours make them.
    dark: Vec<IVec3>,
    /// By level, those that light is to spread from.
    bright: [Vec<IVec3>; Light::MAX as usize + 1],
}

impl Queues {
    pub fn adjust(&mut self, cells: &mut KeptCells, seeds: &Seeds) -> Result<(), TooLarge> {
        for &cell in seeds.changed {
            match (cells.get(cell), cells.is_opaque(cell)) {
                (None, _) => {}
                (Some(_), true) => cells.set(cell, ChunkLight::OPAQUE),
                (Some(ChunkLight::OPAQUE), false) => cells.set(cell, 0),
                // Uniform light has this already, but the border of the next chunk does not.
                (Some(texel), false) => cells.set(cell, texel),
            }
        }
        for kind in [Kind::Sky, Kind::Lamp] {
            let mut pass = Pass { cells, queues: self, kind, steps: 0 };
            pass.start(seeds);
            if pass.take_away().and_then(|()| pass.spread()).is_err() {
                *self = Self::default();
                return Err(TooLarge);
            }
        }
        Ok(())
    }
}

/// The work on one kind of light.
struct Pass<'a, 'w> {
    cells: &'a mut KeptCells<'w>,
    queues: &'a mut Queues,
    kind: Kind,
    steps: usize,
}

impl Pass<'_, '_> {
    fn start(&mut self, seeds: &Seeds) {
        for &cell in seeds.changed {
            let Some(texel) = self.cells.get(cell) else { continue };
            if texel != ChunkLight::OPAQUE {
                self.queues.suspects.push(cell);
                self.queues.dark.push(cell);
            } else if let level @ 2.. = self.emission(cell) {
                self.queues.bright[usize::from(level)].push(cell);
            }
            // It may have passed light on, or been a lamp.
            if texel == ChunkLight::OPAQUE || self.kind == Kind::Lamp {
                self.suspect_neighbours(cell, |level| (1..Light::MAX).contains(&level));
            }
        }
        if self.kind == Kind::Sky {
            for &(cell, has_sky) in seeds.sky {
                let Some(texel) = self.open_texel(cell) else { continue };
                if has_sky {
                    self.raise(cell, texel, Light::MAX);
                } else if self.kind.level(texel) == Light::MAX {
                    self.darken(cell, texel);
                }
            }
        }
    }

    fn take_away(&mut self) -> Result<(), TooLarge> {
        while let Some(cell) = self.queues.suspects.pop() {
            let Some(texel) = self.open_texel(cell) else { continue };
            let level = self.kind.level(texel);
            if (1..Light::MAX).contains(&level)
                && !self.levels_around(cell).contains(&(level + 1))
                && self.open_emission(cell) < level
            {
                self.darken(cell, texel);
                self.count_step()?;
            }
        }
        Ok(())
    }

    fn spread(&mut self) -> Result<(), TooLarge> {
        while let Some(cell) = self.queues.dark.pop() {
            let Some(texel) = self.open_texel(cell) else { continue };
            let brightest = self.levels_around(cell).into_iter().fold(0, u8::max);
            let own = self.open_emission(cell).max(self.kind.level(texel));
            self.raise(cell, texel, brightest.saturating_sub(1).max(own));
        }
        for level in (2..=Light::MAX).rev() {
            while let Some(cell) = self.queues.bright[usize::from(level)].pop() {
                for (step, texel) in STEPS.into_iter().zip(self.cells.around(cell)) {
                    // The texel of an opaque cell reads as the highest level.
                    if texel.is_some_and(|texel| self.kind.level(texel) < level - 1)
                        && let Some(texel) = self.cells.get(cell + step)
                    {
                        self.raise(cell + step, texel, level - 1);
                        self.count_step()?;
                    }
                }
            }
        }
        Ok(())
    }

    fn darken(&mut self, cell: IVec3, texel: u8) {
        let dimmer = self.kind.level(texel) - 1;
        self.cells.set(cell, self.kind.with_level(texel, 0));
        self.queues.dark.push(cell);
        if dimmer > 0 {
            self.suspect_neighbours(cell, |level| level == dimmer);
        }
    }

    #[inline]
    fn raise(&mut self, cell: IVec3, texel: u8, level: u8) {
        if level != self.kind.level(texel) {
            self.cells.set(cell, self.kind.with_level(texel, level));
        }
        if level > 1 {
            self.queues.bright[usize::from(level)].push(cell);
        }
    }

    fn suspect_neighbours(&mut self, cell: IVec3, has_level: impl Fn(u8) -> bool) {
        for (step, texel) in STEPS.into_iter().zip(self.cells.around(cell)) {
            if texel.is_some_and(|texel| has_level(self.kind.level(texel))) {
                self.queues.suspects.push(cell + step);
            }
        }
    }

    /// The level of each neighbour whose light can reach `cell`, and 0 for the others.
    fn levels_around(&mut self, cell: IVec3) -> [u8; 6] {
        let around = self.cells.around(cell);
        std::array::from_fn(|index| match around[index] {
            Some(ChunkLight::OPAQUE) => self.emission(cell + STEPS[index]),
            None => 0,
            Some(texel) => match self.kind.level(texel) {
                ChunkLight::BRIGHTEST_LAMP => {
                    self.open_emission(cell + STEPS[index]).max(ChunkLight::BRIGHTEST_LAMP)
                }
                level => level,
            },
        })
    }

    /// How much of this kind of light an opaque cell gives.
    fn emission(&mut self, cell: IVec3) -> u8 {
        match self.kind {
            Kind::Sky => 0,
            Kind::Lamp => self.cells.emission(cell),
        }
    }

    /// How much of it a cell gives that light can enter.
    #[inline]
    fn open_emission(&mut self, cell: IVec3) -> u8 {
        match self.kind {
            Kind::Sky => 0,
            Kind::Lamp => self.cells.open_emission(cell),
        }
    }

    fn open_texel(&mut self, cell: IVec3) -> Option<u8> {
        self.cells.get(cell).filter(|&texel| texel != ChunkLight::OPAQUE)
    }

    fn count_step(&mut self) -> Result<(), TooLarge> {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(TooLarge) } else { Ok(()) }
    }
}
