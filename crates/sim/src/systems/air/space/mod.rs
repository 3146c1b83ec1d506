//! What the cells say: how open each laneway is, and the dug space between them.
//!
//! Each survey and each cavity notes the chunks that it has read, and is kept until one of those changes.

mod cavity;
mod cells;
mod sky;
mod slices;
mod survey;

use std::sync::Arc;

use adit_mesher::structure::StructureId;
use adit_world::{ChunkPos, World};
use glam::IVec3;
use rustc_hash::FxHashMap;

pub(super) use self::cavity::{Cavity, Limit, Link, SAMPLE_SPACING};
use self::cells::CellCache;
pub(super) use self::cells::{Cells, Footprint, STEPS};
pub(super) use self::survey::{Mouth, Spot, Survey};
use super::layout::{Floor, Floors};

/// What is kept from one solve to the next.
#[derive(Default)]
pub(super) struct Memory {
    cells: CellCache,
    /// By laneway and first slice.
    surveys: FxHashMap<(StructureId, usize), Arc<Survey>>,
    /// By the cell that each was explored from, on which its zones depend, and its limit.
    cavities: FxHashMap<(IVec3, Limit), Arc<Cavity>>,
}

pub(super) struct Space {
    pub cells: Cells,
    /// For each floor, in order along it.
    pub surveys: Vec<Vec<Arc<Survey>>>,
    /// Those that have been asked for.
    pub cavities: Vec<Arc<Cavity>>,
    /// For the cavities that are asked for from now on.
    pub limit: Limit,
    cavities_in: FxHashMap<ChunkPos, Vec<usize>>,
    earlier_cavities: FxHashMap<(IVec3, Limit), Arc<Cavity>>,
    kept: Memory,
}

/// A cavity's number, and that of a zone in it.
pub(super) type ZoneId = (usize, usize);

impl Memory {
    /// Forgets a laneway that has changed or gone, and adds the chunks that it lay in to `changed`.
    pub fn forget(&mut self, floor: &Floor, changed: &mut Footprint) {
        let mut first = 0;
        while let Some(survey) = self.surveys.remove(&(floor.id.clone(), first)) {
            changed.chunks.extend(&survey.footprint.chunks);
            first = survey.end;
        }
    }
}

impl Space {
    /// Surveys the laneways, but for the parts in `memory` that have not `changed`.
    pub fn survey(floors: &Floors, world: &World, memory: Memory, mut changed: Footprint) -> Self {
        let Memory { cells, surveys: mut earlier, cavities: mut earlier_cavities } = memory;
        let mut cells = Cells::new(world, cells, &mut changed);
        earlier_cavities.retain(|_, cavity| !cavity.footprint.overlaps(&changed));
        let mut kept = Memory::default();
        let mut surveys = Vec::new();
        for (floor, line) in floors.all.iter().enumerate() {
            let (mut first, mut parts) = (0, Vec::new());
            while first < line.slices() {
                let key = (line.id.clone(), first);
                let known = earlier.remove(&key).filter(|survey| !survey.footprint.overlaps(&changed));
                let survey = known.unwrap_or_else(|| Arc::new(Survey::new(floors, floor, first, &mut cells)));
                first = survey.end;
                kept.surveys.insert(key, survey.clone());
                parts.push(survey);
            }
            surveys.push(parts);
        }
        let (cavities, cavities_in) = Default::default();
        Self { cells, surveys, cavities, limit: Limit::VENTILATED, cavities_in, earlier_cavities, kept }
    }

    /// Fails if a chunk could not be read.
    pub fn finish(self) -> Result<Memory, adit_world::Error> {
        Ok(Memory { cells: self.cells.finish()?, ..self.kept })
    }

    /// Where the air of a laneway's cell joins it, given the distance at which it would with no obstacle.
    pub fn spot(&self, floor: usize, cell: IVec3, distance: f64) -> Spot {
        let surveys = &self.surveys[floor];
        let index = surveys.partition_point(|survey| survey.end as f64 <= distance).min(surveys.len() - 1);
        surveys[index].parted.get(&cell).copied().unwrap_or(Spot::Along(distance))
    }

    /// The zone of a cell of dug space, if its cavity has been asked for.
    pub fn known_zone(&self, cell: IVec3) -> Option<ZoneId> {
        let near = self.cavities_in.get(&ChunkPos::containing(cell))?;
        near.iter().find_map(|&cavity| Some((cavity, self.cavities[cavity].zone_at(cell)?)))
    }

    /// The zone of a cell of dug space.
    pub fn zone(&mut self, cell: IVec3) -> ZoneId {
        self.known_zone(cell).unwrap_or_else(|| {
            let known = self.earlier_cavities.remove(&(cell, self.limit));
            let cavity =
                known.unwrap_or_else(|| Arc::new(Cavity::explore(cell, self.limit, &mut self.cells)));
            let number = self.cavities.len();
            for &pos in &cavity.footprint.chunks {
                self.cavities_in.entry(pos).or_default().push(number);
            }
            self.kept.cavities.insert((cell, self.limit), cavity.clone());
            self.cavities.push(cavity);
            (number, 0)
        })
    }
}
