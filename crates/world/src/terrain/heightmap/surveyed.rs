//! Turns a heightmap into the ground of a tile.
//!
//! It has no trees, caves or sea: what was surveyed is what one stands on and digs into.

use super::Heightmap;
use crate::terrain::cover::Climate;
use crate::terrain::ground::{Column, Ground};
use crate::terrain::random::{Field, Purpose};
use crate::terrain::rock::Rock;
use crate::terrain::tile::{Lattice, Relief, Tile};

/// About that of the Alps.
const CLIMATE: Climate = Climate { turf_line: 2450.0, snow_line: 2900.0, wander: 170.0 };

pub(in crate::terrain) struct Surveyed {
    pub heightmap: Heightmap,
    patches: Field<4>,
}

impl Surveyed {
    pub fn new(heightmap: Heightmap, seed: u64) -> Self {
        Self { heightmap, patches: Field::new(seed, Purpose::Patches, 220.0) }
    }

    pub fn ground(&self, tile: Tile, rock: &Rock) -> Ground {
        let lattice = Lattice::new(tile, 8, |cell| {
            [self.patches.at(cell.as_dvec2()) as f32, rock.fold(cell.as_dvec2())]
        });
        let relief = Relief::new(tile, |cell| self.heightmap.height_at(cell.as_dvec2() + 0.5) as f32);
        let columns = Tile::columns().map(|local| {
            let [patch, fold] = lattice.at(tile.sample_point(local));
            let height = relief.height(local);
            Column::new(tile, height, CLIMATE.cover(height, relief.slope(local), patch), fold)
        });
        Ground::new(tile, columns.collect(), &relief)
    }
}
