//! What there is to find in caves: dripstone, glowing fungus, crystals and old workings.
//!
//! Each find lies round one spot of a cave's floor, within one chunk. It turns rock into other solid blocks
//! and stands things in the air, so it opens no way and leaves nothing to fall.

use glam::{IVec3, ivec3};

use super::random::{Dice, Purpose, Seed};
use super::rock::is_rock;
use super::tile::TILE_AREA;
use crate::blocks::{
    AIR, AMBER_CRYSTAL, AMBER_SHARDS, BLUE_CRYSTAL, BLUE_SHARDS, DIRT, DRIPSTONE, GLOW_FUNGUS, GOLD_ORE,
    HANGING_MOSS, LAMP, LOG, PLANKS, STALACTITE, STALAGMITE, VIOLET_CRYSTAL, VIOLET_SHARDS,
};
use crate::{BlockId, CHUNK_SIZE, CHUNK_VOLUME, CellBox, ChunkPos, cell_index};

/// Nothing changes within this many metres under the lowest cell of its column that the sky reaches.
const OVERBURDEN: i32 = 8;
/// Metres from a find's spot to its edge.
const RADIUS: u16 = 8;
/// A cave must be this high for anything solid to stand in it.
const HEADROOM: i32 = 5;

pub(super) struct Finds(Seed);

#[derive(Clone, Copy)]
enum Kind {
    Dripstone,
    Fungus,
    Crystals,
    Workings,
}

/// What covers the rock round a spot.
struct Growth {
    /// The block that the cave's skin turns into, and the chance of that at the spot.
    crust: (BlockId, f32),
    standing: BlockId,
    hanging: BlockId,
    /// The chance of each of those two on a piece of crust.
    density: f32,
    /// The chance that the crust rises into a spike instead.
    spikes: f32,
}

impl Growth {
    const DRIPSTONE: Self = Self {
        crust: (DRIPSTONE, 1.6),
        standing: STALAGMITE,
        hanging: STALACTITE,
        density: 0.25,
        spikes: 0.05,
    };
    const FUNGUS: Self =
        Self { crust: (DIRT, 1.8), standing: GLOW_FUNGUS, hanging: HANGING_MOSS, density: 0.2, spikes: 0.0 };
    const GOLD: Self =
        Self { crust: (GOLD_ORE, 0.5), standing: AIR, hanging: AIR, density: 0.0, spikes: 0.0 };

    /// Their colour tells the depth.
    fn crystals(depth: i32) -> Self {
        let (crystal, shards) = match depth {
            ..90 => (BLUE_CRYSTAL, BLUE_SHARDS),
            90..190 => (VIOLET_CRYSTAL, VIOLET_SHARDS),
            _ => (AMBER_CRYSTAL, AMBER_SHARDS),
        };
        Self { crust: (crystal, 0.45), standing: shards, hanging: AIR, density: 0.6, spikes: 0.2 }
    }
}

impl Finds {
    pub fn new(seed: u64) -> Self {
        Self(Seed::new(seed, Purpose::Finds))
    }

    /// The kind of find that a chunk may have, and the dice for the rest of it.
    fn draw(&self, pos: ChunkPos) -> (Option<Kind>, Dice) {
        let mut dice = self.0.dice_at(pos.into());
        let kind = match dice.fraction() {
            ..0.3 => Some(Kind::Dripstone),
            ..0.5 => Some(Kind::Fungus),
            ..0.68 => Some(Kind::Crystals),
            ..0.8 => Some(Kind::Workings),
            _ => None,
        };
        (kind, dice)
    }

    pub fn may_glow(&self, pos: ChunkPos) -> bool {
        !matches!(self.draw(pos).0, None | Some(Kind::Dripstone))
    }

    /// Adds at most one to a chunk. `open_tops` has the lowest cell of each column that the sky reaches.
    pub fn add(&self, pos: ChunkPos, open_tops: &[i32], cells: &mut [BlockId; CHUNK_VOLUME]) {
        let (Some(kind), dice) = self.draw(pos) else { return };
        let mut cave = Cave { cells, open_tops, bottom: pos.origin().y, dice };
        let Some(spot) = cave.floor_spot() else { return };
        match (kind, cave.depth(spot)) {
            (Kind::Dripstone, _) => cave.grow(spot, &Growth::DRIPSTONE),
            (Kind::Fungus, _) => cave.grow(spot, &Growth::FUNGUS),
            (Kind::Crystals, depth @ 24..) => cave.grow(spot, &Growth::crystals(depth)),
            (Kind::Workings, 40..) => cave.add_workings(spot),
            _ => {}
        }
    }
}

/// One chunk that is being furnished. Cells are counted from its corner.
struct Cave<'a> {
    cells: &'a mut [BlockId; CHUNK_VOLUME],
    open_tops: &'a [i32],
    bottom: i32,
    dice: Dice,
}

impl Cave<'_> {
    fn depth(&self, cell: IVec3) -> i32 {
        self.open_tops[cell_index(cell) % TILE_AREA] - (self.bottom + cell.y)
    }

    /// `None` for a cell that may not change.
    fn get(&self, cell: IVec3) -> Option<BlockId> {
        let is_inside = cell.min_element() >= 0 && cell.max_element() < CHUNK_SIZE;
        (is_inside && self.depth(cell) > OVERBURDEN).then(|| self.cells[cell_index(cell)])
    }

    fn set(&mut self, cell: IVec3, block: BlockId) {
        self.cells[cell_index(cell)] = block;
    }

    fn is_air(&self, cell: IVec3) -> bool {
        self.get(cell) == Some(AIR)
    }

    fn is_rock(&self, cell: IVec3) -> bool {
        self.get(cell).is_some_and(is_rock)
    }

    /// How many cells of air follow `cell` along `step`, up to `most`.
    fn clearance(&self, cell: IVec3, step: IVec3, most: i32) -> i32 {
        (1..=most).take_while(|&count| self.is_air(cell + step * count)).count() as i32
    }

    /// A cell of air on rock, well inside the chunk.
    fn floor_spot(&mut self) -> Option<IVec3> {
        const TRIES: u32 = 12;
        (0..TRIES).find_map(|_| {
            let [x, z] = [(); 2].map(|()| self.dice.whole(5, CHUNK_SIZE - 6));
            let mut column = (2..CHUNK_SIZE - 4).map(|y| ivec3(x, y, z));
            column.find(|&cell| self.is_air(cell) && self.is_rock(cell - IVec3::Y))
        })
    }

    fn grow(&mut self, spot: IVec3, growth: &Growth) {
        let (crust, chance) = growth.crust;
        for cell in CellBox::from(spot).grown(RADIUS).cells() {
            let nearness = 1.0 - (cell - spot).length_squared() as f32 / f32::from(RADIUS * RADIUS);
            let is_bare =
                || IVec3::AXES.iter().any(|&axis| self.is_air(cell + axis) || self.is_air(cell - axis));
            if nearness <= 0.0 || !self.is_rock(cell) || !is_bare() {
                continue;
            }
            if !self.dice.chance(chance * nearness) {
                continue;
            }
            self.set(cell, crust);
            for (step, plant) in [(IVec3::Y, growth.standing), (IVec3::NEG_Y, growth.hanging)] {
                let room = self.clearance(cell, step, HEADROOM);
                let spike = if room == HEADROOM && self.dice.chance(growth.spikes) {
                    self.dice.whole(1, 2)
                } else {
                    0
                };
                for count in 1..=spike {
                    self.set(cell + step * count, crust);
                }
                if room > 0 && (spike > 0 || self.dice.chance(growth.density)) {
                    self.set(cell + step * (spike + 1), plant);
                }
            }
        }
    }

    /// A timber set with its lamp still burning, at the gold that someone was after.
    fn add_workings(&mut self, spot: IVec3) {
        let along = self.dice.pick(&[IVec3::X, IVec3::Z]);
        let across = IVec3::X + IVec3::Z - along;
        let beam = [-2, -1, 0, 1, 2].map(|step| spot + across * step + IVec3::Y * 3);
        let is_tunnel = beam[1..4].iter().all(|&cell| self.is_air(cell - IVec3::Y));
        if !is_tunnel || beam.iter().any(|&cell| self.get(cell).is_none()) {
            return;
        }
        for cell in beam {
            self.set(cell, PLANKS);
        }
        self.set(beam[2], LAMP);
        for top in [beam[0], beam[4]] {
            let height = self.clearance(top - IVec3::Y * 3, IVec3::NEG_Y, 4) + 3;
            for count in 1..=height {
                self.set(top - IVec3::Y * count, LOG);
            }
        }
        self.grow(spot + along * 3, &Growth::GOLD);
    }
}
